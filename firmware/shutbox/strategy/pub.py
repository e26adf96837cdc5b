"""The table for each goal of the pub games."""

from collections.abc import Callable
from dataclasses import dataclass

from shutbox.rules import Rules, score
from shutbox.rules.actions import rolls
from shutbox.rules.moves import legal_moves
from shutbox.strategy.goals import SCORE, SHUT, Goal
from shutbox.strategy.replies import replies
from shutbox.strategy.turn import Survey, least_losses, survey
from shutbox.strategy.work import Work


@dataclass(frozen=True, slots=True)
class PubTable:
    """`losses[board] / unit` is the mean loss under best play. There are no markers to count."""

    rules: Rules
    goal: Goal
    ending: Callable[[int], int]
    losses: list[int]
    unit: int

    def left_with(self, board: int, markers: tuple[int, int]) -> float:
        return self._worth(self.losses[board])

    def rolling(self, board: int, markers: tuple[int, int], count: int) -> float:
        stuck = self.ending(score(self.rules, board))
        total = 0
        for roll in rolls(count):
            moves = legal_moves(self.rules, board, roll.dice)
            total += min([self.losses[board - move] for move in moves] or [stuck])
        return self._worth(total // len(rolls(count)))

    def stuck(self, board: int, markers: tuple[int, int]) -> float:
        return self._worth(self.ending(score(self.rules, board)))

    def _worth(self, loss: int) -> float:
        return (loss if self.goal == SCORE else self.unit - loss) / self.unit


def pub_table(rules: Rules, goal: Goal) -> Work[PubTable]:
    known = yield from survey(rules)
    ending, unit = yield from _ending(known, goal)
    return PubTable(rules, goal, ending, (yield from least_losses(known, ending)), unit)


def _ending(known: Survey, goal: Goal) -> Work[tuple[Callable[[int], int], int]]:
    """The loss for ending a turn on each score, and the number that stands for 1 in it."""
    scale = known.scale
    if goal == SCORE:
        return lambda points: points * scale, scale
    if goal == SHUT:
        return lambda points: scale if points else 0, scale
    if beat := goal.beat:
        return lambda points: ((points >= beat) + (points > beat)) * scale, 2 * scale
    reply_loses = yield from replies(known)
    lost = {0: 0} | {points: (2 * scale - them) * scale for points, them in reply_loses.items()}
    return lost.__getitem__, 2 * scale * scale
