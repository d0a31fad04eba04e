"""ST7789, ST7735 and ILI9341 colour panels, on four-wire SPI. Only blocks that changed are sent.

The chips share every command that is used here. None is read back, so the modes and the
whole picture are also sent again and again, a little in each frame.
"""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms, ticks_us

import micropython
from micropython import const

from .colour_canvas import CHANGED, MOST_BLOCKS, URGENT, ColourCanvas, next_mark, take_box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import PWM, SPI, Pin

ptr8 = bytearray  # Viper has its own. This one is for CPython and mypy.

_NOP = const(b"\x00")
_RESET = const(b"\x01")
_SLEEP_IN = const(b"\x10")
_SLEEP_OUT = const(b"\x11")
_NORMAL_MODE = const(b"\x13")  # no partial area, and no scroll
_NOT_INVERTED = const(b"\x20")
_INVERTED = const(b"\x21")
_DISPLAY_ON = const(b"\x29")
_COLUMNS = const(b"\x2a")
_ROWS = const(b"\x2b")
_WRITE = const(b"\x2c")
_ORDER = const(b"\x36")
_ALL_COLOURS = const(b"\x38")  # as against the idle mode's eight
_FORMAT = const(b"\x3a")
_RGB565 = const(b"\x55")

# The bits of _ORDER.
_MIRROR_ROWS = const(0x80)
_MIRROR_COLUMNS = const(0x40)
_EXCHANGE = const(0x20)
_BGR = const(0x08)
_TURNS = (_EXCHANGE | _MIRROR_COLUMNS, 0, _EXCHANGE | _MIRROR_ROWS, _MIRROR_ROWS | _MIRROR_COLUMNS)

# The panel is left alone for so long. Each is 1 ms over, since the clock counts whole milliseconds.
_SETTLE_MS = const(6)  # after power-on, or a Sleep Out that changes nothing
_REST_MS = const(121)  # after a reset, or a change of sleep

_FLUSH_US = const(7000)  # no box of blocks starts later than this
_REFRESH_BLOCKS = const(10)  # in every other flush, which covers the largest panel in 4 s
_FLUSHES_PER_MODES = const(16)
_FLUSHES_PER_WAKE = const(256)  # A panel that has lost its supply is asleep for 4.3 s at most.


