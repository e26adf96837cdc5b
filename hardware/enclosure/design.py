"""The builder's choices, and where everything goes as a result.

Seen from the player's seat: x runs right from the left side's inner face, y back from the
front wall's outer face, and z up from the table.
"""

import math
from dataclasses import dataclass

from hardware.enclosure import bought
from hardware.enclosure.shapes import Frame, Hole, Point, X, Y

# What the geometry tests cover. The command line refuses anything else.
LIMITS = {
    "thickness": (2.5, 6.0),
    "kerf": (0.0, 0.5),
    "lever_hole": (5.0, 13.0),
    "button_hole": (7.0, 30.0),
}

SLOPE = 20.0  # degrees: turns the panel toward a seated player
TRAY = 110.0  # front to back
TRAY_WALL = 24.0
PLINTH = 5.0  # under the bottom, for screw heads and air
LIP = 2.0  # how far the deck juts over the tray
LEDGE = 6.0  # floor left in front of and behind the opening
SIDE_LEDGE = 16.0  # wider, to carry the nuts
DIGIT = 8.0  # height of the engraved numbers
POWER_HOLE = 16.0  # passes a USB-C or micro-USB plug


@dataclass(frozen=True)
class Design:
    levers: int = 9
    thickness: float = 3.0
    kerf: float = 0.15
    lever_hole: float = 6.5
    button_hole: float = 24.0
    panel: str = "0.96"
    pi: str = "any"

    @property
    def toggle(self) -> bought.Toggle:
        return bought.MINIATURE if self.lever_hole <= 8 else bought.FULL_SIZE

    @property
    def module(self) -> bought.Panel:
        return bought.PANELS[self.panel]

    @property
    def boards(self) -> tuple[bought.Board, ...]:
        return bought.PIS[self.pi]

    # The shell.

    @property
    def pitch(self) -> float:
        return max(20, self.toggle.width + 4)

    @property
    def width(self) -> float:
        """Between the two sides."""
        return self.levers * self.pitch + 16

    @property
    def divider_y(self) -> float:
        return self.thickness + TRAY

    @property
    def back_y(self) -> float:
        """The back wall's inner face: far enough for both the Pi and the controls."""
        pi = max(board.width for board in self.boards) + bought.POWER_PLUG + 2 * LEDGE + 6
        controls = self.numbers_v + self.top_row + 22
        return self.divider_y + self.thickness + math.ceil(max(pi, controls))

    @property
    def depth(self) -> float:
        return self.back_y + self.thickness

    @property
    def floor_z(self) -> float:
        """The floor's top face. The bottom screws on beneath the floor."""
        return PLINTH + 2 * self.thickness

    def under_deck(self, y: float) -> float:
        """The height of the deck's underside."""
        front = self.floor_z + self.toggle.depth + 24
        return front + (y - self.divider_y) * math.tan(math.radians(SLOPE))

    # The deck, in its own frame.

    @property
    def deck(self) -> Frame:
        resting = Frame((0, self.divider_y, self.under_deck(self.divider_y)), X, Y)
        return resting.tilted(SLOPE).moved(v=-LIP, w=self.thickness)

    @property
    def deck_length(self) -> float:
        return LIP + (self.depth - self.divider_y) / math.cos(math.radians(SLOPE))

    @property
    def lever_holes(self) -> list[Hole]:
        first = (self.width - (self.levers - 1) * self.pitch) / 2
        v = 16 + self.toggle.length / 2
        return [Hole(first + n * self.pitch, v, self.lever_hole) for n in range(self.levers)]

    @property
    def numbers_v(self) -> float:
        """Behind the levers, and far enough that a raised one does not hide its number."""
        return self.lever_holes[0].v + self.toggle.bat + 10

    @property
    def top_row(self) -> float:
        """Room for the panel and the button, behind the numbers and so clear of a hand."""
        return max(self.module.height + 2 * self.module.rise, self.button_hole + 10, 36)

    @property
    def window_centre(self) -> Point:
        return self.width / 2, round((self.numbers_v + self.deck_length) / 2)

    @property
    def window(self) -> Point:
        """Width and height, with a margin for looking in at an angle."""
        return math.ceil(self.module.lit_width + 3), math.ceil(self.module.lit_height + 4)

    @property
    def clamp_holes(self) -> list[Hole]:
        """Beside the module: its own holes differ from maker to maker, so none is used."""
        u, v = self.window_centre
        reach = math.ceil(self.module.width / 2) + 6
        return [Hole(u + side * reach, v, bought.M3_HOLE) for side in (-1, 1)]

    @property
    def button(self) -> Hole:
        return Hole(self.width - 28, self.window_centre[1], self.button_hole)

    @property
    def buzzer(self) -> Hole:
        return Hole(22, self.window_centre[1], 3)

    # The bottom, in x and y.

    @property
    def pi_corner(self) -> Point:
        """The Pi's back left corner, which puts its header under the deck's highest part."""
        return self.width / 2 - 50, self.back_y - LEDGE - 3

    def pi_holes(self, board: bought.Board) -> list[Hole]:
        x, y = self.pi_corner
        inset = bought.PI_HOLE_INSET
        return [
            Hole(x + inset + right, y - inset - forward, bought.M2_5_HOLE)
            for forward in (0, board.hole_rows)
            for right in (0, bought.PI_HOLE_SPAN)
        ]

    @property
    def cable_x(self) -> float:
        return self.pi_corner[0] - 18

    @property
    def tie_holes(self) -> list[Hole]:
        return [Hole(self.cable_x + side * 5, self.back_y - 30, 4) for side in (-1, 1)]

    @property
    def screw_holes(self) -> list[Hole]:
        return [
            Hole(x, y, bought.M3_HOLE)
            for y in (self.divider_y + self.thickness + 12, self.back_y - 12)
            for x in (SIDE_LEDGE / 2, self.width - SIDE_LEDGE / 2)
        ]
