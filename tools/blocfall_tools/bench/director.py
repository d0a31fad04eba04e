"""Runs under MicroPython: plays the games through the pins, and measures each frame."""

from blocfall_tools.unixport.rig import clock, games, machine, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def direct(app: "Any", scripts: "list[dict[str, Any]]", counting: bool) -> "Iterator[int]":
    """For each game: a report, a mark after each frame, and a report.

    A frame's mark has its calls to the hardware if `counting`, or else the bytes it allocated.
    """
    _count_the_rig()  # once to warm up
    _count_the_rig()
    yield from games.settle()
    for script in scripts:
        yield from games.begin(app, script)
        game = app.screen.game
        probe.report(first_tick=game.ticks)
        yield from (_counted if counting else _weighed)(script["keys"][game.ticks :])
        live = probe.live_bytes()
        probe.report(
            outcome=[game.ticks, game.score, game.lines, game.placed],
            live=live,
            redraw_allocated=_redraw(app),
        )


def _count_the_rig() -> None:
    """Three counts: of nothing, of a call to a stand-in, and of a call to C, as a board makes."""
    stand_in, built_in = machine.Pin(0).value, b"".strip
    probe.start_count()
    probe.end_count()
    for call in (stand_in, built_in):
        probe.start_count()
        call()
        probe.end_count()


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


def _redraw(app: "Any") -> int:
    """The baseline's frame: everything drawn, and everything sent. Returns the bytes allocated."""
    probe.live_bytes()
    before = probe.used_bytes()
    probe.start_count()
    games.redraw(app)
    app.device.display.start()
    probe.end_count()
    return probe.used_bytes() - before
