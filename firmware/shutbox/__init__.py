"""Shut the Box on a Raspberry Pi. Only `shutbox.rules` and `shutbox.strategy` are public."""
