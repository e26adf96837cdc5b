"""An emulated SSD1306, SSD1309 or SH1106: bytes in, a picture out."""

from collections.abc import Iterable

from PIL import Image, ImageChops

_PAGES, _WIDTH = 8, 128
_HORIZONTAL, _VERTICAL, _BY_PAGE = 0, 1, 2

# How many bytes follow each command. The SH1106 lacks some, and takes their bytes for commands.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ARGUMENTS = {
    "ssd1306": _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
    "ssd1309": _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0xFD: 1},
    "sh1106": _SHARED | {0xAD: 1},
}


class Controller:
    """`offset` is the first column of an SH1106's 132 that the glass shows."""

    def __init__(self, chip: str = "ssd1306", offset: int = 0) -> None:
        self.chip = chip
        self._columns = 132 if chip == "sh1106" else _WIDTH
        self._offset = offset if chip == "sh1106" else 0
        self.reset()

    def reset(self) -> None:
        """As at power-on: blank, off, and with nothing set up."""
        self.on = False
        self.contrast = 0x7F
        self._memory = [bytearray(self._columns) for _ in range(_PAGES)]
        self._pending: list[int] = []
        self._powered = self.chip != "ssd1306"
        self._mode = _BY_PAGE
        self._column_window, self._page_window = (0, _WIDTH - 1), (0, _PAGES - 1)
        self._column = self._page = self._start_line = 0
        self._mirrored = self._flipped = True
        self._inverted = False

    def i2c_write(self, message: bytes) -> None:
        """One I2C message: a control byte, then commands or data."""
        (self.data if message[0] & 0x40 else self.commands)(message[1:])

    def commands(self, sent: Iterable[int]) -> None:
        for byte in sent:
            self._pending.append(byte)
            if len(self._pending) > _ARGUMENTS[self.chip].get(self._pending[0], 0):
                self._obey(*self._pending)
                self._pending = []

    def data(self, sent: bytes) -> None:
        last = {_HORIZONTAL: self._column_window[1], _BY_PAGE: self._columns - 1}.get(
            self._mode, -1
        )
        # All but the last byte of a usual write lie side by side, and can be copied in one go.
        run = sent[: max(0, min(len(sent) - 1, last - self._column))]
        self._memory[self._page][self._column : self._column + len(run)] = run
        self._column += len(run)
        for byte in sent[len(run) :]:
            if self._column < self._columns:
                self._memory[self._page][self._column] = byte
            self._advance()

    def picture(self) -> Image.Image:
        """What the glass shows, with its pins at the top."""
        if not (self.on and self._powered):
            return Image.new("1", (_WIDTH, 8 * _PAGES))
        columns = bytearray(_WIDTH * _PAGES)
        for page, row in enumerate(self._memory):
            columns[_PAGES - 1 - page :: _PAGES] = row[self._offset : self._offset + _WIDTH]
        on_its_side = Image.frombytes("1", (8 * _PAGES, _WIDTH), bytes(columns))
        glass = on_its_side.transpose(Image.Transpose.ROTATE_90)
        glass = ImageChops.offset(glass, 0, -self._start_line)
        if self._mirrored:
            glass = glass.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._flipped:
            glass = glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(glass) if self._inverted else glass

    def _obey(self, command: int, *arguments: int) -> None:
        match command, arguments:
            case 0x81, (level,):
                self.contrast = level
            case 0x8D, (pump,):
                self._powered = bool(pump & 4)
            case 0x20, (mode,):
                self._mode = min(mode & 3, _BY_PAGE)
            case 0x21, (first, last):
                self._column_window, self._column = (first & 127, last & 127), first & 127
            case 0x22, (first, last):
                self._page_window, self._page = (first & 7, last & 7), first & 7
            case 0xAE | 0xAF, _:
                self.on = command == 0xAF
            case 0xA0 | 0xA1, _:
                self._mirrored = command == 0xA0
            case 0xC0 | 0xC8, _:
                self._flipped = command == 0xC0
            case 0xA6 | 0xA7, _:
                self._inverted = command == 0xA7
            case _ if 0x40 <= command <= 0x7F:
                self._start_line = command & 63
            case _ if self._mode == _BY_PAGE:
                self._move_in_page_mode(command)

    def _move_in_page_mode(self, command: int) -> None:
        if command <= 0x0F:
            self._column = self._column & 0xF0 | command
        elif command <= 0x1F:
            self._column = self._column & 0x0F | (command & 15) << 4
        elif 0xB0 <= command <= 0xB7:
            self._page = command & 7

    def _advance(self) -> None:
        if self._mode == _BY_PAGE:
            self._column += 1
        elif self._mode == _HORIZONTAL:
            self._column, wrapped = _next(self._column, self._column_window)
            if wrapped:
                self._page, _ = _next(self._page, self._page_window)
        else:
            self._page, wrapped = _next(self._page, self._page_window)
            if wrapped:
                self._column, _ = _next(self._column, self._column_window)


def _next(at: int, window: tuple[int, int]) -> tuple[int, bool]:
    return (window[0], True) if at >= window[1] else (at + 1, False)
