"""The ST7920 128x64 LCD, on its write-only serial interface.

The LCD takes 72 us over every byte and has no queue. At 200 kHz the two wire bytes that carry one
last 80 us, so the clock does the pacing and a frame's changes go in a single write.
"""

from time import sleep_ms, sleep_us

from micropython import const

from ._st7920_wire import ADDRESS_BYTES, COMMAND, ROW_SHIFT, WORD_BYTES, encode, mark_row
from .canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

_POWER_UP_MS = const(45)  # datasheet: over 40 ms
_RESET_US = const(100)  # datasheet: 10 us
_COMMAND_US = const(100)  # datasheet: 72 us
_CLEAR_US = const(2000)  # datasheet: 1.6 ms
_FIRST_CLEAR_US = const(10_000)  # datasheet: over 10 ms, in the start-up sequence

_FRAME_WIRE_MS = const(12)  # a write blocks, and a frame lasts 16.7 ms
_CLOCKS_A_BYTE = const(10)  # an RP2040 idles for two between bytes
_FRAMES_A_REFRESH = const(4)  # one row this often covers the screen in 4.3 s
_MOST_OWED = const(64 * _FRAMES_A_REFRESH)
_BOTH_LANES = const(128)
_UNTOUCHED = bytes(_BOTH_LANES)
_ROW_BYTES = ADDRESS_BYTES + 8 * WORD_BYTES
_USED = (1 << ROW_SHIFT) - 1

# One function set must not change the instruction set together with the graphics bit.
_BASIC = const(0x30)
_EXTENDED = const(0x34)
_GRAPHICS_ON = const(0x36)
# In the basic set:
_CLEAR_TEXT = const(0x01)
_ENTRY_RIGHTWARD = const(0x06)
_DISPLAY_ON = const(0x0C)
# In the extended set:
_SCROLL_DONE = const(0x02)
_SCROLL_SELECT = const(0x03)
_SCROLL_TO_TOP = const(0x40)

# Sent with each refresh, in case noise has left the LCD taking graphics for text.
_STAY_GRAPHIC = bytes((COMMAND, _GRAPHICS_ON & 0xF0, _GRAPHICS_ON << 4 & 0xF0))


class ST7920:
    """Draw on `canvas`, which marks what it changes, and call `flush` once a frame.

    `pixels` has 16 bytes a row, top bit leftmost. `touched` has two lanes of one byte a row,
    one bit a word; the first lane is sent first.
    """

    def __init__(self, spi: "SPI", cs: "Pin", reset: "Pin | None", clock_hz: int) -> None:
        self.pixels = bytearray(1024)
        self.touched = bytearray(128)
        self.canvas = Canvas(self.pixels, self.touched)
        self._shadow = bytearray(1024)  # what the panel holds
        self._write = spi.write
        self._select = cs.value  # active high; low also resets the LCD's bit counter
        self._reset = reset
        self._room = clock_hz * _FRAME_WIRE_MS // (1000 * _CLOCKS_A_BYTE)
        self._wire = bytearray(self._room)
        # Slicing allocates, so every length is cut beforehand. All lengths are even.
        whole = memoryview(self._wire)
        self._lengths = [whole[:length] for length in range(0, self._room + 1, 2)]
        self._first_row = self._refresh_row = self._refresh_owed = 0

    def start(self) -> None:
        """Show `pixels`, whatever state the panel was left in."""
        sleep_ms(_POWER_UP_MS)
        self._set_modes(_FIRST_CLEAR_US)
        for row in range(64):  # graphics RAM starts random, and Clear leaves it so
            mark_row(self.pixels, self._shadow, self.touched, row)
        while self._send(self._encode(0, self._first_row, _BOTH_LANES)):
            pass
        self._do(_GRAPHICS_ON)

    def heal(self) -> None:
        """Undo stray text and modes, which noise on the wire can leave. It takes about 5 ms."""
        self._set_modes(_CLEAR_US)
        self._do(_GRAPHICS_ON)

    def flush(self) -> bool:
        """Send what has changed, as far as a frame allows. True if some is left over."""
        found = 0 if self.touched == _UNTOUCHED else self._encode(0, self._first_row, _BOTH_LANES)
        owed = self._refresh_owed + 1
        # `found` is the bytes used; or, if room ran out, a number far larger than the room.
        if owed < _FRAMES_A_REFRESH or found + _ROW_BYTES > self._room:
            self._refresh_owed = owed if owed < _MOST_OWED else _MOST_OWED
            return self._send(found) if found else False
        # The panel cannot be read back, so spare time goes to sending it all again, row by row.
        self._refresh_owed = owed - _FRAMES_A_REFRESH
        self._refresh_row = row = (self._refresh_row + 1) & 63
        mark_row(self.pixels, self._shadow, self.touched, row)
        return self._send(self._encode(found, row, 1), _STAY_GRAPHIC)

    def _encode(self, used: int, first_row: int, scan: int) -> int:
        return encode(
            self.touched, first_row, scan, self.pixels, self._shadow, self._wire, used, self._room
        )

    def _send(self, found: int, then: bytes = b"") -> bool:
        used = found & _USED
        self._select(1)
        self._write(self._lengths[used >> 1])
        if then:
            self._write(then)
        self._select(0)
        # Going on from where room ran out keeps busy rows from starving the rest.
        self._first_row = (found >> ROW_SHIFT) - 1 if found > used else 0
        return found > used

    def _set_modes(self, clear_us: int) -> None:
        """From any state to the extended set, with graphics off and all else as it should be."""
        self._select(0)
        if self._reset:  # the only cure for a stray Reverse, which toggles
            self._reset.value(0)
            sleep_us(_RESET_US)
            self._reset.value(1)
        sleep_us(_COMMAND_US)
        for code in (_EXTENDED, _BASIC, _BASIC, _DISPLAY_ON, _CLEAR_TEXT):
            self._do(code)
        sleep_us(clear_us)
        for code in (_ENTRY_RIGHTWARD, _EXTENDED, _SCROLL_SELECT, _SCROLL_TO_TOP, _SCROLL_DONE):
            self._do(code)

    def _do(self, code: int) -> None:
        self._select(1)
        self._write(bytes((COMMAND, code & 0xF0, code << 4 & 0xF0)))
        self._select(0)
        sleep_us(_COMMAND_US)
