"""The whole machine: how it starts, where each event goes, and what happens as time passes."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from shutbox.play import controls, phones, queries, requests
from shutbox.play.box import LONG_NOTICE_TIME, Box, Controls, Phones, Setup, Timer
from shutbox.play.events import (
    Answer,
    Button,
    Damaged,
    Effect,
    Event,
    Levers,
    NameNumbered,
    PhonesNotKept,
    Picked,
    Requested,
    Saved,
    Shortcut,
)
from shutbox.play.session import Session, config_changes, games, saving, seating
from shutbox.play.turn import computer, position, rolling
from shutbox.play.views import animation
from shutbox.rules import Game, Phase
from shutbox.words import say

Step = tuple[Box, tuple[Effect, ...]]


def start(setup: Setup, saved: Session | None, levers: int, pressed: bool, now: float) -> Step:
    """The box at power-on. A button that is already down does nothing when it is let go."""
    defaults = setup.defaults
    session = saved or Session(
        game=Game.start(defaults.rules, defaults.players),
        game_id=f"{setup.run_id}-0",
        settings=defaults,
        defaults=defaults,
    )
    session = seating.everyone_known(session)
    found = Controls(levers, levers, active_at=now, down_since=now if pressed else None)
    box = Box(setup=setup, session=session, controls=found, now=now, phones=Phones(setup.paired))
    if box.game.outcome:
        box = games.filed(box)
        if position.fix(box):
            # With the levers not yet back, nobody may have seen how the game ended.
            box = box.with_turn(since=now)
    elif box.game.phase is Phase.CHOOSE:
        # The dice must be seen before levers that moved with the power off can shut the box.
        box = box.with_turn(since=now, needs_tap=box.game.rules.dice == "real")
    return _finished(config_changes.applied(box))


def step(box: Box, event: Event, now: float) -> Step:
    box = replace(box, now=now)
    match event:
        case Levers(up):
            box = controls.levers_moved(box, up)
        case Button(down, at):
            box = controls.pressed(box, at) if down else controls.released(box, at)
        case Picked(action):
            box = rolling.picked(box, action)
        case Saved(serial, problem):
            box = saving.answered(box, serial, problem)
        case Damaged():
            box = box.with_notice(saving.damage_report(event), LONG_NOTICE_TIME)
        case NameNumbered():
            told = say("Names that I cannot draw go by number")
            box = box if told in (one.text for one in box.notices) else box.with_notice(told)
        case Answer(question, value):
            box = queries.answered(box, question, value)
        case Shortcut():
            box = event.act(box)
        case PhonesNotKept():
            box = box.with_notice(say("Could not save which phones are paired"), LONG_NOTICE_TIME)
        case Requested():
            box = box.with_queries(requests=(*box.queries.requests, event))
    while act := next((act for when, act in _timers(box) if when <= now), None):
        box = act(box)
    return _finished(box)


def deadline(box: Box) -> float:
    """When to step next if no event comes: for a timer, or because the view changes."""
    return min(min((when for when, _ in _timers(box)), default=inf), animation.next_redraw(box))


def _timers(box: Box) -> Iterator[Timer]:
    yield from controls.timers(box)
    if box.controls.off_at is not None:
        return
    if box.notices:
        yield box.notices[0].until, lambda box: replace(box, notices=box.notices[1:])
    yield from saving.timers(box)
    yield from phones.timers(box)
    yield from rolling.timers(box)
    yield from computer.timers(box)


def _finished(box: Box) -> Step:
    """End a step. Questions are asked and changes saved from here, so that no act can forget."""
    box = controls.after_menu(requests.answered(box))
    box = saving.requested(queries.asked(box))
    return (replace(box, effects=()) if box.effects else box), box.effects
