"""The ST7920 128x64 LCD, on its write-only serial interface.

The LCD takes 72 us over every byte and has no queue. At 200 kHz the two wire bytes that carry one
last 80 us, so the clock does the pacing and a frame's changes go in a single write.
"""

from time import sleep_ms, sleep_us, ticks_diff, ticks_us

import micropython
from micropython import const

from .canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM, SPI, Pin

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

_COMMAND = const(0xF8)
_DATA = const(0xFA)
_SET_ADDRESS = const(0x80)
_ADDRESS_BYTES = const(6)  # start, Y, X, start
_WORD_BYTES = const(4)  # every byte goes as two nibbles, each at the top of a byte
_ROW_SHIFT = const(16)

_POWER_UP_MS = const(45)  # datasheet: over 40 ms
_RESET_US = const(100)  # datasheet: 10 us
_COMMAND_US = const(100)  # datasheet: 72 us
_SETTLE_US = const(10_100)  # after a reset or Clear. Datasheet: over 10 ms, at start-up

_FRAME_WIRE_MS = const(12)  # a write blocks, and a frame lasts 16.7 ms
_CLOCKS_A_BYTE = const(10)  # an RP2040 idles for two between bytes
_FRAMES_A_REFRESH = const(4)  # one row this often covers the screen in 4.3 s
_MOST_OWED = const(64 * _FRAMES_A_REFRESH)
_BOTH_LANES = const(128)
_BLOCK = const(32)
_UNTOUCHED = bytes(_BOTH_LANES)
_USED = (1 << _ROW_SHIFT) - 1

# One function set must not change the instruction set together with the graphics bit.
_BASIC = const(0x30)
_BASIC_WITH_GRAPHICS = const(0x32)
_EXTENDED = const(0x34)
_GRAPHICS_ON = const(0x36)
# In the basic set:
_CLEAR_TEXT = const(0x01)
_ENTRY_RIGHTWARD = const(0x06)
_DISPLAY_OFF = const(0x08)
_DISPLAY_ON = const(0x0C)
# In the extended set:
_STANDBY = const(0x01)
_SCROLL_DONE = const(0x02)
_SCROLL_SELECT = const(0x03)
_SCROLL_TO_TOP = const(0x40)

# One of these two ends each refresh. Noise or a dip in the supply may have left the LCD switched
# off, or taking graphics for text. The second is 36 32 0C, spaces for one word of text, and 36.
_STAY_GRAPHIC = b"\xf8\x30\x60"
_TIDYING = b"\xf8\x30\x60\x30\x20\x00\xc0\x80\x00\xfa\x20\x00\x20\x00\xf8\x30\x60"
_TEXT_ADDRESS_AT = const(7)
_REFRESH_BYTES = _ADDRESS_BYTES + 8 * _WORD_BYTES + len(_TIDYING)


