"""The table of docs/performance.md: what is played, and the targets that it must meet."""

import json
from dataclasses import dataclass, field
from typing import Any

from blocfall.core import rule_set
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError
from blocfall_tools.packaging.image import Files
from blocfall_tools.packaging.uf2 import Uf2
from lab.pico import figures
from lab.pico.board import Pico, flash_for
from lab.pico.script import follow
from lab.soak import saves

WHOLE_HEAP = 1_000_000
SMALL_HEAP = 185_000  # This stands for a classic ESP32's.
BOARDS = {
    "LCD": "pico",
    "colour": "pico-lcd-1.3",
    "colour with a stick": "pico-st7789",
    "LEDs": "pico-led-4",
}
HEADINGS = (
    "Display",
    "Game",
    "Lines",
    "Frames a second",
    "Longest frame, ms",
    "Allocated, bytes",
    "Tap to settled, ms",
    "Hard drop, ms",
    "Awake",
    "Live heap, KB",
)

_BOOT = "wait 1500; expect title; wait 500;"
# After a restart, a stick needs half a second to find its centre.
_TO_THE_MENU = "tap cw; expect menu; wait 700;"
_TO_A_DRILL = f"{_TO_THE_MENU} tap down down cw; expect groups; tap cw cw; wait 500; tap new"
_EVERYDAY = (
    "tap right left cw; wait 500; tap cw; wait 500; tap cw ccw ccw down down down cw; wait 500;"
    "tap ccw down cw cw; wait 500; tap down ccw ccw down cw cw ccw ccw new; wait 1500;"
    "tap left cw up new; wait 500; tap new; wait 1500; tap new; wait 500; tap up cw; wait 1000"
)
_PAUSE_AND_RESUME = (
    "expect play; wait 1500; tap up new; expect pause; wait 500;"
    "power; wait 2500; expect pause; wait 500; tap new; expect play; wait 1500;"
)
_QUIT = "tap new; expect pause; wait 500; tap up cw; wait 2500; expect title;"
_LOSE_A_GAME = f"tap {'up ' * 16}; expect outcome; wait 3000; tap new; expect play; wait 1500;"
_EVERY_PROGRAM = (
    f"wait 8000; expect title; tap new; {_PAUSE_AND_RESUME} {_QUIT}"
    f"{_TO_THE_MENU} tap up cw; wait 1500; expect how; tap ccw; wait 1500;"
    f"power; {_BOOT} {_TO_THE_MENU} tap up up cw; wait 1500; tap up up cw; expect self-test;"
    f"power; {_BOOT} {_TO_A_DRILL}; expect play; wait 1000;"
    "tap new; expect pause; tap new; expect play;"
    f"power; {_BOOT} {_TO_THE_MENU} tap down cw new; wait 2500;"
    f"{_PAUSE_AND_RESUME} {_LOSE_A_GAME} {_PAUSE_AND_RESUME} {_QUIT}"
)


@dataclass(frozen=True)
class Figure:
    value: float | None
    text: str = "{:.0f}"
    most: float | None = None  # This is its target, if it has one.
    least: float | None = None

    def is_missed(self) -> bool:
        if self.value is None:
            return False
        shown = float(self.text.format(self.value).rstrip("%"))
        return shown > (shown if self.most is None else self.most) or shown < (self.least or 0)

    def __str__(self) -> str:
        shown = "" if self.value is None else self.text.format(self.value)
        return f"**{shown}**" if self.is_missed() else shown


@dataclass(frozen=True)
class Case:
    """A game on a display. It is played by the bot, unless it has a `way_in` of its own."""

    display: str
    rules: str
    mode: str = "marathon"
    more: dict[str, Any] = field(default_factory=dict)  # These are more of the player's settings.
    name: str = ""
    seconds: int = 10
    strength: int | None = None
    way_in: str = ""
    heap: int = WHOLE_HEAP
    most_kb: int | None = None

    @property
    def title(self) -> str:
        return self.name or f"`{self.rules}` {self.mode}"


