"""Pieces as the laser's path, laid out on sheets of plywood."""

from functools import cache
from typing import NamedTuple

from shapely import affinity, box
from shapely.geometry.base import BaseGeometry

from hardware.enclosure.design import Design
from hardware.enclosure.engraving import lettering
from hardware.enclosure.joints import Piece, slots
from hardware.enclosure.pieces import nut_pocket, pieces
from hardware.enclosure.shapes import Frame, Hole, Point, X, Y, Z, rectangle, snap

STOCK = (400, 300)
EDGE = 4.0  # left uncut around a sheet
GAP = 3.0  # between pieces

Bounds = tuple[float, float, float, float]


class Sheet(NamedTuple):
    size: Point
    pieces: list[Piece]


@cache
def box_sheets(design: Design) -> list[Sheet]:
    return _pack([_beam_path(piece, design.kerf) for piece in pieces(design)], STOCK)


def fit_test(design: Design) -> Sheet:
    """Two scraps that try a joint, a nut and both switches before a whole sheet is spent."""
    t = design.thickness
    flat, upright = Frame((0, 0, 0), X, Y), Frame((0, 12, 0), X, Z)
    tab = box(11, -t, 31, 0)
    lever, nut = Hole(13, 34, design.lever_hole), Hole(32, 34, 0)
    plate = box(0, 0, 84, 48) - slots([tab], upright, flat, t) - nut_pocket(nut)
    key = rectangle((21, 12), 40, 24) | tab
    label = lettering(f"kerf {design.kerf:g}", (21, 12), 4)
    scraps = [
        Piece("plate", flat, plate, (lever, Hole(62, 24, design.button_hole))),
        Piece("key", upright, key, (), label),
    ]
    [sheet] = _pack([_beam_path(piece, design.kerf) for piece in scraps], (140, 60))
    return sheet


def _beam_path(piece: Piece, kerf: float) -> Piece:
    """The beam burns half its width off each side of its path, so the path runs in the waste."""
    return piece._replace(
        outline=piece.outline.buffer(kerf / 2, join_style="mitre"),
        holes=tuple(hole._replace(diameter=hole.diameter - kerf) for hole in piece.holes),
    )


def _pack(loose: list[Piece], size: Point) -> list[Sheet]:
    """Largest first, each into the first corner that takes it, turned if need be."""
    sheets: list[Sheet] = []
    for piece in sorted(loose, key=lambda piece: -snap(piece.outline.envelope.area, 0)):
        for sheet in [*sheets, Sheet(size, [])]:
            if placed := _place(piece, sheet) or _place(_turned(piece), sheet):
                if not sheet.pieces:
                    sheets.append(sheet)
                sheet.pieces.append(placed)
                break
        else:
            raise ValueError(f"the {piece.name} does not fit a sheet of {size}")
    return sheets


def _place(piece: Piece, sheet: Sheet) -> Piece | None:
    left, low, right, high = _bounds(piece.outline)
    width, height = right - left, high - low
    taken = [_bounds(other.outline) for other in sheet.pieces]
    for u in sorted({EDGE, *(bounds[2] + GAP for bounds in taken)}):
        for v in sorted({EDGE, *(bounds[3] + GAP for bounds in taken)}):
            inside = u + width <= sheet.size[0] - EDGE and v + height <= sheet.size[1] - EDGE
            if inside and not any(_crowds((u, v, u + width, v + height), b) for b in taken):
                return _transformed(piece, [1, 0, 0, 1, u - left, v - low])
    return None


def _bounds(shape: BaseGeometry) -> Bounds:
    left, low, right, high = (snap(value) for value in shape.bounds)
    return left, low, right, high


def _crowds(a: Bounds, b: Bounds) -> bool:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) < GAP - 0.01


def _turned(piece: Piece) -> Piece:
    return _transformed(piece, [0, -1, 1, 0, 0, 0])


def _transformed(piece: Piece, matrix: list[float]) -> Piece:
    a, b, c, d, du, dv = matrix
    return piece._replace(
        outline=affinity.affine_transform(piece.outline, matrix),
        engraving=affinity.affine_transform(piece.engraving, matrix),
        holes=tuple(
            Hole(a * u + b * v + du, c * u + d * v + dv, size) for u, v, size in piece.holes
        ),
    )
