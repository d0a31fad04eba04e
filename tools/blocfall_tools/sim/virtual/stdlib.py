"""MicroPython's built-in modules, cut down to what a board really has."""

import array
import binascii
import errno
import io
import json
import math
import struct
import sys
import traceback
from collections import deque
from collections.abc import Callable
from operator import index
from types import SimpleNamespace

from blocfall_tools.sim.virtual.circuit import Circuit
from blocfall_tools.sim.virtual.clock import ticks_add, ticks_diff
from blocfall_tools.sim.virtual.sandbox import Sandbox

_LINES_KEPT = 1000
_ERRNO_NAMES = ("EPERM", "ENOENT", "EIO", "EACCES", "EEXIST", "ENODEV", "EISDIR", "EINVAL")


class Serial:
    """The USB console: its last lines, and the last exception that was printed on it."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque(maxlen=_LINES_KEPT)
        self.exception: BaseException | None = None
        self._unfinished = ""

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        text = self._unfinished + sep.join(map(str, values)) + end
        *lines, self._unfinished = text.split("\n")
        self.lines.extend(lines)

    def print_exception(self, error: BaseException, file: io.StringIO | None = None) -> None:
        if file:
            traceback.print_exception(error, file=file)
            return
        self.exception = error
        self.print(*traceback.format_exception(error), sep="", end="")


def time_module(circuit: Circuit, after_sleep: Callable[[], None]) -> SimpleNamespace:
    """`time`, on the virtual clock."""

    def ticks(unit_us: int) -> int:
        circuit.call("time.ticks")
        return circuit.clock.ticks(unit_us)

    def sleep_us(us: int) -> None:
        circuit.call("time.sleep")
        circuit.clock.advance(max(index(us), 0))
        after_sleep()

    return SimpleNamespace(
        ticks_us=lambda: ticks(1),
        ticks_ms=lambda: ticks(1000),
        ticks_add=ticks_add,
        ticks_diff=ticks_diff,
        sleep_us=sleep_us,
        sleep_ms=lambda ms: sleep_us(ms * 1000),
    )


def sys_module(platform: str, sandbox: Sandbox, serial: Serial) -> SimpleNamespace:
    return SimpleNamespace(
        platform=platform,
        modules=sandbox.modules,
        path=sandbox.path,
        print_exception=serial.print_exception,
        exit=sys.exit,
    )


def plain_modules() -> dict[str, object]:
    """The modules that touch no hardware."""
    return {
        "array": array,
        "binascii": SimpleNamespace(crc32=binascii.crc32),
        "errno": SimpleNamespace(**{name: getattr(errno, name) for name in _ERRNO_NAMES}),
        # The LCD's driver imports these, for a class that the game does not use.
        "framebuf": SimpleNamespace(FrameBuffer=type("FrameBuffer", (), {}), MONO_HLSB=None),
        # CPython looks after its own heap.
        "gc": SimpleNamespace(
            collect=lambda: None,
            threshold=lambda count: None,
            mem_free=lambda: sys.maxsize,
            mem_alloc=lambda: 0,
        ),
        "io": SimpleNamespace(StringIO=io.StringIO),
        "json": SimpleNamespace(dump=json.dump, dumps=json.dumps, loads=json.loads),
        "math": math,
        "micropython": SimpleNamespace(
            const=_unchanged, native=_unchanged, viper=_unchanged, opt_level=lambda level=0: 0
        ),
        "struct": struct,
    }


def _unchanged(value: object) -> object:
    return value
