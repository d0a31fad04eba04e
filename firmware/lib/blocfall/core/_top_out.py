"""When a game is lost. Each strategy is asked once a piece has locked and its rows are gone.

`stalls` counts the pieces, this one too, that locked just where they entered.
"""

from ._well import BOTTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._piece import Piece


def _hidden_cell(piece: "Piece", stalls: int) -> bool:
    return piece.well.top < 0


def _hidden_piece(piece: "Piece", stalls: int) -> bool:
    return piece.y + piece.shape[BOTTOM] < 0


def _no_fall(piece: "Piece", stalls: int) -> bool:
    return piece.y <= piece.entry_y


def _second_stall(piece: "Piece", stalls: int) -> bool:
    return stalls == 2


TOP_OUT = {
    "hidden_cell": _hidden_cell,
    "hidden_piece": _hidden_piece,
    "no_fall": _no_fall,
    "second_stall": _second_stall,
}
