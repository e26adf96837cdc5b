"""Bringing a new box up: `doctor` checks it, and `learn` finds out how it is wired.

Both work at a `Bench`, which is the real box or a simulated one.
"""