class ST7920:
    """Draw on `canvas`, which marks what it changes, and call `flush` once a frame.

    `pixels` has 16 bytes a row, top bit leftmost. `touched` has two lanes of one byte a row,
    one bit a word; the first lane is sent first.
    """

    late_us = 0

    def __init__(
        self, spi: "SPI", cs: "Pin", reset: "Pin | None", backlight: "PWM | None", clock_hz: int
    ) -> None:
        self.pixels = bytearray(1024)
        self.touched = bytearray(128)
        self.canvas = Canvas(self.pixels, self.touched)
        self._shadow = bytearray(1024)  # what the panel holds
        self._write = spi.write
        self._select = cs.value  # active high; low also resets the LCD's bit counter
        self._reset = reset
        self._backlight = backlight
        self._level = 5
        self._steps_left = self._step_at = 0  # of healing
        self._command = bytearray(_STAY_GRAPHIC)
        self._tidying = bytearray(_TIDYING)
        self._room = self._whole_room = clock_hz * _FRAME_WIRE_MS // (1000 * _CLOCKS_A_BYTE)
        self._wire = bytearray(self._room)
        # Slicing allocates, so the views are cut beforehand. One for every length would take 3 KB,
        # so a write is some whole blocks, and then an even number of bytes more.
        whole = memoryview(self._wire)
        self._blocks = [whole[:length] for length in range(0, self._room + 1, _BLOCK)]
        self._rests = [whole[:length] for length in range(0, _BLOCK, 2)]
        self._first_row = self._refresh_row = self._refresh_owed = 0

    def start(self) -> None:
        """Show `pixels`, whatever state the panel was left in."""
        sleep_ms(_POWER_UP_MS)
        self._select(0)
        self._pulse_reset()
        sleep_us(_SETTLE_US)
        self._clear_text()
        sleep_us(_SETTLE_US)
        self._set_modes()
        self._steps_left = 0
        for row in range(64):  # graphics RAM starts random, and Clear leaves it so
            _mark_row(self.pixels, self._shadow, self.touched, row)
        while self._send(self._encode(0, self._first_row, _BOTH_LANES)):
            pass
        self._do(_GRAPHICS_ON)
        self.dim(self._level)

    def heal(self) -> None:
        """Have the next three flushes undo the stray text and modes that noise can leave."""
        self._steps_left = self._steps_left or 3

    def sleep(self) -> None:
        if self._backlight:
            self._backlight.duty_u16(0)
        for code in (_BASIC_WITH_GRAPHICS, _DISPLAY_OFF, _GRAPHICS_ON, _STANDBY):
            self._do(code)

    def wake(self) -> None:
        self.heal()
        self.dim(self._level)

    def dim(self, level: int) -> None:
        self._level = level
        if self._backlight:
            self._backlight.duty_u16(0xFFFF >> 5 - level)

    def flush(self) -> bool:
        """Send what has changed, as far as a frame allows. True if some is left over."""
        if self._steps_left:
            self._heal_a_little()
            return True
        self._room = self._whole_room
        if self.late_us > 0:
            cut = self._room * min(self.late_us, 11_000) // (_FRAME_WIRE_MS * 1000)
            self._room, self.late_us = self._room - cut, 0
        found = 0 if self.touched == _UNTOUCHED else self._encode(0, self._first_row, _BOTH_LANES)
        owed = self._refresh_owed + 1
        # `found` is the bytes used; or, if room ran out, a number far larger than the room.
        if owed < _FRAMES_A_REFRESH or found + _REFRESH_BYTES > self._room:
            self._refresh_owed = owed if owed < _MOST_OWED else _MOST_OWED
            return self._send(found) if found else False
        # The panel cannot be read back, so spare time goes to sending it all again, row by row.
        self._refresh_owed = owed - _FRAMES_A_REFRESH
        self._refresh_row = row = (self._refresh_row + 1) & 63
        _mark_row(self.pixels, self._shadow, self.touched, row)
        tidying = self._tidying
        tidying[_TEXT_ADDRESS_AT] = 0x80 | row >> 1 & 0x10
        tidying[_TEXT_ADDRESS_AT + 1] = row << 3 & 0xF0
        return self._send(self._encode(found, row, 1), tidying if row & 1 else _STAY_GRAPHIC)

    def _encode(self, used: int, first_row: int, scan: int) -> int:
        return _encode(
            self.touched, first_row, scan, self.pixels, self._shadow, self._wire, used, self._room
        )

    def _send(self, found: int, then: "bytes | bytearray" = b"") -> bool:
        used = found & _USED
        self._select(1)
        if used >= _BLOCK:
            self._write(self._blocks[used // _BLOCK])
            _move_to_front(self._wire, used - used % _BLOCK, used)
        if used % _BLOCK:
            self._write(self._rests[used % _BLOCK >> 1])
        if then:
            self._write(then)
        self._select(0)
        # Going on from where room ran out keeps busy rows from starving the rest.
        self._first_row = (found >> _ROW_SHIFT) - 1 if found > used else 0
        return found > used

    def _heal_a_little(self) -> None:
        """The waits after a reset and after Clear are spent between flushes, not in them."""
        left = self._steps_left
        if left == 3:
            self._pulse_reset()
        elif 0 <= ticks_diff(ticks_us(), self._step_at) < _SETTLE_US:
            return
        elif left == 2:
            self._clear_text()
        else:
            self._set_modes()
            self._do(_GRAPHICS_ON)
        self._steps_left, self._step_at = left - 1, ticks_us()

    def _pulse_reset(self) -> None:
        if self._reset:  # the only cure for a stray Reverse, which toggles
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


@micropython.viper
def _mark_row(pixels: ptr8, shadow: ptr8, touched: ptr8, row: int):
    """Make a whole row count as changed."""
    for column in range(16):
        shadow[(row << 4) + column] = (pixels[(row << 4) + column] ^ 0xFF) & 0xFF
    touched[row] = 0xFF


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
    for slot in range(scan):
        lane_row = (slot & 64) | ((slot + first_row) & 63)
        marks = touched[lane_row]
        if marks == 0:
            continue
        row = lane_row & 63
        addressed = -1  # the word that the LCD would write next
        word = -1
        while marks >> (word + 1):
            word += 1
            if (marks >> word) & 1 == 0:
                continue
            at = (row << 4) + (word << 1)
            if pixels[at] == shadow[at] and pixels[at + 1] == shadow[at + 1]:
                continue
            need = _WORD_BYTES
            if word != addressed:
                need += _ADDRESS_BYTES
            if used + need > room:
                touched[lane_row] = (marks >> word << word) & 0xFF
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
            for half in range(2):
                byte = pixels[at + half]
                shadow[at + half] = byte
                wire[used] = byte & 0xF0
                wire[used + 1] = (byte << 4) & 0xF0
                used += 2
            addressed = word + 1
        touched[lane_row] = 0
    return used
