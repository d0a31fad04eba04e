"""Keeps a game's well and its readouts up to date. A face's subclass says where they go."""

from micropython import const

from ..core import events, mode_named
from ..core.events import CLEARED, ENTERED, LEVELED, LOCKED, PUSHED
from ..session.round import AHEAD, BEHIND, NEW_BEST, NEW_LEVEL, UNDONE, WIN
from .well_view import SPARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .. import Steps
    from ..core import Game
    from ..saves.settings import Settings
    from .readouts import Banner, Label, Readout
    from .well_view import WellView

    Value = Callable[[], int] | str  # A string names a field of the game.


# The view has two events of its own: the clock has ticked, and the marks in the well have changed.
_SECOND = const(1 << 29)
_MARKED = const(1 << 28)
_RESCORED = LOCKED | CLEARED | LEVELED
_HEAVY = LOCKED | CLEARED | ENTERED
_LONGEST_S = const(99 * 60 + 59)
_CALL_OUT_TICKS = const(48)
# The biggest comes first. A sprint's gap, a spin, a combo and a level add their size.
_CALL_OUTS = (
    (AHEAD, b"AHEAD", b""),
    (BEHIND, b"BEHIND", b""),
    (events.EMPTY_WELL, b"ALL", b"CLEAR"),
    (events.SPIN, b"SPIN", b""),
    (events.QUAD, b"QUAD", b""),
    (events.MINI_SPIN, b"MINI", b"SPIN"),
    (events.COMBO, b"COMBO", b""),
    (events.BACK_TO_BACK, b"BACK", b"TO BACK"),
    (NEW_BEST, b"NEW", b"BEST"),
    (NEW_LEVEL, b"LEVEL", b""),
)
_SPINS = (b"", b"SINGLE", b"DOUBLE", b"TRIPLE")

# Each spark has three digits: its place across the well in eighths (9 is the piece's), and its
# steps right and down (3 is none). The first shower that applies is shown.
_SHOWERS = (
    (WIN | events.EMPTY_WELL, b"432 442 443 444 434 424 423 422"),  # a burst, from the middle
    (NEW_BEST, b"134 335 534 735"),  # confetti, from the top
    (events.QUAD, b"321 330 530 541"),  # a fountain
    (events.SPIN | events.MINI_SPIN, b"942 953 922 913"),
    (NEW_LEVEL | events.COMBO, b"030 830"),  # up both walls
)
_SHOWER_TICKS = const(48)


