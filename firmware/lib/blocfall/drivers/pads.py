"""What the board file's CONTROLS names: an NES pad, a Wii controller, or the builder's module."""

import sys

from machine import Pin
from micropython import const, opt_level

from ..keys import CCW, CW, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP
from .controls import Controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = "own/controls"
_EVERY_KEY = const(0xFF)
_NES_ORDER = (CW, CCW, HOLD, NEW, UP | FIRM, DOWN, LEFT, RIGHT)  # A, B, Select and Start first.


class ControlsError(ValueError):
    """The builder's module has failed. The message names it, and the line."""


class WithPad(Controls):
    """Adds a pad's keys to those of the pins. A pad has `keys`, `trouble` and `read`."""

    def __init__(self, board: "Any", *pins: "Any") -> None:
        super().__init__(*pins)
        if board.CONTROLS == "wii":
            from .wii import Wii

            self.pad = Wii(board)
        else:
            self.pad = Nes(board) if board.CONTROLS == "nes" else Module(board.CONTROLS)
        self.present |= self.pad.keys
        needed = CW if self.stick else CW | LEFT | RIGHT | DOWN
        if self.present & needed != needed:
            problem = "LEFT, RIGHT, DOWN and CW are needed, in its KEYS or on pins"
            raise ControlsError(f"{board.CONTROLS}.py: {problem}")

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
