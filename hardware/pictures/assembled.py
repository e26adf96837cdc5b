"""The finished box in mid-turn: 5 and 2 are rolled, and 3 and 4 are down."""

import math

import drawsvg
import shapely
from shapely import box
from shapely.geometry.base import BaseGeometry

from hardware import svg
from hardware.enclosure.design import Design
from hardware.enclosure.engraving import die, lettering, pips
from hardware.enclosure.fittings import deck_fittings
from hardware.enclosure.pieces import MARGIN, pieces
from hardware.enclosure.shapes import Frame, Point, Solid, X, Y, Z, rectangle, rounded
from hardware.pictures.camera import Camera, framing
from hardware.pictures.render import PAINT, engraved, render

PAGE = (1000, 720)
DOWN = (3, 4)
DIE = 16.0
OUT_OF_SIGHT = ("bottom", "clamp", "nut ring", "nut cap")


def assembled(design: Design) -> str:
    wood = [piece for piece in pieces(design) if piece.name not in OUT_OF_SIGHT]
    solids = [solid for piece in wood for solid in engraved(piece, design.thickness)]
    solids += [s for s in deck_fittings(design, DOWN) if s.material not in ("brass", "blue")]
    felt = box(0, design.thickness, design.width, design.divider_y)
    solids.append(Solid("felt", felt, Frame((0, 0, design.floor_z), X, Y), 0, 1, "felt"))
    solids += _die(design, (design.width * 0.4, 72), -24, top=5, front=3, right=1)
    solids += _die(design, (design.width * 0.4 + 34, 62), -4, top=2, front=6, right=4)
    glass = design.deck.moved(*design.window_centre, PAINT - design.thickness)
    solids.append(Solid("screen", _screen(design), glass, 0, 0, "lit"))

    camera = framing(solids, 20, 35, PAGE, (50, 36))
    drawing = svg.page(*PAGE, f"The assembled box, with {design.levers} levers")
    drawing.extend([_shadow(design, camera), render(solids, camera)])
    return str(drawing.as_svg())


def _die(design: Design, at: Point, degrees: float, **faces: int) -> list[Solid]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    middle = Frame((*at, design.floor_z + 1 + DIE / 2), (cos, sin, 0), (-sin, cos, 0))
    frames = {
        "top": middle,
        "front": Frame(middle.origin, middle.u, Z),
        "right": Frame(middle.origin, middle.v, Z),
    }
    cube = rounded(rectangle((0, 0), DIE, DIE), 1.5)
    level = DIE / 2 + PAINT
    return [
        Solid("die", cube, middle, -DIE / 2, DIE / 2, "nylon"),
        *(
            Solid("die", pips(face, (0, 0), DIE), frames[side], level, level, "black")
            for side, face in faces.items()
        ),
    ]


def _screen(design: Design) -> BaseGeometry:
    """An impression of the game, in the panel's lit area."""
    width, height = design.module.lit_width, design.module.lit_height
    size, cell = height * 0.42, width / design.levers
    marks = [die(face, (size * n - width / 2, 0), size) for face, n in ((5, 0.6), (2, 1.75))]
    for number in range(1, design.levers + 1):
        if number not in DOWN:
            centre = ((number - 0.5) * cell - width / 2, height * 0.38)
            marks.append(rectangle(centre, cell * 0.8, height * 0.18))
    marks.append(lettering("Ana", (width / 4, 0), height * 0.2))
    marks.append(lettering("Tap to roll", (0, -height * 0.36), height * 0.15))
    return shapely.union_all(marks)


def _shadow(design: Design, camera: Camera) -> drawsvg.Path:
    blur = drawsvg.Filter(x="-20%", y="-20%", width="140%", height="140%")
    blur.append(drawsvg.FilterItem("feGaussianBlur", stdDeviation=8))
    ground = box(-5, -MARGIN, design.width + 7, design.depth + MARGIN)
    corners = [camera.pixel((x, y, 0)) for x, y in ground.exterior.coords]
    return drawsvg.Path(svg.closed_path([corners]), fill="#000", opacity=0.45, filter=blur)
