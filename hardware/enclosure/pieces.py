"""Every piece of the box, at its finished size and in its place.

Five pieces span the box and tab into the two sides. The floor is open under the deck, and the
bottom, which carries the Pi, closes that opening with four screws.
"""

from functools import cache

import shapely
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from hardware.enclosure import bought
from hardware.enclosure.design import DIGIT, LEDGE, POWER_HOLE, SIDE_LEDGE, TRAY_WALL, Design
from hardware.enclosure.engraving import border, die, lettering
from hardware.enclosure.joints import Piece, edge_tabs, side_tabs, slots
from hardware.enclosure.shapes import Frame, Hole, Vector, X, Y, Z, hexagon, rectangle, rounded

MARGIN = 6.0  # how far the sides reach beyond the pieces between them
WALL_GAP = 2.0  # under the walls, so that the box stands on its sides alone and cannot rock
PLAY = 0.5  # around the bottom
CAGE = 14.0


@cache
def pieces(design: Design) -> tuple[Piece, ...]:
    t, width = design.thickness, design.width
    floor, front, back = _floor(design), _front(design), _back(design)
    divider = _divider(design)

    def join(tabbed: Piece, slotted: Piece, *edges: float) -> tuple[Piece, Piece]:
        tabs = [tab for v in edges for tab in edge_tabs(width, v, t)]
        cut = slotted.outline - slots(tabs, tabbed.frame, slotted.frame, t)
        return _with_tabs(tabbed, tabs), slotted._replace(outline=cut)

    floor, front = join(floor, front, 0)
    floor, back = join(floor, back, design.back_y)
    divider, floor = join(divider, floor, design.floor_z - t)

    side = _side(design)
    spanning = []
    for piece, start, end in (
        (floor, t, design.back_y),
        (front, design.floor_z, design.floor_z + TRAY_WALL),
        (divider, design.floor_z, design.under_deck(design.divider_y)),
        (back, design.floor_z, design.under_deck(design.back_y)),
        (_deck(design), 0, design.deck_length),
    ):
        tabs = side_tabs(width, start, end, t)
        side = side._replace(outline=side.outline - slots(tabs, piece.frame, side.frame, t))
        spanning.append(_with_tabs(piece, tabs))
    other_side = side._replace(frame=side.frame.moved(w=width + t))
    return (*spanning, side, other_side, _bottom(design), clamp(design), *_cages(design))


def outside_size(design: Design) -> Vector:
    front, _, back, top = _side(design).outline.bounds
    return design.width + 2 * design.thickness, back - front, top


def opening(design: Design) -> BaseGeometry:
    """The hole in the floor through which the Pi goes in."""
    front = design.divider_y + design.thickness + LEDGE
    return rounded(box(SIDE_LEDGE, front, design.width - SIDE_LEDGE, design.back_y - LEDGE), 3)


def power_hole(design: Design) -> Hole:
    """In the back wall's frame, which is seen from behind."""
    return Hole(design.width - design.cable_x, design.floor_z + 5 + POWER_HOLE / 2, POWER_HOLE)


def board_outline(design: Design, board: bought.Board) -> BaseGeometry:
    x, y = design.pi_corner
    return rounded(box(x, y - board.width, x + board.length, y), 3)


def nut_pocket(hole: Hole) -> Polygon:
    return hexagon((hole.u, hole.v), bought.M3_NUT + 0.2)


def _with_tabs(piece: Piece, tabs: list[Polygon]) -> Piece:
    # The grid welds a tab to an edge that it misses by a rounding error.
    return piece._replace(outline=shapely.union_all([piece.outline, *tabs], grid_size=1e-6))


def _floor(design: Design) -> Piece:
    outline = box(0, design.thickness, design.width, design.back_y) - opening(design)
    return Piece("floor", Frame((0, 0, design.floor_z), X, Y), outline, (*design.screw_holes,))


