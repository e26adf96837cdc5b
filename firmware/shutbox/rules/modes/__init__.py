"""A mode is three functions of a game: its legal actions, the game after one, and its outcome."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from shutbox.rules.actions import Action
from shutbox.rules.modes import big_numbers, high_rollers, pub, turn
from shutbox.rules.results import Outcome

if TYPE_CHECKING:
    from shutbox.rules.game import Game


class Mode(NamedTuple):
    actions: Callable[[Game], tuple[Action, ...]]
    after: Callable[[Game, Action], Game]
    outcome: Callable[[Game], Outcome | None]
    set_up: Callable[[Game], Game] = lambda game: game


MODES = {
    "round": Mode(turn.actions, pub.after, pub.round_outcome),
    "casino": Mode(turn.actions, pub.after, pub.casino_outcome),
    "elimination": Mode(turn.actions, pub.after_with_limit, pub.elimination_outcome),
    "tournament": Mode(turn.actions, pub.after, pub.tournament_outcome),
    "big-numbers": Mode(turn.actions, big_numbers.after, big_numbers.outcome),
    "high-rollers": Mode(
        high_rollers.actions, high_rollers.after, high_rollers.outcome, high_rollers.set_up
    ),
}
