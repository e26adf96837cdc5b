"""The screens after a turn: how it ended, and then who is next or who has won."""

from shutbox.play.box import Box
from shutbox.play.modes import presentation_of
from shutbox.play.modes.presentation import why_it_ended
from shutbox.play.turn import position
from shutbox.play.views import (
    Body,
    Celebration,
    Footer,
    Playing,
    animation,
    controls,
    score_sheet,
    spotlights,
)
from shutbox.rules import Turn
from shutbox.words import Name, say


def body(box: Box) -> Body:
    advice = controls.fix_advice(box)
    footer = controls.footer(box, advice)
    turn = position.turn_just_ended(box)
    # A turn stays until its levers are back, but the winner is not kept waiting for that.
    if turn and (animation.is_result_held(box) or (advice and not box.game.outcome)):
        cleared = turn.ending in ("shut", "opened")
        return _celebration(box, turn, footer) if cleared else _turn_over(box, turn, footer)
    pages = (*spotlights.pages(box), *score_sheet.more_sheets(box))
    return pages[animation.page(box) % len(pages)]._replace(footer=footer)


def _celebration(box: Box, turn: Turn, footer: Footer) -> Celebration:
    game = box.game
    return Celebration(
        cry=say("SHUT!") if turn.ending == "shut" else say("ALL UP!"),
        player=Name(turn.scorer),
        news=presentation_of(game).shut_news(game, turn),
        won=game.outcome is not None and turn.scorer in game.outcome.winners,
        frame=animation.celebration_frame(box),
        footer=footer,
    )


def _turn_over(box: Box, turn: Turn, footer: Footer) -> Playing:
    game, presentation = box.game, presentation_of(box.game)
    wrong = controls.put_back(box)
    refusing = wrong is not None and animation.is_explaining_refusal(box)
    return Playing(
        levers=controls.lever_row(box, turn.board, fix=position.fix(box)),
        heading=presentation.turn_heading(game, turn),
        note=why_it_ended(game, turn),
        dice=() if refusing else turn.dice,
        large=wrong if wrong and refusing else presentation.turn_result(game, turn),
        footer=footer,
        stressed=refusing,
    )
