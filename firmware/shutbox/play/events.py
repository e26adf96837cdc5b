"""What the world tells the box, and what the box asks of the world."""

from dataclasses import dataclass
from typing import Literal

from shutbox.play.figures import Statistics
from shutbox.play.table import Record, Table
from shutbox.rules import Action
from shutbox.strategy import questions

Question = questions.Question | Statistics
Trouble = Literal["full", "read-only", "newer", "slow", "failing"]
Tune = Literal["click", "refuse", "rattle", "made", "stuck", "win", "shut"]


@dataclass(frozen=True, slots=True)
class Levers:
    """The levers that are up now, as a mask."""

    up: int


@dataclass(frozen=True, slots=True)
class Button:
    """The button went down or came up at time `at`, a moment before the debouncer was sure."""

    down: bool
    at: float


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class Drawn:
    """Chance has picked one of a `Draw`'s options."""

    action: Action


@dataclass(frozen=True, slots=True)
class Saved:
    serial: int


@dataclass(frozen=True, slots=True)
class SaveFailed:
    serial: int
    trouble: Trouble


@dataclass(frozen=True, slots=True)
class Damaged:
    """The store has set a damaged file aside, and brought back a copy if it had one."""

    file: Literal["table", "history"]
    restored: bool


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    value: object


Event = Levers | Button | Tick | Drawn | Saved | SaveFailed | Damaged | Answer


@dataclass(frozen=True, slots=True)
class Draw:
    """Pick one of these equally likely actions, and reply at once with `Drawn`."""

    options: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Save:
    """Keep the table, file the records, and reply with `Saved` or `SaveFailed`."""

    serial: int
    table: Table
    records: tuple[Record, ...]


@dataclass(frozen=True, slots=True)
class Ask:
    question: Question


@dataclass(frozen=True, slots=True)
class Sound:
    tune: Tune


@dataclass(frozen=True, slots=True)
class PowerOff:
    pass


Effect = Draw | Save | Ask | Sound | PowerOff
