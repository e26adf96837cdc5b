"""A request from a view that may have gone stale, such as a phone's.

The view carries a stamp for each part of the session. A request is refused if a part that it
depends on has another stamp by the time that it is applied.
"""

from collections.abc import Mapping
from typing import Any
from zlib import adler32, crc32

from shutbox.play.box import Box
from shutbox.play.requests import people, results, settings
from shutbox.play.requests.request import Refused, Request
from shutbox.play.session import Session, is_under_way
from shutbox.strategy.questions import Question
from shutbox.value_class import value_class
from shutbox.words import Text, say

# These are also the only requests that the table page may make for a phone.
DEPENDS_ON: dict[type[Request], tuple[str, ...]] = {
    people.AddPerson: (),
    people.Join: (),
    people.Seat: ("people", "seats"),
    people.Unseat: ("people", "seats", "game"),
    people.Rename: ("people",),
    people.Merge: ("people",),
    people.Retire: ("people", "seats"),
    settings.ChangeRules: ("rules",),
    settings.UseNineNumbers: ("rules",),
    settings.ChangePreference: ("preferences",),
    results.NewGame: ("game",),
    # It holds the payments that were seen, and checks them itself.
    results.SettleUp: (),
    results.Strike: ("results",),
    results.NewSeason: ("results",),
    results.CarryOnEvening: ("results",),
}
_REASONS = {
    "people": say("The players have changed: look again"),
    "seats": say("The players have changed: look again"),
    "game": say("The game has moved on: look again"),
    "rules": say("The rules have changed: look again"),
    "preferences": say("A setting has changed: look again"),
    "results": say("The standings have changed: look again"),
}


@value_class
class AsSeen(Request):
    request: Request
    seen: Mapping[str, str]

    def question(self, box: Box) -> Question[Any] | None:
        return self.request.question(box)

    def check(self, box: Box) -> None:
        """Raises `Refused` if the view was stale."""
        if type(self.request) not in DEPENDS_ON:
            raise Refused(say("Only the box itself can do that"))
        parts = _parts(box.session)
        for part in DEPENDS_ON[type(self.request)]:
            if self.seen.get(part) != _stamp(parts[part]):
                raise Refused(_REASONS[part])

    def applied(self, box: Box) -> Box:
        self.check(box)
        # A dark panel could not say what has changed.
        return self.request.applied(box.with_controls(asleep=False, active_at=box.now))

    def news(self) -> Text | None:
        return self.request.news()


def stamps(session: Session) -> dict[str, str]:
    return {part: _stamp(value) for part, value in _parts(session).items()}


def _parts(session: Session) -> dict[str, object]:
    chosen, calendar = session.settings, session.calendar
    return {
        "people": sorted((one.key, one.name, one.retired) for one in session.people.everyone),
        "seats": chosen.players,
        "game": (session.game_id, is_under_way(session.game)),
        "rules": (chosen.seatable_rules, chosen.nine_numbers),
        "preferences": chosen.preferences,
        "results": (calendar.season, calendar.tonight_from, sorted(session.struck)),
    }


def _stamp(value: object) -> str:
    """A stamp comes from the value and not from a counter, so it holds across a restart."""
    text = ascii(value).encode()
    return f"{crc32(text):08x}{adler32(text):08x}"
