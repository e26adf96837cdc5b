"""Sketches of the flap box's two leads and of the toggle box's lamps. They are not to scale."""

from hardware import svg
from hardware.board.circuit import BUTTON_LEAD, PANEL_LEAD
from hardware.pictures.sketches import sketch_page
from hardware.svg import Marks
from hardware.wiring.wires import BLACK, COLOURS, RED

ORANGE, GREEN, BLUE, *_ = COLOURS
# Each net's colour, and the terminal at the far end of its wire.
ENDS = {
    "GND": (BLACK, "GND"),
    "+3V3": (RED, "VCC or VDD"),
    "SCL": (ORANGE, "SCL or SCK"),
    "SDA": (BLUE, "SDA"),
    "BUTTON": (GREEN, "one switch lug"),
    "BUTTON_LAMP": (ORANGE, "the lamp's +"),
}


def two_leads() -> str:
    panel = [ENDS[net] for net in PANEL_LEAD]
    ends = ENDS | {"GND": (BLACK, "the other switch lug, and the lamp's −")}
    marks = [
        *_lead("Panel: 4 ways, to J2", 40, panel, "#1f4f96"),
        *_lead("Button: 3 ways, to J3", 270, [ends[net] for net in BUTTON_LEAD], "#a86a08"),
    ]
    warning = "Pin 1 is the square pad. Go by the names on your panel: their order varies."
    marks.append(svg.text(warning, (450, 460), 18, "middle", svg.DANGER, bold=True))
    return sketch_page("The flap box's two leads", 900, 490, marks)


def breakout_lamps() -> str:
    marks: Marks = [
        svg.block((300, 30), 260, 250, "#1f4f96", 10),
        svg.text("PCA9685 breakout", (430, 55), 18, "middle", svg.PAPER, bold=True),
        svg.text("V+ stays unconnected", (430, 258), 15, "middle", "#d5e3f7"),
    ]
    inputs = (
        ("GND", BLACK, "ground"),
        ("SCL", ORANGE, "the panel's SCL"),
        ("SDA", BLUE, "the panel's SDA"),
        ("VCC", RED, "3.3 V, pin 17"),
    )
    for row, (name, colour, source) in enumerate(inputs):
        y = 100 + 38 * row
        marks += [
            svg.stroke(f"M190 {y}H316", colour, 5),
            svg.dot((316, y), 7, svg.BRASS),
            svg.text(name, (332, y), 16, fill=svg.PAPER, bold=True),
            svg.text(source, (178, y), 16, "end"),
        ]
    for name, y, colour, leg in (("PWM", 120, GREEN, "long leg"), ("GND", 190, BLACK, "short leg")):
        marks += [
            svg.stroke(f"M544 {y}H720L750 {155 + (y - 155) // 4}h25", colour, 5),
            svg.dot((544, y), 7, svg.BRASS),
            svg.text(name, (528, y), 16, "end", svg.PAPER, bold=True),
            svg.text(leg, (640, y - 16), 16, "middle"),
        ]
    marks += [
        svg.block((770, 133), 58, 44, "#ffc21f", 20),
        svg.block((766, 129), 22, 52, "#ffc21f", 3),
        svg.text("Channel 0 is lever 1's lamp,\nand channel 15 the button's.", (590, 240), 16),
    ]
    return sketch_page("Lamps on a PCA9685 breakout", 900, 310, marks)


def _lead(title: str, top: int, wires: list[tuple[str, str]], part: str) -> Marks:
    height = 38 * len(wires) + 10
    marks: Marks = [
        svg.text(title, (40, top - 10), 20, bold=True),
        svg.block((40, top + 14), 80, height, "#f4f0e2", 5, stroke=svg.FAINT),
        svg.block((480, top + 14), 380, height, part, 8),
    ]
    for row, (colour, end) in enumerate(wires):
        y = top + 38 * (row + 1)
        marks += [
            svg.stroke(f"M100 {y}H500", colour, 5),
            svg.block((91, y - 9), 18, 18, svg.BRASS, 9 if row else 0),
            svg.dot((500, y), 9, svg.BRASS),
            svg.text(str(row + 1), (66, y), 17, "middle", bold=True),
            svg.text(end, (520, y), 17, fill=svg.PAPER, bold=True),
        ]
    return marks
