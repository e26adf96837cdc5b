"""Rolling and lowering, which every mode is made of."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from shutbox.rules.actions import Action, Lower, Roll, Stuck, lowering, rolls
from shutbox.rules.moves import dice_allowed, legal_moves
from shutbox.rules.results import Ending, Phase, Turn

if TYPE_CHECKING:
    from shutbox.rules.game import Game


def actions(game: Game) -> tuple[Action, ...]:
    real = game.rules.dice == "real"
    if game.phase is Phase.CHOOSE:
        moves = tuple(map(lowering, legal_moves(game.rules, game.board, game.dice)))
        return (*moves, Stuck()) if real else moves
    if real:
        return (Roll(),)
    return tuple(roll for count in dice_allowed(game.rules, game.board) for roll in rolls(count))


def rolled(game: Game, roll: Roll) -> Game:
    return replace(game, dice=roll.dice, phase=Phase.CHOOSE, begun=True)


def lowered(game: Game, move: Lower) -> Game:
    return replace(game, board=game.board & ~move.mask, phase=Phase.ROLL)


def playable(game: Game) -> bool:
    """Whether the roll on the table has a move."""
    return bool(legal_moves(game.rules, game.board, game.dice))


def ended(game: Game, ending: Ending, score: int, scorer: str | None = None) -> Game:
    """Score the turn and clear the board. The mode says who is next."""
    turn = Turn(
        game.player, game.board, game.dice, ending, score, scorer or game.player, game.round
    )
    return replace(cleared(game), turns=(*game.turns, turn))


def cleared(game: Game) -> Game:
    return replace(game, board=game.rules.start_board, dice=(), phase=Phase.ROLL, begun=False)