def _front(design: Design) -> Piece:
    top = design.floor_z + TRAY_WALL
    name = lettering("SHUT THE BOX", (design.width / 2, top - TRAY_WALL / 2), 9)
    return Piece("front", Frame((0, 0, 0), X, Z), box(0, WALL_GAP, design.width, top), (), name)


def _divider(design: Design) -> Piece:
    outline = box(0, design.floor_z, design.width, design.under_deck(design.divider_y))
    return Piece("divider", Frame((0, design.divider_y, 0), X, Z), outline)


def _back(design: Design) -> Piece:
    top = design.under_deck(design.back_y)
    power = power_hole(design)
    vents = [Hole(design.width / 2 + 9 * n, top - 14, 4) for n in range(-5, 6)]
    return Piece(
        "back",
        Frame((design.width, design.depth, 0), (-1, 0, 0), Z),
        box(0, WALL_GAP, design.width, top),
        (power, *vents),
        lettering("5 V", (power.u, power.v + POWER_HOLE / 2 + 6), 5),
    )


def _deck(design: Design) -> Piece:
    window = rectangle(design.window_centre, *design.window)
    buzzer = design.buzzer
    marks = [
        lettering(str(number), (hole.u, design.numbers_v), DIGIT, design.pitch * 0.58)
        for number, hole in enumerate(design.lever_holes, 1)
    ]
    marks += [
        border(window.buffer(3, quad_segs=6)),
        # The buzzer sounds through the middle pip of the five.
        die(5, (buzzer.u, buzzer.v), 17, 12) - buzzer.shape.buffer(0.5),
        die(2, (buzzer.u + 20, buzzer.v + 5), 15, -18),
    ]
    return Piece(
        "deck",
        design.deck,
        box(0, 0, design.width, design.deck_length) - window,
        (*design.lever_holes, *design.clamp_holes, design.button, buzzer),
        shapely.union_all(marks),
    )


def _side(design: Design) -> Piece:
    frame = Frame((0, 0, 0), Y, Z)
    low, high = (frame.locate(design.deck.at(0, v, MARGIN)) for v in (0, design.deck_length))
    end = design.depth + MARGIN
    profile = [(-MARGIN, 0), (end, 0), (end, high[1]), high, low]
    profile.append((-MARGIN, design.floor_z + TRAY_WALL + 3))
    return Piece("side", frame, rounded(Polygon(profile), 4))


def _bottom(design: Design) -> Piece:
    x, y = design.pi_corner
    mounts = sorted({hole for board in design.boards for hole in design.pi_holes(board)})
    vents = [Hole(x + 14.5 + 9 * n, y - 15, 4) for n in range(5)]
    outline = box(PLAY, design.divider_y, design.width - PLAY, design.back_y - PLAY)
    return Piece(
        "bottom",
        Frame((0, 0, design.floor_z - design.thickness), X, Y),
        rounded(outline, 2),
        (*design.screw_holes, *mounts, *vents, *design.tie_holes),
        lettering("HEADER THIS SIDE", (x + 32.5, y + 3.5), 3.5),
    )


def clamp(design: Design) -> Piece:
    left, right = design.clamp_holes
    bar = rounded(rectangle(design.window_centre, right.u - left.u + 11, 11), 3)
    frame = design.deck.moved(w=-design.thickness - bought.PANEL_THICKNESS - bought.FOAM)
    return Piece("clamp", frame, bar, (left, right))


def _cages(design: Design) -> list[Piece]:
    """A ring holds each of the bottom's nuts still, and a cap keeps it from being pushed out."""
    above = Frame((0, 0, design.floor_z + design.thickness), X, Y)
    cages = []
    for hole in design.screw_holes:
        square = rectangle((hole.u, hole.v), CAGE, CAGE)
        cages.append(Piece("nut ring", above, square - nut_pocket(hole)))
        cages.append(Piece("nut cap", above.moved(w=design.thickness), square, (hole,)))
    return cages
