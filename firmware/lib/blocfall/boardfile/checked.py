"""Reads the board's settings, without checking again what the computer has checked.

The check and its tables would stay on the heap for good. So the compiled build carries the result,
with the text of the board file that gave it; any other board file is checked here, as it is read.
"""

import json

from .. import open_asset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .check import Board


class _Facts:
    """Stands in for a `Board`, or its display's `Part`, with only their plain attributes."""

    def __init__(self, facts: "dict[str, Any]") -> None:
        for name, value in facts.items():
            setattr(self, name, _Facts(value) if name == "display" else value)

    def check_game(self, names: object, find: object) -> None:
        pass


def read_board(filename: str, is_compiled: bool) -> "Board":
    """Raises BoardError."""
    if is_compiled:  # Beside sources, a result may be left over from another version.
        try:
            with open_asset("checked_board") as result, open(filename, "rb") as file:
                facts = json.loads(result.readline())
                if result.read().encode() == file.read():
                    return _Facts(facts)  # type: ignore[return-value]
        except (OSError, ValueError):
            pass
    from .check import read_and_check

    return read_and_check(filename)
