"""Draws the plans of the box: wiring, enclosure, parts list and the build guide's pictures."""