class GameView:
    """Run `draw` once; then call `update` for each tick that has events, and while it is `busy`.

    From then on nothing allocates. The well is drawn at once, and one readout in each frame.
    """

    # `arrange` makes these. A face may leave out any but the well.
    well: "WellView"
    score: "Readout | None" = None
    lines: "Readout | None" = None
    rows_left: "Readout | None" = None  # Only a race has it.
    level: "Readout | None" = None
    clock: "Readout | None" = None  # It is given seconds.
    hold: "Readout | None" = None  # It is given a dealt piece, as each preview is.
    previews: "Sequence[Readout]" = ()
    note: "Label | None" = None  # It shows the label, or stands in for the banner.
    banner: "Banner | None" = None
    gap: "Any" = b""  # A sprint's round keeps this text, which becomes the label.

    pieces = 1 << 29  # The game has this many in all, and no later one is previewed.
    # These replace the score: each is (name, wanted, done). If negative, -1 - wanted is a limit.
    goals: "Sequence[tuple[bytes, int, Callable[[], int]]]" = ()
    spark_pace = 12  # A slow LCD can show no step shorter than these 200 ms.
    spark_tail = 0

    def __init__(self, game: "Game", settings: "Settings", label: str) -> None:
        self.game = game
        self.timed = mode_named(game.mode).clock
        self.busy = True
        self._settings = settings
        self.label = label.encode()
        self._watched: list[tuple[int, Readout, Value]] = []
        self._cares_for = 0
        self.progress: list[Readout] = []  # Each goal has one.
        self._stale = 0  # It has a bit for each watched readout that is out of date.
        self._call_outs = self._call_out_ticks = self._combo = self._cleared = 0
        self._first = self._second = self._noted = self._lasting = b""
        self._numerals = bytearray(1), bytearray(2)
        self.best = ""  # The result to beat takes the label's place.
        self._sparks = b""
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
        self.watch(_RESCORED | ENTERED | pushed, self.score, "score")
        self.watch(_RESCORED, self.lines, "lines")
        self.watch(_RESCORED, self.rows_left, "rows_left")
        self.watch(_RESCORED, self.level, "level")
        self.watch(_SECOND, self.clock, self._seconds)
        for readout, goal in zip(self.progress, self.goals):
            self.watch(_RESCORED | ENTERED, readout, goal[2])
        if self.note:
            best = self.best.encode()
            for label in (b"HI " + best, b"HI" + best, best, best[:-3] + b"K") if best else ():
                self.label = label
                if self.note.fits(label):
                    break
            self._write_note(self.label)
        well.draw(LOCKED)
        while well.behind or self._stale:
            yield False
            well.draw(0)
            self._draw_one()

    def watch(self, causes: int, readout: "Readout | None", value: "Value") -> None:
        """Have a readout show a value after any of these events. Earlier ones go first."""
        if readout:
            self._stale |= 1 << len(self._watched)
            self._watched.append((causes, readout, value))
            self._cares_for |= causes

    def count(self, number: int) -> None:
        """Show 3, 2 or 1; or 0 for nothing."""
        self.well.mark_digit(number)
        self.update(_MARKED)

    def cheer(self, cheers: int) -> None:
        """Call these out in place of older ones, and throw sparks unless flashing is off."""
        game = self.game
        if cheers & ~WIN and not self._lasting:
            self._call_outs = cheers | self._call_outs & NEW_BEST
            self._combo, self._cleared = game.combo, game.combo and game.cleared
            self._call_out_ticks = 1
        self.busy = True
        if cheers & NEW_BEST:
            self.label = b"BEST"
        elif cheers & (AHEAD | BEHIND):
            self.label, self._noted = self.gap, b""
        for cheered, sparks in _SHOWERS:
            if cheers & cheered and self._settings.flashing:
                self._sparks, self._spark_ticks = sparks, _SHOWER_TICKS + 2
                self._spark_y = game.state.well.top
                if cheered & WIN:
                    self._spark_y = game.rules.height // 2
                elif cheered == NEW_BEST:
                    self._spark_y = 0
                return

    def announce(self, text: bytes) -> None:
        """Call this out for good. The game must not be played any further."""
        self._lasting = text
        self._call_out_ticks = 1
        self.busy = True

    def update(self, happened: int) -> None:
        """Draw one frame's share of what these events, and earlier ones, have changed."""
        well, banner = self.well, self.banner
        if happened & UNDONE:
            happened |= LOCKED | ENTERED
        if happened & events.TURNED:
            self._spark_x = self.game.state.falling.x + 1  # A spin would be here.
        if happened and banner and well.covered and not self._lasting:
            banner.give_way()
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
        elif self._call_out_ticks:
            self._tick_call_out()
        self.busy = bool(
            self.timed or well.behind or self._stale or self._call_out_ticks or self._spark_ticks
        )

    def _note_changes(self, happened: int) -> None:
        bit = 1
        for causes, _, _ in self._watched:
            if happened & causes:
                self._stale |= bit
            bit <<= 1

    def _tick_sparks(self) -> int:
        self._spark_ticks -= 1
        if self._spark_ticks % self.spark_pace:
            return 0
        well, step = self.well, (_SHOWER_TICKS - self._spark_ticks) // self.spark_pace + 1
        well.unmark()
        sparks = self._sparks
        for at in range(0, self._spark_ticks and len(sparks), 4):
            eighths, right, down = sparks[at] - 48, sparks[at + 1] - 51, sparks[at + 2] - 51
            x = self._spark_x if eighths > 8 else (eighths * (self.game.rules.width - 1) + 4) // 8
            for back in range(min(self.spark_tail + 1, step)):
                far = step - back
                well.mark(x + right * far, self._spark_y + down * far, SPARK + back)
        return _MARKED

    def _draw_one(self) -> None:
        bit = 1
        for _, readout, value in self._watched:
            if self._stale & bit:
                self._stale ^= bit
                if readout.show(getattr(self.game, value) if isinstance(value, str) else value()):
                    return
            bit <<= 1

    def _tick_call_out(self) -> None:
        self._call_out_ticks -= 1
        banner = self.banner
        if banner and self.well.covered:
            if self._call_out_ticks:
                banner.write_letter()
            elif self._first is not self._lasting:
                banner.close()
                self.well.draw(_MARKED)
                self._call_out_ticks = 1
        elif self._call_out_ticks:
            late = self._second and 2 * self._call_out_ticks < _CALL_OUT_TICKS
            self._write_note(self._second if late else self._first)
        elif not self._next_call_out():
            self._write_note(self.label)
        else:
            self._call_out_ticks = _CALL_OUT_TICKS
            if banner and banner.open(self._first, self._second, bool(self._lasting)):
                self._write_note(self.label)

    def _next_call_out(self) -> bool:
        if self._lasting:
            self._first, self._second = self._lasting, b""
            return bool(self.banner)
        for cheer, first, second in _CALL_OUTS:
            if self._call_outs & cheer:
                self._call_outs ^= cheer
                self._first, self._second = first, second
                if cheer == events.SPIN:
                    self._second = _SPINS[min(self._cleared, 3)]
                elif cheer >= AHEAD:
                    self._second = self.gap
                elif cheer & (events.COMBO | NEW_LEVEL):
                    number = min(self.game.level if cheer == NEW_LEVEL else self._combo, 99)
                    digits: Any = self._numerals[number > 9]
                    digits[0] = 48 + number // 10
                    digits[-1] = 48 + number % 10
                    self._second = digits
                return True
        return False

    def _write_note(self, text: bytes) -> None:
        if self.note and text is not self._noted and self.note.fits(text):
            self._noted = text
            self.note.write(text)

    def _coming(self, place: int) -> int:
        return self.game.state.queue[place] if self.game.placed + place + 1 < self.pieces else -1

    def _seconds(self) -> int:
        game = self.game
        seconds = min(game.ticks // 60, _LONGEST_S)
        return game.time_limit // 60 - seconds if game.time_limit else seconds
