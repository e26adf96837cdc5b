"""Finding the panel, and putting the test card on it."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from PIL import Image

from shutbox.bringup import i2c_faults, test_card
from shutbox.bringup.findings import Fault
from shutbox.bringup.hardware import Hardware, bus_device
from shutbox.config import Display
from shutbox.config.schema import ADDRESSES
from shutbox.config.wiring import header_pin
from shutbox.devices import bus
from shutbox.devices.panel import Panel
from shutbox.screen.canvas import HEIGHT, WIDTH

_NO_OPERATION = 0xE3
_STRIP = 32

# The panel's own warning is about playing on. With no handler at all, Python would print it.
logging.getLogger(Panel.__module__).addHandler(logging.NullHandler())


def check_bus(hardware: Hardware, display: Display) -> None:
    """Raise a `Fault` unless the bus can be opened."""
    kind, device = display.bus.upper(), bus_device(display)
    try:
        bus.connect(display, hardware.factory, hardware.wire).cleanup()
    except DeviceNotFoundError:
        fix = f"`sudo raspi-config nonint do_{display.bus} 0`, then `sudo reboot`"
        if display.is_on_another_port:
            fix = "add that bus's dtoverlay to /boot/firmware/config.txt, or correct i2c_port"
        raise Fault(f"{kind} is off: there is no {device}", fix) from None
    except (DevicePermissionError, PermissionError):
        raise Fault(f"not allowed to open {device}", "try again with sudo") from None
    except ImportError as error:
        package = {"i2c": "python3-smbus2", "spi": "python3-spidev"}[display.bus]
        raise Fault(f"{kind} needs a library ({error})", f"`sudo apt install {package}`") from None
    except Exception as error:  # OSError, luma's errors, and each back end's for DC and RST.
        fix = "stop any other program that uses it or its pins, or `sudo reboot`"
        raise Fault(f"{kind} cannot be opened ({error})", fix) from None


def answering_addresses(hardware: Hardware, display: Display) -> list[int]:
    """Where on its I2C port a panel acknowledges, or a `Fault`. No other address is disturbed."""
    found, faults = [], []
    for address in ADDRESSES:
        trial = replace(display, bus="i2c", address=address)
        serial = bus.connect(trial, hardware.factory, hardware.wire)
        try:
            serial.command(_NO_OPERATION)
            found.append(address)
        except (DeviceNotFoundError, OSError) as error:
            if not i2c_faults.is_unanswered(error):
                faults.append(i2c_faults.explained(error, trial))
        finally:
            serial.cleanup()
    if found:
        return found
    raise faults[0] if faults else Fault("no panel answers at 0x3C or 0x3D", wiring_advice(trial))


def wiring_advice(display: Display) -> str:
    wires = ", ".join(f"{name} to {header_pin(pin)}" for name, pin in display.wires.items())
    if display.is_on_another_port:
        wires = f"SDA and SCL to the pins of {bus_device(display)}"
    return f"unplug the Pi, and check the panel's wires to the header: VCC to 1, GND to 9, {wires}"


@contextmanager
def showing_card(hardware: Hardware, display: Display) -> Iterator[None]:
    """Raises a `Fault` if the panel does not take it."""
    blank = Image.new("1", (WIDTH, HEIGHT))
    if display.driver == "sh1106":
        # Wipe all 132 columns, or what was there before could stand in for a missing side.
        for offset in (0, 4):
            with closing(_panel(hardware, replace(display, offset=offset))) as panel:
                panel.update(blank, 0)
    with closing(_panel(hardware, display)) as panel:
        # The card is sent in strips, as play sends its changes, because a wrong driver can
        # still get a whole frame right.
        drawn, whole = blank.copy(), test_card.picture()
        for left in range(WIDTH, -1, -_STRIP):
            drawn.paste(whole.crop((left, 0, left + _STRIP, HEIGHT)), (left, 0))
            panel.update(drawn, 0)
        if panel.fault:
            raise _lost(panel.fault, display)
        hardware.show_panel()
        try:
            yield
        finally:
            # Left in the panel's memory, this card could make the next settings look right.
            panel.update(blank, 0)


def _lost(error: Exception, display: Display) -> Fault:
    if display.bus == "spi":  # SPI has no acknowledgement, so the wires cannot cause an error.
        return Fault(f"SPI failed ({error})", "stop any other program that uses it or its pins")
    if i2c_faults.is_unanswered(error):
        return Fault(f"the panel stopped answering ({error})", wiring_advice(display))
    return i2c_faults.explained(error, display)


def _panel(hardware: Hardware, display: Display) -> Panel:
    return Panel(display, partial(bus.connect, display, hardware.factory, hardware.wire))


def described(display: Display) -> str:
    where = "on SPI" if display.bus == "spi" else f"at 0x{display.address:02X}"
    return f"{display.driver} {where}, offset {display.offset}, rotate {display.rotate}"
