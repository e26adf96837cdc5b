"""A piece of plywood, and the tab-and-slot joints that hold pieces together."""

from typing import NamedTuple

import shapely
from shapely import MultiPoint, Polygon, box
from shapely.geometry.base import BaseGeometry

from hardware.enclosure.shapes import Frame, Hole, Solid

TAB_PITCH = 45.0


class Piece(NamedTuple):
    """Its engraved face lies in its frame's plane, and its wood behind that."""

    name: str
    frame: Frame
    outline: BaseGeometry
    holes: tuple[Hole, ...] = ()
    engraving: BaseGeometry = Polygon()

    @property
    def shape(self) -> BaseGeometry:
        return self.outline - shapely.union_all([hole.shape for hole in self.holes])

    def solid(self, thickness: float) -> Solid:
        return Solid(self.name, self.shape, self.frame, -thickness, 0, "plywood")


def side_tabs(width: float, start: float, end: float, thickness: float) -> list[Polygon]:
    """Tabs on both ends of a piece that spans the box, between two values of v."""
    return [
        box(u, low, u + thickness, high)
        for u in (-thickness, width)
        for low, high in _spans(start, end)
    ]


def edge_tabs(width: float, v: float, thickness: float) -> list[Polygon]:
    """Tabs along a long edge, from v upward."""
    return [box(low, v, high, v + thickness) for low, high in _spans(0, width)]


def slots(tabs: list[Polygon], source: Frame, target: Frame, thickness: float) -> BaseGeometry:
    """The slots that take the tabs of another piece: their shadows on this one."""
    shadows = [
        [target.locate(source.at(u, v, w)) for u, v in tab.exterior.coords for w in (-thickness, 0)]
        for tab in tabs
    ]
    return shapely.union_all([MultiPoint(corners).convex_hull for corners in shadows])


def _spans(start: float, end: float) -> list[tuple[float, float]]:
    """Half of the edge becomes tabs, which keep away from its corners."""
    count = max(1, round((end - start) / TAB_PITCH))
    step = (end - start) / count
    return [(start + (n + 0.25) * step, start + (n + 0.75) * step) for n in range(count)]
