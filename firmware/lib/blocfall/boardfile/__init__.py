"""Checks a board file: on the host before it is copied, and on the board at each start."""

from blocfall.boardfile.pins import check_pins
from blocfall.boardfile.settings import Board, BoardError

__all__ = ("Board", "BoardError", "check")


def check(values: dict[str, object], filename: str) -> Board:
    """The board that `values`, a board file's `__dict__`, describes.

    Raises BoardError, naming the file, the setting and the mend. What is only risky
    is listed in the result's `warnings`.
    """
    board = Board(values, filename)
    check_pins(board)
    return board
