"""One to four chained MAX7219 modules of 8x8 LEDs, and their canvas.

Unturned, the chain lies across, with its input on the right.
"""

from micropython import const

from ._led_loops import FIRST, HEIGHT, TURNS, WIDTH, encode, paint, paint_tiles, take_changes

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


class LedCanvas:
    """Ink 0 is dark, 1 is lit, 2 blinks and 3 lights every other LED. What is off it is clipped.

    A tile is an ink. Each flush first calls `animate`, if a face has set it. `wiring` is the
    board file's, and a face may put another on `trial`.
    """

    def __init__(self, modules: int, wiring: int) -> None:
        self.dots = bytearray(FIRST + 64 * modules)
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
        dots[WIDTH], dots[HEIGHT], dots[TURNS] = self.width, self.height, rotation // 90

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, 0)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        box = self._box
        box[0], box[1] = width, height
        paint(self.dots, box, x, y, ink)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        """It is always lit on dark."""
        paint(self.dots, sprite, x, y, -1)

    def tiles(self, tiles: bytearray, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool:
        paint_tiles(self.dots, tiles, wanted, grid)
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
        encode(canvas.dots, self._digits, (canvas.trial or canvas.wiring) - 1, blinking)
        return take_changes(self._digits, self._sent, canvas.length)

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