class Tft:
    """Draw on `canvas`, and call `flush` once a frame.

    `area` is the x, y, width and height of the screen in the chip's memory, long side across, and
    then that memory's width and height. On all but the smallest screen, the canvas has half the
    resolution.
    """

    late_us = 0

    def __init__(
        self,
        spi: "SPI",
        dc: "Pin",
        cs: "Pin | None",
        reset: "Pin | None",
        backlight: "PWM | None",
        area: tuple[int, int, int, int, int, int],
        invert: bool,
        bgr: bool,
        mirrored: bool,
    ) -> None:
        x, y, width, height, across, down = area
        self._scale = scale = 1 + (width > 160)
        self.canvas = ColourCanvas(width // scale, (height + scale - 1) // scale)
        # Seen from its other end, the memory has the spare columns or rows first.
        other_x, other_y = across - width - x, down - height - y
        self._offsets = ((x, y), (other_y, x), (other_x, other_y), (y, other_x))
        # An ST7735 may have more memory than its board file says, and ignores what it has not.
        self._memory = max(across, 162), max(down, 132)
        self._write, self._dc, self._backlight = spi.write, dc.value, backlight
        self._cs: Callable[[int], object] = cs.value if cs else lambda level: None
        self._inversion = _INVERTED if invert else _NOT_INVERTED
        self._order = (_BGR if bgr else 0) | (_MIRROR_COLUMNS if mirrored else 0)
        self._byte, self._span, self._box = bytearray(1), bytearray(4), bytearray(4)
        block_bytes = 32 * scale * scale
        self._wire = bytearray(MOST_BLOCKS * block_bytes)
        whole = memoryview(self._wire)  # slicing allocates, so every length is cut beforehand
        self._lengths = [whole[: count * block_bytes] for count in range(MOST_BLOCKS + 1)]
        self._x, self._y = x, y
        self._rotation = self._flushes = self._refresh_at = 0
        self._level = 5
        self._asleep = True  # as the firmware wants it
        self._chip_asleep = True  # as the panel is

        sleep_ms(_SETTLE_MS)
        # An ESP32's clock idles high only once it has been used.
        self._command_and_rest(_NOP if reset else _RESET, _REST_MS)
        if reset:
            reset.value(0)
            sleep_ms(1)  # datasheets: 10 us
            reset.value(1)
            self._told_ms = ticks_ms()

    def warm_up(self) -> None:
        """Call it well before `start`, and the panel wakes while the firmware loads."""
        if self._chip_asleep:
            sleep_ms(self._wait_ms())
            self._command_and_rest(_SLEEP_OUT, _REST_MS)
            self._chip_asleep = False

    def start(self) -> None:
        """Show the whole canvas. The panel's memory starts random, so the light comes last."""
        self.warm_up()
        sleep_ms(self._wait_ms())
        self._set_modes()
        self._blacken()
        self._mark_all()
        while self._drain(CHANGED, ticks_us()):
            pass
        self._command(_DISPLAY_ON)
        self._asleep = False
        self._quiet_ms = 0
        self.dim(self._level)

    def flush(self) -> bool:
        """Send about 8 ms of changes, the urgent first. True if some are left for next time."""
        canvas = self.canvas
        if self._asleep:
            return False
        if self._wait_ms():
            return canvas.marked or self._quiet_ms == _REST_MS
        if self._chip_asleep:
            self.warm_up()
            self._flushes = 0
            return True
        late_us, self.late_us = max(self.late_us, 0), 0
        began_us = ticks_add(ticks_us(), -late_us)
        if self._flushes % _FLUSHES_PER_MODES == 0 or canvas.rotation != self._rotation:
            self._set_modes()
            self._command(_DISPLAY_ON)
            if self._quiet_ms == _REST_MS:  # It has just woken.
                self.dim(self._level)
        self._quiet_ms = 0
        if canvas.marked:
            canvas.marked = self._drain(URGENT, began_us) or self._drain(CHANGED, began_us)
        if self._flushes & 1 and not (late_us and canvas.marked):
            self._refresh()
        self._flushes += 1
        if self._flushes > _FLUSHES_PER_WAKE:
            self._flushes = 1
            # This does nothing unless the supply has been lost.
            self._command_and_rest(_SLEEP_OUT, _SETTLE_MS)
        return canvas.marked

    def heal(self) -> None:
        """Have the next flush send the modes again, in case noise has changed them."""
        self._flushes += -self._flushes % _FLUSHES_PER_MODES

    def sleep(self) -> None:
        """Go dark and draw least current, until `wake`. The canvas is kept."""
        self._asleep = True
        self.dim(self._level)
        if not self._chip_asleep:
            sleep_ms(self._wait_ms())
            self._command_and_rest(_SLEEP_IN, _REST_MS)
            self._chip_asleep = True

    def wake(self) -> None:
        """The flushes that follow bring the picture back."""
        self._asleep = False

    def dim(self, level: int) -> None:
        """Set the backlight from 1 to 5. Each step doubles it, which looks even."""
        self._level = level
        if self._backlight:
            self._backlight.duty_u16(0 if self._asleep else 0xFFFF >> 5 - level)

    def _command_and_rest(self, code: bytes, quiet_ms: int) -> None:
        """Send a command after which the panel must be left alone."""
        self._command(code)
        self._told_ms, self._quiet_ms = ticks_ms(), quiet_ms

    def _wait_ms(self) -> int:
        passed = ticks_diff(ticks_ms(), self._told_ms)
        return self._quiet_ms - passed if 0 <= passed < self._quiet_ms else 0

    def _set_modes(self) -> None:
        rotation = self.canvas.rotation
        if rotation != self._rotation:
            self._rotation, self._refresh_at = rotation, 0
            self._x, self._y = self._offsets[rotation // 90]
            self._mark_all()
        self._command(_FORMAT, _RGB565)
        self._byte[0] = _TURNS[rotation // 90] ^ self._order
        self._command(_ORDER, self._byte)
        self._command(self._inversion)
        self._command(_NORMAL_MODE)
        self._command(_ALL_COLOURS)

    def _mark_all(self) -> None:
        self.canvas.marked = True
        self.canvas.marks[:-1] = bytes((CHANGED,)) * self.canvas.blocks

    def _drain(self, mark: int, began_us: int) -> bool:
        """Send the boxes that start at this mark. True if time ran out first."""
        marks, end = self.canvas.marks, self.canvas.blocks
        at = next_mark(marks, 0, mark)
        while at < end:
            if ticks_diff(ticks_us(), began_us) > _FLUSH_US:
                return True
            take_box(marks, at, self.canvas.stride >> 2, end, self._box)
            self._send()
            at = next_mark(marks, at, mark)
        return False

    def _refresh(self) -> None:
        at, across, box = self._refresh_at, self.canvas.stride >> 2, self._box
        box[0], box[1] = at % across, at // across
        box[2], box[3] = min(_REFRESH_BLOCKS, across - box[0]), 1
        self._send()
        self._refresh_at = (at + box[2]) % self.canvas.blocks

    def _send(self) -> None:
        canvas, box, side = self.canvas, self._box, 4 * self._scale
        self._window(self._x + box[0] * side, self._y + box[1] * side, box[2] * side, box[3] * side)
        _widen(self._wire, canvas.pixels, canvas.palette, box, canvas.stride, self._scale)
        self._command(_WRITE, self._lengths[box[2] * box[3]])

    def _window(self, x: int, y: int, width: int, height: int) -> None:
        _set_span(self._span, x, width)
        self._command(_COLUMNS, self._span)
        _set_span(self._span, y, height)
        self._command(_ROWS, self._span)

    def _blacken(self) -> None:
        """Clear the memory around the picture, which shows if the board file's size is wrong."""
        canvas, left, top = self.canvas, self._x, self._y
        across, down = reversed(self._memory) if self._rotation % 180 else self._memory
        right, bottom = left + canvas.width * self._scale, top + canvas.height * self._scale
        for x, y, width, height in (
            (0, 0, across, top),
            (0, bottom, across, down - bottom),
            (0, top, left, bottom - top),
            (right, top, across - right, bottom - top),
        ):
            if width and height:
                self._window(x, y, width, height)
                self._command(_WRITE, bytes(2 * max(width, height)), min(width, height))

    def _command(
        self, code: bytes, data: "bytes | bytearray | memoryview" = b"", times: int = 1
    ) -> None:
        self._cs(0)
        self._dc(0)
        self._write(code)
        if data:
            self._dc(1)
            for _ in range(times):
                self._write(data)
        self._cs(1)


@micropython.viper
def _widen(wire: ptr8, pixels: ptr8, palette: ptr8, box: ptr8, width: int, scale: int):
    """Spell out a box of blocks for the panel: each pixel as 1x1 or 2x2, of two bytes each."""
    line = box[2] << 4 if scale == 2 else 0  # A pixel's lower half is this far on.
    to = 0
    start = (box[1] * width + box[0]) << 2
    for _ in range(box[3] << 2):
        x = start
        end = x + (box[2] << 2)
        while x < end:
            colour = (pixels[x >> 1] >> ((x & 1 ^ 1) << 2) & 15) << 1
            high = palette[colour]
            low = palette[colour + 1]
            below = to + line
            wire[to] = high
            wire[to + 1] = low
            to += 2
            if line:
                wire[to] = wire[below] = wire[below + 2] = high
                wire[to + 1] = wire[below + 1] = wire[below + 3] = low
                to += 2
            x += 1
        to += line
        start += width


@micropython.viper
def _set_span(span: ptr8, first: int, length: int):
    last = first + length - 1
    span[0] = first >> 8
    span[1] = first & 0xFF
    span[2] = last >> 8
    span[3] = last & 0xFF
