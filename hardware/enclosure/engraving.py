"""What the laser burns into the wood, as outlines, so that no file needs a font to open."""

import math
from functools import cache
from importlib.resources import files
from itertools import pairwise

import shapely
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from hardware.enclosure.shapes import Point, disc, polygons, rectangle, rounded

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
SIDES = [(-1, 0), (1, 0)]


def lettering(text: str, centre: Point, height: float, room: float = math.inf) -> BaseGeometry:
    """A line of text whose capitals are `height` tall, narrowed if it is wider than `room`."""
    letters, pen = [], 0.0
    for character in text:
        shape, advance = _glyph(character)
        letters.append(affinity.translate(shape, pen))
        pen += advance
    line = shapely.MultiPolygon([part for letter in letters for part in polygons(letter)])
    left, _, right, _ = line.bounds
    scale = height / _glyph("H")[0].bounds[3]
    across = min(scale, room / (right - left))
    u, v = centre[0] - (left + right) / 2 * across, centre[1] - height / 2
    return affinity.affine_transform(line, [across, 0, 0, scale, u, v])


def border(shape: BaseGeometry, width: float = 0.7) -> BaseGeometry:
    return shape - shape.buffer(-width)


def pips(face: int, centre: Point, size: float) -> BaseGeometry:
    (u, v), step = centre, size / 4
    spots = [*CORNERS, *SIDES][: face - face % 2] + [(0, 0)] * (face % 2)
    return shapely.union_all(
        [disc((u + du * step, v + dv * step), size / 6, sides=16) for du, dv in spots]
    )


def die(face: int, centre: Point, size: float, degrees: float = 0) -> BaseGeometry:
    edge = border(rounded(rectangle(centre, size, size), size / 6), size / 22)
    return affinity.rotate(edge | pips(face, centre, size), degrees, centre)


@cache
def _font() -> TTFont:
    """Bitstream Vera Bold comes with ReportLab, so every machine has the same one."""
    return TTFont(str(files("reportlab") / "fonts" / "VeraBd.ttf"))


@cache
def _glyph(character: str) -> tuple[BaseGeometry, float]:
    glyph = _font().getGlyphSet()[_font().getBestCmap()[ord(character)]]
    pen = RecordingPen()
    glyph.draw(pen)
    shape: BaseGeometry = Polygon()
    contour: list[Point] = []
    for verb, points in pen.value:
        if verb == "closePath":
            shape, contour = shape ^ Polygon(contour), []
        elif verb == "qCurveTo":
            contour += _flatten(contour[-1], *points)
        else:
            contour += points
    return shape, glyph.width


def _flatten(start: Point, *points: Point) -> list[Point]:
    """A TrueType curve as short lines. It passes midway between successive control points."""
    *controls, last = points
    ends = [start, *(_between(a, b, 0.5) for a, b in pairwise(controls)), last]
    return [
        _between(_between(a, control, part), _between(control, b, part), part)
        for (a, b), control in zip(pairwise(ends), controls, strict=True)
        for part in (0.25, 0.5, 0.75, 1)
    ]


def _between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part
