"""Best play for other programs. `shutbox.strategy` makes these names public."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from shutbox.rules import IllegalAction, Roll, Rules, dice_allowed, mask, numbers
from shutbox.rules.actions import Move
from shutbox.rules.moves import legal_moves
from shutbox.strategy import advice
from shutbox.strategy.goals import SCORE, BadGoal, Goal
from shutbox.strategy.questions import Decision
from shutbox.strategy.work import finish

Numbers = tuple[int, ...]
USUAL_RULES = Rules()


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """The numbers that are open during a turn of a pub game. The default is the turn's start."""

    open: Numbers
    rules: Rules

    def __init__(self, open: Iterable[int] | None = None, rules: Rules = USUAL_RULES) -> None:
        if rules.traits.shares_board or rules.traits.has_insurance:
            raise ValueError(f'mode "{rules.mode}" is not played in turns of a pub game')
        every = numbers(rules.start_board)
        up = every if open is None else tuple(open)
        if not up or len(set(every).intersection(up)) != len(up):
            raise ValueError(f"open numbers are some of {every}, once each, not {up}")
        object.__setattr__(self, "open", tuple(number for number in every if number in up))
        object.__setattr__(self, "rules", rules)

    def moves(self, roll: Sequence[int]) -> tuple[Numbers, ...]:
        """All that the faces of one or two dice may lower, with the highest numbers first."""
        board, faces = mask(self.open), Roll(*roll).dice
        if len(faces) not in (allowed := dice_allowed(self.rules, board)):
            count = " or ".join(map(str, allowed))
            raise IllegalAction(f"with {self.open} open a roll has {count} faces, not {faces}")
        return tuple(map(numbers, legal_moves(self.rules, board, faces)))


def best_moves(position: Position, roll: Sequence[int], goal: Goal = SCORE) -> dict[Numbers, float]:
    """Each move for a roll and what it is worth, best first. It is empty if there is no move."""
    if not position.moves(roll):
        return {}
    worths = _ranked(position, tuple(roll), goal).items()
    return {move.numbers: worth for move, worth in worths if isinstance(move, Move)}


def best_dice(position: Position, goal: Goal = SCORE) -> dict[int, float]:
    """Each number of dice that may be rolled and what it is worth, best first."""
    worths = _ranked(position, (), goal).items()
    return {count: worth for count, worth in worths if isinstance(count, int)}


def _ranked(position: Position, dice: Numbers, goal: Goal) -> dict[Decision, float]:
    asked = advice.Position(position.rules, goal, mask(position.open), dice)
    return finish(advice.ranked(_solved(position.rules, goal), asked))


@lru_cache(advice.TABLES_KEPT)
def _solved(rules: Rules, goal: Goal) -> advice.Tables:
    """Only finished tables are kept, so an interrupted call leaves nothing half done."""
    if not isinstance(goal, Goal) or goal.name == "payout":
        raise BadGoal("goal", goal, 'give a Goal of "score", "shut", "win" or "chips"')
    tables = advice.Tables()
    for needed in (goal, SCORE):
        finish(tables.of(rules, needed))
    return tables
