"""What is measured on an emulated Pico, from its wires and its probe."""

import bisect
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from statistics import median

from blocfall.core import CW, LEFT, RIGHT
from blocfall.core.events import DROPPED, ENTERED, FLASHED, LOCKED, SHIFTED, TURNED
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall.session.duel import Duel, Rival
from blocfall.session.round import Round
from blocfall.session.setup import chosen
from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport.plans import HUMAN_TAP_TICKS, Thumbs
from lab.pico.board import Pico, Reading

_FRAME_US = 16_667
_QUIET_US = 17_000  # A picture has settled once it has not changed for this long.
_MOST_SECONDS = 90
_FIDGETS = [key for tap in (LEFT, CW, RIGHT, CW) for key in [tap] * 3 + [0] * 9]


@dataclass
class Span:
    """A stretch of play. The lists have the times of frames that answered a press."""

    frames_us: list[float] = field(default_factory=list)
    changes_us: list[float] = field(default_factory=list)
    taps_us: list[float] = field(default_factory=list)
    drops_us: list[float] = field(default_factory=list)
    lines: int | None = None
    allocated: int = 0
    asleep_us: float = 0

    def hz(self) -> float:
        return (len(self.frames_us) - 1) * 1e6 / (self.frames_us[-1] - self.frames_us[0])

    def longest_frame_ms(self) -> float:
        return max(after - before for before, after in pairwise(self.frames_us)) / 1000

    def awake_percent(self) -> float:
        return 100 - 100 * self.asleep_us / (self.frames_us[-1] - self.frames_us[0])

    def settled_ms(self, answers_us: Sequence[float]) -> float | None:
        """The median time from a press to its settled picture, with presses spread over a frame."""
        times: list[float] = []
        for frame_us in answers_us:
            at = bisect.bisect(self.changes_us, frame_us)
            end_us = frame_us
            while at < len(self.changes_us) and self.changes_us[at] - end_us < _QUIET_US:
                end_us, at = self.changes_us[at], at + 1
            if end_us > frame_us:
                times += [end_us - frame_us + _FRAME_US * (part + 0.5) / 8 for part in range(8)]
        return median(times) / 1000 if times else None


def longest_deaf_ms(frames_us: Sequence[float], flash_writes_us: Sequence[float]) -> float:
    """The longest time between two readings of the keys that has no flash write in it."""
    writes = [bisect.bisect(flash_writes_us, time_us) for time_us in frames_us]
    gaps = zip(pairwise(frames_us), pairwise(writes), strict=True)
    return max(after - before for (before, after), (a, b) in gaps if a == b) / 1000


def play(pico: Pico, choices: dict[str, object], seconds: int, strength: int | None) -> Span:
    """Play the game that has just begun, through the pins, until lines have been cleared.

    The keys are chosen in a twin of the game, on this computer, which must end with the same score.
    """
    start = _once_under_way(pico)
    twin = _twin(int(re.findall(r"NEW GAME .* seed=(\d+)", pico.serial)[-1]), choices)
    game = twin.game
    _catch_up(twin, start, len(pico.frames_us))
    thumbs, span, keys = Thumbs(game, HUMAN_TAP_TICKS, strength), _begin(pico), 0
    while game.ticks < 60 * (seconds if game.lines else _MOST_SECONDS):
        held, keys = keys, thumbs.keys()
        events = twin.advance(keys)
        _frame(pico, span, keys)
        if keys & ~held and events & (SHIFTED | TURNED) and not events & (LOCKED | ENTERED):
            span.taps_us.append(span.frames_us[-1])
        elif events & DROPPED and not events & FLASHED:
            span.drops_us.append(span.frames_us[-1])
        to_clear = game.state.well.full_rows.bit_count()
        if game.over or 0 < game.goal <= game.lines + to_clear or game.state.well.top < 2:
            break  # The end of a game writes to flash, and is no part of play.
    end = _end(pico, span, start)
    _catch_up(twin, end, end.frame)
    if game.score != end.score:
        raise UserError(f"the board scored {end.score}, and its twin {game.score}")
    span.lines = game.lines
    return span


def watch(pico: Pico, seconds: int, fidget: bool) -> Span:
    """For a game that has no twin: the demo, a drill, or a match by cable."""
    start = _once_under_way(pico)
    span = _begin(pico)
    for _, keys in zip(range(60 * seconds), cycle(_FIDGETS if fidget else [0])):
        _frame(pico, span, keys)
    _end(pico, span, start)
    return span


def _once_under_way(pico: Pico) -> Reading:
    for _ in range(40):
        if (reading := pico.probe()).ticks:
            return reading
        pico.wait(200)
    raise UserError(f"no game began; the screen is {reading.screen}")


def _twin(seed: int, choices: dict[str, object]) -> Round:
    with tempfile.TemporaryDirectory() as folder:
        setup = chosen(Settings(Store(folder), **choices), seed)
    game = setup.game()
    nobody = Thumbs(game, 1)  # The keys are given to `advance`.
    if not setup.mode.opponent:
        return Round(game, nobody)
    setup.rival = Rival(setup)
    return Duel(game, nobody, setup)


def _catch_up(twin: Round, reading: Reading, frame: int) -> None:
    while twin.game.ticks < reading.ticks + frame - reading.frame and not twin.game.over:
        twin.advance(0)


def _begin(pico: Pico) -> Span:
    pico.panel.changes_us.clear()
    return Span(asleep_us=-pico.asleep_us)


def _frame(pico: Pico, span: Span, keys: int) -> None:
    pico.hold(keys)
    pico.frame()
    span.frames_us.append(pico.frames_us[-1])
    span.changes_us += pico.panel.changes_us
    pico.panel.changes_us.clear()


def _end(pico: Pico, span: Span, start: Reading) -> Reading:
    span.asleep_us += pico.asleep_us
    pico.hold(0)
    end = pico.probe()
    span.allocated = abs(end.heap_bytes - start.heap_bytes)
    return end
