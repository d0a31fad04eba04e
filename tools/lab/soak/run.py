"""Follows the soak from the host, and judges it."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from blocfall_tools import paths
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport import FirmwareStopped, Mark, UnixBoard
from blocfall_tools.sim.unixport.board import BOARD_HEAP_BYTES, PICO_W_BYTES, SIZE_HERE, SoftRestart
from blocfall_tools.sim.virtual import TICKS_WRAP_US
from lab.soak import pictures, saves

# Each setting that the player changes keeps a block or two for good.
_HEAP_SLACK_BYTES = 512
LEAST_FREE_BYTES = round(16_000 * SIZE_HERE)  # Every screen leaves this much in one piece.

_DIRECTOR = Path(__file__).with_name("director.py")
_PLAYER = _DIRECTOR.with_name("player.py")
_REDRAWN = 1  # The director marks a picture that was drawn afresh with this.
_WRAP_AFTER_US = 30_000_000
_SHARE_WITH_CUTS = 0.4  # Only this share has power cuts, since a leak shows only without them.
_OF_VERSUS = [f"{who} {kind}" for who in ("bot", "cable") for kind in ("play", "pause", "outcome")]


@dataclass
class Soak:
    """What was seen. It passed if there are no `failures`."""

    failures: list[str] = field(default_factory=list)
    simulated_s: float = 0
    play_s: float = 0
    games: int = 0
    visits: dict[str, int] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    """The firmware leaves the demo out if it has no room. That fails on a Pico W's heap or more."""
    quiet_moments: int = 0
    redrawn: int = 0
    wire_bytes: int = 0
    largest_free: dict[str, int] = field(default_factory=dict)
    """The least that the largest free block was, in each screen."""
    restarts: int = 0
    """Soft ones, to make room, and those after a power cut."""
    power_cuts: int = 0
    palette: bytes = b""
    """A colour canvas has these inks now."""
    resumed: int = 0
    paused_game: list[Any] | None = None
    """The one that was showing at the last power cut, until it is seen again."""
    live_bytes: dict[tuple[int, ...], list[int]] = field(default_factory=lambda: defaultdict(list))
    """In the order taken, by the restarts so far, the panel's turn and the modules loaded."""


def soak(
    hours: float,
    seed: int,
    heap_bytes: int = BOARD_HEAP_BYTES,
    power_cuts: bool = True,
    board_name: str = "pico",
) -> Soak:
    uptime_us = TICKS_WRAP_US - _WRAP_AFTER_US
    board = UnixBoard(
        board_name, uptime_us=uptime_us, heap_bytes=heap_bytes, saves=saves.of_a_year()
    )
    wiring = board.settings
    if wiring.display.matrix or None in (wiring.STICK_X, wiring.LINK_TX):
        raise UserError(
            f"{board_name} cannot show every screen; soak a board that has a stick with a click, "
            "three buttons, the cable's pins, and an LCD, an OLED or a colour panel"
        )
    seen = Soak(visits=dict.fromkeys([*screens(), "asleep"], 0))
    while _follow(seen, board, hours * 3600, seed, power_cuts):
        seen.restarts += 1
    if not seen.failures:
        seen.failures += [f"{name} was never shown" for name, n in seen.visits.items() if not n]
        if heap_bytes >= PICO_W_BYTES:  # A smaller heap need only never run out.
            seen.failures += [f"the {name} was left out" for name in seen.left_out]
            seen.failures += [
                f"in {name} the largest free block was only {size:,} bytes"
                for name, size in seen.largest_free.items()
                if size < LEAST_FREE_BYTES
            ]
        seen.failures += _heap_failures(seen)
    return seen


def _follow(seen: Soak, board: UnixBoard, whole_s: float, seed: int, power_cuts: bool) -> bool:
    """Follow one run of main.py. Returns True if it ended in a soft restart or a power cut."""
    began_s, restarted = seen.simulated_s, False
    marks = board.run(
        _DIRECTOR,
        _PLAYER,
        end_us=round((whole_s - began_s) * 1e6),
        seed=random.Random(f"{seed} {seen.restarts}").getrandbits(30),
        visits=seen.visits,
        stint_us=round(whole_s * 1e4),
        cuts_us=round((whole_s * _SHARE_WITH_CUTS - began_s) * 1e6) if power_cuts else 0,
    )
    try:
        for mark in marks:
            seen.simulated_s = began_s + mark.time_us / 1e6
            if "asleep" in mark.facts:
                seen.visits["asleep"] += 1
                if not pictures.is_dark(board.panel.picture()):
                    seen.failures.append(f"at {seen.simulated_s:.2f} s the display did not sleep")
            elif mark.facts:
                _note(seen, mark.facts)
            else:
                _compare(seen, mark, board)
            for fault in board.panel.faults[:1]:
                seen.failures.append(f"the display's rules were broken {fault}")
            if seen.failures:
                return False
    except SoftRestart:
        restarted = True
    except FirmwareStopped as error:
        seen.failures.append(f"the firmware stopped after {seen.simulated_s:.0f} s:\n{error}")
    seen.games += sum(line.startswith("NEW GAME") for line in board.serial)
    seen.wire_bytes += board.panel.wire_bytes
    for name, _, size in board.heaps():
        seen.largest_free[name] = min(size, seen.largest_free.get(name, size))
    return restarted and seen.simulated_s < whole_s


def screens() -> list[str]:
    """Every kind of screen that the firmware has, but for the notice, which needs an error."""
    sources = "".join(file.read_text("utf-8") for file in paths.PACKAGE.rglob("*.py"))
    kinds = set(re.findall(r'(?m)^    kind\b[^"\n]*"([\w-]+)"', sources))
    return [*sorted(kinds - {"notice", "outcome"}), *_OF_VERSUS, "drill play", "drill pause"]


def _note(seen: Soak, facts: dict[str, Any]) -> None:
    if "live" in facts:
        seen.live_bytes[(seen.restarts, *facts["like"])].append(facts["live"])
        seen.failures += [f"{name} is too wide for a board's integers" for name in facts["wide"]]
    elif "notice" in facts:  # The firmware says so when memory runs out, or a save is set aside.
        seen.failures.append(f"at {seen.simulated_s:.0f} s it said: {facts['notice']}")
    elif "left_out" in facts:
        seen.left_out.append(facts["left_out"])
        del seen.visits[facts["left_out"]]
    elif "palette" in facts:
        seen.palette = bytes(facts["palette"])
    elif "cut" in facts:
        seen.power_cuts, seen.paused_game = seen.power_cuts + 1, facts["cut"]
    elif "woke" in facts:
        if seen.paused_game and facts["woke"] != seen.paused_game:
            seen.failures.append(f"{seen.paused_game} came back as {facts['woke']} at power-on")
        seen.resumed, seen.paused_game = seen.resumed + bool(seen.paused_game), None
    else:
        seen.play_s += facts["play_frames"] / 60
        if "screen" in facts:
            seen.visits[facts["screen"]] = seen.visits.get(facts["screen"], 0) + 1


def _compare(seen: Soak, mark: Mark, board: UnixBoard) -> None:
    redrawn = bool(mark.value & _REDRAWN)
    seen.redrawn += redrawn
    seen.quiet_moments += not redrawn
    rotation = mark.value & ~_REDRAWN
    rows = pictures.differences(board.panel.picture(), mark.data, rotation, seen.palette)
    if rows:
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
