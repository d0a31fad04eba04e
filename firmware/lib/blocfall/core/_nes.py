"""Where the console game of 1989 differs from the rest. A board loads this only to play it.

Each class takes the place of the one that it extends, in a game whose `engine` is "nes".
"""

from ._piece import Piece, shape_of
from ._pilot import DOWN, LEFT, RIGHT, Pilot
from ._rules import LETTERS
from ._scorer import Scorer
from ._well import CELLS, STRIDE
from .events import DROPPED, ENDED, FELL, LOCKED, PUSHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._rules import Rules
    from ._well import Shape, Well

_I = LETTERS.index("I")
_O = LETTERS.index("O")
_SIDEWAYS = LEFT | RIGHT
_FIRST_PIECE_TICKS = 96  # The first piece hangs this long, unless Down is pressed.
_TOP_LEVEL = 99


class NesPiece(Piece):
    highest_kept = 0

    def __init__(self, rules: "Rules", well: "Well", shapes: "list[Shape]") -> None:
        shapes = shapes[:]
        lower = shape_of(bytearray(cell + STRIDE for cell in shapes[_O * 4][CELLS]))
        shapes[_O * 4 : _O * 4 + 4] = [lower] * 4
        super().__init__(rules, well, shapes)

    def enter(self, dealt: int) -> bool:
        Piece.enter(self, dealt)  # super() would allocate.
        self.x += self.kind != _I and self.kind != _O
        self.landing = self.well.landing(self.shape, self.x, self.y)
        return self.well.fits(self.shape, self.x, self.y)


class NesPilot(Pilot):
    stage_ticks = 4

    def __init__(self, *arguments: "Any") -> None:
        super().__init__(*arguments)
        self.hang = _FIRST_PIECE_TICKS
        self._is_precharged = False
        self._sideways.due()  # Both directions share one count, which starts empty.

    def wait_after_lock(self, now: int, flashes: bool) -> int:
        """The higher the piece, the longer. The flash keeps to a beat of 4 ticks."""
        height = self._rules.height - 1 - self._piece.y
        wait = 10 + 2 * min(height // 4, 4)
        return wait - 1 - (now + wait - 5) % 4 if flashes else wait

    def charge(self, keys: int, pressed: int) -> None:
        if keys & _SIDEWAYS:
            self._sideways.press(True)
            self._is_precharged = self._piece.live

    def tick(self, keys: int, pressed: int) -> int:
        piece = self._piece
        events = 0
        if self._guard:
            self._guard -= 1
            pressed &= ~self.drop_key
        if keys & _SIDEWAYS and not keys & DOWN:
            events = self._shift(keys, pressed)
        self._is_precharged = False
        if pressed & self._turn_keys:
            events |= self._turn(pressed)
        if pressed & self.drop_key:
            self.hang = 0
            self.rows_fallen = piece.sink(piece.landing - piece.y)
            return events | (FELL if self.rows_fallen else 0) | DROPPED | self._land()
        return events | self._descend(keys, pressed)

    def _aim(self, keys: int, pressed: int) -> None:
        """No key changes the count between pieces."""

    def _shift(self, keys: int, pressed: int) -> int:
        count = self._sideways
        if pressed & _SIDEWAYS and not self._is_precharged:
            count.press()
        steps = count.due()
        events = steps and self._step(RIGHT if keys & RIGHT else LEFT, steps)
        if steps and not events:
            count.wait = 0  # A blocked shift charges it fully.
        return events

    def _descend(self, keys: int, pressed: int) -> int:
        """Take any step that is due, from a push on Down or else from gravity."""
        piece, rows = self._piece, 0
        if pressed & DOWN:
            self.hang, self._pushing = 0, True
            self._downward.press()
        if self._pushing:
            rows = self._downward.due()
            if pressed & DOWN and self.down_speed is None:
                rows = 0  # The press itself takes no step.
        if keys & (DOWN | _SIDEWAYS) != DOWN:
            self._pushing = False
            self.rows_pushed = rows = 0

        self._sunk += self._unit
        if self.hang:
            self.hang -= 1
            self._sunk = min(self._sunk, self.period - 1)
        if not rows and self._sunk < self.period:
            return 0
        self._sunk = 0
        if piece.y == piece.landing:
            if not rows:  # A push earns one less than its steps, and a step that fails counts.
                self.rows_pushed = max(self.rows_pushed - 1, 0)
                self.guard_next_piece()
            return self._land()
        self.rows_fallen = piece.sink(rows or 1)
        if not rows:
            return FELL
        self.rows_pushed += self.rows_fallen
        return FELL | PUSHED

    def _land(self) -> int:
        """A piece that entered over locked cells loses the game if it has not got clear."""
        piece = self._piece
        return LOCKED if piece.well.fits(piece.shape, piece.x, piece.y) else ENDED


class NesScorer(Scorer):
    rises_first = True

    def __init__(self, rules: "Rules", piece: Piece) -> None:
        super().__init__(rules, piece)
        self.top_level = _TOP_LEVEL

    def level_for(self, start: int, level: int, lines: int, cleared: int, score: int) -> int:
        tens_to_first_rise = min(start + 1, max(10, start - 5), 20)
        return start + max(lines // 10 - tens_to_first_rise + 1, 0)
