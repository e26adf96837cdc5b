"""Finding the buzzer, by playing a tune on each free pin until the builder hears it."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace

from shutbox.bringup.contacts import Contacts, pin_name
from shutbox.bringup.hardware import Hardware
from shutbox.config import Pins, wiring


def find(hardware: Hardware, pins: Pins, taken: Collection[int]) -> Pins | None:
    """`pins`, with the buzzer's pin and type. None if no buzzer is found."""
    console = hardware.console
    candidates = _candidates(hardware, pins, taken)
    console.tell(
        f"A tune is played on each free pin in turn: GPIO {', '.join(map(str, candidates))}."
        " Answer stop before it reaches one that has another part on it."
    )
    for pin, held_low in candidates.items():
        trial = replace(pins, buzzer=pin, buzzer_type="passive")
        # An active buzzer holds its pin low, but so does a grounded wire, which driving shorts.
        if held_low:
            answer = console.choose(f"Is the buzzer wired to {pin_name(pin)}?", "yes", "no", "stop")
        else:
            hardware.play_tune(trial)
            answer = console.choose(f"That was {pin_name(pin)}. Did it sound?", "yes", "no", "stop")
        if answer == "yes":
            return replace(trial, buzzer_type=_type(hardware, trial))
        if answer == "stop":
            return None
    console.tell("Those were all the free pins. Check the buzzer's two wires and its resistor.")
    return None


def _candidates(hardware: Hardware, pins: Pins, taken: Collection[int]) -> dict[int, bool]:
    """The free pins, likeliest first, and whether something holds each one low."""
    switches = {*pins.levers, pins.roll}
    spare = set(wiring.GPIOS) - wiring.ID_PINS - wiring.BUS_PINS["i2c"]
    free = (spare | {pins.buzzer or wiring.BUZZER_PIN}) - switches - set(taken)
    ordered = sorted(free, key=lambda pin: (pin != pins.buzzer, pin != wiring.BUZZER_PIN, pin))
    with closing(Contacts(ordered, hardware.factory)) as contacts:
        # A piezo is a capacitor, which the weak pull-up takes a moment to charge.
        hardware.pause(0.05)
        return contacts.closed_now()


def _type(hardware: Hardware, trial: Pins) -> str:
    """A steady level makes an active buzzer beep, and a passive one only click."""
    hardware.play_tune(replace(trial, buzzer_type="active"))
    answer = hardware.console.choose("And this time, what did you hear?", "beeps", "clicks")
    return "active" if answer == "beeps" else "passive"
