"""The table for each goal of the pub games."""

from collections.abc import Callable
from dataclasses import dataclass

from shutbox.rules import Rules, score
from shutbox.rules.actions import rolls
from shutbox.rules.moves import legal_moves
from shutbox.strategy.first_of_two import replies
from shutbox.strategy.goals import SCORE, SHUT, WIN, Goal, Markers
from shutbox.strategy.stakes import WHOLE, stakes_of
from shutbox.strategy.turn import Survey, least_losses, survey
from shutbox.strategy.whole_table import solved_turn
from shutbox.strategy.work import Work


@dataclass(frozen=True, slots=True)
class PubTable:
    """`losses[board] / unit` is the mean loss under best play. There are no markers to count."""

    rules: Rules
    goal: Goal
    ending: Callable[[int], int]
    losses: list[int]
    unit: int

    def left_with(self, board: int, markers: Markers) -> float:
        return self._worth(self.losses[board])

    def rolling(self, board: int, markers: Markers, count: int) -> float:
        stuck = self.ending(score(self.rules, board))
        total = 0
        for roll in rolls(count):
            moves = legal_moves(self.rules, board, roll.dice)
            total += min([self.losses[board - move] for move in moves] or [stuck])
        return self._worth(total // len(rolls(count)))

    def stuck(self, board: int, markers: Markers) -> float:
        return self.scoring(score(self.rules, board))

    def scoring(self, points: int) -> float:
        """What it is worth to end the turn on this score."""
        return self._worth(self.ending(points))

    def _worth(self, loss: int) -> float:
        if self.goal.name == "score":
            return loss / self.unit
        return (stakes_of(self.goal).prize * self.unit - loss) / self.unit


def pub_table(rules: Rules, goal: Goal) -> Work[PubTable]:
    if goal.after and goal != WIN:
        return (yield from _with_players_to_follow(rules, goal))
    known = yield from survey(rules)
    ending, unit = yield from _ending(known, goal)
    return PubTable(rules, goal, ending, (yield from least_losses(known, ending)), unit)


def _with_players_to_follow(rules: Rules, goal: Goal) -> Work[PubTable]:
    lane, unit, ending, boards = yield from solved_turn(rules, goal)
    losses = list(map(lane.loss, boards))
    return PubTable(rules, goal, lambda points: lane.loss(ending(points)), losses, unit)


def _ending(known: Survey, goal: Goal) -> Work[tuple[Callable[[int], int], int]]:
    """The loss for ending a turn on each score, and the number that stands for 1 in it."""
    scale = known.scale
    if goal == SCORE:
        return lambda points: points * scale, scale
    if goal == SHUT:
        return lambda points: scale if points else 0, scale
    if beat := goal.beat:
        shares = (WHOLE, WHOLE // (goal.tied + 1), 0)
        losses = [stakes_of(goal).loss(share, 0, WHOLE) * scale for share in shares]
        return lambda points: points and losses[(points >= beat) + (points > beat)], WHOLE * scale
    reply_loses = yield from replies(known)
    lost = {0: 0} | {points: (2 * scale - them) * scale for points, them in reply_loses.items()}
    return lost.__getitem__, 2 * scale * scale
