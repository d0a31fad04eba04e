"""What the board file's CONTROLS names: an NES pad, a Wii controller, or the builder's module."""

import sys
from time import sleep_ms, sleep_us

from machine import I2C, Pin
from micropython import const, opt_level

from ..keys import CCW, CW, DIRECTIONS, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP
from .controls import Controls
from .stick import Pad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = "own/controls"
_EVERY_KEY = const(0xFF)
_NES_ORDER = (CW, CCW, HOLD, NEW, UP | FIRM, DOWN, LEFT, RIGHT)  # A, B, Select and Start first.

# The rest are a Wii controller's.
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


class ControlsError(ValueError):
    """The builder's module has failed. The message names it, and the line."""


class WithPad(Controls):
    """Adds a pad's keys to those of the pins. A pad has `keys`, `trouble` and `read`."""

    def __init__(self, board: "Any", *pins: "Any") -> None:
        super().__init__(*pins)
        name = board.CONTROLS
        self.pad = Wii(board) if name == "wii" else Nes(board) if name == "nes" else Module(name)
        self.present |= self.pad.keys
        needed = CW if self.stick else CW | LEFT | RIGHT | DOWN
        if self.present & needed != needed:
            problem = "LEFT, RIGHT, DOWN and CW are needed, in its KEYS or on pins"
            raise ControlsError(f"{name}.py: {problem}")

    def trouble(self) -> str:
        return self.pad.trouble or Controls.trouble(self)  # super() would allocate.

    def read(self) -> int:
        keys: int = Controls.read(self) | self.pad.read()
        return keys


class Nes:
    """The pad is a 4021 shift register, which is quicker than a call from Python.

    With no pad plugged in, the pull-up makes every key read as up.
    """

    keys = _EVERY_KEY
    trouble = ""

    def __init__(self, board: "Any") -> None:
        self._clock = Pin(board.NES_CLOCK, Pin.OUT, value=1).value
        self._latch = Pin(board.NES_LATCH, Pin.OUT, value=0).value
        self._data = Pin(board.NES_DATA, Pin.IN, Pin.PULL_UP).value

    def read(self) -> int:
        clock, data, keys = self._clock, self._data, 0
        self._latch(1)
        self._latch(0)
        for key in _NES_ORDER:
            clock(0)
            if not data():
                keys |= key
            clock(1)  # The next key comes out on this edge.
        return keys


class Wii:
    """A Nunchuk or Classic Controller, which may be unplugged and plugged in again.

    `keys` are those of the one that is there at power-on, or else a Nunchuk's.
    """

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


class Module:
    """The builder's module has `read()`, and may have `KEYS`. It may import others beside it."""

    trouble = ""

    def __init__(self, name: str) -> None:
        self._file = name + ".py"
        if _FOLDER not in sys.path:
            sys.path.insert(0, _FOLDER)
        level = opt_level()
        opt_level(0)  # This keeps the module's line numbers.
        try:
            module = __import__(name)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            if str(error) == f"no module named '{name}'":
                fix = "run blocfall flash --add " + self._file
                raise ControlsError(f"{self._file} is missing; {fix}")
            raise self._failure(error)
        finally:
            opt_level(level)
        self._read: Any = getattr(module, "read", None)
        self.keys = getattr(module, "KEYS", _EVERY_KEY)
        if not callable(self._read):
            raise ControlsError(self._file + " has no function read()")
        if type(self.keys) is not int:
            raise ControlsError(self._file + ": KEYS must be keys joined by |")
        self.keys &= _EVERY_KEY

    def read(self) -> int:
        try:
            keys = self._read()
        except MemoryError:  # The game may be as much to blame, and has its own way to recover.
            raise
        except (Exception, SystemExit) as error:
            raise self._failure(error)
        if not isinstance(keys, int):
            raise ControlsError(f"{self._file}: read() gave {keys}, not keys or 0")
        down: int = keys & self.keys
        return down | FIRM if down & UP else down

    def _failure(self, error: BaseException) -> ControlsError:
        """MicroPython gives a traceback only as text. Its last place in the folder is the one."""
        from io import StringIO

        text, place = StringIO(), self._file
        sys.print_exception(error, text)  # type: ignore[arg-type]
        for line in text.getvalue().split("\n"):
            print(line)
            _, _, after = line.partition(_FOLDER + "/")
            if line.startswith("  File") and after:
                place = after.replace('"', "").split(", in ")[0]
        return ControlsError(f"{place}: {type(error).__name__}: {error}"[:160])
