"""The flap box's rods, circuit board and Pi in their places."""

from collections.abc import Collection

from shapely import box

from hardware.enclosure import bought
from hardware.enclosure.controls import pi_header, pi_solids, screw
from hardware.enclosure.shapes import Solid, disc, hexagon, rectangle
from hardware.flap_box import flap, row
from hardware.flap_box.design import FlapBox

SENSOR_HEIGHT = 1.12
PLUG_HEIGHT = 10.0  # a JST XH plug in its header


def hinge_rod(design: FlapBox) -> Solid:
    t, rod = design.thickness, disc((0, design.hinge_height), flap.ROD)
    return Solid("hinge rod", rod, design.section, -t, design.width + t, "brass")


def board_screw(design: FlapBox) -> int:
    return bought.screw_length(2 * design.thin + row.BOARD_THICKNESS + bought.M3_NUT_HEIGHT)


def board_screws(design: FlapBox) -> list[Solid]:
    grip = 2 * design.thin + row.BOARD_THICKNESS
    heads = [design.deck.moved(x, y) for x, y in row.board_screws(design.levers)]
    length = board_screw(design)
    return [part for head in heads for part in screw("board screw", head, length, grip, "brass")]


def board(design: FlapBox, dark: Collection[int] = ()) -> list[Solid]:
    """The board with its larger parts, and the Pi that hangs beneath it."""
    top, under = design.board, design.board.moved(w=-row.BOARD_THICKNESS)
    outline = box(row.BOARD_LEFT, row.BOARD_FRONT, row.board_right(design.levers), row.BOARD_BACK)
    for centre in row.board_screws(design.levers):
        outline -= disc(centre, 3.2)
    header = pi_header(row.PI_CORNER)
    solids = [
        Solid("board", outline, under, 0, row.BOARD_THICKNESS, "dark green board"),
        Solid("board", rectangle(row.DRIVER, 6.4, 9.7), top, 0, 1.1, "black"),
        Solid("board", header, under, 2.5 - row.PI_STANDOFF, 0, "black"),
        Solid("board", header, top, 0, 1.6, None),
        Solid("board", disc(row.BUZZER, 12.2), under, -6.5, 0, "black"),
    ]
    for centre in (row.PANEL_PLUG, row.BUTTON_PLUG):
        plug = rectangle(centre, 12.5, 5.8)
        solids.append(Solid("board", plug, under, -PLUG_HEIGHT, 0, "nylon"))
        solids.append(Solid("board", plug, under, -PLUG_HEIGHT - bought.WIRE_BEND, 0, None))
    for centre in row.PI_HOLES:
        solids.append(Solid("board", hexagon(centre, 4.5), under, -row.PI_STANDOFF, 0, "nylon"))
        solids.append(Solid("board", disc(centre, 5, sides=12), top, 0, 2, "nylon"))
    for number in design.flaps:
        x, glow = row.flap_x(number), "dark lamp" if number in dark else "lamp"
        sensor = rectangle((x, row.SENSOR_Y), 2.4, 2.9)
        solids.append(Solid("board", sensor, top, 0, SENSOR_HEIGHT, "black"))
        # A 5 mm LED is drawn as its flange, its body and its dome.
        for diameter, low, high in ((5.9, 0, 1), (5, 1, 7.4), (3.4, 7.4, 8.6)):
            lamp = disc((x, row.LAMP_Y), diameter, sides=12)
            solids.append(Solid("lamp", lamp, top, low, high, glow))
    return solids + pi_solids(design.pi_top, row.PI_CORNER, bought.ZERO)
