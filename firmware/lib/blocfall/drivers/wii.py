"""A Wii Nunchuk or Classic Controller, on I2C. It may be unplugged and plugged in again."""

from time import sleep_ms, sleep_us

from machine import I2C, Pin
from micropython import const

from ..keys import CCW, CW, DIRECTIONS, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP
from .stick import Pad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADDRESS = const(0x52)
_HZ = const(100_000)  # The chip's own weak pull-ups can manage this.
_ANSWER_US = const(200)  # It needs this long between a question and the reading of its answer.
_NO_ANSWER = (b"\xff" * 6, bytes(6))  # It gives one of these if it has lost its supply.

# It is started by a step in each frame, as it needs 10 ms after the first and 20 after the next.
_UNLOCK = const(0)
_UNSCRAMBLE = const(1)
_IDENTIFY = const(3)
_READY = const(4)
_RETRY_FRAMES = const(30)

_CENTRE = const(128)
_TRAVEL = const(100)  # A Nunchuk's stick goes about this far each way.
# From the lowest bit of a Classic Controller's last two bytes: nothing, R, +, Home, -, L, down and
# right; then up, left, ZR, X, A, Y, B and ZL.
_CLASSIC = (0, HOLD, NEW, 0, HOLD, HOLD, DOWN, RIGHT, UP | FIRM, LEFT, HOLD, CW, CW, CCW, CCW, HOLD)


class Wii:
    """`keys` are those of the controller that is there at power-on, or else a Nunchuk's."""

    trouble = ""

    def __init__(self, board: "Any") -> None:
        shared = board.display.bus == "i2c" and board.OLED_I2C == board.WII_I2C
        hz = board.OLED_HZ if shared else _HZ
        bus = I2C(board.WII_I2C, scl=Pin(board.WII_SCL), sda=Pin(board.WII_SDA), freq=hz)
        self._write, self._read = bus.writeto, bus.readfrom_into
        self._answer = bytearray(6)
        self._stick = Pad()
        self._is_classic = False
        self._step = _UNLOCK
        self.read()
        while _UNLOCK < self._step < _READY:  # A key that is held at power-on must be seen.
            sleep_ms(11)
            self.read()
        self.keys = DIRECTIONS | CW | CCW | (NEW | HOLD) * self._is_classic

    def read(self) -> int:
        try:
            if self._step == _READY:
                return self._keys(self._ask(b"\x00"))
            self._start_a_little()
        except OSError:
            if self._step == _READY:  # One bad answer may be only noise, so try again at once.
                self._step = _UNLOCK
            else:
                self._step, self.trouble = -_RETRY_FRAMES, "wii"
        return 0

    def _start_a_little(self) -> None:
        if self._step == _UNLOCK:
            self._write(_ADDRESS, b"\xf0\x55")
        elif self._step == _UNSCRAMBLE:
            self._write(_ADDRESS, b"\xfb\x00")
        elif self._step == _IDENTIFY:
            kind = self._ask(b"\xfa")[5]
            if kind > 1:  # It is a guitar, or some other thing that fits the plug.
                raise OSError
            self._is_classic, self.trouble = kind == 1, ""
            self._stick.fit(_TRAVEL, _TRAVEL, _TRAVEL, _TRAVEL, False)
        self._step += 1

    def _ask(self, register: bytes) -> bytearray:
        self._write(_ADDRESS, register)
        sleep_us(_ANSWER_US)
        self._read(_ADDRESS, self._answer)
        if self._answer in _NO_ANSWER:
            raise OSError
        return self._answer

    def _keys(self, answer: bytearray) -> int:
        """A button's bit is 0 while it is down."""
        if not self._is_classic:
            keys = self._stick.update(answer[0] - _CENTRE, answer[1] - _CENTRE)
            return keys | (0 if answer[5] & 1 else CW) | (0 if answer[5] & 2 else CCW)
        keys, down = 0, (answer[4] | answer[5] << 8) ^ 0xFFFF
        for key in _CLASSIC:
            if down & 1:
                keys |= key
            down >>= 1
        return keys
