"""The game's ST7920: a frame's share at a time, healing as it goes."""

from time import ticks_diff, ticks_us

from micropython import const

from ._st7920 import GRAPHICS_ON, ROW_BYTES, SETTLE_US, WHOLE_ROW, Wire
from .canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM, SPI, Pin

_WIRE_US = const(12_000)  # A write blocks, and a frame lasts 16.7 ms.
_CLOCKS_A_BYTE = const(10)  # An RP2040 idles for two.
_FRAMES_A_REFRESH = const(4)  # All 64 rows take 4.3 s.
_MOST_OWED = const(256)
_BOTH_LANES = const(128)
_UNTOUCHED = bytes(_BOTH_LANES)

# One of these two ends each refresh. Noise or a dip in the supply may have left the LCD switched
# off, or taking graphics for text. The second is 36 32 0C, spaces for one word of text, and 36.
_STAY_GRAPHIC = b"\xf8\x30\x60"
_TIDYING = b"\xf8\x30\x60\x30\x20\x00\xc0\x80\x00\xfa\x20\x00\x20\x00\xf8\x30\x60"
_GO_DARK = b"\x32\x08\x36\x01"  # Basic set, display off, extended set, standby.
_TEXT_ADDRESS_AT = const(7)
_REFRESH_BYTES = ROW_BYTES + 17  # That is `_TIDYING`.


class ST7920(Wire):
    """Draw on `canvas`, and call `flush` once a frame."""

    late_us = 0

    def __init__(
        self, spi: "SPI", cs: "Pin", reset: "Pin | None", backlight: "PWM | None", clock_hz: int
    ) -> None:
        self._whole_room = clock_hz * _WIRE_US // (10**6 * _CLOCKS_A_BYTE)
        super().__init__(spi, cs, reset, self._whole_room)
        self.canvas = Canvas(self.pixels, self.touched)
        self._backlight = backlight
        self._level = 5
        self._steps_left = self._step_at = 0
        self._tidying = bytearray(_TIDYING)
        self._refresh_row = self._refresh_owed = 0

    def start(self) -> None:
        super().start()
        self.dim(self._level)

    def heal(self) -> None:
        """Have the next three flushes undo the stray text and modes that noise can leave."""
        self._steps_left = self._steps_left or 3

    def sleep(self) -> None:
        if self._backlight:
            self._backlight.duty_u16(0)
        for code in _GO_DARK:
            self._do(code)

    def wake(self) -> None:
        self.heal()
        self.dim(self._level)

    def dim(self, level: int) -> None:
        self._level = level
        if self._backlight:
            self._backlight.duty_u16(0xFFFF >> 5 - level)

    def flush(self) -> bool:
        """Send a frame's share of the changes. True if some are left."""
        if self._steps_left:
            self._heal_a_little()
            return True
        self._room = self._whole_room
        if self.late_us > 0:
            self._room -= self._room * min(self.late_us, 11_000) // _WIRE_US
            self.late_us = 0
        found = 0 if self.touched == _UNTOUCHED else self._encode(0, self._first_row, _BOTH_LANES)
        owed = self._refresh_owed + 1
        # `found` is the bytes used; or, if room ran out, a number far larger than the room.
        if owed < _FRAMES_A_REFRESH or found + _REFRESH_BYTES > self._room:
            self._refresh_owed = owed if owed < _MOST_OWED else _MOST_OWED
            return self._send(found) if found else False
        # The panel cannot be read back, so spare time goes to sending it all again, row by row.
        self._refresh_owed = owed - _FRAMES_A_REFRESH
        self._refresh_row = row = (self._refresh_row + 1) & 63
        tidying = self._tidying
        tidying[_TEXT_ADDRESS_AT] = 0x80 | row >> 1 & 0x10
        tidying[_TEXT_ADDRESS_AT + 1] = row << 3 & 0xF0
        found = self._encode(found, row, WHOLE_ROW)
        return self._send(found, tidying if row & 1 else _STAY_GRAPHIC)

    def _heal_a_little(self) -> None:
        """The waits after a reset and after Clear pass between flushes."""
        left = self._steps_left
        if left == 3:
            self._pulse_reset()
        elif 0 <= ticks_diff(ticks_us(), self._step_at) < SETTLE_US:
            return
        elif left == 2:
            self._clear_text()
        else:
            self._set_modes()
            self._do(GRAPHICS_ON)
        self._steps_left, self._step_at = left - 1, ticks_us()
