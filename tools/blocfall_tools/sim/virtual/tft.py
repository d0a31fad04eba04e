"""Strict ST7789, ST7735 and ILI9341 modules. They see only their wires, and report each breach.

This file is the serial interface, its timing and the module around the chip; `tft_controller`
carries out the commands.
"""

import math
from dataclasses import dataclass

from PIL import Image, ImageChops

from blocfall.boardfile.check import Board
from blocfall_tools.sim.virtual.display import Display, ResetPin
from blocfall_tools.sim.virtual.st7920_controller import Breach
from blocfall_tools.sim.virtual.tft_controller import (
    RESET,
    SLEEP_IN,
    SLEEP_OUT,
    Controller,
)

SETTLE_US = 5000  # from power-on, a reset, Sleep In or Sleep Out to any command
REST_US = 120_000  # from one of those to the next change of sleep, and from waking to any command
RESET_PULSE_US = 10
FASTEST_HZ = {"st7789": 62_500_000, "st7735": 15_000_000, "ili9341": 10_000_000}
_LARGEST_ST7735 = (162, 132)


@dataclass(frozen=True)
class Module:
    """How the screen is joined to its chip. Sizes and offsets have the long side across."""

    chip: str = "st7789"
    size: tuple[int, int] = (240, 240)
    offset: tuple[int, int] = (0, 0)
    inverted: bool = True  # as IPS screens are
    bgr: bool = False
    mirrored: bool = False  # as most ILI9341 modules are
    has_cs: bool = True
    has_backlight_pin: bool = True
    lit_when_low: bool = False
    memory: tuple[int, int] = (320, 240)  # An ST7735 is set to 160x128 or 162x132.


def module_for(board: Board) -> Module:
    """The module for which this board file is right."""
    x, y, width, height, across, down = board.tft_area
    return Module(
        board.DISPLAY,
        (width, height),
        (x, y),
        board.TFT_INVERT,
        board.TFT_BGR,
        board.TFT_MIRROR,
        board.TFT_CS is not None,
        board.TFT_BACKLIGHT is not None,
        board.BACKLIGHT_ON == "low",
        (across, down),
    )


class Tft(Display):
    """The module, just powered; or, if `warm`, as another program might have left it.

    Real ILI9341s are quicker than the datasheet: `accept_early` takes any clock.
    """

    def __init__(
        self, module: Module, *, seed: int = 0, warm: bool = False, accept_early: bool = False
    ) -> None:
        super().__init__()
        self.module = module
        self.controller = self._new_controller(seed, warm)
        self.brightness = 0.0 if module.has_backlight_pin else 1.0
        self._seed = seed
        self._fastest_hz = math.inf if accept_early else FASTEST_HZ[module.chip]
        self._selected = not module.has_cs
        self._is_data = False
        self._reset = ResetPin(RESET_PULSE_US, self._fault)
        self._told_us = self._changed_us = -math.inf if warm else 0.0
        self._woke_us = -math.inf
        self._lost_power = False  # This stays true until the firmware wakes the chip again.
        self._picture: Image.Image | None = None

    def picture(self) -> Image.Image:
        """The screen with its long side across, in RGB. A dim backlight does not darken it."""
        if self._picture is None:
            self._picture = self._render()
        return self._picture

    def lose_supply(self, time_us: float, for_us: float) -> None:
        """Cut the power. The firmware cannot know, so nothing is a fault until the chip wakes."""
        self.controller = self._new_controller(self._seed + 1, warm=False)
        self._told_us = self._changed_us = time_us + for_us
        self._lost_power = True
        self._changed(time_us)

    def set_cs(self, time_us: float, level: int) -> None:
        self._selected = not level

    def set_dc(self, time_us: float, level: int) -> None:
        self._is_data = bool(level)

    def set_backlight(self, time_us: float, duty: float) -> None:
        brightness = 1 - duty if self.module.lit_when_low else duty
        was, self.brightness = self.brightness, brightness
        if bool(was) != bool(brightness):
            self._changed(time_us)

    def set_reset(self, time_us: float, level: int) -> None:
        if self._reset.ends_a_pulse(time_us, level):
            self.controller.reset()
            self._told_us = self._changed_us = time_us
            self._changed(time_us)

    def receive(self, time_us: float, data: bytes, hz: float, mode: int = 3) -> None:
        """Take one write, which starts at `time_us`, in this SPI mode."""
        self.wire_bytes += len(data)
        try:
            self._check_wire(time_us, hz, mode)
            if self._is_data:
                if self.controller.write(data) and self._lit:
                    self._changed(time_us + len(data) * 8e6 / hz)
            else:
                for code in data:
                    self._command(time_us, code)
        except Breach as breach:
            self._fault(time_us, str(breach))

    def _new_controller(self, seed: int, warm: bool) -> Controller:
        memory = self.module.memory
        return Controller(
            seed, warm, memory, _LARGEST_ST7735 if self.module.chip == "st7735" else memory
        )

    @property
    def _lit(self) -> bool:
        return self.controller.modes.awake and self.controller.modes.on and self.brightness > 0

    def _check_wire(self, time_us: float, hz: float, mode: int) -> None:
        if not self._selected:
            raise Breach("bytes were sent with CS high")
        if self._reset.low:
            raise Breach("bytes were sent during reset")
        if hz > self._fastest_hz:
            raise Breach(f"the clock is over {self._fastest_hz / 1e6:g} MHz")
        if mode != 3 and not self.module.has_cs:
            raise Breach("a module with no CS needs SPI mode 3")
        if time_us - self._told_us < SETTLE_US:
            raise Breach("a byte came within 5 ms of power-on, a reset, Sleep In or Sleep Out")
        if time_us - self._woke_us < REST_US:
            raise Breach("a byte came within 120 ms of the Sleep Out that woke the chip")

    def _command(self, time_us: float, code: int) -> None:
        before = self.controller.modes
        changes_sleep = code == (SLEEP_IN if before.awake else SLEEP_OUT)
        if changes_sleep and time_us - self._changed_us < REST_US:
            raise Breach(f"{code:02X} came within 120 ms of a reset or a change of sleep")
        self.controller.command(code)
        if code in (RESET, SLEEP_IN, SLEEP_OUT):
            self._told_us = time_us
        if code == RESET or changes_sleep:
            self._changed_us = time_us
        # After a loss of supply, which the firmware cannot know of, the ST7789's 5 ms must do.
        if changes_sleep and code == SLEEP_OUT and not self._lost_power:
            self._woke_us = time_us
        if self.controller.modes.awake:
            self._lost_power = False
        if self.controller.modes != before:
            self._changed(time_us)

    def _changed(self, time_us: float) -> None:
        self._picture = None
        self.changes_us.append(time_us)
        if self.first_picture is None and self._lit and self._changed_us > -math.inf:
            self.first_picture = self.picture()

    def _render(self) -> Image.Image:
        module = self.module
        if not self._lit:
            return Image.new("RGB", module.size)
        memory = self.controller.picture()
        if module.mirrored:
            memory = memory.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        (x, y), (width, height) = module.offset, module.size
        seen = memory.crop((memory.width - y - height, x, memory.width - y, x + width))
        seen = seen.transpose(Image.Transpose.ROTATE_90)
        if self.controller.modes.inverted != module.inverted:
            seen = ImageChops.invert(seen)
        if self.controller.bgr != module.bgr:
            seen = Image.merge("RGB", seen.split()[::-1])
        return seen

    def _fault(self, time_us: float, what: str) -> None:
        if not self._lost_power:
            super()._fault(time_us, what)
