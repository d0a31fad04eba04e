"""Keeps a game's well and its readouts up to date. A face's subclass says where they go."""

from micropython import const

from ..core import events, mode_named
from ..core.events import CLEARED, ENTERED, LEVELED, LOCKED, PUSHED
from ..session.round import NEW_BEST, NEW_LEVEL, UNDONE, WIN
from .well_view import HATCHED, SPARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    from .. import Steps
    from ..core import Game
    from ..saves.settings import Settings
    from .well_view import WellView

    class Readout(Protocol):
        def show(self, value: int) -> bool:
            """Returns True if it had to draw."""

    class Word(Protocol):
        def fits(self, text: bytes) -> bool: ...
        def write(self, text: bytes) -> None: ...


# The view has two events of its own: the clock has ticked, and the marks in the well have changed.
_SECOND = const(1 << 29)
_MARKED = const(1 << 28)
_RESCORED = LOCKED | CLEARED | LEVELED
_HEAVY = LOCKED | CLEARED | ENTERED
_LONGEST_S = const(99 * 60 + 59)
_NOTE_TICKS = const(45)
_CALL_OUTS = (
    (events.SPIN, b"SPIN"),
    (events.MINI_SPIN, b"MINI"),
    (events.QUAD, b"QUAD"),
    (events.BACK_TO_BACK, b"B2B"),
    (events.COMBO, b"COMBO"),
    (events.EMPTY_WELL, b"EMPTY"),
    (NEW_LEVEL, b"LEVEL"),
    (NEW_BEST, b"BEST"),
)

# Each shower of sparks: what it cheers, and for each spark its place across the well in eighths
# (-1 is the piece's), and the cells that it moves right and down at each step. The first is shown.
_SHOWERS = (
    (WIN, ((4, 0, -1), (4, 1, -1), (4, 1, 0), (4, 1, 1),  # a burst, from the middle
           (4, 0, 1), (4, -1, 1), (4, -1, 0), (4, -1, -1))),
    (NEW_BEST, ((1, 0, 1), (3, 0, 2), (5, 0, 1), (7, 0, 2))),  # confetti, from the top
    (events.QUAD, ((3, -1, -2), (3, 0, -3), (5, 0, -3), (5, 1, -2))),  # a fountain
    (events.SPIN | events.MINI_SPIN, ((-1, 1, -1), (-1, 2, 0), (-1, -1, -1), (-1, -2, 0))),
    (NEW_LEVEL, ((0, 0, -3), (8, 0, -3))),  # up both walls
)  # fmt: skip
_SPARK_STEPS = const(4)
_SPARK_TICKS = const(12)  # A slow LCD can show nothing shorter than these 200 ms.
_DIGITS = (0o26227, 0o71747, 0o71317)  # In 1, 2 and 3, each octal digit is a row of three cells.


