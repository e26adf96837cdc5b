"""Shut the Box on a Raspberry Pi. `shutbox.rules` is the only public Python API."""
