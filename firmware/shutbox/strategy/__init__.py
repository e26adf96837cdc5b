"""Exact odds, hints, computer players and the coach. Pure, and never in a hurry."""
