"""The modes with garbage, which is rows with one hole. A board loads this only to play one."""

from ._dealer import Random
from ._well import BOTTOM, FULL, HIDDEN, TOP, WALL, WHOLE
from .events import BACK_TO_BACK, EMPTY_WELL, RISEN, SENT, SPIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Game

_BLOCK = 35  # "#"
_MOST_ROWS = 999_999_999  # counts stop here, to stay off a board's heap
_MOST_AT_ONCE = 8
ATTACKS = 32  # that wait apart; any more join the newest

# Rows of attack, indexed by the lines cleared.
_PLAIN_ROWS = (0, 0, 1, 2, 4)  # a mini spin sends the same
_SPIN_ROWS = (0, 2, 4, 6, 6)
_COMBO_ROWS = (0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)  # by the clears in a row
_EMPTY_WELL_ROWS = 10


class Garbage:
    """What the three share. After each piece the game calls `after_clear` if it filled any rows,
    and then `between_pieces`. Both are told which rows were full, and return event bits.
    """

    def __init__(self, game: "Game", seed: int) -> None:
        self._game = game
        self._random = Random(~seed)  # its own, so that garbage never changes the pieces
        self._hole = self._random.below(game.rules.width)
        game.incoming = game.sent = 0  # made now, so that play need not allocate them

    def after_clear(self, full_rows: int) -> int:
        return 0

    def between_pieces(self, full_rows: int) -> int:
        return 0

    def save(self, data: dict[str, object]) -> None:
        random = self._random
        data["holes"] = [self._hole, random._a, random._b, random._c]

    def _move_hole(self) -> None:
        width = self._game.rules.width
        self._hole = (self._hole + 1 + self._random.below(width - 1)) % width

    def _lift(self, count: int) -> int:
        """Move the stack up, leaving `count` rows to lay. It is a loss if cells go over the top."""
        well = self._game._well
        masks, rows = well.masks, well._rows
        top = well.top + HIDDEN - count
        for row in range(max(top, 0), len(rows) - count):
            masks[row] = masks[row + count]
            rows[row][WHOLE] = rows[row + count]
        well.top = max(top, 0) - HIDDEN
        if top >= 0:
            return RISEN
        while masks[well.top + HIDDEN] == well.empty_row and well.top < well.height - count:
            well.top += 1  # what went over the top was hanging above an empty row
        return RISEN | self._game._end(False)

    def _lay(self, y: int) -> None:
        well = self._game._well
        row = well._rows[y + HIDDEN]
        for x in range(well.width):
            row[x] = _BLOCK
        row[self._hole] = 0
        well.masks[y + HIDDEN] = FULL ^ (1 << (self._hole + WALL))
        well.top = min(well.top, y)


class Race(Garbage):
    """The starting rows stay together, over `_under` rows of the caller's field."""

    def __init__(self, game: "Game", seed: int, rows: int, under: int) -> None:
        super().__init__(game, seed)
        game.rows_left, self._under = rows, under
        for row in range(rows):
            self._move_hole()
            self._lay(game.rules.height - 1 - under - row)

    def after_clear(self, full_rows: int) -> int:
        game, under = self._game, self._under
        floor = HIDDEN + game.rules.height - 1
        for height in range(under + game.rows_left):
            if full_rows >> (floor - height) & 1:
                if height < under:
                    self._under -= 1
                else:
                    game.rows_left -= 1
        return 0 if game.rows_left else game._end(True)

    def save(self, data: dict[str, object]) -> None:
        super().save(data)
        data["rows_left"], data["under"] = self._game.rows_left, self._under


class Survival(Garbage):
    """A row rises at each of the game's alarms. During a flash it waits, in `incoming`."""

    def __init__(self, game: "Game", seed: int, ticks: int) -> None:
        super().__init__(game, seed)
        game._alarm = ticks
        self._gap = ticks * 1000  # in thousandths of a tick

    def ring(self) -> int:
        game = self._game
        self._gap = self._gap * 98 // 100
        game._alarm += max(1, (self._gap + 500) // 1000)
        game.incoming += 1
        return 0 if game.state.flash else self.between_pieces(0)

    def between_pieces(self, full_rows: int) -> int:
        game = self._game
        events = 0
        while game.incoming and not game.over:
            game.incoming -= 1
            events |= self._lift(1)
            self._move_hole()
            self._lay(game.rules.height - 1)
            if game._piece.live:
                events |= self._carry()
        return events

    def _carry(self) -> int:
        """The stack lifts a falling piece that it has run into."""
        game = self._game
        piece, pilot = game._piece, game._pilot
        if not piece.well.fits(piece.shape, piece.x, piece.y):
            if piece.y + piece.shape[TOP] == -HIDDEN:
                return game._end(False)
            piece.y -= 1
            pilot._lowest = max(pilot._lowest - 1, piece.y + piece.shape[BOTTOM])
        piece.landing = piece.well.landing(piece.shape, piece.x, piece.y)
        return 0

    def save(self, data: dict[str, object]) -> None:
        super().save(data)
        data["alarm"], data["gap"] = self._game._alarm, self._gap
        data["incoming"] = self._game.incoming


class Versus(Garbage):
    def __init__(self, game: "Game", seed: int) -> None:
        super().__init__(game, seed)
        self._attacks = [0] * ATTACKS  # the rows of each that waits, oldest first; then zeros
        self._begun = False  # some of the oldest has risen, so its hole is chosen

    def receive(self, rows: int) -> None:
        if type(rows) is not int or rows < 0:
            raise ValueError(f"rows must be a whole number from 0 up, not {rows!r}")
        rows = min(rows, _MOST_ROWS - self._game.incoming)
        place = 0
        while place < ATTACKS - 1 and self._attacks[place]:
            place += 1
        self._attacks[place] += rows
        self._game.incoming += rows

    def after_clear(self, full_rows: int) -> int:
        game = self._game
        bonus = game.bonus
        table = _SPIN_ROWS if bonus & SPIN else _PLAIN_ROWS
        rows = table[game.cleared] + _COMBO_ROWS[min(game.combo, len(_COMBO_ROWS) - 1)]
        if bonus & BACK_TO_BACK:
            rows += 1
        if bonus & EMPTY_WELL:
            rows = _EMPTY_WELL_ROWS
        while rows and game.incoming:
            rows -= 1
            self._take_row()
        game.sent = min(game.sent + rows, _MOST_ROWS)
        return SENT if rows else 0

    def between_pieces(self, full_rows: int) -> int:
        height = self._game.rules.height
        count = min(self._game.incoming, _MOST_AT_ONCE, height // 2)
        if full_rows or not count:
            return 0
        events = self._lift(count)
        for y in range(height - count, height):
            if not self._begun:
                self._begun = True
                self._move_hole()
            self._lay(y)
            self._take_row()
        return events

    def _take_row(self) -> None:
        attacks = self._attacks
        self._game.incoming -= 1
        attacks[0] -= 1
        if attacks[0]:
            return
        self._begun = False
        place = 1
        while place < ATTACKS and attacks[place]:
            attacks[place - 1], attacks[place] = attacks[place], 0
            place += 1

    def save(self, data: dict[str, object]) -> None:
        super().save(data)
        data["attacks"] = [rows for rows in self._attacks if rows]
        data["begun"], data["sent"] = self._begun, self._game.sent
