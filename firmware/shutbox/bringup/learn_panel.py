"""Finding the panel's settings, by trying them until the builder says that the card looks right."""

from dataclasses import replace

from shutbox.bringup import panel_probe, test_card
from shutbox.bringup.findings import Fault
from shutbox.bringup.hardware import Hardware
from shutbox.config import Display

# Drivers and offsets, commonest first. luma drives an SSD1309 exactly as it does an SSD1306.
KINDS = (("ssd1306", 0), *(("sh1106", offset) for offset in (2, 0, 4, 1, 3)))
_CHOICES = (
    "",
    "  i2c    look again for a panel with 4 pins",
    "  spi    try a panel with 7 pins, with DC on GPIO{0.dc_pin} and RES on GPIO{0.rst_pin}",
    "  leave  keep the panel's settings as they are, and go on to the switches",
)


def find(hardware: Hardware, display: Display) -> Display | None:
    """Starts from the present settings. None if the builder leaves the panel for later."""
    console = hardware.console
    while True:
        try:
            return _try_each(hardware, _candidates(hardware, display))
        except Fault as fault:
            fault.tell(console)
        # SPI is never tried unasked: driving DC and RST would short out a lever on either pin.
        console.draw(line.format(display) for line in _CHOICES)
        choice = console.choose("What now?", "i2c", "spi", "leave")
        if choice == "leave":
            return None
        display = replace(display, bus=choice)


def _candidates(hardware: Hardware, display: Display) -> list[Display]:
    try:
        panel_probe.check_bus(hardware, replace(display, bus="i2c"))
        addresses = panel_probe.answering_addresses(hardware, display)
        places = [replace(display, bus="i2c", address=address) for address in addresses]
    except Fault:
        if display.bus == "i2c":
            raise
        panel_probe.check_bus(hardware, display)
        places = [display]
    places.sort(key=lambda place: place.address != display.address)
    kinds = dict.fromkeys([(display.driver, display.offset), *KINDS])
    return [replace(place, driver=d, offset=offset) for d, offset in kinds for place in places]


def _try_each(hardware: Hardware, candidates: list[Display]) -> Display:
    console = hardware.console
    rotate = candidates[0].rotate
    for number, candidate in enumerate(candidates, 1):
        while True:
            trial = replace(candidate, rotate=rotate)
            console.tell()
            console.tell(f"Try {number} of {len(candidates)}: {panel_probe.described(trial)}")
            with panel_probe.showing_card(hardware, trial):
                console.tell(f"Look for {test_card.DESCRIPTION}.")
                answer = console.choose("Is that what you see?", "yes", "no", "upside down")
            if answer == "yes":
                return trial
            if answer == "no":
                break
            rotate = 180 - rotate
    raise Fault(
        "those were all the settings that there are",
        f"see that it is a 128x64 SSD1306, SSD1309 or SH1106; {panel_probe.wiring_advice(trial)}",
    )
