"""Sums up measured frames, in the form that `--json` prints."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from blocfall.core import events
from blocfall_tools.bench import latency
from blocfall_tools.bench.measure import Frame, Played

Figures = dict[str, Any]

# A frame is labelled by the first of these events that happened in it.
_KINDS = (
    (events.CLEARED, "clear"),
    (events.DROPPED, "hard drop"),
    (events.LOCKED, "lock"),
    (events.HELD, "hold"),
    (events.ENTERED, "entry"),
    (events.FLASHED, "flash"),
    (events.TURNED, "turn"),
    (events.SHIFTED, "shift"),
    (events.FELL, "fall"),
)


def spread(values: Sequence[float]) -> Figures:
    ranked = sorted(values)
    return {
        "mean": round(fmean(ranked), 3),
        "p99": round(ranked[math.ceil(0.99 * len(ranked)) - 1], 3),
        "worst": round(ranked[-1], 3),
    }


def of_games(games: Sequence[Played], counted: bool) -> Figures:
    """If processor time was not `counted` it is None, and left out of the taps' times."""
    frames = [frame for game in games for frame in game.frames]
    wire = games[0].wire
    floors = [wire.floor_bytes(wire.changed_words(f.ram_before, f.ram_after)) for f in frames]
    taps = [tap for game in games for tap in latency.answers(game)]

    def tap_times(which: str) -> Figures:
        times = [tap[which] for tap in taps]
        both = latency.worst_first_ms(times), latency.median_settled_ms(times)
        first_ms, settled_ms = (time and round(time, 1) for time in both)
        return {"first_pixel_worst_ms": first_ms, "settled_median_ms": settled_ms}

    return {
        "frames": len(frames),
        "taps": len(taps),
        "processor_ms": spread([frame.processor_ms for frame in frames]) if counted else None,
        "wire_bytes": spread([frame.wire_bytes for frame in frames]),
        **tap_times("measured"),
        "allocated_bytes": sum(frame.allocated_bytes for frame in frames),
        "live_heap_bytes": max(game.live_bytes for game in games),
        "floor": {"wire_bytes": spread(floors), **tap_times("floor")},
        "baseline": {
            "processor_ms": spread([game.redraw_ms for game in games]) if counted else None,
            "wire_bytes": spread([wire.screen_bytes]),
            **tap_times("baseline"),
            "allocated_bytes": sum(g.redraw_allocated_bytes * len(g.frames) for g in games),
        },
    }


def by_kind(games: Sequence[Played]) -> Figures:
    """Processor time for each kind of frame, the kind with the worst frame first."""
    times = defaultdict(list)
    for game in games:
        for frame in game.frames:
            times[_kind(game, frame)].append(frame.processor_ms)
    ranked = sorted(times.items(), key=lambda item: -max(item[1]))
    return {kind: {"frames": len(ms), "processor_ms": spread(ms)} for kind, ms in ranked}


def _kind(game: Played, frame: Frame) -> str:
    for event, kind in _KINDS:
        if game.plan.events[frame.tick] & event:
            return kind
    if frame.changes_ms:
        return "catching up"
    if frame.wire_bytes:
        return "refresh"
    return "key held" if game.plan.keys[frame.tick] else "quiet"
