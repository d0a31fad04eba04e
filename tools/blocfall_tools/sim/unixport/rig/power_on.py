"""Wires up the stand-ins and runs main.py, asking the director for keys before each frame."""

import gc
import json
import sys

import micropython

from blocfall_tools.sim.unixport.rig import clock, machine, probe, trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_LOW, _CENTRE, _HIGH = 0, 32776, 65535


class ScaledGc:
    """Stands in for `gc`, with sizes as a board would have them: objects are larger here."""

    def __init__(self, size_here: float) -> None:
        self._percent = round(size_here * 100)
        self.collect = gc.collect

    def mem_free(self) -> int:
        return gc.mem_free() * 100 // self._percent  # type: ignore[attr-defined, no-any-return]

    def mem_alloc(self) -> int:
        return gc.mem_alloc() * 100 // self._percent  # type: ignore[attr-defined, no-any-return]

    def threshold(self, count: int) -> None:
        gc.threshold(count * self._percent // 100)  # type: ignore[attr-defined]


class Hands:
    """Plays the director's key masks on the stick and the buttons."""

    def __init__(self, job: "dict[str, Any]", direct: "Callable[..., Iterator[int]]") -> None:
        self._direct = direct
        self._arguments = job["arguments"]
        self._axes, self._buttons = job["axes"], job["buttons"]
        self._steps: "Iterator[int] | None" = None  # noqa: UP037
        self._keys = -1
        self._hold(0)

    def before_frame(self) -> None:
        if probe.counting:
            probe.end_count()
        if self._steps is None:
            app = sys.modules["blocfall.launch"].app
            if not (app and app.busy):  # The firmware also reads its keys once as it starts.
                return
            self._steps = self._direct(probe.remote_for(app), **self._arguments)
        keys = next(self._steps, -1)
        if keys != self._keys:
            self._hold(keys)
        if probe.counting:
            probe.start_count()

    def _hold(self, keys: int) -> None:
        if keys < 0:
            trace.record(trace.END, clock.now_us(), 0)
            sys.exit()
        self._keys = keys
        for pin, low, high in self._axes:
            machine.levels[pin] = _LOW if keys & low else _HIGH if keys & high else _CENTRE
        for pin, key in self._buttons:
            machine.levels[pin] = 0 if keys & key else 1


def _wire_up() -> int:
    """Returns the heap that the firmware is to have, or 0 for all that there is."""
    with open("job.json") as file:
        job = json.load(file)
    sys.path[:] = ["", "lib"]
    sys.modules["machine"], sys.modules["time"] = machine, clock
    sys.modules["gc"] = ScaledGc(job["size_here"])  # type: ignore[assignment]
    trace.pipe = open(job["pipe"], "wb")  # noqa: SIM115
    clock.uptime_us = job["uptime_us"]
    machine.traced = dict(job["traced"])
    machine.tracing, machine.has_oled = job["tracing"], job["has_oled"]
    machine.first_read = (job["axes"] or job["buttons"])[0][0]
    hands = Hands(job, __import__("director").direct)
    machine.on_frame = hands.before_frame
    return int(job["heap_bytes"])


def _run(heap_bytes: int) -> None:
    if heap_bytes:
        probe.leave_free(heap_bytes)
    probe.rig_bytes = probe.live_bytes()
    try:
        with open("main.py") as file:
            main = compile(file.read(), "main.py", "exec")
        exec(main, {"__name__": "__main__"})
    finally:
        micropython.heap_lock()  # Locks are counted, and the director may have left one.
        while micropython.heap_unlock():
            pass


if __name__ == "__main__":
    _run(_wire_up())
