"""The words for the pub games."""

from shutbox.play.modes.presentation import Presentation, preset
from shutbox.play.session import Session, is_fresh
from shutbox.rules import Game
from shutbox.words import Either, Text, say


class Round(Presentation):
    presets = (preset(say("Classic"), say("Lowest score wins. Shut the box to win at once")),)

    def played_to(self, session: Session) -> Text | None:
        return _round_of(session.game)

    def note(self, game: Game, moved: int) -> Text | None:
        progress = _round_of(game)
        return say("Round {n}", n=progress) if progress else super().note(game, moved)


class Casino(Presentation):
    presets = (preset(say("Casino"), say("All put in chips. Lowest score takes the pot")),)

    def played_to(self, session: Session) -> Text | None:
        game = session.game
        if is_fresh(game):
            return say("Stake {n}", n=game.rules.stake)
        return say("Pot {n}", n=session.chips_on_show.pot)


class _ToALimit(Presentation):
    def played_to(self, session: Session) -> Text | None:
        return say("Limit {n}", n=session.game.rules.limit_in_force)

    def note(self, game: Game, moved: int) -> Text | None:
        total, limit = game.scores[game.player], game.rules.limit_in_force
        return Either(say("Total {total}/{limit}", total=total, limit=limit), str(total))


class Elimination(_ToALimit):
    presets = (
        preset(say("Knockout"), say("Out at the limit. The last one left wins")),
        preset(
            say("Fair knockout"),
            say("Knockout, but the last round is played out"),
            finish_round=True,
        ),
    )


class Tournament(_ToALimit):
    presets = (preset(say("Tournament"), say("Play to the limit. Lowest total wins")),)


def _round_of(game: Game) -> str | None:
    return f"{game.round}/{game.rules.rounds}" if game.rules.rounds > 1 else None
