"""The wooden box: a dice tray in front of a sloping deck. Every length is in millimetres."""
