"""One to four chained MAX7219 modules of 8x8 LEDs, and their canvas.

Unturned, the chain lies across, with its input on the right.

Viper checks no bounds, so `_paint` clips. The first bytes of `dots` describe it. A byte for each
LED follows, in rows as the player sees them.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import SPI, Pin

_DIGIT_0 = const(0x01)
_DECODE = const(0x09)
_INTENSITY = const(0x0A)
_SCAN_LIMIT = const(0x0B)
_RUNNING = const(0x0C)
_TEST = const(0x0F)

_INTENSITIES = b"\x00\x01\x02\x04\x07"  # at most half the chip's current, to spare a USB port
_REFRESH_FLUSHES = const(32)  # and a blinking LED is lit for half of them
_BLINKING = const(2)
_STEADY = const(1)
_SHADED = const(3)

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

_WIDTH = const(0)
_HEIGHT = const(1)
_TURNS = const(2)
_FIRST = const(3)


class LedCanvas:
    """Ink 0 is dark, 1 is lit, 2 blinks and 3 lights every other LED. What is off it is clipped.

    A tile is an ink. Each flush first calls `animate`, if a face has set it. `wiring` is the
    board file's, and a face may put another on `trial`.
    """

    def __init__(self, modules: int, wiring: int) -> None:
        self.dots = bytearray(_FIRST + 64 * modules)
        self.length = 8 * modules
        self.wiring = wiring
        self.trial = 0
        self.animate: Callable[[], None] | None = None
        self._box = bytearray(2)
        self.turn(0)

    def turn(self, rotation: int) -> None:
        self.rotation = rotation
        self.width, self.height = (8, self.length) if rotation % 180 else (self.length, 8)
        dots = self.dots
        dots[_WIDTH], dots[_HEIGHT], dots[_TURNS] = self.width, self.height, rotation // 90

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, 0)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        box = self._box
        box[0], box[1] = width, height
        _paint(self.dots, box, x, y, ink)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        """It is always lit on dark."""
        _paint(self.dots, sprite, x, y, -1)

    def tiles(self, tiles: bytearray, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool:
        _paint_tiles(self.dots, tiles, wanted, grid)
        return False


class MAX7219:
    """Draw on `canvas`, and call `flush` once a frame. No method allocates.

    The chips cannot be read, and noise or a dip in the supply upsets them, so every register is
    sent again about twice a second.
    """

    def __init__(self, spi: "SPI", cs: "Pin", modules: int, wiring: int) -> None:
        self.canvas = LedCanvas(modules, wiring)
        self._spi = spi
        self._cs = cs
        self._digits = bytearray(8 * modules)
        self._sent = bytearray(8 * modules)
        self._words = bytearray(2 * modules)
        self._flushes = self._running = 0
        self._intensity = _INTENSITIES[-1]

    def start(self) -> None:
        self._encode()
        self.wake()

    def flush(self) -> bool:
        animate = self.canvas.animate
        if animate:
            animate()
        self._flushes = (self._flushes + 1) % _REFRESH_FLUSHES
        changed = self._encode()
        if not self._flushes:
            self.heal()
        elif changed:
            self._send_digits(changed)
        return False

    def heal(self) -> None:
        """The LEDs go on last: a chip that has lost its supply scans one digit, and overheats."""
        self._send(_TEST, 0)
        self._send(_DECODE, 0)
        self._send(_SCAN_LIMIT, 7)
        self._send(_INTENSITY, self._intensity)
        self._send_digits(0xFF)
        self._send(_RUNNING, self._running)

    def sleep(self) -> None:
        self._running = 0
        self.heal()

    def wake(self) -> None:
        self._running = 1
        self.heal()

    def dim(self, level: int) -> None:
        """From 1, the dimmest, to 5."""
        self._intensity = _INTENSITIES[level - 1]
        self._send(_INTENSITY, self._intensity)

    def _encode(self) -> int:
        canvas = self.canvas
        blinking = _BLINKING if self._flushes < _REFRESH_FLUSHES // 2 else _STEADY
        _encode(canvas.dots, self._digits, (canvas.trial or canvas.wiring) - 1, blinking)
        return _take_changes(self._digits, self._sent, canvas.length)

    def _send_digits(self, digits: int) -> None:
        for digit in range(8):
            if digits >> digit & 1:
                self._send(_DIGIT_0 + digit, -1)

    def _send(self, register: int, value: int) -> None:
        """To every chip. A `value` of -1 stands for each chip's own digit."""
        words = self._words
        for chip in range(len(words) >> 1):
            words[2 * chip] = register
            words[2 * chip + 1] = self._sent[8 * chip + register - _DIGIT_0] if value < 0 else value
        self._cs.value(0)
        self._spi.write(words)
        self._cs.value(1)


@micropython.viper
def _paint(dots: ptr8, sprite: ptr8, left: int, top: int, ink: int):
    """A sprite is its width, its height, and then one byte a row, top bit leftmost.

    With an `ink` of 0 or more, it has no rows, and is all of that ink.
    """
    width = dots[_WIDTH]
    for row in range(sprite[1]):
        y = top + row
        if y >= 0 and y < dots[_HEIGHT]:
            for column in range(sprite[0]):
                x = left + column
                if x >= 0 and x < width:
                    shade = ink
                    if ink < 0:
                        shade = (sprite[2 + row] >> (7 - column)) & 1
                    dots[_FIRST + y * width + x] = shade


@micropython.viper
def _paint_tiles(dots: ptr8, inks: ptr8, wanted: ptr8, grid: ptr8):
    """`grid` is as in `Canvas.tiles`, with a pitch of 1."""
    width = dots[_WIDTH]
    for row in range(grid[4]):
        y = grid[1] + row
        for column in range(grid[3]):
            x = grid[0] + column
            if x < width and y < dots[_HEIGHT]:
                dots[_FIRST + y * width + x] = inks[wanted[row * grid[5] + column]]


@micropython.viper
def _encode(dots: ptr8, digits: ptr8, wiring: int, blinking: int):
    """Work out each chip's eight digit registers, the furthest chip's first.

    Of `wiring`, bit 2 makes the digits columns, bit 1 reverses them and bit 0 reverses the
    segments. `blinking` is the ink that is lit just now, besides the steady ones.
    """
    width = dots[_WIDTH]
    turns = dots[_TURNS]
    length = (width * dots[_HEIGHT]) >> 3
    for at in range(length):
        digits[at] = 0
    at = _FIRST
    for y in range(dots[_HEIGHT]):
        for x in range(width):
            ink = dots[at]
            at += 1
            if ink == _SHADED:
                ink = (x ^ y) & 1
            elif ink == blinking:
                ink = _STEADY
            if ink == _STEADY:
                along = x  # from the far end of the chain
                digit = y
                if turns & 1:
                    along = y
                    digit = 7 - x
                if turns & 2:
                    along = length - 1 - along
                    digit = 7 - digit
                segment = 7 - (along & 7)
                if wiring & 4:
                    segment = digit
                    digit = 7 - (along & 7)
                if wiring & 2:
                    digit = 7 - digit
                if wiring & 1:
                    segment = 7 - segment
                digit += along & 0xF8
                digits[digit] = (digits[digit] | (1 << segment)) & 0xFF


@micropython.viper
def _take_changes(digits: ptr8, sent: ptr8, length: int) -> int:
    """A bit for each digit that differs on any chip. `sent` is brought up to date."""
    changed = 0
    for at in range(length):
        if digits[at] != sent[at]:
            sent[at] = digits[at]
            changed |= 1 << (at & 7)
    return changed
