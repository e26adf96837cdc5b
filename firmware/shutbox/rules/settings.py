"""The settings of a game, and the mixes of them that are refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from shutbox.rules.board import full, mask
from shutbox.rules.errors import BadRules

MOST_PLAYERS = 9
TELEVISION = ("high-rollers", "big-numbers")

CHOICES: dict[str, tuple[object, ...]] = {
    "levers": (9, 10, 12),
    "moves": ("any", "pair", "thai"),
    "one_die": ("high-down", "under-six", "six-or-less", "never"),
    "one_die_forced": (False, True),
    "scoring": ("sum", "digits", "count"),
    "dice": ("box", "real"),
    "hints": (None, True, False),
    "mode": ("round", "casino", "elimination", "tournament", *TELEVISION),
    "finish_round": (False, True),
    "toss_up": ("coin", "host"),
    "prizes": ("numbers", "columns"),
}
RANGES = {"rounds": range(1, 100), "stake": range(1, 1001), "limit": range(1, 10**16)}

_TABLE_SIZES = {
    "round": range(1, MOST_PLAYERS + 1),
    "high-rollers": range(2, 3),
    "big-numbers": range(1, 2),
}
# The television game has rules of its own for these; any other value would be silently ignored.
_TELEVISION_ALLOWS: dict[str, tuple[object, ...]] = {
    "moves": ("any",),
    "one_die": ("high-down", "never"),
    "one_die_forced": (False,),
    "scoring": ("sum",),
    "start_down": ((),),
    "unlucky": (0,),
    "dice": ("box",),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One way to play. Raises `BadRules` for a value or a mix that makes no sense."""

    levers: int = 9
    moves: str = "any"
    one_die: str = "high-down"
    one_die_forced: bool = False
    scoring: str = "sum"
    start_down: tuple[int, ...] = ()
    unlucky: int = 0
    dice: str = "box"
    hints: bool | None = None
    mode: str = "round"
    rounds: int = 1
    stake: int = 1
    limit: int | None = None
    finish_round: bool = False
    toss_up: str = "coin"
    prizes: str = "numbers"

    def __post_init__(self) -> None:
        _check_values(self)
        object.__setattr__(self, "start_down", tuple(sorted(set(self.start_down))))
        _check_mix(self)

    @property
    def start_board(self) -> int:
        """The numbers that are open when a turn begins, as a mask."""
        if self.mode in TELEVISION:
            return full(9)
        return full(self.levers) & ~mask(self.start_down)

    @property
    def limit_in_force(self) -> int:
        """`limit`, or the default for this mode and size of box."""
        if self.limit is not None:
            return self.limit
        return 100 if self.mode == "tournament" or self.levers == 12 else 45

    @property
    def hints_in_force(self) -> bool:
        """`hints`, or the default: on, unless chips are at stake."""
        return self.mode != "casino" if self.hints is None else self.hints


def in_force(rules: Rules, key: str) -> Any:
    """A setting by its name, with its default worked out where that depends on the others."""
    return getattr(rules, f"{key}_in_force" if key in ("limit", "hints") else key)


def check_players(rules: Rules, players: Sequence[str]) -> None:
    """Refuse a list of players that these rules cannot seat."""
    if isinstance(players, str) or not all(isinstance(p, str) and p for p in players):
        raise BadRules("players", players, "must be a list of names")
    if len(set(players)) < len(players):
        raise BadRules("players", players, "two players have the same name")
    sizes = _TABLE_SIZES.get(rules.mode, range(2, MOST_PLAYERS + 1))
    if len(players) not in sizes:
        wanted = f"exactly {sizes[0]}" if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        noun = "player" if sizes[-1] == 1 else "players"
        reason = f'mode "{rules.mode}" needs {wanted} {noun}, not {len(players)}'
        raise BadRules("players", players, reason)


def _check_values(rules: Rules) -> None:
    for key, allowed in CHOICES.items():
        value = getattr(rules, key)
        if not any(value == one and type(value) is type(one) for one in allowed):
            listed = ", ".join(str(one) for one in allowed if one is not None)
            raise BadRules(key, value, f"must be one of {listed}")
    for key, span in RANGES.items():
        value = getattr(rules, key)
        if not _within(value, span) and (key, value) != ("limit", None):
            raise BadRules(key, value, f"must be a whole number from {span[0]} to {span[-1]}")
    if not _within(rules.unlucky, range(13)) or rules.unlucky == 1:
        raise BadRules("unlucky", rules.unlucky, "must be a total from 2 to 12, or 0 for none")
    down = rules.start_down
    levers = range(1, rules.levers + 1)
    if not isinstance(down, tuple | list) or not all(_within(n, levers) for n in down):
        raise BadRules("start_down", down, f"must list numbers from 1 to {rules.levers}")


def _within(value: object, span: range) -> bool:
    return type(value) is int and value in span


def _check_mix(rules: Rules) -> None:
    if rules.mode in TELEVISION:
        for key, allowed in _TELEVISION_ALLOWS.items():
            if getattr(rules, key) not in allowed:
                reason = f'mode "{rules.mode}" has its own rule for this; leave {key} out'
                raise BadRules(key, getattr(rules, key), reason)
    if not rules.start_board:
        raise BadRules("start_down", rules.start_down, "leaves no number open; list fewer")
    if rules.start_board == 1 and rules.one_die == "never":
        reason = 'leaves only the 1, which two dice cannot make with one_die = "never"'
        raise BadRules("start_down", rules.start_down, reason)
    to_a_limit = rules.mode in ("elimination", "tournament")
    if to_a_limit and rules.scoring == "digits" and rules.limit is None:
        reason = f'mode "{rules.mode}" would end on the first turn; set limit too, such as 100000'
        raise BadRules("scoring", rules.scoring, reason)
