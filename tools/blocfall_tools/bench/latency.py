"""The time from a key's tap to the screen, with the wait for the next reading of the keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median

from blocfall_tools.bench.measure import Played
from blocfall_tools.replay.pace import TICKS_A_SECOND

FRAME_MS = 1000 / TICKS_A_SECOND
_PHASES = [(step + 0.5) / 16 for step in range(16)]  # A tap may come at any point in a frame.


@dataclass(frozen=True)
class Answer:
    """The screen's response to a tap, timed from the reading of the keys that saw it."""

    period_ms: float  # This is the time between two readings of the keys.
    first_ms: float
    settled_ms: float


def answers(game: Played) -> Iterator[dict[str, Answer]]:
    """For each tap that moved the piece: measured, the least possible, and with full redraws."""
    wire = game.wire
    frames = {frame.tick: frame for frame in game.frames}
    # The last tap may be cut short by the end of the game.
    for tap, next_tap in pairwise(game.plan.taps):
        span = [frames[tick] for tick in range(tap, next_tap)]
        first = next((frame for frame in span if frame.changes_ms), None)
        if first is None:
            continue
        *_, last = takewhile(lambda frame: frame.changes_ms, span[first.tick - tap :])
        words = wire.changed_words(span[0].ram_before, last.ram_after)
        if not words:
            continue
        read_ms = span[0].start_ms
        yield {
            "measured": Answer(
                FRAME_MS,
                first.changes_ms[0] - read_ms + first.processor_ms,
                last.changes_ms[-1] - read_ms + last.processor_ms,
            ),
            "floor": Answer(
                FRAME_MS,
                wire.floor_bytes(words[:1]) * wire.byte_ms,
                wire.floor_bytes(words) * wire.byte_ms,
            ),
            "baseline": Answer(
                game.redraw_ms + wire.screen_bytes * wire.byte_ms,
                game.redraw_ms + wire.sweep_bytes(words[0]) * wire.byte_ms,
                game.redraw_ms + wire.sweep_bytes(words[-1]) * wire.byte_ms,
            ),
        }


def worst_first_ms(taps: Sequence[Answer]) -> float | None:
    return max((tap.period_ms + tap.first_ms for tap in taps), default=None)


def median_settled_ms(taps: Sequence[Answer]) -> float | None:
    times = [tap.period_ms * phase + tap.settled_ms for tap in taps for phase in _PHASES]
    return median(times) if times else None
