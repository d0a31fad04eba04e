"""The ST7920 128x64 LCD, on its write-only serial interface. From Blocfall; MIT licence.

    lcd = ST7920(SPI(0, 200_000, sck=Pin(18), mosi=Pin(19)), cs=Pin(17, Pin.OUT))
    lcd.text("Hello", 0, 0)
    lcd.show()

The LCD takes 72 us over every byte and has no queue. At 200 kHz the two wire bytes that carry one
last 80 us, so the clock does the pacing, and many changes go in a single write.

Only `ST7920` is public.
"""

from time import sleep_ms, sleep_us

import micropython
from framebuf import MONO_HLSB, FrameBuffer
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

ptr8 = bytearray  # Viper has its own. This one is for CPython and mypy.

_COMMAND = const(0xF8)
_DATA = const(0xFA)
_SET_ADDRESS = const(0x80)
_ADDRESS_BYTES = const(6)  # start, Y, X, start
_WORD_BYTES = const(4)  # Every byte goes as two nibbles, each at the top of a byte.
ROW_BYTES = const(_ADDRESS_BYTES + 8 * _WORD_BYTES)
WHOLE_ROW = const(1)  # A scan of one row sends all of it, changed or not.
_BLOCK = const(32)
_ROW_SHIFT = const(16)
_USED = const((1 << _ROW_SHIFT) - 1)

_POWER_UP_MS = const(45)  # datasheet: over 40 ms
_RESET_US = const(100)  # datasheet: 10 us
_COMMAND_US = const(100)  # datasheet: 72 us
SETTLE_US = const(10_100)  # after a reset or Clear. Datasheet: over 10 ms, at start-up

# One function set must not change the instruction set together with the graphics bit.
_BASIC = const(0x30)
_EXTENDED = const(0x34)
GRAPHICS_ON = const(0x36)
# In the basic set:
_CLEAR_TEXT = const(0x01)
_ENTRY_RIGHTWARD = const(0x06)
_DISPLAY_ON = const(0x0C)
# In the extended set:
_SCROLL_DONE = const(0x02)
_SCROLL_SELECT = const(0x03)
_SCROLL_TO_TOP = const(0x40)


class Wire:
    """Sends the words of `pixels` that are marked in `touched`, `room` wire bytes at a time.

    `pixels` has 16 bytes a row, top bit leftmost. `touched` has two lanes of one byte a row,
    one bit a word. The first lane is sent first.
    """

    def __init__(self, spi: "SPI", cs: "Pin", reset: "Pin | None", room: int) -> None:
        self.pixels = bytearray(1024)
        self.touched = bytearray(128)
        self._shadow = bytearray(1024)  # The LCD holds this.
        self._write = spi.write
        self._select = cs.value  # It is active high. Low also resets the LCD's bit counter.
        self._reset = reset
        self._command = bytearray((_COMMAND, 0, 0))
        self._room = room
        self._wire = bytearray(room)
        # Slicing allocates, so the views are cut beforehand. One for every length would take 3 KB,
        # so a write is some whole blocks, and then an even number of bytes more.
        whole = memoryview(self._wire)
        self._views = {}
        for length in range(2, room + 1, 2):
            if length < _BLOCK or length % _BLOCK == 0:
                self._views[length] = whole[:length]
        self._first_row = 0

    def start(self) -> None:
        """Show `pixels`, whatever state the LCD was left in."""
        sleep_ms(_POWER_UP_MS)
        self._select(0)
        self._pulse_reset()
        sleep_us(SETTLE_US)
        self._clear_text()
        sleep_us(SETTLE_US)
        self._set_modes()
        for row in range(64):  # Graphics RAM starts random, and Clear leaves it so.
            self._send(self._encode(0, row, WHOLE_ROW))
        self._do(GRAPHICS_ON)

    def _encode(self, used: int, first_row: int, scan: int) -> int:
        return _encode(
            self.touched, first_row, scan, self.pixels, self._shadow, self._wire, used, self._room
        )

    def _send(self, found: int, then: "bytes | bytearray" = b"") -> bool:
        used = found & _USED
        rest = used % _BLOCK
        self._select(1)
        if used > rest:
            self._write(self._views[used - rest])
            _move_to_front(self._wire, used - rest, used)
        if rest:
            self._write(self._views[rest])
        if then:
            self._write(then)
        self._select(0)
        # Going on from where room ran out keeps busy rows from starving the rest.
        self._first_row = (found >> _ROW_SHIFT) - 1 if found > used else 0
        return found > used

    def _pulse_reset(self) -> None:
        if self._reset:  # Nothing else cures a stray Reverse.
            self._reset.value(0)
            sleep_us(_RESET_US)
            self._reset.value(1)

    def _clear_text(self) -> None:
        """From any state to the basic set, with graphics off."""
        for code in (_EXTENDED, _BASIC, _BASIC, _DISPLAY_ON, _CLEAR_TEXT):
            self._do(code)

    def _set_modes(self) -> None:
        for code in (_ENTRY_RIGHTWARD, _EXTENDED, _SCROLL_SELECT, _SCROLL_TO_TOP, _SCROLL_DONE):
            self._do(code)

    def _do(self, code: int) -> None:
        command = self._command
        command[1], command[2] = code & 0xF0, code << 4 & 0xF0
        self._select(1)
        self._write(command)
        self._select(0)
        sleep_us(_COMMAND_US)


