"""The firmware. Only `core` and `keys` are public."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    # Slow work takes a few ms a step. Yielding True ends the frame.
    Steps = Iterator[bool]

__version__ = "0.2.0"
notice = ""  # It is shown at the start.


def open_asset(name: str) -> "Any":
    """Assets stay in flash, where they take no heap."""
    return open(__file__[: __file__.rindex("__init__")] + "assets/" + name + ".txt")
