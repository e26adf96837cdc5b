"""From a tap to dice on the table.

A roll is picked and sent to the store at once, but it tumbles until the store has it. So by the
time that anyone has seen a roll, pulling the plug cannot undo it.
"""

from collections.abc import Iterator
from math import inf

from shutbox.play.box import Box, Timer, Tumble
from shutbox.play.events import PickRandom
from shutbox.play.session import games, saving
from shutbox.play.turn import position
from shutbox.player_names import computer_level
from shutbox.rules import Action, Deal, Phase, Roll, TossUp
from shutbox.rules.actions import rolls

TUMBLE_TIME = 0.6
LONGEST_TUMBLE = 2.0
# This is longer than any bounce, so that a glitch on the last lever cannot shut the box.
SHUT_REST = 0.3
# With real dice a lever that moves starts the turn, but not one that is still bouncing.
START_REST = 0.5


def go_on(box: Box) -> Box:
    """Commit the move that the levers make, if any, and set the next thing going."""
    dice = position.dice_options(box)[0]
    if box.game.outcome:
        box = games.rematch(box)
    elif position.move(box):
        box = committed(box)
        if not box.game.begun:
            return box
    game = box.game
    if game.phase is Phase.TOSS_UP and game.rules.toss_up == "host":
        return box.with_turn(nominee=0)
    if game.phase is not Phase.ROLL:
        return _tumbling(box, 0, _deals_or_toss_ups(box))
    if computer_level(game.player):
        return box.with_turn(computer_started=True, since=-inf)
    return games.played(box, Roll()) if game.rules.dice == "real" else thrown(box, dice)


def lever_starts_turn(box: Box) -> bool:
    """Whether a lever that moves now stands for the tap that picks up real dice.

    A rematch still needs its tap, since until then the last step can be taken back.
    """
    waiting = box.game.rules.dice == "real" and box.game.phase is Phase.ROLL
    ready = not (box.menu or box.turn.tumble or position.fix(box)) and box.controls.off_at is None
    return waiting and ready and box.now >= box.controls.moved_at + START_REST


def committed(box: Box) -> Box:
    made = position.move(box)
    assert made
    return announced(games.played(box, made))


def thrown(box: Box, dice: int) -> Box:
    return _tumbling(box, dice, rolls(dice))


def picked(box: Box, action: Action) -> Box:
    box = games.played(box, action)
    if isinstance(action, Deal) and box.game.rules.toss_up == "coin":
        return box.with_effect(PickRandom(_deals_or_toss_ups(box)))
    return box


def announced(box: Box) -> Box:
    """If the last action ended a turn, stop there and play the tune for how it ended."""
    game = box.game
    if game.begun and not game.outcome:
        return box
    box = box.with_turn(computer_started=False, skipping=False)
    if game.last_turn and game.last_turn.ending == "shut":
        return box.with_sound("shut")
    won = game.outcome is not None and len(game.players) > 1
    return box.with_sound("win" if won else "stuck")


def timers(box: Box) -> Iterator[Timer]:
    if tumble := box.turn.tumble:
        lasting = 0 if box.turn.skipping else TUMBLE_TIME
        yield tumble.since + (lasting if _is_saved(box, tumble) else LONGEST_TUMBLE), _landed
    elif position.is_last_move(box) and not (box.menu or box.controls.asleep or box.turn.needs_tap):
        yield max(box.controls.moved_at, box.turn.since) + SHUT_REST, committed


def _is_saved(box: Box, tumble: Tumble) -> bool:
    return box.saving.settled >= tumble.serial


def _landed(box: Box) -> Box:
    assert box.turn.tumble
    if not _is_saved(box, box.turn.tumble):
        box = saving.problem_reported(box, "slow")
    return announced(box.with_turn(tumble=None, since=box.now).with_controls(active_at=box.now))


def _deals_or_toss_ups(box: Box) -> tuple[Action, ...]:
    return tuple(one for one in box.game.legal_actions() if isinstance(one, Deal | TossUp))


def _tumbling(box: Box, dice: int, options: tuple[Action, ...]) -> Box:
    box = box.with_turn(tumble=Tumble(box.session, dice, box.now, box.saving.sent + 1))
    return box.with_effect(PickRandom(options)).with_sound("rattle")
