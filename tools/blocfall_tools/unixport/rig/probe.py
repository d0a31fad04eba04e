"""What a director may measure, and how it tells the host."""

import gc
import json
import os

from blocfall_tools.unixport.rig import clock, trace

_BOARD_LIMIT = 1 << 30

rig_bytes = 0  # of live heap before main.py began
counting = False  # set by a director, to have the instructions of each frame counted


def start_count() -> None:
    """The binary is stripped, so valgrind is told to watch for calls to these two in libc."""
    os.unsetenv("COUNT")


def end_count() -> None:
    os.putenv("COUNT", "")


def mark(value: int, data: "bytes | bytearray" = b"") -> None:
    """Give the host a `Mark`, with the panel as it is now. This does not allocate."""
    trace.record(trace.MARK, clock.now_us(), value, data)


def report(**facts: object) -> None:
    """Give the host a `Mark` that has these `facts`."""
    mark(-1, json.dumps(facts).encode())


def used_bytes() -> int:
    return gc.mem_alloc()  # type: ignore[attr-defined, no-any-return]


def live_bytes() -> int:
    gc.collect()
    return used_bytes() - rig_bytes


def wide_integers(root: object) -> list[str]:
    """The attributes under `root` with a number that a board would keep on its heap."""
    found, seen, waiting = [], set(), [("", root)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, (int, float)):
            if isinstance(value, float) or not -_BOARD_LIMIT <= value < _BOARD_LIMIT:
                found.append(name)
        elif id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, (list, tuple, dict)):
                items = value.values() if isinstance(value, dict) else value
                waiting += [(name, item) for item in items]
            elif getattr(type(value), "__module__", "").startswith("blocfall."):
                waiting += [(f"{name}.{key}", item) for key, item in value.__dict__.items()]
    return found
