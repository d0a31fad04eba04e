"""Strict SSD1306 and SH1106 modules. They see only I2C writes, and report each datasheet breach.

This file is the I2C protocol; `oled_controller` carries out the bytes.
"""

from blocfall_tools.sim.virtual.display import Display, ResetPin
from blocfall_tools.sim.virtual.oled_controller import SH1106, SSD1306, Controller
from blocfall_tools.sim.virtual.st7920_controller import Breach

# A control byte has two bits. With the first set, one byte follows and then another control byte.
_JUST_ONE, _DATA = 0x80, 0x40
_RESET_PULSE_US = 10  # the SH1106's; the SSD1306 needs 3
_CONTROLLERS = {"ssd1306": SSD1306, "sh1106": SH1106}


def panel_for(display_name: str, address: int, *, seed: int = 0, warm: bool = False) -> "Oled":
    """The module, just powered; or, if `warm`, as another program might have left it."""
    return Oled(_CONTROLLERS[display_name](seed, warm), address)


class Oled(Display):
    """It ignores the bus until `ready_us`; and, if it `needs_reset`, until a reset pulse."""

    def __init__(self, controller: Controller, address: int) -> None:
        super().__init__()
        self.controller = controller
        self.address = address
        self.ready_us = 0.0
        self.needs_reset = False
        self._was_reset = False
        self._reset = ResetPin(_RESET_PULSE_US, self._fault)

    @property
    def brightness(self) -> float:
        return (self.controller.contrast + 1) / 256

    def answers(self, time_us: float) -> bool:
        running = not self._reset.low and (self._was_reset or not self.needs_reset)
        return running and time_us >= self.ready_us

    def lose_supply(self, time_us: float, for_us: float) -> None:
        self.controller = type(self.controller)(seed=1, warm=False)
        self.ready_us, self._was_reset = time_us + for_us, False

    def set_reset(self, time_us: float, level: int) -> None:
        if self._reset.ends_a_pulse(time_us, level) and self._reset.fell_us >= self.ready_us:
            ram = self.controller.ram
            self.controller = type(self.controller)(seed=0, warm=False)
            self.controller.ram, self._was_reset = ram, True

    def picture(self) -> list[str]:
        """The screen, with the module's pins on top: 64 rows of 128, `#` lit and `.` dark."""
        return self.controller.picture()

    def receive(self, time_us: float, data: bytes) -> None:
        """Take one write, without its address byte."""
        self.wire_bytes += 1 + len(data)
        changed = False
        while data:
            control = data[0]
            end = 2 if control & _JUST_ONE else len(data)
            payload, data = data[1:end], data[end:]
            if control & ~(_JUST_ONE | _DATA):
                self._fault(time_us, f"{control:02X} is not a control byte")
            if not payload:
                self._fault(time_us, "nothing followed a control byte")
            for byte in payload:
                changed |= self._execute(time_us, byte, is_data=bool(control & _DATA))
        if changed:
            self.changes_us.append(time_us)

    def _execute(self, time_us: float, byte: int, *, is_data: bool) -> bool:
        """True if that changed the picture."""
        controller = self.controller
        before = controller.view
        try:
            if is_data:
                return controller.write(byte)
            controller.command(byte)
        except Breach as breach:
            self._fault(time_us, str(breach))
        if controller.view.lit and not before.lit and self.first_picture is None:
            self.first_picture = self.picture()
        return controller.view != before and (before.lit or controller.view.lit)
