"""The few strokes from which every diagram is drawn, in one style."""

from collections.abc import Iterable, Sequence
from typing import Any

import drawsvg

from hardware.enclosure.shapes import Point, snap

Marks = list[drawsvg.DrawingElement]

INK = "#22262b"
FAINT = "#666f78"
DANGER = "#c8201a"
PAPER = "#ffffff"
STEEL = "#c9ced4"
BRASS = "#e0b84f"
WOOD = "#e6c592"


def page(width: float, height: float, title: str) -> drawsvg.Drawing:
    """On white, so that it reads on a dark screen too."""
    drawing = drawsvg.Drawing(
        width, height, font_family="Helvetica, Arial, 'Liberation Sans', sans-serif"
    )
    drawing.append_title(title)
    drawing.append(block((0, 0), width, height, PAPER))
    return drawing


def text(
    words: str,
    at: Point,
    size: float = 15,
    anchor: str = "start",
    fill: str = INK,
    bold: bool = False,
) -> drawsvg.Text:
    """`at` is level with the middle of the first line."""
    x, y = snap(at[0], 1), snap(at[1] + size * 0.35, 1)
    weight = "bold" if bold else None
    return drawsvg.Text(
        words, size, x, y, text_anchor=anchor, fill=fill, font_weight=weight, line_height=1.3
    )


def block(
    corner: Point, width: float, height: float, fill: str, radius: float = 0, **style: Any
) -> drawsvg.Rectangle:
    return drawsvg.Rectangle(*corner, width, height, rx=radius or None, fill=fill, **style)


def dot(
    centre: Point, radius: float, fill: str | drawsvg.RadialGradient, **style: Any
) -> drawsvg.Circle:
    return drawsvg.Circle(snap(centre[0], 1), snap(centre[1], 1), radius, fill=fill, **style)


def stroke(path: str, colour: str = INK, width: float = 1.5, **style: Any) -> drawsvg.Path:
    return drawsvg.Path(
        path,
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linecap="round",
        stroke_linejoin="round",
        **style,
    )


def callout(words: str, target: Point, at: Point) -> Marks:
    """A label at `at`, on a leader that ends in a dot on `target`."""
    (x, y), (tip_x, tip_y) = (snap(value, 1) for value in at), (snap(value, 1) for value in target)
    side = 1 if x >= tip_x else -1
    return [
        stroke(f"M{tip_x:g} {tip_y:g}L{x:g} {y:g}h{side * 8}", INK, 1.2),
        dot(target, 3.5, INK, stroke=PAPER),
        text(words, (x + side * 13, y), 17, "start" if side > 0 else "end"),
    ]


def closed_path(outlines: Iterable[Sequence[Point]]) -> str:
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in ring) + "Z" for ring in outlines)
