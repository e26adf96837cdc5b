"""The bought parts in their places, with the room that their wires need.

The pictures show these solids, and the tests check that they fit.
"""

from collections.abc import Collection

from shapely import box

from hardware.enclosure import bought
from hardware.enclosure.design import PLINTH, Design
from hardware.enclosure.pieces import board_outline
from hardware.enclosure.shapes import Frame, Hole, Solid, X, Y, disc, hexagon, rectangle

THROW = 13.0  # degrees either side of upright
BEND = 5.0  # for a wire to turn away from a lug


def deck_fittings(design: Design, down: Collection[int] = ()) -> list[Solid]:
    solids = [*_panel(design), *_button(design), _buzzer(design)]
    for number, hole in enumerate(design.lever_holes, 1):
        solids += _toggle(design, f"lever {number}", hole, number in down)
    for hole in design.clamp_holes:
        head = disc((hole.u, hole.v), 5.5, sides=16)
        solids.append(Solid("clamp screw", head, design.deck, 0, 1.8, "steel"))
        tip = -clamp_screw(design)
        shank = disc((hole.u, hole.v), 3, sides=12)
        solids.append(Solid("clamp screw", shank, design.deck, tip, 0, "steel"))
        bar = -_clamp_stack(design)
        nut = hexagon((hole.u, hole.v), bought.M3_NUT)
        solids.append(
            Solid("clamp screw", nut, design.deck, bar - bought.M3_NUT_HEIGHT, bar, "steel")
        )
    return solids


def pi_fittings(design: Design, board: bought.Board) -> list[Solid]:
    x, y = design.pi_corner
    bottom = Frame((0, 0, PLINTH + design.thickness), X, Y)
    top = bottom.moved(w=bought.PI_SPACER + bought.PI_THICKNESS)
    header = (x + 32.5, y - 3.5)
    front = y - board.width
    card = rectangle((x + 4, y - board.width / 2), 13, 11)
    card_level = 0 if board is bought.ZERO else -bought.PI_THICKNESS - 1.5
    socket = rectangle((x + board.power, front + 2.5), 8, 7)
    plug = rectangle((x + board.power, front - bought.POWER_PLUG / 2), 13, bought.POWER_PLUG)
    solids = [
        Solid("Pi", board_outline(design, board), top, -bought.PI_THICKNESS, 0, "green board"),
        Solid("Pi", rectangle(header, 50.8, 5.1), top, 0, 2.5, "black"),
        Solid("Pi", rectangle(header, 50.8, 5.1), top, 0, bought.JUMPER_PLUG, None),
        Solid("Pi", rectangle((x + 28, y - 16), 12, 12), top, 0, 1.5, "black"),
        Solid("Pi", card, top, card_level, card_level + 1.5, "steel"),
        Solid("Pi", socket, top, 0, 3, "steel"),
        Solid("Pi", plug, top, -2.5, 5.5, None),
    ]
    for column in range(20):
        for row in (-1.27, 1.27):
            pin = rectangle((header[0] + (column - 9.5) * 2.54, header[1] + row), 0.7, 0.7)
            solids.append(Solid("Pi", pin, top, 2.5, 8.5, "brass"))
    if board.sockets:
        sockets = box(x + board.length - 19, front + 2, x + board.length + 3, y - 2)
        solids.append(Solid("Pi", sockets, top, 0, board.sockets, "steel"))
    for hole in design.pi_holes(board):
        centre = (hole.u, hole.v)
        solids.append(Solid("Pi", disc(centre, 5, sides=12), bottom, 0, bought.PI_SPACER, "nylon"))
        solids.append(Solid("Pi", hexagon(centre, 5), top, 0, bought.M2_5_NUT_HEIGHT, "nylon"))
    return solids


def clamp_screw(design: Design) -> int:
    return bought.screw_length(_clamp_stack(design) + bought.M3_NUT_HEIGHT)


def bottom_screw(design: Design) -> int:
    return bought.screw_length(2 * design.thickness + bought.M3_NUT_HEIGHT + 0.5)


def pi_screw(design: Design) -> int:
    stack = design.thickness + bought.PI_SPACER + bought.PI_THICKNESS
    return bought.screw_length(stack + bought.M2_5_NUT_HEIGHT)


def _clamp_stack(design: Design) -> float:
    return 2 * design.thickness + bought.PANEL_THICKNESS + bought.FOAM


def _toggle(design: Design, name: str, hole: Hole, down: bool) -> list[Solid]:
    toggle, centre = design.toggle, (0, 0)
    top = design.deck.moved(hole.u, hole.v)
    under = top.moved(w=-design.thickness)
    body = rectangle(centre, toggle.width, toggle.length)
    bat = under.moved(w=toggle.bushing - 2).tilted(THROW if down else -THROW)
    lugs = [rectangle((0, n * toggle.length * 0.36), 2.2, 0.8) for n in (-1, 0, 1)]
    tips = -toggle.depth - bought.LUGS
    return [
        Solid(name, disc(centre, hole.diameter - 0.3, 16), under, 0, toggle.bushing, "steel"),
        Solid(name, hexagon(centre, hole.diameter + 2.5), top, 0, 1.8, "steel"),
        Solid(name, disc(centre, hole.diameter * 0.48, 12), bat, 0, toggle.bat + 2, "chrome"),
        Solid(name, body, under, -toggle.depth, 0, "blue"),
        Solid(name, body, under, tips - BEND, -toggle.depth, None),
        *(Solid(name, lug, under, tips, -toggle.depth, "brass") for lug in lugs),
    ]


def _panel(design: Design) -> list[Solid]:
    module = design.module
    under = design.deck.moved(*design.window_centre, -design.thickness)
    back = -bought.PANEL_THICKNESS
    board = rectangle((0, -module.rise), module.width, module.height)
    glass = rectangle((0, 0), design.window[0] + 1, design.window[1] + 3)
    # Seven pins, as on an SPI module; an I2C one has four.
    pins = rectangle((0, module.height / 2 - module.rise - 1.5), 7 * 2.54, 2.6)
    return [
        Solid("panel", glass, under, -2, 0, "glass"),
        Solid("panel", board, under, back, -2, "blue board"),
        Solid("panel", rectangle((0, 0), 20, 10), under, back - bought.FOAM, back, "black"),
        Solid("panel", pins, under, back - 8, back, "black"),
        Solid("panel", pins, under, back - bought.JUMPER_PLUG, back, None),
    ]


def _button(design: Design) -> list[Solid]:
    hole, centre = design.button, (0, 0)
    top = design.deck.moved(hole.u, hole.v)
    rim = disc(centre, hole.diameter + 2 * bought.BUTTON_RIM, sides=36)
    body = disc(centre, hole.diameter - 0.4)
    tips = -bought.BUTTON_DEPTH
    end = tips + bought.LUGS
    return [
        Solid("button", rim, top, 0, 3, "dark red"),
        Solid("button", disc(centre, hole.diameter - 2, sides=36), top, 3, 6.5, "red"),
        Solid("button", body, top, end, 0, "dark red"),
        Solid("button", rim, top, -design.thickness - 6, -design.thickness, "black"),
        Solid("button", body, top, tips - BEND, end, None),
        *(Solid("button", rectangle((u, 0), 0.8, 2.8), top, tips, end, "brass") for u in (-2, 2)),
    ]


def _buzzer(design: Design) -> Solid:
    under = design.deck.moved(design.buzzer.u, design.buzzer.v, -design.thickness)
    return Solid("buzzer", disc((0, 0), bought.BUZZER_DIAMETER), under, -8, 0, "black")
