"""What the world tells the box, and what the box asks of the world.

These are named tuples because a dataclass takes four times as long to define, at every boot.
"""

from typing import Literal, NamedTuple

from shutbox.play.figures import Statistics
from shutbox.play.table import Record, Table
from shutbox.rules import Action
from shutbox.strategy import questions

Question = questions.Question | Statistics
Trouble = Literal["full", "read-only", "newer", "slow", "failing"]
Tune = Literal["click", "refuse", "rattle", "made", "stuck", "win", "shut"]


class Levers(NamedTuple):
    """The levers that are up now, as a mask."""

    up: int


class Button(NamedTuple):
    """The button went down or came up at time `at`, a moment before the debouncer was sure."""

    down: bool
    at: float


class Tick(NamedTuple):
    """Time has passed."""


class Drawn(NamedTuple):
    """Chance has picked one of a `Draw`'s options."""

    action: Action


class Saved(NamedTuple):
    serial: int


class SaveFailed(NamedTuple):
    serial: int
    trouble: Trouble


class Damaged(NamedTuple):
    """The store has set a damaged file aside, and brought back a copy if it had one."""

    file: Literal["table", "history"]
    restored: bool


class Answer(NamedTuple):
    question: Question
    value: object


Event = Levers | Button | Tick | Drawn | Saved | SaveFailed | Damaged | Answer


class Draw(NamedTuple):
    """Pick one of these equally likely actions, and reply at once with `Drawn`."""

    options: tuple[Action, ...]


class Save(NamedTuple):
    """Keep the table, file the records, and reply with `Saved` or `SaveFailed`."""

    serial: int
    table: Table
    records: tuple[Record, ...]


class Ask(NamedTuple):
    question: Question


class Sound(NamedTuple):
    tune: Tune


class PowerOff(NamedTuple):
    """Shut the machine down."""


Effect = Draw | Save | Ask | Sound | PowerOff
