"""A player's choices in one position, best first, and the tables that rank them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from shutbox.rules import Game, Pass, Phase, Rules, dice_allowed
from shutbox.rules.actions import Move, move_of
from shutbox.rules.moves import legal_moves
from shutbox.rules.traits import MOST_PLAYERS
from shutbox.strategy.game_show import game_show_table
from shutbox.strategy.goals import SCORE, Goal, Markers, Table
from shutbox.strategy.long_game import long_game_table
from shutbox.strategy.pub import pub_table
from shutbox.strategy.questions import Decision
from shutbox.strategy.seat_goal import goal_in
from shutbox.strategy.work import SharedWork, Work

# The modes that need a solver of their own. Any other is solved as a pub game.
_TABLE_BUILDERS: dict[str, Callable[[Rules, Goal], Work[Table]]] = {
    "high-rollers": game_show_table,
    "big-numbers": game_show_table,
    "long-game": long_game_table,
}
# A table for each seat, and those for the score and for shutting the box.
TABLES_KEPT = MOST_PLAYERS + 2


class Tables:
    """The tables worked out so far. Only the few most recently used are kept."""

    def __init__(self) -> None:
        self._begun = lru_cache(TABLES_KEPT)(self._begin)

    def of(self, rules: Rules, goal: Goal) -> Work[Table]:
        return self._begun(rules, goal).result()

    @staticmethod
    def _begin(rules: Rules, goal: Goal) -> SharedWork[Table]:
        return SharedWork(_TABLE_BUILDERS.get(rules.mode, pub_table)(rules, goal))


class Position(NamedTuple):
    """All that advice depends on. `dice` is the roll to play, or `()` before the roll.

    `board` holds the numbers that the player may move. `markers` include the one that a double
    on the table has just earned.
    """

    rules: Rules
    goal: Goal
    board: int
    dice: tuple[int, ...] = ()
    markers: Markers = (0, 0)
    may_pass: bool = False
    raising: bool = False


def position_in(game: Game) -> Position:
    dice = game.dice if game.phase is Phase.CHOOSE else ()
    markers = (0, 0)
    if game.rules.traits.has_insurance:
        markers = (game.show.markers[game.seat], game.show.markers[1 - game.seat])
    return Position(
        game.rules, goal_in(game), game.movable, dice, markers, game.show.may_pass, game.raising
    )


def choices(position: Position) -> tuple[Decision, ...]:
    """What the player may decide. Of equally good choices, the earliest here is advised."""
    if position.dice:
        moves = legal_moves(position.rules, position.board, position.dice)
        return tuple(move_of(move, position.raising) for move in moves)
    counts = dice_allowed(position.rules, position.board)[::-1]
    return (*counts, Pass()) if position.may_pass else counts


def ranked(tables: Tables, position: Position) -> Work[dict[Decision, float]]:
    """Each choice and its worth, best first."""
    rules, goal = position.rules, position.goal
    table = yield from tables.of(rules, goal)
    worths = {choice: worth(table, position, choice) for choice in choices(position)}
    order = list(worths)
    low_is_good = rules.traits.scored and not rules.traits.high_wins
    if low_is_good and len(set(worths.values())) < len(worths):
        # Once a round is won or lost every move is worth the same, but some would look silly.
        scores = yield from tables.of(rules, SCORE)
        order.sort(key=lambda choice: worth(scores, position, choice))
    order.sort(key=worths.__getitem__, reverse=goal != SCORE)
    return {choice: worths[choice] for choice in order}


def best(tables: Tables, position: Position) -> Work[Decision]:
    """The best choice. An only choice needs no table."""
    first, *others = choices(position)
    if not others:
        return first
    return next(iter((yield from ranked(tables, position))))


def worth(table: Table, position: Position, choice: Decision) -> float:
    board, (mine, theirs) = position.board, position.markers
    if isinstance(choice, Move):
        return table.left_with(board - choice.mask, (mine, theirs))
    if isinstance(choice, Pass):
        return 1 - table.rolling(board, (theirs, mine), 2)
    return table.rolling(board, (mine, theirs), choice)
