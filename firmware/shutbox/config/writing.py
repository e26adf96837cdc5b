"""Settings back to TOML."""

from dataclasses import asdict

import tomlkit

from shutbox.config.schema import READERS, Config
from shutbox.roster import level_of


def as_toml(config: Config) -> str:
    """Every setting in force, as a file that would load to the same effect."""
    rules = config.rules
    players = [f"cpu:{level_of(name)}" if level_of(name) else name for name in config.players]
    game = {"players": players, "limit": rules.limit_in_force, "hints": rules.hints_in_force}
    buzzer = "none" if config.pins.buzzer is None else config.pins.buzzer
    sections = {
        "game": asdict(rules) | game,
        "pins": asdict(config.pins) | {"buzzer": buzzer},
        "display": asdict(config.display) | {"address": hexadecimal(config.display.address)},
    }
    return tomlkit.dumps(
        {name: {key: sections[name][key] for key in keys} for name, keys in READERS.items()}
    )


def hexadecimal(number: int) -> object:
    return tomlkit.value(f"0x{number:02X}")
