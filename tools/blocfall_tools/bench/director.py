"""Runs under MicroPython: plays the games through the pins, and measures each frame."""

from blocfall_tools.sim.unixport.rig import clock, games, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def direct(remote: "Any", scripts: "list[dict[str, Any]]", counting: bool) -> "Iterator[int]":
    """For each game: a report, a mark after each frame, and a report.

    A frame's mark has its calls to the hardware if `counting`, or else the bytes it allocated.
    The baseline's frame is counted too, and has a mark of its own.
    """
    probe.count_the_rig()
    yield from games.settle()
    for script in scripts:
        yield from games.begin(remote, script)
        game = remote.game()
        probe.report(first_tick=game.ticks)
        yield from (_counted if counting else _weighed)(script["keys"][game.ticks :])
        live, allocated = probe.live_bytes(), _redraw(remote)
        if counting:
            probe.mark(0)
        outcome = [game.ticks, game.score, game.lines, game.placed]
        probe.report(outcome=outcome, live=live, redraw_allocated=allocated)


def _counted(keys: list[int]) -> "Iterator[int]":
    probe.counting = True
    for mask in keys:
        before = clock.calls
        yield mask
        probe.mark(clock.calls - before)
    probe.counting = False


def _weighed(keys: list[int]) -> "Iterator[int]":
    probe.live_bytes()
    for mask in keys:
        before = probe.used_bytes()
        yield mask
        allocated = abs(probe.used_bytes() - before)
        probe.mark(allocated)
        if allocated:
            probe.live_bytes()  # so that no collection falls within a frame, and hides its share


def _redraw(remote: "Any") -> int:
    """The baseline's frame: everything drawn, and everything sent. Returns the bytes allocated."""
    probe.live_bytes()
    before = probe.used_bytes()
    probe.start_count()
    games.redraw(remote)
    remote.device.display.start()
    probe.end_count()
    return probe.used_bytes() - before
