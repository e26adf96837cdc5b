"""What a single round pays, when it is played for the win or for chips."""

from math import lcm
from typing import NamedTuple

from shutbox.rules.traits import MOST_PLAYERS
from shutbox.strategy.goals import Goal

# A whole win, which any number of players can share exactly.
WHOLE = lcm(*range(1, MOST_PLAYERS + 1))


class Stakes(NamedTuple):
    """A player gains `prize` by shutting the box. Any other end is a loss, measured from that."""

    prize: int
    pot: int
    ante: int

    def loss(self, share: int, later_shut: int, unit: int) -> int:
        """For a share of the pot, and a chance that a later shut box doubles the ante."""
        return (self.prize + self.ante) * unit - self.pot * share + self.ante * later_shut


def stakes_of(goal: Goal) -> Stakes:
    if goal.seats:
        return Stakes(prize=2 * (goal.seats - 1) - goal.left, pot=goal.seats, ante=1)
    return Stakes(prize=1, pot=1, ante=0)
