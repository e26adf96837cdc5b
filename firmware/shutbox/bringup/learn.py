"""`shutbox learn`: the questions, the panel, the switches, and then one write to the config."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from shutbox.bringup import lamp_probe, learn_buzzer, learn_panel, panel_probe, service, signals
from shutbox.bringup.console import Console, listed
from shutbox.bringup.contacts import Contacts
from shutbox.bringup.findings import Fault
from shutbox.bringup.hardware import Hardware
from shutbox.bringup.learn_players import ask_language, ask_players
from shutbox.bringup.learn_switches import LEVER_COUNTS, SwitchFinder, Wiring
from shutbox.config import Config, ConfigError, Display, Lamps, Pins, load, wiring, writing
from shutbox.config.reading import Assignment

Learnt = dict[tuple[str, str], object]


class Abandoned(Exception):
    """The builder stopped before the end, and nothing was written."""


def run(hardware: Hardware, path: Path, flags: Sequence[str | Assignment]) -> None:
    console = hardware.console
    writing.check_writable(path)
    config = _starting_point(path, flags)
    with ExitStack() as held:
        if hardware.service_is_running():
            held.enter_context(service.stopped(console))
            console.tell("The service is stopped until this is done, to free the pins.")
        held.enter_context(hardware.pins(config.pins.backend))
        console.tell(f"Nothing is written to {path} until the end. Ctrl-C stops at any time.")
        try:
            _save(console, path, _interview(hardware, config))
        except (KeyboardInterrupt, EOFError):
            console.tell()
            raise Abandoned from None


def _interview(hardware: Hardware, config: Config) -> Learnt:
    console = hardware.console
    console.heading("1 of 3: the players")
    console.tell("Enter alone keeps what is in [brackets].")
    language, players = ask_language(console, config), ask_players(console, config)
    learnt: Learnt = {("display", "language"): language, ("game", "players"): players}
    console.heading("2 of 3: the panel")
    display = learn_panel.find(hardware, config.display)
    learnt |= _panel_keys(display) if display else {}
    config = replace(config, display=display or config.display)
    lamps = lamp_probe.notice(hardware, config)
    console.heading("3 of 3: the switches")
    reserved = _reserved_pins(hardware, config.pins, config.display)
    reserved = dict.fromkeys(sorted(replace(config, lamps=lamps).lamp_pins), "the lamps") | reserved
    found = _switches(hardware, config.pins, reserved)
    learnt |= _switch_keys(found) if found else {}
    pins = replace(config.pins, **found._asdict()) if found else config.pins
    while True:
        console.heading("What was learnt")
        console.tell(language, "language  ")
        console.tell(", ".join(players), "players   ")
        console.tell(panel_probe.described(display) if display else "as before", "panel     ")
        console.tell(_described_switches(found) if found else "as before", "switches  ")
        console.tell(f"{_described_buzzer(pins)}; to look for one, answer buzzer", "buzzer    ")
        console.tell(f"{_described_lamps(lamps)}; to look and try, answer lamps", "lamps     ")
        match console.choose("Save this?", "yes", "no", "buzzer", "lamps"):
            case "yes":
                return learnt | (_lamp_keys(lamps) if lamps.fitted or config.lamps.fitted else {})
            case "no":
                raise Abandoned
            case "lamps":
                console.heading("The lamps")
                lamps = lamp_probe.find(hardware, replace(config, pins=pins, lamps=lamps))
                continue
        # The search drives pins, which could harm other parts, so it is made only on request.
        console.heading("The buzzer")
        if heard := learn_buzzer.find(hardware, pins, reserved):
            pins = heard
            learnt |= {("pins", "buzzer"): pins.buzzer, ("pins", "buzzer_type"): pins.buzzer_type}


def _starting_point(path: Path, flags: Sequence[str | Assignment]) -> Config:
    """The config. A mistake in it is no obstacle if it is in a key that is about to be learnt."""
    usual = Config()
    groups: list[Learnt] = [
        {("display", "language"): usual.preferences.language},
        {("game", "players"): usual.players},
        _panel_keys(usual.display),
        _switch_keys(Wiring(usual.pins.levers, usual.pins.roll, (), False)),
    ]
    mended: Learnt = {}
    while True:
        stand_ins = [Assignment(*name, value, str(path)) for name, value in mended.items()]
        try:
            return load(path if path.exists() else None, [*stand_ins, *flags])
        except ConfigError as error:
            blamed = (error.section, error.key)
            group = next((group for group in groups if blamed in group), None)
            if not group or error.source != str(path):
                raise
            groups.remove(group)
            mended |= group


def _reserved_pins(hardware: Hardware, pins: Pins, display: Display) -> dict[int, str]:
    """The pins that must be left alone, and what each is for."""
    in_use = (*pins.levers, pins.roll, pins.buzzer)
    reserved = {pin: use for pin, use in hardware.reserved_pins().items() if pin not in in_use}
    panels = () if display.is_on_another_port else sorted(display.taken_pins)
    return reserved | dict.fromkeys(panels, "the panel")


def _switches(hardware: Hardware, pins: Pins, reserved: dict[int, str]) -> Wiring | None:
    kept = reserved if pins.buzzer is None else reserved | {pins.buzzer: "the buzzer"}
    free = (pin for pin in wiring.GPIOS if pin not in kept)
    with closing(Contacts(free, hardware.factory)) as contacts:
        if len(contacts.closed) <= LEVER_COUNTS[0]:
            raise Fault(
                f"the pins cannot be claimed ({next(iter(contacts.refused.values()))})",
                "stop the program that holds them, such as `shutbox run`",
            )
        by_use = defaultdict(list)
        for pin, use in (kept | contacts.refused).items():
            by_use[use].append(pin)
        others = "; ".join(f"GPIO {listed(gpios)} ({use})" for use, gpios in by_use.items())
        hardware.console.tell(f"A switch may be on any pin but {others}.")
        hardware.console.tell('Type "again" to start over, or "leave" to keep the old pins.')
        hardware.show_switches()
        return SwitchFinder(hardware, contacts).run()


def _panel_keys(display: Display) -> Learnt:
    keys = ("driver", "bus", "address", "i2c_port", "dc_pin", "rst_pin", "offset", "rotate")
    return {("display", key): getattr(display, key) for key in keys}


def _switch_keys(found: Wiring) -> Learnt:
    pins: Learnt = {("pins", key): value for key, value in found._asdict().items()}
    return {("game", "levers"): len(found.levers)} | pins


def _lamp_keys(lamps: Lamps) -> Learnt:
    return {("lamps", "driver"): lamps.driver, ("lamps", "address"): lamps.address}


def _described_lamps(lamps: Lamps) -> str:
    return f"{lamps.driver} at 0x{lamps.address:02X}" if lamps.fitted else "none"


def _described_switches(found: Wiring) -> str:
    inverted = f"; inverted: lever {listed(found.inverted)}" if found.inverted else ""
    pins = ", ".join(map(str, found.levers))
    button = f"{'normally closed ' if found.roll_inverted else ''}button on GPIO {found.roll}"
    return f"{len(found.levers)} levers on GPIO {pins}; {button}{inverted}"


def _described_buzzer(pins: Pins) -> str:
    return "none" if pins.buzzer is None else f"{pins.buzzer_type}, on GPIO {pins.buzzer}"


def _save(console: Console, path: Path, learnt: Learnt) -> None:
    """If a key that was not learnt clashes with one that was, the builder may mend it."""
    while True:
        try:
            # A Ctrl-C just after the write would otherwise report that nothing was written.
            with signals.ignored():
                writing.update(path, learnt)
                console.tell(f"Saved in {path}.")
                return
        except ConfigError as error:
            console.tell(f"Not saved: {error}")
            console.tell("You can put that right from another terminal, and lose no answer.")
            if console.choose("Try again?", "yes", "no") == "no":
                raise Abandoned from None
