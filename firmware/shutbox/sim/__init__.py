"""The simulator: the real daemon, on mock pins and an emulated panel.

Its front ends only drive pins and show what the emulated controller decoded from luma's bytes. They
never call the game to make a move.
"""
