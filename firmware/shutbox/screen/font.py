"""Bitmap fonts, set proportionally so that more fits on a line."""

import unicodedata
from functools import cache, lru_cache

from PIL import Image

from shutbox.screen import glyph_files


class Font:
    """`ascent` is the number of rows down to and including the baseline.

    `gap` columns part the letters. East Asian letters come from the font of size `square`.
    """

    def __init__(
        self, name: str, ascent: int, height: int, space: int, gap: int = 1, square: int = 11
    ) -> None:
        self.ascent = ascent
        self.height = height
        self._name = name
        self._space = space
        self._gap = gap
        self._square = square
        self.glyph = cache(self._glyph)
        self.width = lru_cache(maxsize=256)(self._width)
        self.stencil = lru_cache(maxsize=128)(self._stencil)

    def spelling(self, text: str, missing: str = "?") -> str:
        """The text as this font can show it: without an accent that it lacks, or else `missing`."""
        return "".join(self._stand_in(letter, missing) for letter in text)

    def _width(self, text: str) -> int:
        return max(0, sum(len(self.glyph(letter) or ()) + self._gap for letter in text) - self._gap)

    def _stand_in(self, letter: str, missing: str) -> str:
        if self.glyph(letter):
            return letter
        parts = unicodedata.normalize("NFKD", letter)
        bare = "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        return bare if all(map(self.glyph, bare)) else missing

    def _glyph(self, letter: str) -> tuple[bytes, ...] | None:
        """A letter's columns of pixels, without the blank ones at either side."""
        if letter == " ":
            return (bytes(self.height),) * self._space
        rows = self._rows(letter) or ()
        columns = [bytes(255 * int(bit) for bit in column) for column in zip(*rows, strict=True)]
        inked = [x for x, column in enumerate(columns) if any(column)]
        return tuple(columns[inked[0] : inked[-1] + 1]) if inked else None

    def _rows(self, letter: str) -> list[str] | None:
        if rows := glyph_files.from_bdf(self._name, letter):
            return self._placed(rows, self.height - len(rows))
        if rows := glyph_files.square(self._square, letter):
            return self._placed(rows, max(0, self.ascent + 1 - len(rows)))
        return None

    def _placed(self, rows: list[str], top: int) -> list[str]:
        blank = ["0" * len(rows[0])]
        return blank * top + rows + blank * (self.height - top - len(rows))

    def _stencil(self, text: str) -> Image.Image:
        gap = bytes(self.height * self._gap)
        pixels = gap.join(b"".join(self.glyph(letter) or ()) for letter in text)
        on_its_side = Image.frombytes("L", (self.height, len(pixels) // self.height), pixels)
        return on_its_side.transpose(Image.Transpose.TRANSPOSE)


class _ShortTailed(Font):
    """With tails a row shorter, a line lies in one page of the panel and is half the bytes."""

    def _rows(self, letter: str) -> list[str] | None:
        rows = glyph_files.from_bdf(self._name, letter)
        if rows and "1" in rows[-1]:
            return self._placed([*rows[:-2], rows[-2 if letter == "ç" else -1]], 1)
        return super()._rows(letter)


PLAIN = Font("6x10", ascent=9, height=11, space=2)
SHORT_TAILED = _ShortTailed("6x10", ascent=9, height=11, space=2)
BOLD = Font("6x13B", ascent=11, height=13, space=2)
# These can be read across a table. CLOSE_NUMERALS is only for a score of many digits.
LARGE = Font("large", ascent=22, height=28, space=3, gap=2, square=16)
NUMERALS = Font("numerals", ascent=16, height=16, space=1, gap=2, square=16)
CLOSE_NUMERALS = Font("numerals", ascent=16, height=16, space=1, square=16)
