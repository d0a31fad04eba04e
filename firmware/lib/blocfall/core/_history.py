"""Undo, for practice. A board loads this only to play that mode.

Keeping a well for each piece would take too much heap. So there is one old well, and undo locks
the pieces that came since into a copy of it.
"""

from ._snapshot import places
from ._well import WHOLE, Well
from .events import WIPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Game

DEPTH = 10

# A piece's record is a list: the five below, the numbers of KEPT as they were when it entered,
# then the bag and the queue. Snapshots store it as it is, so the order must never change.
_DEALT = 0
_WAS_WIPED = 1  # the well was emptied since the last lock
_SHAPE = 2  # where it locked
_X = 3
_Y = 4
HEAD = 5
# fmt: off
KEPT = (
    "score", "lines", "level", "start_level", "placed", "cleared", "quads", "longest_drought",
    "drought", "stalls", "in_hold", "bonus", "combo", "hard", "given", "in_bag", "last",
    "before_last", "a", "b", "c",
)
# fmt: on


class History:
    """`records[game.undos]` is the piece in play, and those before it can be taken back."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self.well = Well(game.rules.width, game.rules.height)  # before the oldest record
        _copy(game._well, self.well)
        self._holders: list[object] = [game] * len(KEPT)
        self._attributes = list(KEPT)
        for holder, key, attribute in places(game):
            if key in KEPT:
                place = KEPT.index(key)
                self._holders[place], self._attributes[place] = holder, attribute
        size = HEAD + len(KEPT) + 7 + game.rules.previews
        self.records = [[0] * size for _ in range(DEPTH + 1)]
        game.undos = 0

    def note_entry(self) -> None:
        game = self._game
        record, dealer = self.records[game.undos], game._dealer
        record[_DEALT] = game._piece.kind * 4 + game._piece.turn
        for place in range(len(KEPT)):
            record[HEAD + place] = getattr(self._holders[place], self._attributes[place])
        at = HEAD + len(KEPT)
        for place in range(7):
            record[at + place] = dealer._bag[place]
        for place in range(len(dealer.queue)):
            record[at + 7 + place] = dealer.queue[place]

    def note_lock(self) -> None:
        game, records = self._game, self.records
        record, piece = records[game.undos], game._piece
        record[_SHAPE], record[_X], record[_Y] = piece.kind * 4 + piece.turn, piece.x, piece.y
        if game.undos < DEPTH:
            game.undos += 1
        else:
            self._replay(records[0], self.well)
            for place in range(DEPTH):
                records[place], records[place + 1] = records[place + 1], records[place]
        records[game.undos][WHOLE] = record  # so that a snapshot never meets a stale one
        records[game.undos][_WAS_WIPED] = 0

    def wipe(self) -> int:
        """Empty the well, in place of a top-out."""
        game = self._game
        game._well.empty()
        game._stalls = 0
        self.records[game.undos][_WAS_WIPED] = 1
        return WIPED

    def undo(self) -> None:
        game = self._game
        game.undos -= 1
        record, dealer = self.records[game.undos], game._dealer
        _copy(self.well, game._well)
        for place in range(game.undos):
            self._replay(self.records[place], game._well)
        if record[_WAS_WIPED]:
            game._well.empty()
        for place in range(len(KEPT)):
            setattr(self._holders[place], self._attributes[place], record[HEAD + place])
        at = HEAD + len(KEPT)
        for place in range(7):
            dealer._bag[place] = record[at + place]
        for place in range(len(dealer.queue)):
            dealer.queue[place] = record[at + 7 + place]
        game.bonus, game.combo = game._scorer.bonus, game._scorer.combo
        game._wait = game.state.flash = 0
        game._pilot.forget()
        game._may_hold = True
        game._pilot.set_level(game.level)
        game._enter(record[_DEALT], False)

    def save(self, data: dict[str, object]) -> None:
        data["old_well"] = self.well.picture(self.well.top)
        data["records"] = [record[:] for record in self.records[: self._game.undos + 1]]

    def _replay(self, record: list[int], well: Well) -> None:
        if record[_WAS_WIPED]:
            well.empty()
        self._game._piece.lay(well, record[_SHAPE], record[_X], record[_Y])
        if well.full_rows:
            well.clear()


def _copy(well: Well, into: Well) -> None:
    into.cells[WHOLE] = well.cells
    into.masks[WHOLE] = well.masks
    into.top, into.full_rows = well.top, 0
