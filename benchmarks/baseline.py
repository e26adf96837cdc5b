"""The program that the gpiozero and luma manuals lead to.

It has a `Button` for each lever, and draws a whole `canvas` frame for each change.
"""

from signal import pause
from threading import Lock

from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306

ROLL = 9


def main(pins: tuple[int, ...]) -> None:
    device = ssd1306(i2c(port=1, address=0x3C))
    levers = [Button(pin) for pin in pins]
    drawing = Lock()

    def redraw() -> None:
        lowered = [number for number, lever in enumerate(levers, 1) if lever.is_pressed]
        with drawing, canvas(device) as draw:
            for number in set(range(1, len(levers) + 1)).difference(lowered):
                draw.text((14 * number - 10, 0), str(number), fill="white")
            draw.text((4, 22), f"Player 1 rolled {ROLL}", fill="white")
            draw.text((4, 52), f"Lower {ROLL - sum(lowered)} more", fill="white")

    for lever in levers:
        lever.when_pressed = lever.when_released = redraw
    redraw()
    pause()
