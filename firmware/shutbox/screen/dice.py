"""Dice at rest and in the air, and the coin."""

from functools import cache

from PIL import Image, ImageDraw

from shutbox.screen.canvas import DARK, LIT, WIDTH, Canvas
from shutbox.screen.font import BOLD

SIZE = 17
_GAP = 2
# In the air they are nearer, and so larger.
_AIR_SIZE, _AIR_TOP = 25, 27

# Places on a three-by-three grid, in reading order.
PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
# Every tumble shows the same faces, so that it gives nothing away about the roll.
_TUMBLE_FACES = (3, 6, 2, 5, 1, 4, 6, 3, 5, 2, 4)


def width(count: int) -> int:
    return count * (SIZE + _GAP) - _GAP


def resting(canvas: Canvas, faces: tuple[int, ...], x: int, y: int) -> None:
    for at, face in enumerate(faces):
        canvas.stamp(_die(face), x + at * (SIZE + _GAP), y)


def tumbling(canvas: Canvas, count: int, frame: int) -> None:
    """They roll in from the right, and slow down towards where they will lie."""
    x = max(0, 18 - frame) ** 2 // 5
    for at in range(count):
        face = _TUMBLE_FACES[(frame // 2 + 4 * at) % len(_TUMBLE_FACES)]
        angle = (15 + 25 * frame + 40 * at) % 180
        canvas.stamp(_spun(face, angle), x + at * (_AIR_SIZE + _GAP), _AIR_TOP)


def coin(canvas: Canvas, frame: int) -> None:
    half = (12, 10, 6, 2, 6, 10)[frame % 6]
    centre, top, bottom = WIDTH // 2, _AIR_TOP, _AIR_TOP + _AIR_SIZE - 1
    pen = ImageDraw.Draw(canvas.picture)
    pen.ellipse((centre - half, top, centre + half, bottom), fill=LIT)
    if half > 4:
        pen.ellipse((centre - half + 2, top + 2, centre + half - 2, bottom - 2), outline=DARK)


@cache
def _die(face: int) -> Image.Image:
    """Face 0 is a die that is not thrown yet: an outline around a question mark."""
    die = Image.new("L", (SIZE, SIZE))
    # Two blocks that cross leave the corners off. Pillow's rounded shapes vary with its version.
    die.paste(LIT, (1, 0, SIZE - 1, SIZE))
    die.paste(LIT, (0, 1, SIZE, SIZE - 1))
    if not face:
        die.paste(DARK, (1, 1, SIZE - 1, SIZE - 1))
        mark = BOLD.stencil("?")
        die.paste(LIT, ((SIZE - mark.width + 1) // 2, 2), mark)
    for place in PIPS[face]:
        x, y = 2 + 5 * (place % 3), 2 + 5 * (place // 3)
        die.paste(DARK, (x, y, x + 3, y + 3))
    return die


@cache
def _spun(face: int, angle: int) -> Image.Image:
    """A turned die, with a margin so that its corners are not cut off."""
    smooth = Image.Resampling.BILINEAR
    large = Image.new("L", (4 * _AIR_SIZE, 4 * _AIR_SIZE))
    large.paste(_die(face).resize((80, 80), smooth), (10, 10))
    return large.rotate(angle, smooth).reduce(4).convert("1", dither=Image.Dither.NONE)
