"""Best play of one turn of a pub game, for every board, in whole numbers with no rounding.

Each goal is a loss to keep low: the score, failing to shut the box, or losing the round.
"""

from collections.abc import Callable
from dataclasses import dataclass

from shutbox.rules import Rules, dice_allowed, score
from shutbox.strategy.goals import SCORE, SHUT, Goal
from shutbox.strategy.replies import replies
from shutbox.strategy.throws import (
    FALLS,
    LOW_SIX,
    Throws,
    boards_within,
    exact_scale,
    shortlists,
    throws,
)
from shutbox.strategy.work import Work

BOARDS_PER_SLICE = 32

# The loss when a turn ends on a board. It never grows as numbers go down, and a shut box has none.
Ending = Callable[[int], int]


@dataclass(frozen=True, slots=True)
class PubTable:
    """`losses[board] / unit` is the mean loss under best play. There are no markers to count."""

    goal: Goal
    by_count: dict[int, Throws]
    ending: Ending
    losses: list[int]
    unit: int

    def left_with(self, board: int, markers: tuple[int, int]) -> float:
        return self._worth(self.losses[board])

    def rolling(self, board: int, markers: tuple[int, int], count: int) -> float:
        return self._worth(_mean_loss(self.losses, board, self.by_count[count], self.ending(board)))

    def stuck(self, board: int, markers: tuple[int, int]) -> float:
        return self._worth(self.ending(board))

    def _worth(self, loss: int) -> float:
        return (loss if self.goal == SCORE else self.unit - loss) / self.unit


def pub_table(rules: Rules, goal: Goal) -> Work[PubTable]:
    ending, unit = yield from _ending(rules, goal)
    shortlist = yield from shortlists(rules)
    losses = [0] * (rules.start_board + 1)
    for done, board in enumerate(boards_within(rules.start_board)):
        least = stuck = ending(board)
        for count in dice_allowed(rules, board):
            loss = _mean_loss(losses, board, shortlist[count][board & LOW_SIX], stuck)
            if loss < least:
                least = loss
        losses[board] = least
        if done % BOARDS_PER_SLICE == 0:
            yield
    return PubTable(goal, {count: throws(rules, count) for count in (1, 2)}, ending, losses, unit)


def _mean_loss(losses: list[int], board: int, possible: Throws, stuck: int) -> int:
    # The hot loop: min() over a generator here would make a table three times slower.
    total = 0
    for ways, moves in possible:
        least = stuck
        for move in moves:
            if move & board == move and (loss := losses[board - move]) < least:
                least = loss
        total += ways * least
    return total // FALLS


def _ending(rules: Rules, goal: Goal) -> Work[tuple[Ending, int]]:
    """The goal's ending, and what stands for 1 in it."""
    scale = exact_scale(rules)
    if goal == SCORE:
        return lambda board: score(rules, board) * scale, scale
    if goal == SHUT:
        return lambda board: scale, scale
    if (beat := goal.beat) is not None:
        return lambda board: _halves_lost(score(rules, board), beat) * scale, 2 * scale
    reply_loses = yield from replies(rules)
    lost = {mine: (2 * scale - theirs) * scale for mine, theirs in reply_loses.items()}
    return lambda board: lost[score(rules, board)], 2 * scale * scale


def _halves_lost(mine: int, beat: int) -> int:
    return (mine >= beat) + (mine > beat)
