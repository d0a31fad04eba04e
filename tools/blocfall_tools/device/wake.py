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

QUIET_S = 15.0  # The board may send nothing for this long.
BOOT_S = 10.0  # boot.py may run for this long.
LONGEST_S = 90.0  # No step may take longer, even while bytes still arrive.

_FIRST_RETRY_S = 0.25
_INTERRUPT = b"\r\x03\r\x01"  # Ctrl-C stops a program, and Ctrl-A asks for the raw REPL
_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
# An answer is far shorter than this, so more output does not extend the time limit.
_MAX_ANSWER_BYTES = 2048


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
                with contextlib.suppress(OSError):  # Dropping DTR before RTS would reset an ESP32.
                    line.rts = False
                    line.dtr = False
    except (OSError, ValueError):
        return Outcome.SILENT


def _wake(line: serial.Serial) -> Outcome:
    line.write_timeout = QUIET_S
    if not (_listen(line, _PROMPT, QUIET_S, interrupt=True) and _skip_old_answers(line)):
        return Outcome.SILENT
    line.write(b"\x04")  # a soft reset, for a clean heap
    if not _listen(line, b"soft reboot\r\n", QUIET_S):
        return Outcome.SILENT
    if _listen(line, _PROMPT, BOOT_S, longest_s=3 * BOOT_S):
        return Outcome.READY
    heard = _listen(line, _PROMPT, QUIET_S, interrupt=True)
    if not (heard and _skip_old_answers(line)):
        return Outcome.SILENT
    # A boot.py that ends in its own time gives no traceback.
    return Outcome.READY_BUT_BOOT_LOOPS if b"KeyboardInterrupt" in heard else Outcome.READY


def _skip_old_answers(line: serial.Serial) -> bytes | None:
    """Skip the answers to earlier interrupts, which a slow link may still be delivering."""
    line.write(b"print('caught', 'up')\x04")
    return _listen(line, b"caught up\r\n\x04\x04>", QUIET_S)


def _listen(
    line: serial.Serial,
    goal: bytes,
    quiet_s: float,
    *,
    interrupt: bool = False,
    longest_s: float = math.inf,
) -> bytes | None:
    """All that arrives up to the end of `goal`, or None if that does not come."""
    heard = bytearray()
    start = time.monotonic()
    give_up_s, retry_s = quiet_s, 0.0
    while (now_s := time.monotonic() - start) < min(give_up_s, longest_s, LONGEST_S):
        if interrupt and now_s >= retry_s:
            line.write(_INTERRUPT)
            retry_s = 2 * now_s + _FIRST_RETRY_S  # A slow link needs growing gaps.
        if byte := line.read(1):
            heard += byte
            if heard.endswith(goal):
                return bytes(heard)
            if len(heard) < _MAX_ANSWER_BYTES:
                give_up_s = now_s + quiet_s
    return None
