"""What is said of a game that is over: its verdict, its figures and its rank; and how it ends."""

from ..core import mode_named
from ..saves import totals
from . import suspend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game
    from ..drivers.storage import Store
    from ..saves.scores import Entry
    from ..saves.settings import Settings

_LOOK_FRAMES = 60
_FRAMES_A_ROW = 8
_FRAMES_A_LETTER = 15


def clock(ticks: int, exact: bool = False) -> str:
    """Minutes and seconds; and hundredths, if `exact`."""
    seconds = ticks // 60
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{ticks % 60 * 100 // 60:02}" if exact else text


def ranked_figure(mode: str, entry: "Entry") -> str:
    """What a high score is ranked by."""
    return str(entry[1]) if mode_named(mode).ranked_by == "score" else clock(entry[4], True)


def to_beat(store: "Store", game: "Game") -> tuple[str, int]:
    """The best result so far, to the second, or ""; and its score, if that is what is ranked."""
    from ..saves.scores import best, key

    entry = best(store, key(game.rules), game.mode)
    if not entry:
        return "", 0
    if mode_named(game.mode).ranked_by == "score":
        return str(entry[1]), entry[1]
    return clock(entry[4]), 0


def put_away(store: "Store", game: "Game") -> None:
    """For a game that has ended, or been given up."""
    suspend.clear(store)
    totals.add(store, game)


class Result:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.verdict = "game over"
        if game.won:
            self.verdict = "time up" if game.time_limit else "you win"
        self.outcome = ""  # only a game with a goal can be won or lost
        if game.goal or game.time_limit or mode_named(game.mode).race_rows:
            self.outcome = "won" if game.won else "lost"
        # It leads with what the mode ranks, if the game has got that far.
        ranked_by = mode_named(game.mode).ranked_by
        score, time = ("score", str(game.score)), ("time", clock(game.ticks, True))
        by_time = ranked_by == "endurance" or (ranked_by == "time" and game.won)
        self.headline = time if by_time else score
        pace = game.placed * 6000 // max(game.ticks, 1)
        self.figures = [
            score if by_time else time,
            ("lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines)),
            ("level", str(game.level)),
            ("pieces", str(game.placed)),
            ("per second", f"{pace // 100}.{pace % 100:02}"),
            ("in quads", f"{min(game.quads * 400 // max(game.lines, 1), 100)}%"),
            ("wait for I", str(game.longest_drought)),
        ]
        self.place: int | None = None  # among the high scores, from 0, once it is saved there
        self.problem = ""  # why it could not be saved

    def serial_line(self) -> str:
        game = self.game
        return (
            f"GAME OVER score={game.score} lines={game.lines} level={game.level} "
            f"pieces={game.placed} time={clock(game.ticks)} won={'yes' if game.won else 'no'}"
        )

    def record(self, settings: "Settings") -> None:
        """Save the score at once, under the last initials, so that nothing can lose it."""
        from ..saves.scores import Scores

        self._settings = settings
        self.scores = Scores(settings.store)
        self._note(self.scores.add(self.game, settings.initials))
        put_away(settings.store, self.game)

    def sign(self, initials: str) -> None:
        self._settings.initials = initials
        if self.place is not None:
            self._note(
                self.scores.rename(self.game, self.place, initials) and self._settings.save()
            )

    def _note(self, saved: bool) -> None:
        self.place = self.scores.latest if saved else None
        self.problem = "" if saved else self._settings.store.problem


class Ending:
    """The last look at the well. Add one to `frames` in each frame after the game is over."""

    def __init__(self, game: "Game") -> None:
        self.frames = 0
        self.scrolls = game.rules.ending == "scroll"
        self._rows = game.rules.height if game.rules.ending == "fill" and not game.won else 0
        self.length = _LOOK_FRAMES + self._rows * _FRAMES_A_ROW

    def rows_filled(self) -> int:
        """From the floor up."""
        return min(self.frames // _FRAMES_A_ROW, self._rows)

    def filling(self) -> bool:
        return bool(self._rows) and self.frames // _FRAMES_A_ROW <= self._rows

    def banner(self, verdict: str, letters: int) -> str:
        """The verdict, or so many letters of it as it scrolls by."""
        if not self.scrolls:
            return verdict
        loop = verdict + " - "
        start = self.frames // _FRAMES_A_LETTER % len(loop)
        return (loop * (letters // len(loop) + 2))[start : start + letters]
