"""Changes of screen, and the heap that is free in each, from a cold start."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from blocfall.keys import CCW, CW, DOWN, NEW
from blocfall_tools.bench import measure
from blocfall_tools.bench.figures import Figures
from blocfall_tools.bench.wire import wire_of
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport import Mark, UnixBoard
from blocfall_tools.sim.unixport.board import BOARD_HEAP_BYTES, PICO_W_BYTES, SIZE_HERE, SoftRestart

# What it is called, the menu item to go to first, and the key. One with no name is not reported.
_STEPS = (
    ("title to menu", "", CW),
    ("the menu's cursor", "", DOWN),
    ("", "records", CW),
    ("high scores", "high scores", CW),
    ("", "", CCW),
    ("", "", CCW),
    ("settings", "settings", CW),
    ("", "", CCW),
    ("new game", "", NEW),
    ("pause", "", NEW),
    ("resume", "", NEW),
    ("", "", NEW),
    ("quit to title", "quit", CW),
)
_TO_VERSUS = (("", CW), ("versus", CW), ("", NEW), ("", 0))
_FRAMES = 50  # This many are watched after each press.
_DIRECTOR = Path(__file__).with_name("tour_director.py")


def screens(board_name: str, valgrind: str | None, versus: bool) -> Figures:
    """The heap's figures are scaled to a board's, whose objects are smaller."""
    script = {"steps": [step[1:] for step in _STEPS], "frames": _FRAMES}
    heap_here = PICO_W_BYTES if boards.load(board_name).settings.CHIP == "rp2" else BOARD_HEAP_BYTES
    board = UnixBoard(board_name, heap_bytes=heap_here)
    marks = board.run(_DIRECTOR, counting=False, **script)
    changes = [_follow(board, marks) for _ in _STEPS]
    list(marks)
    if board.panel.faults:
        raise UserError(f"the firmware broke the display's rules {board.panel.faults[0]}")
    for change, heap in zip(changes, _heaps(board), strict=True):
        change |= heap
    if valgrind:
        times = measure.processor_times(valgrind, board_name, _DIRECTOR, heap_here, **script)
        for at, change in enumerate(changes):
            change["processor_ms"] = round(sum(times[at * _FRAMES :][: change["frames"]]), 1)
    return {
        "heap_bytes": round(heap_here / SIZE_HERE),
        "changes": {step[0]: c for step, c in zip(_STEPS, changes, strict=True) if step[0]},
        "versus": _in_versus(UnixBoard(board_name, heap_bytes=heap_here)) if versus else None,
    }


def _in_versus(board: UnixBoard) -> Figures | None:
    """The heap in a match against the bot, through any soft restart; None if it does not fit."""
    steps: Sequence[tuple[str, int]] = _TO_VERSUS
    while True:
        try:
            marks = list(board.run(_DIRECTOR, steps=steps, frames=_FRAMES, counting=False))
        except SoftRestart:
            steps = _TO_VERSUS[-1:]
        else:
            showing = [mark.facts["before"] for mark in marks if mark.facts]
            return _heaps(board)[-1] if showing[-1] == "play" else None


def _heaps(board: UnixBoard) -> list[Figures]:
    return [
        {"free_bytes": round(free / SIZE_HERE), "largest_free_bytes": round(largest / SIZE_HERE)}
        for _, free, largest in board.heaps()
    ]


def _follow(board: UnixBoard, marks: Iterator[Mark]) -> Figures:
    """Once it has begun, a change ends with the first frame that has no work and nothing new."""
    start, panel, wire = next(marks), board.panel, wire_of(board.settings)
    ram, sent, settled_us = wire.ram(panel), panel.wire_bytes, start.time_us
    panel.changes_us.clear()
    change: Figures = {}
    for frame in range(1, _FRAMES + 1):
        busy = next(marks).value
        settled = settled_us > start.time_us and not (busy or panel.changes_us)
        if not change and (settled or frame == _FRAMES):
            change = {
                "frames": frame,
                "processor_ms": None,
                "settled_ms": round((settled_us - start.time_us) / 1000, 1),
                "wire_bytes": panel.wire_bytes - sent,
                "floor_wire_bytes": wire.floor_bytes(wire.changed_words(ram, wire.ram(panel))),
                "baseline_wire_bytes": wire.screen_bytes,
            }
        settled_us = max(panel.changes_us, default=settled_us)
        panel.changes_us.clear()
    return change
