"""The optional parts that the box in the browser always has."""

from dataclasses import replace

from shutbox.config import Config, wiring


def with_buzzer(config: Config) -> Config:
    """Fit a buzzer if there is none: where the plans put it, or else on a free pin."""
    pins = config.pins
    taken = {*pins.levers, pins.roll, *wiring.ID_PINS, *config.display.taken_pins}
    taken |= config.lamp_pins
    free = (pin for pin in (wiring.BUZZER_PIN, *wiring.GPIOS) if pin not in taken)
    buzzer = next(free) if pins.buzzer is None else pins.buzzer
    return replace(config, pins=replace(pins, buzzer=buzzer))


def with_lamps(config: Config) -> Config:
    """Fit lamps if there are none, unless a switch has a pin of their bus."""
    pins, lit = config.pins, replace(config, lamps=replace(config.lamps, driver="pca9685"))
    taken = {*pins.levers, pins.roll, pins.buzzer, config.display.dc_pin, config.display.rst_pin}
    return config if lit.lamp_pins & taken else lit
