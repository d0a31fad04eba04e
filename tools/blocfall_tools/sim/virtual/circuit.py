"""The wires between the chip's pins and the parts, laid as the board file says."""

import math
import random
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Protocol

from blocfall.boardfile import parts
from blocfall.boardfile.check import Board
from blocfall_tools.sim.virtual.cable import Plug
from blocfall_tools.sim.virtual.chips import CHIPS
from blocfall_tools.sim.virtual.clock import Clock
from blocfall_tools.sim.virtual.controls import SUPPLY_VOLTS, Controls
from blocfall_tools.sim.virtual.pads import NesPad, WiiController
from blocfall_tools.sim.virtual.runner import PowerCut
from blocfall_tools.sim.virtual.st7920 import ST7920

# Python's own work takes no virtual time, so this is what lets a busy-wait end.
_CALL_US = 2
_EDGE_STEP_MS = 0.5  # how closely the pins are watched for interrupts


class I2CDevice(Protocol):
    @property
    def address(self) -> int: ...

    def answers(self, time_us: float, /) -> bool: ...

    def set_reset(self, time_us: float, level: int, /) -> None: ...

    def receive(self, time_us: int, data: bytes, /) -> None: ...


class Circuit:
    """What `machine` is connected to.

    `on_call(name)` hears of every hardware call before it happens, and may raise.
    `noise(data)` may change the bytes of each write on their way to the display.

    `panel` is wired as the display's row in the parts table says. An output whose setting ends in
    `_CS` calls its `set_cs(time_us, level)`, and so on for the others; a backlight's level is its
    duty. On SPI it gets `receive(time_us, data, hz, mode)`, and on I2C it is an `I2CDevice`.
    """

    def __init__(self, wiring: Board, clock: Clock, controls: Controls, seed: int) -> None:
        self.chip = CHIPS[wiring.CHIP]
        self.clock = clock
        self.powered = True
        self.on_call: Callable[[str], None] = lambda name: None
        self.noise: Callable[[bytes], bytes] = lambda data: data
        self.panel: Any = None  # None while it is unplugged
        self.timers: dict[int, tuple[float, float, Callable[[], object]]] = {}  # due, period, call
        self.plug = Plug(lambda: clock.now_us)  # A `Cable` joins this to another board's.
        self.outputs: dict[int, int] = {}  # the level of each pin that is an output
        self.pulls: dict[int, int] = {}  # the level to which each pulled input rests
        self.pwm_pins: dict[int, tuple[int, int]] = {}  # the counter and the output of each
        self.pwm_rates: dict[int, int] = {}  # by counter
        self.pwm_duties: dict[int, int] = {}  # by output
        self.nes = NesPad(controls) if wiring.CONTROLS == "nes" else None
        self.wii = WiiController(controls) if wiring.CONTROLS == "wii" else None
        self.piezo_hz = 0
        self.piezo_level = 0.0
        self.adc_gain = 1.0  # ESP32s differ by several percent, and `read_uv` allows for it
        self.adc_calibrated = True  # Early ESP32s have no factory calibration.
        self._wiring = wiring
        pins = [(getattr(wiring, name), name, job) for name, job, _, _ in wiring.display.pins]
        self._bus = {job: pin for pin, _, job in pins}
        self._setters = {
            (pin, job == "pwm"): "set_" + name.split("_")[-1].lower()
            for pin, name, job in pins
            if job in ("low", "high", "pwm")
        }
        self._controls = controls
        self._floating = random.Random(seed)
        self._axes = {wiring.STICK_X: "x", wiring.STICK_Y: "y"} if controls.has_stick else {}
        self._interrupts: dict[int, tuple[int, Callable[[], None]]] = {}
        self._watched_ms = 0.0
        closed = int(wiring.BUTTONS_CLOSE_TO == "3V3")
        self._switches = {  # Each pin maps to its key, and its level while pressed.
            getattr(wiring, setting): (printed.lower(), closed)
            for setting, _, printed, _ in parts.BUTTONS.pins + parts.DPAD.pins
        }
        if controls.has_stick:
            self._switches.setdefault(wiring.STICK_SWITCH, ("hold", 0))

    def call(self, name: str) -> None:
        if not self.powered:
            raise PowerCut
        try:
            self.on_call(name)
        except PowerCut:
            self.powered = False
            raise
        self.clock.advance(_CALL_US)
        self._interrupt()

    def watch(self, pin: int, level: int, handler: Callable[[], None] | None) -> None:
        """Call the handler whenever the pin goes to this level."""
        self._interrupts.pop(pin, None)
        if handler:
            self._interrupts[pin] = level, handler

    def _interrupt(self) -> None:
        start_ms, now_ms = self._watched_ms, self.clock.now_us / 1000
        if now_ms - start_ms < _EDGE_STEP_MS:
            return
        self._watched_ms = now_ms
        for pin, (level, handler) in self._interrupts.items():
            key, closed = self._switches[pin]
            levels = self._controls.contact(key, start_ms, now_ms, _EDGE_STEP_MS)
            if any(a != b and b == (level == closed) for a, b in pairwise(levels)):
                handler()

    def drive(self, pin: int, level: int) -> None:
        self.outputs[pin] = level
        self._tell_panel(pin, False, level)
        if self.nes and pin == self._wiring.NES_LATCH:
            self.nes.set_latch(self.clock.now_us, level)
        if self.nes and pin == self._wiring.NES_CLOCK:
            self.nes.set_clock(self.clock.now_us, level)

    def run_timers(self, until_us: float) -> None:
        """Make the calls that fall due by then. Only the REPL's idle time is modelled."""
        while self.timers:
            number = min(self.timers, key=lambda each: self.timers[each][0])
            due_us, period_us, call = self.timers[number]
            if due_us > until_us:
                return
            self.timers[number] = due_us + period_us, period_us, call
            self.clock.now_us = max(self.clock.now_us, due_us)
            call()

    def level(self, pin: int) -> int:
        if pin in self.outputs:
            return self.outputs[pin]
        if self.nes and pin == self._wiring.NES_DATA:
            return self.nes.data(self.clock.now_us)
        if pin in self._switches:
            key, closed = self._switches[pin]
            if self._controls.is_down(key, self.clock.now_us / 1000):
                return closed
        if pin in self._wiring.PULLED_UP_PINS:
            return 1
        return self.pulls[pin] if pin in self.pulls else self._floating.getrandbits(1)

    def volts(self, pin: int) -> float:
        if pin in self._axes:
            return self._controls.volts(self._axes[pin], self.clock.now_us / 1000)
        return self._floating.uniform(0, SUPPLY_VOLTS)

    def oscillate(self, pin: int, hz: int, duty: float) -> None:
        if pin == self._wiring.PIEZO:
            self.piezo_hz = hz
            self.piezo_level = math.sin(math.pi * duty)  # the strength of a pulse's fundamental

    def light(self, pin: int, duty: float) -> None:
        self._tell_panel(pin, True, duty)

    def _tell_panel(self, pin: int, pwm: bool, level: float) -> None:
        if self.panel and (setter := self._setters.get((pin, pwm))):
            getattr(self.panel, setter)(self.clock.now_us, level)

    def shift_out(self, sck: int, mosi: int, data: bytes, clock_us: float, mode: int = 0) -> None:
        byte_us = (8 if mode == 3 else 8 + self.chip.spi_gap_clocks) * clock_us
        if self.panel and (sck, mosi) == (self._bus.get("sck"), self._bus.get("mosi")):
            now_us, heard = self.clock.now_us, self.noise(data)
            if isinstance(self.panel, ST7920):  # The ST7920 checks each byte's timing.
                self.panel.receive(now_us + 8 * clock_us, heard, byte_us)
            else:
                self.panel.receive(now_us, heard, round(1e6 / clock_us), mode)
        self.clock.advance(len(data) * byte_us)

    def plug_on(self, tx: int, rx: int) -> Plug:
        wired = (tx, rx) == (self._wiring.LINK_TX, self._wiring.LINK_RX)
        return self.plug if wired else Plug(lambda: self.clock.now_us)

    def devices_on(self, scl: int, sda: int) -> dict[int, I2CDevice]:
        """Those that answer, by address."""
        devices = (
            (self.panel, (self._bus.get("scl"), self._bus.get("sda"))),
            (self.wii, (self._wiring.WII_SCL, self._wiring.WII_SDA)),
        )
        wired: list[Any] = [device for device, pins in devices if device and pins == (scl, sda)]
        return {device.address: device for device in wired if device.answers(self.clock.now_us)}