class ST7920(FrameBuffer, Wire):
    """Draw as on any FrameBuffer, and then call `show`. After noise or a loss of power, `start`.

    `spi` runs in mode 0, at no more than 200 kHz. `cs` and `reset` are outputs.
    """

    width, height = 128, 64

    def __init__(self, spi: "SPI", cs: "Pin", reset: "Pin | None" = None) -> None:
        Wire.__init__(self, spi, cs, reset, 8 * ROW_BYTES)
        self.buffer = self.pixels
        super().__init__(self.buffer, self.width, self.height, MONO_HLSB)
        self.start()

    def show(self) -> None:
        """Send what has changed since the last time. It allocates nothing."""
        _mark_changes(self.pixels, self._shadow, self.touched)
        while self._send(self._encode(0, self._first_row, 64)):
            pass


@micropython.viper
def _mark_changes(pixels: ptr8, shadow: ptr8, touched: ptr8):
    at = 0
    while at < 1024:
        if pixels[at] != shadow[at]:
            touched[at >> 4] = (touched[at >> 4] | (1 << ((at >> 1) & 7))) & 0xFF
        at += 1


@micropython.viper
def _move_to_front(wire: ptr8, start: int, end: int):
    for at in range(start, end):
        wire[at - start] = wire[at]


@micropython.viper
def _encode(
    touched: ptr8,
    first_row: int,
    scan: int,
    pixels: ptr8,
    shadow: ptr8,
    wire: ptr8,
    used: int,
    room: int,
) -> int:
    """Append changed words to `wire[used:room]`, the urgent lane first, and unmark them.

    It looks at `scan` rows of the lanes, from `first_row` on. Returns the bytes now used.
    If room ran out, 1 + the row to go on from is above _ROW_SHIFT.
    """
    if scan == WHOLE_ROW:
        touched[first_row] = 0xFF
    for slot in range(scan):
        lane_row = (slot & 64) | ((slot + first_row) & 63)
        marks = touched[lane_row]
        if not marks:
            continue
        row = lane_row & 63
        addressed = -1  # the word that the LCD would write next
        word = -1
        while marks >> (word + 1):
            word += 1
            if not (marks >> word) & 1:
                continue
            at = (row << 4) + (word << 1)
            if pixels[at] == shadow[at] and pixels[at + 1] == shadow[at + 1] and scan != WHOLE_ROW:
                continue
            need = _WORD_BYTES
            if word != addressed:
                need += _ADDRESS_BYTES
            if used + need > room:
                return used | ((row + 1) << _ROW_SHIFT)
            if word != addressed:
                # The lower half of the screen lies to the right of the upper half in RAM.
                wire[used] = _COMMAND
                wire[used + 1] = _SET_ADDRESS | (row & 0x10)
                wire[used + 2] = (row << 4) & 0xF0
                wire[used + 3] = _SET_ADDRESS
                wire[used + 4] = ((row & 32) << 2) | (word << 4)
                wire[used + 5] = _DATA
                used += _ADDRESS_BYTES
            for half in range(at, at + 2):
                byte = pixels[half]
                shadow[half] = byte
                wire[used] = byte & 0xF0
                wire[used + 1] = (byte << 4) & 0xF0
                used += 2
            addressed = word + 1
        touched[lane_row] = 0
    return used
