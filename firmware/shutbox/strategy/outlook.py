"""The live odds before a roll."""

from shutbox.rules import Game, Pass
from shutbox.rules.actions import rolls
from shutbox.rules.moves import legal_moves
from shutbox.rules.settings import TELEVISION
from shutbox.strategy.advice import Position, best, position_in, worth
from shutbox.strategy.goals import SHUT, WIN
from shutbox.strategy.questions import Chances
from shutbox.strategy.tables import Tables
from shutbox.strategy.work import Work


def chances(tables: Tables, game: Game, count: int) -> Work[Chances]:
    position = position_in(game)
    survive = survival(position, count)
    table = yield from tables.of(game.rules, WIN if game.shared else SHUT)
    rolling = table.rolling(position.board, position.markers, count)
    if position.may_pass and (yield from best(tables, position)) == Pass():
        return Chances(survive, worth(table, position, Pass()), passing=True)
    return Chances(survive, rolling)


def survival(position: Position, count: int) -> float:
    """The chance that a roll of `count` dice can be played, or is insured."""
    if position.markers[0]:
        return 1.0
    doubles_insure = position.rules.mode in TELEVISION
    safe = [
        bool(legal_moves(position.rules, position.board, roll.dice))
        or (doubles_insure and roll.dice[0] == roll.dice[1])
        for roll in rolls(count)
    ]
    return sum(safe) / len(safe)
