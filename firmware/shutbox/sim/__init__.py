"""The simulator: the real daemon, on mock pins and an emulated panel.

Its front ends move levers only by driving pins, and show what the emulated controller decoded from
luma's bytes. A key may stand in for the button, to save time: see `shortcuts`.
"""
