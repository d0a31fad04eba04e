"""Follows the soak from the host, and judges it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from blocfall_tools.device import image
from blocfall_tools.unixport import FirmwareStopped, Mark, UnixBoard
from blocfall_tools.unixport.board import BOARD_HEAP_BYTES, SIZE_HERE
from blocfall_tools.virtual import TICKS_WRAP_US, VirtualBoard

# Each setting that the player changes keeps a block or two for good.
_HEAP_SLACK_BYTES = 512
_LEAST_FREE_BYTES = round(16_000 * SIZE_HERE)  # in one piece, in every screen
_BLOCK_BYTES = 32

_DIRECTOR = Path(__file__).with_name("director.py")
_REDRAWN = 1  # the director's mark for a picture drawn afresh
_WRAP_AFTER_US = 30_000_000
_ONLY_AFTER_AN_ERROR = "Notice"
_INK = str.maketrans("01", ".#")
_WIDTH = 128


@dataclass
class Soak:
    """What was seen. It passed if there are no `failures`."""

    failures: list[str] = field(default_factory=list)
    simulated_s: float = 0
    play_s: float = 0
    games: int = 0
    visits: dict[str, int] = field(default_factory=dict)
    quiet_moments: int = 0
    redrawn: int = 0
    wire_bytes: int = 0
    largest_free: dict[str, int] = field(default_factory=dict)
    """The least that the largest free block was, in each screen."""
    live_bytes: dict[bool, list[int]] = field(default_factory=lambda: defaultdict(list))
    """In the order taken, and by whether the panel was upright."""


def soak(hours: float, seed: int) -> Soak:
    board = UnixBoard(uptime_us=TICKS_WRAP_US - _WRAP_AFTER_US, heap_bytes=BOARD_HEAP_BYTES)
    seen = Soak()
    try:
        for mark in board.run(_DIRECTOR, end_us=round(hours * 3.6e9), seed=seed, screens=screens()):
            seen.simulated_s = mark.time_us / 1e6
            if mark.facts:
                _note(seen, mark.facts)
            else:
                _compare(seen, mark, board)
            seen.failures += [f"the LCD's rules were broken {f}" for f in board.panel.faults[:1]]
            if seen.failures:
                return seen
    except FirmwareStopped as error:
        seen.failures.append(f"the firmware stopped after {seen.simulated_s:.0f} s:\n{error}")
        return seen
    seen.games = sum(line.startswith("NEW GAME") for line in board.serial)
    seen.wire_bytes = board.panel.wire_bytes
    seen.failures += [f"{name} was never shown" for name, count in seen.visits.items() if not count]
    for name, blocks in re.findall(r"HEAP (\w+).*?max free sz: (\d+)", " ".join(board.serial)):
        size = int(blocks) * _BLOCK_BYTES
        seen.largest_free[name] = min(size, seen.largest_free.get(name, size))
    seen.failures += [
        f"in {name} the largest free block was only {size:,} bytes"
        for name, size in seen.largest_free.items()
        if size < _LEAST_FREE_BYTES
    ]
    seen.failures += _heap_failures(seen)
    return seen


def screens() -> list[str]:
    """The names of the firmware's screens, without those that are only there to be inherited."""
    with VirtualBoard() as board:
        for name in _modules("screens/"):
            board.module(name)
        names = set(_leaves(board.module("blocfall.screens").Screen))
    return sorted(names - {_ONLY_AFTER_AN_ERROR})


def _modules(*folders: str) -> list[str]:
    paths = (path for path in image.modules() if path.startswith(folders))
    stems = (path.removesuffix(".py").removesuffix("/__init__") for path in paths)
    return ["blocfall." + stem.replace("/", ".") for stem in stems]


def _leaves(base: type) -> Iterator[str]:
    child: type
    for child in base.__subclasses__():
        yield from _leaves(child) if child.__subclasses__() else [child.__name__]


def _note(seen: Soak, facts: dict[str, Any]) -> None:
    if "live" in facts:
        seen.live_bytes[facts["upright"]].append(facts["live"])
        seen.failures += [f"{name} is too wide for a board's integers" for name in facts["wide"]]
    else:
        seen.visits, seen.play_s = facts["visits"], facts["play_frames"] / 60


def _compare(seen: Soak, mark: Mark, board: UnixBoard) -> None:
    redrawn = mark.value == _REDRAWN
    seen.redrawn += redrawn
    seen.quiet_moments += not redrawn
    glass = "".join(board.panel.picture())
    drawn = f"{int.from_bytes(mark.data, 'big'):0{len(glass)}b}".translate(_INK)
    if glass != drawn:
        marked = "".join(a if a == b else "X" for a, b in zip(glass, drawn, strict=True))
        rows = "\n".join(marked[at : at + _WIDTH] for at in range(0, len(marked), _WIDTH))
        what = "a fresh drawing" if redrawn else "what the firmware drew"
        seen.failures.append(f"at {seen.simulated_s:.2f} s the panel is not {what} (X):\n{rows}")


def _heap_failures(seen: Soak) -> list[str]:
    """The first third is left out: the settings and the saved files' names are still new then."""
    runs = [live for live in seen.live_bytes.values() if len(live) >= 3]
    if not runs:
        return ["the heap was weighed too seldom to judge it: soak for longer"]
    growth = max(
        min(live[len(live) * 2 // 3 :]) - min(live[len(live) // 3 : len(live) * 2 // 3])
        for live in runs
    )
    return [f"the live heap grew by {growth} bytes"] if growth > _HEAP_SLACK_BYTES else []
