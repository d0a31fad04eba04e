"""Reaches the raw REPL of a board that mpremote could not, so that mpremote can resume from there.

mpremote sends one Ctrl-C, restarts MicroPython, which runs boot.py again, and allows ten seconds.
That fails on a board that is still booting, over a slow link, and if boot.py never ends.
"""

import contextlib
import math
import time
from enum import Enum, auto

import serial

from blocfall_tools.errors import say

QUIET_S = 15.0  # with not one byte
BOOT_S = 10.0  # that boot.py may take
LONGEST_S = 90.0  # for one step, even while bytes trickle in

_FIRST_KNOCK_S = 0.25
_KNOCK = b"\r\x03\r\x01"  # Ctrl-C stops a program, and Ctrl-A asks for the raw REPL
_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
# An answer takes far less. A link that carries this much is not slow: something else is talking.
_CHATTER_BYTES = 2048


class Outcome(Enum):
    READY = auto()
    READY_BUT_BOOT_LOOPS = auto()  # boot.py had to be stopped
    SILENT = auto()


def wake(port: str) -> Outcome:
    try:
        with serial.serial_for_url(port, 115200, timeout=0.05, exclusive=True) as line:
            say(f"Waiting for the board on {port} to answer", err=True)
            try:
                return _wake(line)
            finally:
                with contextlib.suppress(OSError):  # in the other order, an ESP32 would be reset
                    line.rts = False
                    line.dtr = False
    except (OSError, ValueError):
        return Outcome.SILENT


def _wake(line: serial.Serial) -> Outcome:
    line.write_timeout = QUIET_S
    if not (_listen(line, _PROMPT, QUIET_S, knock=True) and _catch_up(line)):
        return Outcome.SILENT
    line.write(b"\x04")  # a soft reset, for a clean heap
    if not _listen(line, b"soft reboot\r\n", QUIET_S):
        return Outcome.SILENT
    if _listen(line, _PROMPT, BOOT_S, longest_s=3 * BOOT_S):
        return Outcome.READY
    heard = _listen(line, _PROMPT, QUIET_S, knock=True)
    if not (heard and _catch_up(line)):
        return Outcome.SILENT
    # A boot.py that ends in its own time gives no traceback.
    return Outcome.READY_BUT_BOOT_LOOPS if b"KeyboardInterrupt" in heard else Outcome.READY


def _catch_up(line: serial.Serial) -> bytes | None:
    """Over a slow link, answers to earlier knocks may still be on their way."""
    line.write(b"print('caught', 'up')\x04")
    return _listen(line, b"caught up\r\n\x04\x04>", QUIET_S)


def _listen(
    line: serial.Serial,
    goal: bytes,
    quiet_s: float,
    *,
    knock: bool = False,
    longest_s: float = math.inf,
) -> bytes | None:
    """All that arrives up to the end of `goal`, or None if that does not come."""
    heard = bytearray()
    start = time.monotonic()
    give_up_s, knock_s = quiet_s, 0.0
    while (now_s := time.monotonic() - start) < min(give_up_s, longest_s, LONGEST_S):
        if knock and now_s >= knock_s:
            line.write(_KNOCK)
            knock_s = 2 * now_s + _FIRST_KNOCK_S  # ever less often, so as not to swamp a slow link
        if byte := line.read(1):
            heard += byte
            if heard.endswith(goal):
                return bytes(heard)
            if len(heard) < _CHATTER_BYTES:
                give_up_s = now_s + quiet_s
    return None
