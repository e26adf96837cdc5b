"""The kinds of page."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shutbox.play.box import Act, Box
from shutbox.play.views import Card, Chart, Invitation, Sheet
from shutbox.strategy.questions import Question
from shutbox.words import Text


class Item(NamedTuple):
    label: Text
    act: Act
    value: Text = ""
    detail: Text | None = None
    current: bool = False


class Choices(NamedTuple):
    """Numbered items to pick from. It opens on the current item, or else on the first.

    A `grid` shows all of its items at once, and has no room for details. Where there are more
    than nine items, the first `pinned` are on every screenful.
    """

    title: Text
    items: tuple[Item, ...]
    detail_lines: int = 1
    grid: bool = False
    pinned: int = 0


class Report(NamedTuple):
    """Sheets to leaf through, which may need a question answered. `then` follows the last."""

    sheets: tuple[Sheet | Chart | Card | Invitation, ...]
    question: Question[Any] | None = None
    then: Callable[[Box], "Page"] | None = None


class Keypad(NamedTuple):
    """The levers type a name, and the button goes through the items."""

    items: tuple[Item, ...]


class SwitchTest(NamedTuple):
    """The page that shows the levers as they are. Its cursor counts taps."""


Page = Choices | Report | Keypad | SwitchTest
