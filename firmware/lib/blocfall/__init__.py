"""Blocfall's firmware. Only `blocfall.core` is public; the rest may change in any release."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.1.0"


def open_asset(name: str) -> "Any":
    """A file of assets/. Fonts, tunes and texts stay in flash, where they take no heap."""
    return open(__file__[: __file__.rindex("__init__")] + "assets/" + name + ".txt")
