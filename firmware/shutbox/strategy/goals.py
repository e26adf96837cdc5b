"""What a player is trying to do, and the fixed rule by which the box picks it."""

from typing import Literal, NamedTuple

from shutbox.rules import Game


class Goal(NamedTuple):
    """For "win" in a pub game, `beat` is the best score so far, or None for the first of two."""

    name: Literal["shut", "score", "win", "payout"]
    beat: int | None = None


SHUT = Goal("shut")
SCORE = Goal("score")
WIN = Goal("win")
PAYOUT = Goal("payout")


def goal_in(game: Game) -> Goal:
    """The goal of the player whose turn it is."""
    rules = game.rules
    if game.shared:
        return WIN
    if rules.mode in ("high-rollers", "big-numbers"):
        return SHUT
    if rules.mode == "casino" or (rules.mode == "round" and rules.rounds == 1):
        return _in_a_single_round(game)
    return SCORE


def _in_a_single_round(game: Game) -> Goal:
    rivals = set(game.players) - game.left - {game.player}
    scores = [turn.score for turn in game.turns if turn.player in rivals]
    if scores and len(scores) == len(rivals):
        return Goal("win", min(scores))
    # Digits have a score for every board, and a reply to each is too much for a Pi Zero.
    return WIN if len(rivals) == 1 and game.rules.scoring != "digits" else SCORE