def cases() -> list[Case]:
    """Every rule set, mode and program is played on each display that has pixels."""
    found = []
    for on, solo_kb, versus_kb in (("LCD", 144, 160), ("colour", 154, 170)):
        found += [
            Case(on, "standard"),
            Case(on, "modern", seconds=40, strength=5, most_kb=solo_kb),  # It has celebrations.
            Case(on, "nes", more={"level": 19}, name="`nes` from level 19"),
            Case(on, "rapid", "sprint", seconds=25),
            Case(on, "original", "dig"),
            Case(on, "classic", "ultra"),
            Case(on, "trs80", "lucky"),
            Case(on, "pic", "race"),
            Case(on, "matrix", "survival"),
            Case(on, "calc", "practice"),
            Case(on, "scratch"),
            Case(on, "modern", "versus", {"strength": 5}, "", 15, None, "", SMALL_HEAP, versus_kb),
            Case(on, "modern", name="a drill", way_in=_TO_A_DRILL, seconds=4),
            Case(on, "modern", name="the demo", way_in="wait 20000"),
        ]
    by_cable = {"opponent": "cable"}
    return [
        *found,
        Case("LCD", "modern", "versus", by_cable, "versus by cable", way_in="tap new"),
        Case("LEDs", "pic"),
    ]


def row_for(micropython: Uf2, case: Case) -> list[Figure]:
    choices = {"rules": case.rules, "mode": case.mode, **case.more}
    stored = {"saves/settings.json": json.dumps({"version": 3, **choices}).encode()}
    stored |= saves.a_best(case.rules, case.mode)
    with _pico(micropython, BOARDS[case.display], stored, case.heap) as pico:
        follow(pico, _BOOT + (case.way_in or "tap new") + "; wait 2500" * (case.heap == SMALL_HEAP))
        if case.way_in:
            span = figures.watch(pico, case.seconds, fidget="tap" in case.way_in)
        else:
            span = figures.play(pico, choices, case.seconds, case.strength)
        live_kb = pico.probe(collect=True).heap_bytes / 1000
    tap_ms = {
        "LCD": 35 if rule_set(case.rules).ghost else 25,
        "colour": 22 if case.mode == "versus" else 17,
    }
    return [
        Figure(span.lines),
        Figure(span.hz(), "{:.1f}", 60, 60),
        Figure(span.longest_frame_ms(), "{:.1f}", 18),
        Figure(span.allocated, most=0),
        Figure(span.settled_ms(span.taps_us), most=tap_ms.get(case.display)),
        Figure(span.settled_ms(span.drops_us), most=50 if case.display == "colour" else None),
        Figure(span.awake_percent(), "{:.0f}%"),
        Figure(live_kb, "{:.1f}", case.most_kb),
    ]


def screens_row(micropython: Uf2, display: str) -> list[Figure]:
    """The time to the title, and the longest with no key read in the everyday screens."""
    with _pico(micropython, BOARDS[display], {}, WHOLE_HEAP) as pico:
        follow(pico, _BOOT)
        first = len(pico.frames_us)
        follow(pico, _EVERYDAY)
        deaf_ms = figures.longest_deaf_ms(pico.frames_us[first:], pico.flash_writes_us)
        follow(pico, "expect title")
        return [Figure(pico.first_picture_us / 1e6, "{:.1f}", 1), Figure(deaf_ms, most=50)]


def fault_on_a_small_heap(micropython: Uf2, display: str) -> str:
    """Use every program with a year's saves. Returns what went wrong, if anything."""
    with _pico(micropython, BOARDS[display], saves.of_a_year(), SMALL_HEAP) as pico:
        try:
            follow(pico, _EVERY_PROGRAM)
        except UserError as error:
            return error.message
    usual = ("PROBE", "NEW GAME", "RESUME GAME", "GAME OVER", "SELF-TEST", "MPY: soft reboot")
    return next((line for line in pico.serial.splitlines() if not line.startswith(usual)), "")


def _pico(micropython: Uf2, name: str, stored: Files, heap: int) -> Pico:
    board = boards.load(name)
    return Pico(board, flash_for(micropython, board, stored, heap))
