"""The box at stages of its building, drawn from the same model as the laser's files."""

from shapely import LineString, box

from hardware import svg
from hardware.enclosure import bought
from hardware.enclosure.design import Design
from hardware.enclosure.fittings import deck_fittings, pi_fittings
from hardware.enclosure.pieces import pieces
from hardware.enclosure.shapes import Frame, Point, Solid, Vector, X, Y, rectangle
from hardware.pictures.camera import framing
from hardware.pictures.render import engraved, render

# Words, the point that they name, and how many pixels from it they stand.
Label = tuple[str, Vector, Point]


def walls(design: Design) -> str:
    moves: dict[str, Vector] = {
        "floor": (0, 0, 0),
        "front": (0, -36, 0),
        "divider": (0, 0, 16),
        "back": (0, 36, 0),
        "nut ring": (0, 0, 9),
        "nut cap": (0, 0, 22),
    }
    solids, at = _apart(design, moves)
    nut = design.screw_holes[-1]
    labels: list[Label] = [
        ("back: engraving outward,\npower hole on the left", at["back"].at(185, 60), (-70, -25)),
        ("nut cap", at["nut cap"].at(nut.u + 5, nut.v), (75, -10)),
        ("nut ring, with an\nM3 nut in it", at["nut ring"].at(nut.u + 5, nut.v), (45, 45)),
        ("divider", at["divider"].at(12, 32), (-110, -35)),
        ("floor", at["floor"].at(18, 60), (-100, -35)),
        ("front", at["front"].at(16, 24), (-45, -45)),
    ]
    return _picture("The walls go onto the floor", solids, labels, (28, 40), (1000, 680), (120, 20))


def sides(design: Design) -> str:
    glued = ("floor", "front", "divider", "back", "nut ring", "nut cap")
    moves: dict[str, Vector] = dict.fromkeys(glued, (0, 0, 0))
    solids, at = _apart(design, moves | {"deck": (0, 0, 34), "side": (52, 0, 0)})
    labels: list[Label] = [
        ("deck (switches\nnot shown)", at["deck"].at(150, 116), (95, -35)),
        ("the two sides\nare alike", at["side"].at(110, 26), (70, 70)),
    ]
    return _picture("The sides close the box", solids, labels, (33, 30), (1000, 600), (50, 32))


def under_deck(design: Design) -> str:
    """The deck turned over from left to right, as it lies on the bench for soldering."""
    t, toggle = design.thickness, design.toggle
    first, last = design.lever_holes[0], design.lever_holes[-1]
    tips = -t - toggle.depth - bought.LUGS
    wire = box(first.u - 4, first.v - 0.5, last.u + 4, first.v + 0.5)
    solids = [piece.solid(t) for piece in pieces(design) if piece.name in ("deck", "clamp")]
    solids += [solid for solid in deck_fittings(design) if solid.material != "chrome"]
    solids.append(Solid("ground", wire, design.deck, tips + 0.8, tips + 1.8, "black"))
    bench = Frame((design.width, 0, 0), (-1, 0, 0), Y)
    solids = [solid._replace(frame=_carried(solid.frame, design.deck, bench)) for solid in solids]
    u, v = design.window_centre
    back_lug = bench.at(first.u, first.v + toggle.length * 0.36, tips)
    labels: list[Label] = [
        ("lever 1 is now\non the right", bench.at(first.u, first.v - 6.5, -t - 5), (45, 75)),
        (
            "one bare wire joins the middle lugs",
            bench.at(last.u - 70, first.v, tips + 1),
            (20, 135),
        ),
        ("back lug: for the\nlever's own wire", back_lug, (62, -62)),
        ("button", bench.at(design.button.u + 7, v + 3, -28), (-95, -30)),
        ("panel, foam, clamp", bench.at(u - 11, v, -2 * t - 7.5), (25, -110)),
        ("buzzer", bench.at(design.buzzer.u, v, -t - 8), (85, -30)),
    ]
    return _picture("The deck from beneath", solids, labels, (-6, 52), (1040, 540), (170, 55))


def mounted_pi(design: Design) -> str:
    board = design.boards[-1]
    solids, at = _apart(design, {"bottom": (0, 0, 0)})
    bottom = at["bottom"]
    x, y = design.pi_corner
    level = bought.PI_SPACER + bought.PI_THICKNESS
    socket, front = x + board.power, y - board.width
    route = [(socket, front - 18), (socket, front - 34), (design.cable_x, front - 34)]
    route.append((design.cable_x, design.back_y + 8))
    cable = LineString(route).buffer(2, cap_style="flat", quad_segs=4)
    tie = rectangle((design.cable_x, design.tie_holes[0].v), 11, 2.6)
    solids += [
        *pi_fittings(design, board),
        Solid("plug", rectangle((socket, front - 10), 11, 18), bottom, 0, level + 4, "black"),
        Solid("cable", cable, bottom, 0, 4, "black"),
        Solid("tie", tie, bottom, 0, 5, "nylon"),
    ]
    labels: list[Label] = [
        ("pin 1", bottom.at(x + 8.4, y - 4.8, level + 8.5), (15, -50)),
        ("header toward the back", bottom.at(x + 50, y - 2.2, level + 8.5), (30, -45)),
        ("power: on a Zero, marked PWR IN", bottom.at(socket, front - 10, level + 4), (50, 20)),
        ("cable tie", bottom.at(design.cable_x - 3, design.tie_holes[0].v, 5), (-125, -15)),
        ("out through the back", bottom.at(design.cable_x, design.back_y + 5, 4), (-50, -20)),
    ]
    return _picture("The Pi on the bottom", solids, labels, (6, 56), (1000, 540), (100, 60))


def _apart(design: Design, moves: dict[str, Vector]) -> tuple[list[Solid], dict[str, Frame]]:
    """The named pieces, each drawn back along the way that it goes in, and their frames."""
    solids, frames = [], {}
    for piece in pieces(design):
        if piece.name in moves:
            x, y, z = moves[piece.name]
            start = piece.frame.origin
            outward = x if start[0] > 0 else -x
            frame = piece.frame._replace(origin=Frame(start, X, Y).at(outward, y, z))
            frames[piece.name] = frame
            solids += engraved(piece._replace(frame=frame), design.thickness)
    return solids, frames


def _picture(
    title: str, solids: list[Solid], labels: list[Label], view: Point, page: Point, margin: Point
) -> str:
    camera = framing(solids, *view, page, margin)
    drawing = svg.page(*page, title)
    drawing.append(render(solids, camera))
    for words, target, (right, down) in labels:
        x, y = camera.pixel(target)
        drawing.extend(svg.callout(words, (x, y), (x + right, y + down)))
    return str(drawing.as_svg())


def _carried(frame: Frame, start: Frame, end: Frame) -> Frame:
    """Where a frame ends up when what it is fixed to moves from `start` to `end`."""

    def carry(point: Vector) -> Vector:
        _, w = Frame(start.origin, start.u, start.w).locate(point)
        return end.at(*start.locate(point), w)

    origin = carry(frame.origin)
    u, v = (
        (x - origin[0], y - origin[1], z - origin[2])
        for x, y, z in (carry(frame.at(1, 0)), carry(frame.at(0, 1)))
    )
    return Frame(origin, u, v)
