"""Bitmap fonts, set proportionally so that more fits on a line.

Pillow's own BDF reader stops at 256 characters and parses the whole file. Here a glyph is looked
up only when it is first drawn.
"""

import re
import unicodedata
from functools import cache, cached_property, lru_cache
from pathlib import Path

from PIL import Image

_BITMAP = re.compile(r"BITMAP\n(.*?)\nENDCHAR", re.DOTALL)


class Font:
    """`ascent` is the number of rows down to and including the baseline."""

    def __init__(self, name: str, ascent: int, height: int, space: int) -> None:
        self.ascent = ascent
        self.height = height
        self._name = name
        self._space = space
        self.glyph = cache(self._glyph)
        self.stencil = lru_cache(maxsize=256)(self._stencil)

    def spelling(self, text: str) -> str:
        """The text as this font can show it: without an accent that it lacks, or else with "?"."""
        return "".join(map(self._stand_in, text))

    def width(self, text: str) -> int:
        return max(0, sum(len(self.glyph(letter) or ()) + 1 for letter in text) - 1)

    @cached_property
    def _source(self) -> str:
        return (Path(__file__).parent / "fonts" / f"{self._name}.bdf").read_text("ascii")

    def _stand_in(self, letter: str) -> str:
        if self.glyph(letter):
            return letter
        parts = unicodedata.normalize("NFKD", letter)
        bare = "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        return bare if all(map(self.glyph, bare)) else "?"

    def _glyph(self, letter: str) -> tuple[bytes, ...] | None:
        """A letter's columns of pixels, without the blank ones at either side."""
        if letter == " ":
            return (bytes(self.height),) * self._space
        at = self._source.find(f"\nENCODING {ord(letter)}\n")
        found = _BITMAP.search(self._source, at) if at >= 0 else None
        if not found:
            return None
        rows = [f"{int(row, 16):0{4 * len(row)}b}" for row in found[1].split()]
        columns = [bytes(255 * int(bit) for bit in column) for column in zip(*rows, strict=True)]
        inked = [x for x, column in enumerate(columns) if any(column)]
        return tuple(columns[inked[0] : inked[-1] + 1]) if inked else None

    def _stencil(self, text: str) -> Image.Image:
        pixels = bytes(self.height).join(b"".join(self.glyph(letter) or ()) for letter in text)
        on_its_side = Image.frombytes("L", (self.height, len(pixels) // self.height), pixels)
        return on_its_side.transpose(Image.Transpose.TRANSPOSE)


TINY = Font("5x7", ascent=6, height=7, space=1)
PLAIN = Font("6x10", ascent=8, height=10, space=2)
BOLD = Font("6x13B", ascent=11, height=13, space=2)
LARGE = Font("9x15B", ascent=12, height=15, space=2)
