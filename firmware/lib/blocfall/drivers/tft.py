"""ST7789 and ILI9341 colour panels, on four-wire SPI. Only the blocks that changed are sent.

The two chips share every command that is used here. Neither is read back, so the modes and the
whole picture are also sent again and again, a little in each frame.
"""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms, ticks_us

from micropython import const

from ._colour_loops import (
    CHANGED,
    MOST_BLOCKS,
    URGENT,
    draw,
    draw_tiles,
    next_mark,
    paint,
    set_span,
    take_box,
    widen,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import PWM, SPI, Pin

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

# Each is 1 ms over the datasheets' figure, since the clock counts whole milliseconds.
_SETTLE_MS = const(6)  # from a reset, Sleep In or Sleep Out to any command
_REST_MS = const(121)  # from one of those three to the next change of sleep

_FLUSH_US = const(7000)  # no box of blocks starts later than this
_BLOCK_BYTES = const(128)  # 8x8 of the panel's pixels
_REFRESH_BLOCKS = const(10)  # in every other flush, which covers the largest panel in 4 s
_FLUSHES_PER_MODES = const(16)


class ColourCanvas:
    """A picture in 16 inks, drawn as the player sees it, at half the panel's resolution.

    No method allocates, and each clips. `width` and `height` are multiples of four.
    `palette` is the inks' colours as the panel takes them: RGB565, high byte first.
    """

    def __init__(self, width: int, height: int) -> None:
        self.pixels = bytearray(width * height // 2)
        self.blocks = width * height // 16
        self.marks = bytearray(self.blocks + 1)
        self.marks[-1] = CHANGED | URGENT
        self.palette = bytearray(32)
        self.width, self.height, self.rotation = width, height, 0
        self.marked = False  # some block is

    def turn(self, rotation: int) -> None:
        """Draw for a panel that is held turned this many degrees clockwise."""
        if (rotation - self.rotation) % 180:
            self.width, self.height = self.height, self.width
        self.rotation = rotation

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, 0)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        self.marked = True
        paint(self.pixels, self.marks, self.width, self.height, x, y, width, height, ink, CHANGED)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        self.marked = True
        draw(self.pixels, self.marks, self.width, self.height, sprite, x, y, ink << 4 | paper)

    def tiles(self, tiles: bytearray, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool:
        """Draw each cell whose wanted tile is not the one shown. True if some are left over.

        A tile is four inks: its right and bottom edge, its rim, its middle and its corner.
        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        The falling piece and its ghost are always drawn, and go to the panel first, from the top.
        Of the other cells, only as many are drawn as the budget allows.
        """
        self.marked = True
        return draw_tiles(
            wanted, shown, grid, tiles, self.pixels, self.marks, self.width, self.height
        )


class Tft:
    """Draw on `canvas`, and call `flush` once a frame.

    `area` is the x, y, width and height of the screen in the chip's memory, long side across.
    """

    late_us = 0

    def __init__(
        self,
        spi: "SPI",
        dc: "Pin",
        cs: "Pin | None",
        reset: "Pin | None",
        backlight: "PWM | None",
        area: tuple[int, int, int, int],
        invert: bool,
        bgr: bool,
        mirrored: bool,
    ) -> None:
        x, y, width, height = area
        self.canvas = ColourCanvas(width // 2, (height + 1) // 2)
        # Seen from its other end, the memory has the spare columns or rows first.
        other_x, other_y = 320 - width - x, 240 - height - y
        self._offsets = ((x, y), (other_y, x), (other_x, other_y), (y, other_x))
        self._write, self._dc, self._backlight = spi.write, dc.value, backlight
        self._cs: Callable[[int], object] = cs.value if cs else lambda level: None
        self._inversion = _INVERTED if invert else _NOT_INVERTED
        self._order = (_BGR if bgr else 0) | (_MIRROR_COLUMNS if mirrored else 0)
        self._byte, self._span, self._box = bytearray(1), bytearray(4), bytearray(4)
        self._wire = bytearray(MOST_BLOCKS * _BLOCK_BYTES)
        whole = memoryview(self._wire)  # slicing allocates, so every length is cut beforehand
        self._lengths = [whole[: count * _BLOCK_BYTES] for count in range(MOST_BLOCKS + 1)]
        self._x, self._y = x, y
        self._rotation = self._flushes = self._refresh_at = 0
        self._level = 5
        self._asleep = True  # as the firmware wants it
        self._chip_asleep = True  # as the panel is

        # The wait after a reset passes while the rest of the firmware loads.
        sleep_ms(_SETTLE_MS)
        self._command(_NOP if reset else _RESET)  # an ESP32's clock idles high only once it is used
        if reset:
            reset.value(0)
            sleep_ms(1)  # datasheets: 10 us
            reset.value(1)
        self._changed_ms = ticks_ms()  # when the panel last fell asleep or woke
        self._told_ms = self._changed_ms  # when it was last told to

    def start(self) -> None:
        """Show the whole canvas. The panel's memory starts random, so the light comes last."""
        self._change_sleep(_SLEEP_OUT)
        sleep_ms(_SETTLE_MS)
        self._set_modes()
        self._mark_all()
        while self._drain(CHANGED, ticks_us()):
            pass
        self._command(_DISPLAY_ON)
        self._asleep = self._chip_asleep = False
        self.dim(self._level)

    def flush(self) -> bool:
        """Send about 8 ms of changes, the urgent first. True if some are left for next time."""
        canvas = self.canvas
        if self._asleep:
            return False
        if self._chip_asleep:
            if 0 <= ticks_diff(ticks_ms(), self._changed_ms) < _REST_MS:
                return True
            self._change_sleep(_SLEEP_OUT)
            self._chip_asleep = False
            self.dim(self._level)
            self.heal()
        if 0 <= ticks_diff(ticks_ms(), self._told_ms) < _SETTLE_MS:
            return canvas.marked
        late_us, self.late_us = max(self.late_us, 0), 0
        began_us = ticks_add(ticks_us(), -late_us)
        modes_due = self._flushes == 0
        if modes_due or canvas.rotation != self._rotation:
            self._set_modes()
            self._command(_DISPLAY_ON)
        if canvas.marked:
            canvas.marked = self._drain(URGENT, began_us) or self._drain(CHANGED, began_us)
        if self._flushes & 1 and not (late_us and canvas.marked):
            self._refresh()
        if modes_due:  # last, since the panel must then be left alone
            self._command(_SLEEP_OUT)  # it does nothing unless the panel has lost its supply
            self._told_ms = ticks_ms()
        self._flushes = (self._flushes + 1) % _FLUSHES_PER_MODES
        return canvas.marked

    def heal(self) -> None:
        """Have the next flush send the modes again, in case noise has changed them."""
        self._flushes = 0

    def sleep(self) -> None:
        """Go dark and draw least current, until `wake`. The canvas is kept."""
        self._asleep = True
        self.dim(self._level)
        if not self._chip_asleep:
            self._change_sleep(_SLEEP_IN)
            self._chip_asleep = True

    def wake(self) -> None:
        """The flushes that follow bring the picture back."""
        self._asleep = False

    def dim(self, level: int) -> None:
        """Set the backlight from 1 to 5. Each step doubles it, which looks even."""
        self._level = level
        if self._backlight:
            self._backlight.duty_u16(0 if self._asleep else 0xFFFF >> 5 - level)

    def _change_sleep(self, code: bytes) -> None:
        _wait(self._changed_ms, _REST_MS)
        _wait(self._told_ms, _SETTLE_MS)
        self._command(code)
        self._changed_ms = self._told_ms = ticks_ms()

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
        marks = self.canvas.marks
        for at in range(self.canvas.blocks):
            marks[at] = CHANGED

    def _drain(self, mark: int, began_us: int) -> bool:
        """Send the boxes that start at this mark. True if time ran out first."""
        marks, end = self.canvas.marks, self.canvas.blocks
        at = next_mark(marks, 0, mark)
        while at < end:
            if ticks_diff(ticks_us(), began_us) > _FLUSH_US:
                return True
            take_box(marks, at, self.canvas.width >> 2, end, self._box)
            self._send()
            at = next_mark(marks, at, mark)
        return False

    def _refresh(self) -> None:
        at, across, box = self._refresh_at, self.canvas.width >> 2, self._box
        box[0], box[1] = at % across, at // across
        box[2], box[3] = min(_REFRESH_BLOCKS, across - box[0]), 1
        self._send()
        self._refresh_at = (at + box[2]) % self.canvas.blocks

    def _send(self) -> None:
        canvas, span, box = self.canvas, self._span, self._box
        set_span(span, self._x + box[0] * 8, box[2] * 8)
        self._command(_COLUMNS, span)
        set_span(span, self._y + box[1] * 8, box[3] * 8)
        self._command(_ROWS, span)
        widen(self._wire, canvas.pixels, canvas.palette, box, canvas.width)
        self._command(_WRITE, self._lengths[box[2] * box[3]])

    def _command(self, code: bytes, data: "bytes | bytearray | memoryview" = b"") -> None:
        self._cs(0)
        self._dc(0)
        self._write(code)
        if data:
            self._dc(1)
            self._write(data)
        self._cs(1)


def _wait(since_ms: int, ms: int) -> None:
    passed = ticks_diff(ticks_ms(), since_ms)
    if 0 <= passed < ms:
        sleep_ms(ms - passed)
