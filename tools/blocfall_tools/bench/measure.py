"""Plays the planned games under real MicroPython: once for the wire, and once under valgrind."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blocfall_tools.bench.wire import Ram, Wire, wire_of
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport import Mark, UnixBoard
from blocfall_tools.sim.unixport.plans import Plan

# Measured on an emulated Pico, for the x86-64 instructions of conda-forge's MicroPython 1.29.0.
PICO_NS_AN_INSTRUCTION = 13

_DIRECTOR = Path(__file__).with_name("director.py")
_RIG_COUNTS = 6  # The director script measures its own costs this many times before any game.
_CALLGRIND = (
    "--tool=callgrind",
    "--zero-before=unsetenv",  # probe.start_count
    "--dump-before=setenv",  # probe.end_count
    "--combine-dumps=yes",
    "--dump-line=no",
    "--quiet",
)


@dataclass
class Frame:
    tick: int  # its place in the plan
    start_ms: float
    wire_bytes: int
    changes_ms: list[float]  # when words changed on the screen
    ram_before: Ram
    ram_after: Ram
    allocated_bytes: int
    processor_ms: float = 0


@dataclass
class Played:
    plan: Plan
    wire: Wire
    frames: list[Frame] = field(default_factory=list)
    live_bytes: int = 0
    redraw_allocated_bytes: int = 0
    redraw_ms: float = 0


def play(plans: Sequence[Plan], board_name: str = "pico") -> list[Played]:
    """Play the games, and measure everything but processor time."""
    board = UnixBoard(board_name)
    marks = board.run(_DIRECTOR, scripts=[plan.script() for plan in plans], counting=False)
    games = [_follow(plan, board, marks) for plan in plans]
    list(marks)
    if board.panel.faults:
        raise UserError(f"the firmware broke the display's rules {board.panel.faults[0]}")
    return games


def count(games: Sequence[Played], valgrind: str, board_name: str = "pico") -> None:
    """Play the same games again, and fill in their processor times."""
    scripts = [game.plan.script() for game in games]
    times = iter(processor_times(valgrind, board_name, _DIRECTOR, scripts=scripts))
    for game in games:
        for frame in game.frames:
            frame.processor_ms = next(times)
        game.redraw_ms = next(times)


def processor_times(
    valgrind: str, board_name: str, director: Path, heap_bytes: int = 0, **arguments: object
) -> list[float]:
    """The ms of each stretch that the director script counts, less the simulated hardware's."""
    with tempfile.TemporaryDirectory() as scratch:
        counts = Path(scratch, "counts")
        under = [valgrind, *_CALLGRIND, f"--callgrind-out-file={counts}"]
        board = UnixBoard(board_name, lcd=False, heap_bytes=heap_bytes, under=under)
        marks = board.run(director, counting=True, **arguments)
        calls = [mark.value for mark in marks if not mark.facts]
        totals = [int(total) for total in re.findall(rb"\ntotals: (\d+)", counts.read_bytes())]
    # Valgrind adds one count as it ends.
    if len(totals) != _RIG_COUNTS + len(calls) + 1:
        raise UserError("valgrind cannot see into this micropython; use conda-forge's build")
    *_, nothing, stand_in, built_in = totals[:_RIG_COUNTS]
    return [
        (total - nothing - hardware_calls * (stand_in - built_in)) * PICO_NS_AN_INSTRUCTION / 1e6
        for total, hardware_calls in zip(totals[_RIG_COUNTS:-1], calls, strict=True)
    ]


def _follow(plan: Plan, board: UnixBoard, marks: Iterator[Mark]) -> Played:
    panel, game, last = board.panel, Played(plan, wire_of(board.settings)), next(marks)
    ram = game.wire.ram(panel)
    for tick in range(last.facts["first_tick"], len(plan.keys)):
        sent, before = panel.wire_bytes, ram
        panel.changes_us.clear()
        mark = next(marks)
        changes_ms = [time_us / 1000 for time_us in panel.changes_us]
        if changes_ms:
            ram = game.wire.ram(panel, ram)
        start_ms, sent = last.time_us / 1000, panel.wire_bytes - sent
        game.frames.append(Frame(tick, start_ms, sent, changes_ms, before, ram, mark.value))
        last = mark
    facts = next(marks).facts
    if facts["outcome"] != plan.outcome:
        raise UserError(f"the firmware did not play {plan.arguments} as the core alone does")
    game.live_bytes, game.redraw_allocated_bytes = facts["live"], facts["redraw_allocated"]
    return game
