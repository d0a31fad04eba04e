"""What a director may measure, and how it tells the host."""

import gc
import json
import os

import micropython

from blocfall_tools.sim.unixport.rig import clock, machine, trace

_BOARD_LIMIT = 1 << 30
_REMOTE_BYTES = 5200

_ballast: list[bytearray] = []
rig_bytes = 0  # This much of the live heap is not the firmware's.
counting = False  # A director sets this to have the instructions of each frame counted.


def remote_for(app: object) -> object:
    """Load the `Remote`. A board in play has none, so its memory is given back from the ballast."""
    global rig_bytes
    before = live_bytes()
    from blocfall.remote import Remote

    remote = Remote(app)  # type: ignore[arg-type]
    rig_bytes += live_bytes() - before
    del _ballast[1:]
    return remote


def start_count() -> None:
    """The binary is stripped, so valgrind is told to watch for calls to these two in libc."""
    os.unsetenv("COUNT")


def end_count() -> None:
    os.putenv("COUNT", "")


def count_the_rig() -> None:
    """Three counts, twice so as to warm up: of nothing, of a call to a stand-in, and of a call to
    C, as a board makes."""
    stand_in, built_in = machine.Pin(0).value, b"".strip
    for _ in range(2):
        start_count()
        end_count()
        for call in (stand_in, built_in):
            start_count()
            call()
            end_count()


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


def leave_free(count: int) -> None:
    """Take up all of the heap but so many bytes."""
    gc.collect()
    size = gc.mem_free() - count - _REMOTE_BYTES  # type: ignore[attr-defined]
    _ballast.extend((bytearray(size), bytearray(_REMOTE_BYTES)))


def print_heap(label: str) -> None:
    """After a collection, print the heap's figures on serial, with its largest free block."""
    print("HEAP", label)
    gc.collect()
    micropython.mem_info()


def wide_integers(root: object) -> list[str]:
    """The attributes under `root` with a number that a board would keep on its heap."""
    found: list[str] = []
    seen: list[object] = []

    def search(name: str, value: object) -> None:
        if isinstance(value, (int, float)):
            if isinstance(value, float) or not -_BOARD_LIMIT <= value < _BOARD_LIMIT:
                found.append(name)
        elif isinstance(value, (list, tuple, dict)):
            for item in value.values() if isinstance(value, dict) else value:
                search(name, item)
        elif _is_the_firmwares(value) and value not in seen:
            seen.append(value)
            for key, item in value.__dict__.items():
                search(key, item)

    search("", root)
    return found


def _is_the_firmwares(value: object) -> bool:
    """Outside the core, the compiled build's classes do not say which module they are from."""
    module = getattr(type(value), "__module__", "blocfall.")
    is_instance = type(value) not in (type, type(gc)) and hasattr(value, "__dict__")
    return is_instance and module.startswith("blocfall.")
