"""A game's state: what a front end sees of it, and what the rest of the core may reach."""

from ._well import CELLS, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from ._dealer import Dealer
    from ._piece import Piece
    from ._pilot import Pilot
    from ._rules import Rules
    from ._scorer import Scorer
    from ._well import Well

    class Game(Protocol):
        """The game, as garbage, undo and snapshots use it. They lie below it."""

        rules: Rules
        state: "State"
        mode: str
        over: bool
        won: bool
        level: int
        ticks: int
        time_limit: int
        cleared: int
        bonus: int
        combo: int
        incoming: int
        sent: int
        rows_left: int
        undos: int
        presses: int
        splits: list[int]
        _keys: int
        _wait: int
        _alarm: int
        _stalls: int
        _may_hold: bool
        _well: Well
        _piece: Piece
        _dealer: Dealer
        _pilot: Pilot
        _scorer: Scorer
        _garbage: Any
        _history: Any

        def receive(self, rows: int) -> None: ...
        def _enter(self, dealt: int, mid_tick: bool) -> int: ...
        def _end(self, won: bool) -> int: ...


class State:
    """What there is to see of a game. Reading it allocates nothing; only the game changes it."""

    def __init__(
        self, rules: "Rules", piece: "Piece", queue: bytearray, level_keys: bool, up_drops: bool
    ) -> None:
        self.well = piece.well
        self.falling = piece
        self.shapes = [shape[CELLS] for shape in piece.shapes]
        self.queue = queue
        self.level_keys = level_keys
        self.up_drops = up_drops
        self.in_hold = -1  # a kind of piece
        self.flash = 0  # stages left of the full rows' flash
        self.headroom = 0  # hidden rows in which a new piece may have cells
        if rules.entry_fall in ("none", "one"):
            top = min(shape[TOP] for shape in piece.shapes[:: 1 if rules.random_turn else 4])
            self.headroom = max(0, -(rules.entry_y + (rules.entry_fall == "one") + top))
