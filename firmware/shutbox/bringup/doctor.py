"""`shutbox doctor`: every check in turn. One that fails stops only those that depend on it."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from shutbox.bringup import disk, lamp_probe, panel_probe, permissions, service, test_card
from shutbox.bringup.contacts import pin_name
from shutbox.bringup.findings import Fault, Report
from shutbox.bringup.hardware import Hardware, bus_device
from shutbox.bringup.switch_test import SwitchTest
from shutbox.config import Config, ConfigError, Display, Pins
from shutbox.devices.backend import PinFault, on_a_pi


class BoxSettings(NamedTuple):
    """A box's settings. With an `error`, `config` holds only what could be salvaged."""

    path: Path
    data: Path
    config: Config
    error: ConfigError | None = None


def check_everything(hardware: Hardware, settings: BoxSettings) -> bool:
    """True if all is well."""
    report = Report(hardware.console)
    config = settings.config
    buses = [config.display]
    if config.lamps.fitted:
        buses.append(lamp_probe.bus_of(config.display))
    report.check("config", partial(_config, settings))
    report.check(
        "permissions", partial(permissions.check, hardware, buses, settings.path, settings.data)
    )
    try:
        with ExitStack() as held:
            running = hardware.service_is_running()
            if running or hardware.has_service():
                report.check("service", partial(_service, hardware, held, running))
            report.check("storage", partial(disk.check, settings.data))
            report.check("power-off", partial(disk.check_not_in_ram, settings.data))
            if running and "service" in report.failed:
                report.skip("hardware", "the service has the pins and the panel")
            else:
                _check_hardware(hardware, settings, report, held)
    except Fault as fault:  # The service did not start again.
        report.fail("service", fault)
    unseen = " To try the picture and the switches too, run the doctor in a terminal."
    report.sum_up(if_well="All is well." + ("" if hardware.console.terminal else unseen))
    return not report.failed


def _check_hardware(
    hardware: Hardware, settings: BoxSettings, report: Report, held: ExitStack
) -> None:
    pins, display = settings.config.pins, settings.config.display
    has_pins = report.check("back end", partial(_back_end, hardware, held, pins.backend))
    if display.bus == "spi" and not has_pins:
        report.skip("bus, panel", "SPI needs the back end")
    elif not report.check("bus", partial(_bus, hardware, display)):
        report.skip("panel", "it needs the bus")
    elif report.check("panel", partial(_panel, hardware, display)):
        report.check("test card", partial(_card, hardware, held, display))
    if settings.config.lamps.fitted:
        report.check("lamps", partial(lamp_probe.check, hardware, settings.config))
    if settings.error or not has_pins:
        report.skip("switches", f"they need the {'config' if has_pins else 'back end'}")
    else:
        hardware.console.tell()
        report.check("switches", SwitchTest(hardware, pins).run)
        if pins.buzzer is not None:
            report.check("buzzer", partial(_buzzer, hardware, pins))


def _config(settings: BoxSettings) -> str:
    if error := settings.error:
        if error.source != str(settings.path):
            raise Fault(str(error), f"correct {error.source}, or leave it out")
        if not os.access(settings.path, os.R_OK):
            raise Fault(str(error), "name a file that is there with --config, or try sudo")
        raise Fault(str(error), "correct the file; `shutbox config` checks it again")
    return str(settings.path) if settings.path.exists() else f"the defaults (no {settings.path})"


def _service(hardware: Hardware, held: ExitStack, running: bool) -> str:
    if not running:
        fix = f"`sudo systemctl enable --now {service.UNIT}`"
        raise Fault("it is installed, but not running", fix)
    held.enter_context(service.stopped(hardware.console))
    return "running; stopped until the doctor is done, to free the pins"


def _back_end(hardware: Hardware, held: ExitStack, backend: str) -> str:
    try:
        held.enter_context(hardware.pins(backend))
    except PinFault as error:
        if on_a_pi():
            raise Fault(str(error), 'do as that says, with pins.backend = "auto"') from None
        raise Fault(str(error), "run this on the Pi, or try `shutbox doctor --sim`") from None
    if "Mock" in type(hardware.factory).__name__:
        return "mock pins, which no real switch can move"
    library = hardware.factory.pin_class.__module__.rpartition(".")[2]
    return f"{library}, on a Raspberry Pi {hardware.factory.board_info.model}"


def _buzzer(hardware: Hardware, pins: Pins) -> str:
    assert pins.buzzer is not None
    pin, console = pin_name(pins.buzzer), hardware.console
    try:
        hardware.play_tune(pins)
    except PinFault as error:
        fix = 'stop the program that holds it, or set buzzer under [pins] to a free pin or "none"'
        raise Fault(f"{pin} cannot be used ({error.__cause__})", fix) from None
    if console.terminal and console.choose("Did the buzzer sound?", "yes", "no") == "no":
        fix = "run `sudo shutbox learn`, and answer buzzer to its last question"
        raise Fault(f"it is silent on {pin}, as {pins.buzzer_type}", fix)
    return f"sent a tune to {pin}, as {pins.buzzer_type}"


def _bus(hardware: Hardware, display: Display) -> str:
    panel_probe.check_bus(hardware, display)
    return f"{display.bus.upper()}, {'emulated' if hardware.wire else bus_device(display)}"


def _panel(hardware: Hardware, display: Display) -> str:
    if display.bus == "spi":
        return "an SPI panel cannot answer, so only the test card can tell"
    found = panel_probe.answering_addresses(hardware, display)
    if display.address not in found:
        raise Fault(
            f"it answers at 0x{found[0]:02X}, but the config says 0x{display.address:02X}",
            f"run `sudo shutbox learn`, or set address = 0x{found[0]:02X} under [display]",
        )
    return f"answers at 0x{display.address:02X}"


def _card(hardware: Hardware, held: ExitStack, display: Display) -> str:
    console = hardware.console
    held.enter_context(panel_probe.showing_card(hardware, display))
    if not console.terminal:
        return f"sent as {panel_probe.described(display)}"
    console.tell()
    console.tell(f"The panel should show {test_card.DESCRIPTION}.")
    if console.choose("Does it?", "yes", "no") == "no":
        raise Fault(
            f"it is wrong as {panel_probe.described(display)}",
            "run `sudo shutbox learn`, which tries the other settings; if it stays dark,"
            f" {panel_probe.wiring_advice(display)}",
        )
    return panel_probe.described(display)
