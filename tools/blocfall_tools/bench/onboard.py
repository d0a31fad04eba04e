"""Runs on a connected board, after `rig/games.py`, and is never stored there.

The real keys are read, for their cost, and the script's are used in their place.
"""

import gc
import json
import sys
from array import array
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

import machine  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from blocfall_tools.sim.unixport.rig.games import begin, game_of, settle

_LONGEST_US = 65535
_NUMBERS_A_LINE = 100


class TimedBus:
    """An SPI or I2C bus that adds up the time spent in its writes."""

    wire_us = 0

    def __init__(self, bus: "Any") -> None:
        self._bus = bus

    def write(self, data: bytes) -> None:
        start = ticks_us()
        self._bus.write(data)
        TimedBus.wire_us += ticks_diff(ticks_us(), start)

    def writeto(self, address: int, data: bytes) -> None:
        start = ticks_us()
        self._bus.writeto(address, data)
        TimedBus.wire_us += ticks_diff(ticks_us(), start)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._bus, name)


class TimedMachine:
    def __getattr__(self, name: str) -> "Any":
        real = getattr(machine, name)
        if name in ("SPI", "I2C"):
            return lambda *bus, **settings: TimedBus(real(*bus, **settings))
        return real


class Bench:
    def __init__(self) -> None:
        self._own_bytes = _live_bytes()
        sys.modules["machine"] = TimedMachine()  # type: ignore[assignment]
        from blocfall import launch
        from blocfall.keys import FIRM, UP

        launch.run(sum(1 for _ in settle()))
        sys.modules["machine"] = machine
        before = _live_bytes()
        from blocfall.remote import Remote

        assert launch.app
        self._remote = remote = Remote(launch.app)
        self._own_bytes += _live_bytes() - before
        self._keys, self._up, self._firm = 0, UP, FIRM
        read_pins = remote.device.controls.read

        def read() -> int:
            read_pins()
            return self._keys

        remote.read_keys_with(read)
        remote.freeze_saves()
        remote.go_home()

    def play(self, script: "dict[str, Any]") -> None:
        """Prints the frames' times, and those of their writes, in us; then the other figures."""
        from blocfall.core import mode_named

        app, keys = self._remote.app, script["keys"]
        if not app.device.face.offers(game_of(script["arguments"]).rules, mode_named("marathon")):
            print("NO ROOM")
            return
        for mask in begin(self._remote, script):
            self._keys = mask
            app.frame()
        game: Any = self._remote.game()
        first = game.ticks
        live = _live_bytes() - self._own_bytes - len(keys)
        times = array("H", bytes(4 * (len(keys) - first)))
        before = _live_bytes()
        for tick in range(first, len(keys)):
            self._keys = keys[tick] | (self._firm if keys[tick] & self._up else 0)
            TimedBus.wire_us = 0
            start = ticks_us()
            app.frame()
            times[2 * (tick - first)] = min(ticks_diff(ticks_us(), start), _LONGEST_US)
            times[2 * (tick - first) + 1] = min(TimedBus.wire_us, _LONGEST_US)
        allocated = abs(gc.mem_alloc() - before)  # type: ignore[attr-defined]
        app.device.sound.hush()
        for at in range(0, len(times), _NUMBERS_A_LINE):
            print("TIMES", *times[at : at + _NUMBERS_A_LINE])
        outcome = [game.ticks, game.score, game.lines, game.placed]
        print(json.dumps({"outcome": outcome, "allocated": allocated, "live": live}))


def _live_bytes() -> int:
    gc.collect()
    return gc.mem_alloc()  # type: ignore[attr-defined, no-any-return]
