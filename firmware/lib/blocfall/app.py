"""The 60 Hz loop: pins, then keys, then the scene, then the panel."""

import sys
from time import sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from .ui.shell import Shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware import Hardware

_FRAME_US = const(16_667)
# A frame later than this is not made up for: there is no burst of moves after a stall, and two
# readings of a button are never close enough to fall in one bounce.
_MOST_LATE_US = const(4000)


class App:
    def __init__(self, hardware: "Hardware") -> None:
        self.shell = Shell(hardware, ticks_us)
        self._display = hardware.display
        self._piezo = hardware.piezo
        read, step, flush = hardware.controls.read, self.shell.frame, hardware.display.flush
        self.shell.power_on(read())

        def frame() -> None:  # a closure, which is spared three attribute look-ups
            step(read())
            flush()

        self.frame = frame

    def run(self, frames: int | None = None) -> None:
        """Run for ever, or for so many frames. Ctrl-C and a crash both lead to the REPL."""
        try:
            self._display.start()
            self._loop(frames)
        except Exception as error:
            self._piezo.tone(0)
            sys.print_exception(error)
            self.shell.crash(error)
            self._display.start()
        finally:
            self._piezo.tone(0)

    def _loop(self, frames: int | None) -> None:
        frame = self.frame
        due = ticks_us()
        while frames != 0:
            now = ticks_us()
            if not -_MOST_LATE_US < ticks_diff(now, due) < _MOST_LATE_US:
                due = now
            frame()
            if frames:
                frames -= 1
            due = ticks_add(due, _FRAME_US)
            spare = ticks_diff(due, ticks_us())
            sleep_us(spare if 0 < spare < 2 * _FRAME_US else 0)
