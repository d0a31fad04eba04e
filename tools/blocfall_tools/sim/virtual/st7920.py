"""A strict ST7920 in serial mode. It sees only its wires, and reports each breach of the datasheet.

This file is the serial interface and its timing; `st7920_controller` carries out the bytes.
"""

import math

from blocfall_tools.sim.virtual.display import Display, ResetPin
from blocfall_tools.sim.virtual.st7920_controller import Breach, Controller

POWER_ON_US = 40_000
RESET_PULSE_US = 10
BYTE_US = 72
CLEAR_US = 1600

_SYNC = 0xF8  # five ones, then RW, RS and a zero
_COMMANDS_FOLLOW = 0xF8
_DATA_FOLLOWS = 0xFA
_CLEAR = 0x01


class ST7920(Display):
    """The panel, just powered; or, if `warm`, as a board that restarted alone would find it.

    Real panels are quicker than the datasheet: `accept_early` takes bytes while it is busy.
    Some are slower: it is busy for `settle_us` after a reset or Clear.
    """

    def __init__(
        self, *, seed: int = 0, warm: bool = False, accept_early: bool = False, settle_us: int = 0
    ) -> None:
        super().__init__()
        self.controller = Controller(seed, warm)
        self.brightness = 1.0  # of the backlight, which may be wired to a pin
        self._seed = seed
        self._settle_us = settle_us
        self._accept_early = accept_early
        self._awake_us: float = 0 if warm else POWER_ON_US
        self._busy_until_us = -math.inf
        self._reset = ResetPin(RESET_PULSE_US, self._fault)
        self._selected = warm
        self._start: int | None = _DATA_FOLLOWS if warm else None
        self._high_nibble: int | None = 0xA0 if warm else None

    def picture(self) -> list[str]:
        """The screen: 64 rows of 128 characters, `#` for ink and `.` for none."""
        return self.controller.picture()

    def lose_supply(self, time_us: float, for_us: float) -> None:
        """Cut the power, which resets the chip. The firmware cannot know, so faults will follow."""
        self.controller = Controller(self._seed + 1, warm=False)
        self._awake_us = time_us + for_us + POWER_ON_US
        self._start = self._high_nibble = None

    def set_cs(self, time_us: float, level: int) -> None:
        self._selected = bool(level)
        if not level:
            # Half a byte left from before a restart is not this firmware's doing.
            if self._high_nibble is not None and self.wire_bytes:
                self._fault(time_us, "CS fell in the middle of a byte")
            self._start = self._high_nibble = None

    def set_backlight(self, time_us: float, brightness: float) -> None:
        self.brightness = brightness

    def set_reset(self, time_us: float, level: int) -> None:
        if self._reset.ends_a_pulse(time_us, level):
            self._start = self._high_nibble = None
            self.controller.reset()
            self._busy_until_us = time_us + self._settle_us

    def receive(self, time_us: float, data: bytes, step_us: float = 0) -> None:
        """Take wire bytes: the first is complete at `time_us`, and each next `step_us` later."""
        self.wire_bytes += len(data)
        if not self._selected:
            self._fault(time_us, "bytes were sent with CS low")
        elif self._reset.low:
            self._fault(time_us, "bytes were sent during reset")
        else:
            for count, byte in enumerate(data):
                self._shift_in(time_us + count * step_us, byte)

    def _shift_in(self, time_us: float, byte: int) -> None:
        if time_us < self._awake_us:
            self._fault(time_us, f"a byte was sent within {POWER_ON_US // 1000} ms of power-on")
        elif byte >= _SYNC:
            if self._high_nibble is not None:
                self._fault(time_us, "a start byte came in the middle of a byte")
            self._start, self._high_nibble = byte, None
            if byte not in (_COMMANDS_FOLLOW, _DATA_FOLLOWS):
                self._fault(time_us, f"{byte:02X} is not a start byte for writing")
                self._start = None
        elif self._start is None:
            self._fault(time_us, f"{byte:02X} came with no start byte")
        else:
            if byte & 0x0F:
                self._fault(time_us, f"the low four bits of {byte:02X} are not zero")
            if self._high_nibble is None:
                self._high_nibble = byte & 0xF0
            else:
                whole, self._high_nibble = self._high_nibble | byte >> 4, None
                self._execute(time_us, whole)

    def _execute(self, time_us: float, byte: int) -> None:
        if time_us < self._busy_until_us and not self._accept_early:
            early_us = self._busy_until_us - time_us
            self._fault(time_us, f"{byte:02X} came {early_us:.0f} us early, and was dropped")
            return
        self._busy_until_us = time_us + BYTE_US
        try:
            if self._start == _DATA_FOLLOWS:
                if self.controller.write(byte):
                    self.changes_us.append(time_us)
            else:
                self._command(time_us, byte)
        except Breach as breach:
            self._fault(time_us, str(breach))

    def _command(self, time_us: float, byte: int) -> None:
        controller = self.controller
        if byte == _CLEAR and not controller.extended:
            self._busy_until_us = time_us + max(CLEAR_US, self._settle_us)
        was_showing = controller.showing_graphics
        controller.command(byte)
        if controller.showing_graphics != was_showing:
            self.changes_us.append(time_us)
            if not was_showing and self.first_picture is None:
                self.first_picture = self.picture()
