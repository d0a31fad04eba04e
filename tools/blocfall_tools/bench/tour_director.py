"""Runs under MicroPython: goes through the screens from a cold start, and weighs each."""

from blocfall_tools.sim.unixport.rig import clock, games, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_DOWN = 4  # This is as in blocfall.keys.
_TAP_FRAMES = 3


def direct(
    remote: "Any", steps: "list[tuple[str, int]]", frames: int, counting: bool
) -> "Iterator[int]":
    """For each step: a report, and then a mark after each frame that follows the press.

    A step is the menu item to go to first, if any, and the key. A frame's mark has its calls to
    the hardware if `counting`, or else whether the firmware is still at work.
    """
    probe.count_the_rig()
    yield from games.settle()
    for item, key in steps:
        while item and _chosen(remote) != item:
            yield from _tap(_DOWN, frames // 2)
        probe.report(before=remote.kind())
        probe.counting = counting
        for mask in _tap(key, frames):
            before = clock.calls
            yield mask
            probe.mark(clock.calls - before if counting else remote.app.busy)
        probe.counting = False
        probe.print_heap(remote.kind())


def _tap(key: int, frames: int) -> "Iterator[int]":
    for frame in range(frames):
        yield key if frame < _TAP_FRAMES else 0


def _chosen(remote: "Any") -> str:
    page = remote.app.screen.page()
    return str(page.rows[page.chosen][0])
