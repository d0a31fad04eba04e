"""The commands and memory that the ST7789, the ST7735 and the ILI9341 have in common."""

import random
import struct
from array import array
from typing import NamedTuple

from PIL import Image, ImageChops

from blocfall_tools.sim.virtual.st7920_controller import Breach

RESET, SLEEP_IN, SLEEP_OUT = 0x01, 0x10, 0x11
_NOP, _SET_COLUMNS, _SET_ROWS, _WRITE = 0x00, 0x2A, 0x2B, 0x2C
_SET_ORDER, _SET_SCROLL, _SET_FORMAT = 0x36, 0x37, 0x3A
_PARAMETERS = {_SET_COLUMNS: 4, _SET_ROWS: 4, _SET_ORDER: 1, _SET_SCROLL: 2, _SET_FORMAT: 1}
_SWITCHES = {
    SLEEP_IN: ("awake", False),
    SLEEP_OUT: ("awake", True),
    0x13: ("scroll", 0),
    0x20: ("inverted", False),
    0x21: ("inverted", True),
    0x28: ("on", False),
    0x29: ("on", True),
    0x38: ("idle", False),
    0x39: ("idle", True),
}
_MIRROR_ROWS, _MIRROR_COLUMNS, _EXCHANGE, _BGR = 0x80, 0x40, 0x20, 0x08
_16_BITS, _18_BITS = 5, 6


class Modes(NamedTuple):
    """What decides how the memory looks. These values are a reset's."""

    awake: bool = False
    on: bool = False
    inverted: bool = False
    idle: bool = False  # only the top bit of each of red, green and blue counts
    scroll: int = 0


class Controller:
    """A cold chip's memory is random. A warm one is also lit, in odd modes and in mid-pixel.

    `memory` is its rows and columns. A window must lie within that, or within `addresses` if
    the chip may be set to use less than it has; pixels beyond the memory are then ignored.
    """

    def __init__(
        self, seed: int, warm: bool, memory: tuple[int, int], addresses: tuple[int, int]
    ) -> None:
        self.rows, self.columns = memory
        self._addresses = addresses
        self.ram = array("H", random.Random(seed).randbytes(2 * self.columns * self.rows))
        self.reset()
        if warm:
            self.modes = Modes(awake=True, on=True, idle=True, scroll=77)
            self._order = _MIRROR_ROWS | _BGR
            self._code, self._pending = _WRITE, b"\x5a"

    def reset(self) -> None:
        self.modes = Modes()
        self._order, self._format = 0, _18_BITS
        self._spans = {_SET_COLUMNS: (0, self.columns - 1), _SET_ROWS: (0, self.rows - 1)}
        self._code, self._pending = _NOP, b""
        self._written = 0  # pixels, since the last Memory Write

    @property
    def bgr(self) -> bool:
        return bool(self._order & _BGR)

    def picture(self) -> Image.Image:
        """All of the memory, in RGB."""
        words = array("H", self.ram)
        words.byteswap()  # they are kept as they came, high byte first
        image = Image.frombytes("RGB", (self.columns, self.rows), words.tobytes(), "raw", "BGR;16")
        if self.modes.idle:
            image = image.point(lambda level: 255 * (level >= 128))
        return ImageChops.offset(image, 0, -self.modes.scroll) if self.modes.scroll else image

    def command(self, code: int) -> None:
        cut_short, self._code, self._pending = self._code, code, b""
        self._written = 0
        if code == RESET:
            self.reset()
        elif code in _SWITCHES:
            name, value = _SWITCHES[code]
            self.modes = self.modes._replace(**{name: value})  # type: ignore[arg-type]
        elif code not in (_NOP, _WRITE, *_PARAMETERS):
            raise Breach(f"{code:02X} is not a command that this model knows")
        if cut_short in _PARAMETERS:
            raise Breach(f"{cut_short:02X} did not get all of its parameters")

    def write(self, data: bytes) -> bool:
        """Take parameters or pixels. True if that may have changed the picture."""
        data = self._pending + data
        if self._code == _WRITE:
            whole = len(data) & ~1
            self._pending = data[whole:]
            return self._store(array("H", data[:whole]))
        code, count = self._code, _PARAMETERS.get(self._code, 0)
        if len(data) > count:
            raise Breach("data came that no command was waiting for")
        self._pending = data
        if len(data) < count:
            return False
        self._code, self._pending = _NOP, b""
        before = self.bgr, self.modes
        if code == _SET_ORDER:
            self._order = data[0]
        elif code == _SET_FORMAT:
            self._format = data[0] & 7
        elif code == _SET_SCROLL:
            self.modes = self.modes._replace(scroll=int.from_bytes(data, "big"))
        else:
            self._spans[code] = struct.unpack(">HH", data)
        return (self.bgr, self.modes) != before

    def _store(self, pixels: "array[int]") -> bool:
        (left, right), (top, bottom) = self._spans[_SET_COLUMNS], self._spans[_SET_ROWS]
        way = 1 if self._order & _EXCHANGE else -1
        across, down = self._addresses[::way]
        kept_across, kept_down = (self.rows, self.columns)[::way]
        width = right - left + 1
        if self._format != _16_BITS:
            raise Breach("pixels came in a format other than 16 bits, which this model cannot read")
        if not (left <= right < across and top <= bottom < down):
            raise Breach(f"columns {left} to {right}, rows {top} to {bottom} are not in the memory")
        if self._written + len(pixels) > width * (bottom - top + 1):
            raise Breach("more pixels came than the window holds")
        changed, step = False, self._address(1, 0) - self._address(0, 0)
        while pixels:
            y, x = divmod(self._written, width)
            line, pixels = pixels[: width - x], pixels[width - x :]
            self._written += len(line)
            line = line[: max(kept_across - left - x, 0) * (top + y < kept_down)]
            if not line:
                continue
            first = self._address(left + x, top + y)
            stop = first + step * len(line)
            places = slice(first, stop if stop >= 0 else None, step)
            changed |= self.ram[places] != line
            self.ram[places] = line
        return changed

    def _address(self, x: int, y: int) -> int:
        column, row = (y, x) if self._order & _EXCHANGE else (x, y)
        if self._order & _MIRROR_COLUMNS:
            column = self.columns - 1 - column
        if self._order & _MIRROR_ROWS:
            row = self.rows - 1 - row
        return row * self.columns + column
