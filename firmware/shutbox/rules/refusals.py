"""The values, mixes of settings and lists of players that cannot be played."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shutbox.rules.board import mask
from shutbox.rules.errors import BadRules
from shutbox.setting import settings_of

if TYPE_CHECKING:
    from shutbox.rules.settings import Rules


def check_players(rules: "Rules", players: Sequence[str]) -> None:
    """Refuse a list of players that these rules cannot seat."""
    if isinstance(players, str) or not all(isinstance(p, str) and p for p in players):
        raise BadRules("players", players, "must be a list of names")
    if len(set(players)) < len(players):
        raise BadRules("players", players, "two players have the same name")
    seats = rules.traits.seats
    if len(players) not in seats:
        wanted = f"exactly {seats[0]}" if len(seats) == 1 else f"{seats[0]} to {seats[-1]}"
        noun = "player" if seats[-1] == 1 else "players"
        reason = f'mode "{rules.mode}" needs {wanted} {noun}, not {len(players)}'
        raise BadRules("players", players, reason)


def check_values(rules: "Rules") -> None:
    for key, declared in settings_of(rules).items():
        if problem := declared.problem(getattr(rules, key)):
            raise BadRules(key, getattr(rules, key), problem)
    if rules.unlucky == 1:
        raise BadRules("unlucky", rules.unlucky, "must be a total from 2 to 12, or 0 for none")
    if max(rules.start_down, default=0) > rules.levers:
        reason = f"must list numbers from 1 to {rules.levers}"
        raise BadRules("start_down", rules.start_down, reason)


def check_mix(rules: "Rules") -> None:
    for key, agreeing in rules.traits.fixed.items():
        if getattr(rules, key) not in agreeing:
            reason = f'mode "{rules.mode}" has its own rule for this; leave {key} out'
            raise BadRules(key, getattr(rules, key), reason)
    if not rules.start_board:
        raise BadRules("start_down", rules.start_down, "leaves no number open; list fewer")
    if rules.start_board == 1 and rules.one_die == "never":
        reason = 'leaves only the 1, which two dice cannot make with one_die = "never"'
        raise BadRules("start_down", rules.start_down, reason)
    if rules.to_go and not mask([rules.to_go]) & rules.start_board:
        raise BadRules("to_go", rules.to_go, "must be a number that is open when a turn begins")
    if "limit" in rules.traits.keys and rules.scoring == "digits" and rules.limit is None:
        reason = f'mode "{rules.mode}" would end on the first turn; set limit too, such as 100000'
        raise BadRules("scoring", rules.scoring, reason)
