"""Strict models of an NES pad and of two Wii controllers. Each lists its `faults`.

Their keys are the virtual board's `Controls`, and a Nunchuk's stick is its stick.
"""

import math

from blocfall_tools.sim.virtual.controls import SUPPLY_VOLTS, Controls

_NES_ORDER = ("cw", "ccw", "hold", "new", "up", "down", "left", "right")  # A, B, Select, Start
_NES_SETTLE_US = 1  # A 4021 on 3.3 V needs less than this for a pulse, and for its output.

_UNLOCK, _UNSCRAMBLE = b"\xf0\x55", b"\xfb\x00"
_WAITS_US = {_UNLOCK: 10_000, _UNSCRAMBLE: 20_000}
_ANSWER_US = 175
_IDENTITIES = {"nunchuk": "0000a4200000", "classic": "0000a4200101", "guitar": "0000a4200103"}
# The byte and the bit of each of a Classic Controller's buttons.
CLASSIC_BUTTONS = {
    **{name: (4, bit) for bit, name in enumerate(["R", "+", "home", "-", "L", "down", "right"], 1)},
    **{name: (5, bit) for bit, name in enumerate(["up", "left", "ZR", "X", "A", "Y", "B", "ZL"])},
}
_CLASSIC_KEYS = {"A": "cw", "B": "ccw", "+": "new", "L": "hold"}


class NesPad:
    """A 4021 shift register. It loads while the latch is high, and shifts as the clock rises."""

    def __init__(self, controls: Controls) -> None:
        self.faults: list[str] = []
        self._controls = controls
        self._bits: list[int] = []
        self._latch, self._clock = 0, 1
        self._edge_us = -math.inf

    def set_latch(self, time_us: float, level: int) -> None:
        if level != self._latch:
            self._settled(time_us, "the latch changed")
            self._latch, self._edge_us = level, time_us
            now_ms = time_us / 1000
            self._bits = [int(not self._controls.is_down(key, now_ms)) for key in _NES_ORDER]

    def set_clock(self, time_us: float, level: int) -> None:
        if level != self._clock:
            self._settled(time_us, "the clock changed")
            self._clock, self._edge_us = level, time_us
            if level and not self._latch:
                del self._bits[:1]

    def data(self, time_us: float) -> int:
        """Its serial input is grounded, so a ninth bit reads as a press."""
        self._settled(time_us, "the data was read")
        return self._bits[0] if self._bits else 0

    def _settled(self, time_us: float, what: str) -> None:
        if time_us - self._edge_us < _NES_SETTLE_US:
            self.faults.append(f"{what} within {_NES_SETTLE_US} us of an edge")


class WiiController:
    """`kind` is "nunchuk", "classic", "guitar", or None while it is unplugged.

    It answers with all ones until it has been started, and if it is read too soon.
    `held` are a Classic Controller's buttons that are down, besides those of the `Controls`.
    """

    address = 0x52

    def __init__(self, controls: Controls) -> None:
        self.faults: list[str] = []
        self.held: set[str] = set()
        self._controls = controls
        self.plug("nunchuk")

    def plug(self, kind: str | None) -> None:
        """Put in another, just powered."""
        self.kind = kind
        self._heard: list[bytes] = []
        self._register: int | None = None
        self._busy_until_us = 0.0

    def answers(self, time_us: float) -> bool:
        return self.kind is not None

    def receive(self, time_us: float, data: bytes) -> None:
        if not self._is_ready(time_us):
            return
        self._busy_until_us = time_us + _WAITS_US.get(data, _ANSWER_US)
        if len(data) == 1:
            self._register = data[0]
        elif data in _WAITS_US:
            self._heard = [*self._heard[-1:], data]
        else:
            self.faults.append(f"{data.hex()} is not a write that this model knows")

    def send(self, time_us: float, count: int) -> bytes:
        register, self._register = self._register, None
        if register not in (0, 0xFA) or count > 6:
            self.faults.append(f"{count} bytes were read from register {register}")
        elif self._is_ready(time_us) and self._heard == [_UNLOCK, _UNSCRAMBLE]:
            identity = bytes.fromhex(_IDENTITIES[str(self.kind)])
            return (identity if register else self._report(time_us / 1000))[:count]
        return b"\xff" * count

    def _is_ready(self, time_us: float) -> bool:
        if time_us < self._busy_until_us:
            self.faults.append(f"it was addressed {self._busy_until_us - time_us:.0f} us too soon")
        return time_us >= self._busy_until_us

    def _report(self, now_ms: float) -> bytes:
        controls = self._controls
        if self.kind == "nunchuk":  # The stick of a real one goes from about 28 to 228.
            x, y = (28 + round(200 * controls.volts(axis, now_ms) / SUPPLY_VOLTS) for axis in "xy")
            z, c = (controls.is_down(key, now_ms) for key in ("cw", "ccw"))
            return bytes((x, y, 0x80, 0x80, 0xB3, 0xAF ^ z ^ c << 1))
        report = bytearray(b"\xa0\x20\x10\x00\xff\xff")  # Both sticks are at rest.
        for name, (byte, bit) in CLASSIC_BUTTONS.items():
            key = _CLASSIC_KEYS.get(name, name)
            if name in self.held or (key in controls.buttons and controls.is_down(key, now_ms)):
                report[byte] ^= 1 << bit
        return bytes(report)
