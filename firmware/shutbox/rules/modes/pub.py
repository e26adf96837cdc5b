"""The pub games, where the box goes round the table and the low score is the good one.

They differ only in when they end, and in whether a limit puts players out.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from shutbox.rules.actions import Action, Leave, Lower, Roll
from shutbox.rules.modes import turn
from shutbox.rules.moves import score
from shutbox.rules.results import Ending, Outcome

if TYPE_CHECKING:
    from shutbox.rules.game import Game


def after(game: Game, action: Action) -> Game:
    return _handed_on(_played(game, action), game)


def after_with_limit(game: Game, action: Action) -> Game:
    played = _played(game, action)
    limit = game.rules.limit_in_force
    beaten = {name for name, total in played.scores.items() if total >= limit}
    return _handed_on(replace(played, out=played.out | beaten), game)


def round_outcome(game: Game) -> Outcome | None:
    return _shut(game) or (_lowest(game) if game.round > game.rules.rounds else None)


def casino_outcome(game: Game) -> Outcome | None:
    return _shut(game) or (_lowest(game) if game.round > 1 else None)


def elimination_outcome(game: Game) -> Outcome | None:
    if decided := _shut(game) or _walkover(game):
        return decided
    still_in = tuple(name for name in game.players if name not in game.out)
    if len(still_in) > 1 or (game.rules.finish_round and _round_under_way(game)):
        return None
    if still_in:
        return Outcome(still_in, "last-one")
    last_round = {one.player for one in game.turns if one.round == game.turns[-1].round}
    return _lowest(game, [name for name in _present(game) if name in last_round])


def tournament_outcome(game: Game) -> Outcome | None:
    limit = game.rules.limit_in_force
    scores = game.scores
    if any(scores[name] >= limit for name in _present(game)) and not _round_under_way(game):
        return _lowest(game)
    return _walkover(game)


def _played(game: Game, action: Action) -> Game:
    match action:
        case Leave(name):
            game = replace(game, left=game.left | {name}, out=game.out | {name})
            return turn.cleared(game) if name == game.player else game
        case Roll(dice):
            game = turn.rolled(game, action)
            if not dice or turn.playable(game):
                return game
            return _scored(game, "unlucky" if sum(dice) == game.rules.unlucky else "stuck")
        case Lower():
            game = turn.lowered(game, action)
            return game if game.board else _scored(game, "shut")
        case _:
            return _scored(game, "stuck")


def _scored(game: Game, ending: Ending) -> Game:
    return turn.ended(game, ending, score(game.rules, game.board))


def _handed_on(game: Game, before: Game) -> Game:
    """Give the box to the next player who is still in, if this one has finished with it."""
    if len(game.turns) == len(before.turns) and game.player not in game.left:
        return game
    order = game.order
    for name in order[order.index(game.player) + 1 :]:
        if name not in game.out:
            return replace(game, player=name)
    first = next((name for name in order if name not in game.out), game.player)
    return replace(game, player=first, round=game.round + 1)


def _present(game: Game) -> list[str]:
    return [name for name in game.players if name not in game.left]


def _round_under_way(game: Game) -> bool:
    return bool(game.turns) and game.turns[-1].round == game.round


def _shut(game: Game) -> Outcome | None:
    if game.turns and game.turns[-1].ending == "shut":
        return Outcome((game.turns[-1].player,), "shut")
    return None


def _walkover(game: Game) -> Outcome | None:
    present = _present(game)
    return Outcome(tuple(present), "last-one") if len(present) == 1 else None


def _lowest(game: Game, among: Sequence[str] = ()) -> Outcome:
    among = among or _present(game)
    scores = game.scores
    best = min(scores[name] for name in among)
    return Outcome(tuple(name for name in among if scores[name] == best), "lowest")
