"""Keeps a game's well and its readouts up to date. A face's subclass says where they go."""

from micropython import const

from ..core import events, mode_named
from ..core.events import BONUS, CLEARED, ENTERED, LEVELED, LOCKED, PUSHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..core import Game
    from ..interfaces import Readout, Steps, Word
    from ..saves.settings import Settings
    from .well_view import WellView


_SECOND = const(1 << 29)  # an event of our own: the clock has ticked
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
)


class GameView:
    """Run `draw` once; then call `update` for each tick that has events, and while it is `busy`.

    From then on nothing allocates. The well is drawn at once, and one readout in each frame.
    """

    # What `arrange` makes. A face leaves out any that it has no room for, but the well.
    well: "WellView"
    score: "Readout | None" = None
    lines: "Readout | None" = None
    rows_left: "Readout | None" = None  # in a race
    level: "Readout | None" = None
    clock: "Readout | None" = None  # in seconds
    hold: "Readout | None" = None  # a dealt piece, as is each preview
    previews: "Sequence[Readout]" = ()
    note: "Word | None" = None  # the label, which gives way to each call-out in turn

    def __init__(self, game: "Game", settings: "Settings", label: str) -> None:
        self.game = game
        self.timed = mode_named(game.mode).clock
        self.busy = True
        self._settings = settings
        self.label = label.encode()
        self._watched: list[tuple[int, Readout, Callable[[], int]]] = []
        self._cares_for = BONUS
        self._stale = 0  # a bit for each of those
        self._call_outs = self._note_ticks = 0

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
            self.watch(ENTERED, preview, lambda place=place: state.queue[place])  # type: ignore[misc]
        self.watch(_RESCORED | ENTERED | pushed, self.score, lambda: game.score)
        self.watch(_RESCORED, self.lines, lambda: game.lines)
        self.watch(_RESCORED, self.rows_left, lambda: game.rows_left)
        self.watch(_RESCORED, self.level, lambda: game.level)
        self.watch(_SECOND, self.clock, self._seconds)
        if self.note:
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

    def update(self, happened: int) -> None:
        """Draw one frame's share of what these events, and earlier ones, have changed."""
        well = self.well
        if happened or well.behind:
            well.draw(happened)
        if self.timed and not self.game.ticks % 60:
            happened |= _SECOND
        if happened & self._cares_for:
            self._note_changes(happened)
        if happened & _HEAVY:
            pass  # the game and the well have had this frame's time
        elif self._stale:
            self._draw_one()
        elif self._note_ticks:
            self._tick_note()
        self.busy = bool(self.timed or well.behind or self._stale or self._note_ticks)

    def _note_changes(self, happened: int) -> None:
        bit = 1
        for causes, _, _ in self._watched:
            if happened & causes:
                self._stale |= bit
            bit <<= 1
        if happened & BONUS:
            self._call_outs = self.game.bonus
            self._note_ticks = 2  # not in this frame, which is a busy one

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
                self._note_ticks = _NOTE_TICKS
                self.note.write(text)
                return
        self.note.write(self.label)

    def _seconds(self) -> int:
        game = self.game
        seconds = min(game.ticks // 60, _LONGEST_S)
        return game.time_limit // 60 - seconds if game.time_limit else seconds