class GameView:
    """Run `draw` once; then call `update` for each tick that has events, and while it is `busy`.

    From then on nothing allocates. The well is drawn at once, and one readout in each frame.
    """

    # `arrange` makes these. A face leaves out any that it has no room for, but the well.
    well: "WellView"
    score: "Readout | None" = None
    lines: "Readout | None" = None
    rows_left: "Readout | None" = None  # Only a race has it.
    level: "Readout | None" = None
    clock: "Readout | None" = None  # It is given seconds.
    hold: "Readout | None" = None  # It is given a dealt piece, as each preview is.
    previews: "Sequence[Readout]" = ()
    note: "Word | None" = None  # It shows the label, which gives way to each call-out in turn.

    goals: "Sequence[tuple[bytes, int, Callable[[], int]]]" = ()
    pieces = 1 << 29  # The game has this many in all, and no later one is previewed.

    def __init__(self, game: "Game", settings: "Settings", label: str) -> None:
        self.game = game
        self.timed = mode_named(game.mode).clock
        self.busy = True
        self._settings = settings
        self.label = label.encode()
        self._watched: list[tuple[int, Readout, Callable[[], int]]] = []
        self._cares_for = 0
        self._stale = 0  # It has a bit for each watched readout that is out of date.
        self._call_outs = self._note_ticks = 0
        self.best = ""  # The result to beat takes the label's place.
        self._sparks: tuple[tuple[int, int, int], ...] = ()
        self._spark_ticks = self._spark_x = self._spark_y = 0

    def arrange(self) -> "Steps":
        """Clear the screen, draw what never changes, and make the well and the readouts."""
        raise NotImplementedError

    def draw(self) -> "Steps":
        yield from self.arrange()
        game, state, well = self.game, self.game.state, self.well
        well.ghost = self._settings.shows_ghost(game.rules)
        well.flashing = self._settings.flashing
        pushed = PUSHED if game.rules.down_points == "each" else 0
        self.watch(ENTERED, self.hold, lambda: state.in_hold * 4)
        for place, preview in enumerate(self.previews):
            self.watch(ENTERED, preview, lambda place=place: self._coming(place))  # type: ignore[misc]
        self.watch(_RESCORED | ENTERED | pushed, self.score, lambda: game.score)
        self.watch(_RESCORED, self.lines, lambda: game.lines)
        self.watch(_RESCORED, self.rows_left, lambda: game.rows_left)
        self.watch(_RESCORED, self.level, lambda: game.level)
        self.watch(_SECOND, self.clock, self._seconds)
        if self.note:
            best = self.best.encode()
            for label in (b"HI " + best, b"HI" + best, best, best[:-3] + b"K") if best else ():
                self.label = label
                if self.note.fits(label):
                    break
            self.note.write(self.label)
        well.draw(LOCKED)
        while well.behind or self._stale:
            yield False
            well.draw(0)
            self._draw_one()

    def watch(self, causes: int, readout: "Readout | None", value: "Callable[[], int]") -> None:
        """Have a readout show `value()` after any of these events. Earlier ones go first."""
        if readout:
            self._stale |= 1 << len(self._watched)
            self._watched.append((causes, readout, value))
            self._cares_for |= causes

    def count(self, number: int) -> None:
        """Show 3, 2 or 1 in the empty cells of the well, clear of the piece; or 0 for nothing."""
        well, rules = self.well, self.game.rules
        well.unmark()
        well.mark_tile = HATCHED
        top = min(self.game.state.falling.y + 5, 6) if self.game.state.falling.y < 5 else 0
        top = min(top, rules.height - 5)
        for cell in range(15 if number else 0):
            if _DIGITS[number - 1] >> 14 - cell & 1:
                well.mark((rules.width - 3) // 2 + cell % 3, top + cell // 3)
        self.update(_MARKED)

    def cheer(self, cheers: int) -> None:
        """Call out each of these in turn, and throw sparks unless flashing is off."""
        self._call_outs |= cheers
        self._note_ticks = 2  # This frame is a busy one, so the call-out waits.
        self.busy = True
        if cheers & NEW_BEST:
            self.label = b"BEST"
        state = self.game.state
        for cheered, sparks in _SHOWERS:
            if cheers & cheered and self._settings.flashing:
                self._sparks, self._spark_ticks = sparks, _SPARK_STEPS * _SPARK_TICKS + 2
                self._spark_y = state.well.top
                if cheered == WIN:
                    self._spark_y = self.game.rules.height // 2
                elif cheered == NEW_BEST:
                    self._spark_y = 0
                return

    def update(self, happened: int) -> None:
        """Draw one frame's share of what these events, and earlier ones, have changed."""
        well = self.well
        if happened & UNDONE:
            happened |= LOCKED | ENTERED
        if happened & events.TURNED:
            self._spark_x = self.game.state.falling.x + 1  # A spin would be here.
        if self._spark_ticks:
            happened |= self._tick_sparks()
        if happened or well.behind:
            well.draw(happened)
        if self.timed and not self.game.ticks % 60:
            happened |= _SECOND
        if happened & self._cares_for:
            self._note_changes(happened)
        if happened & _HEAVY:
            pass  # The game and the well have had this frame's time.
        elif self._stale:
            self._draw_one()
        elif self._note_ticks:
            self._tick_note()
        self.busy = bool(
            self.timed or well.behind or self._stale or self._note_ticks or self._spark_ticks
        )

    def _note_changes(self, happened: int) -> None:
        bit = 1
        for causes, _, _ in self._watched:
            if happened & causes:
                self._stale |= bit
            bit <<= 1

    def _tick_sparks(self) -> int:
        self._spark_ticks -= 1
        if self._spark_ticks % _SPARK_TICKS:
            return 0
        well, step = self.well, _SPARK_STEPS + 1 - self._spark_ticks // _SPARK_TICKS
        well.unmark()
        well.mark_tile = SPARK
        for eighths, right, down in self._sparks if self._spark_ticks else ():
            x = self._spark_x if eighths < 0 else (eighths * (self.game.rules.width - 1) + 4) // 8
            well.mark(x + right * step, self._spark_y + down * step)
        return _MARKED

    def _draw_one(self) -> None:
        bit = 1
        for _, readout, value in self._watched:
            if self._stale & bit:
                self._stale ^= bit
                if readout.show(value()):
                    return
            bit <<= 1

    def _tick_note(self) -> None:
        self._note_ticks -= 1
        if self._note_ticks or not self.note:
            return
        for bonus, text in _CALL_OUTS:
            if self._call_outs & bonus:
                self._call_outs &= ~bonus
                if self.note.fits(text):
                    self._note_ticks = _NOTE_TICKS
                    self.note.write(text)
                    return
        self.note.write(self.label)

    def _coming(self, place: int) -> int:
        return self.game.state.queue[place] if self.game.placed + place + 1 < self.pieces else -1

    def _seconds(self) -> int:
        game = self.game
        seconds = min(game.ticks // 60, _LONGEST_S)
        return game.time_limit // 60 - seconds if game.time_limit else seconds
