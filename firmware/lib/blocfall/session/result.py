"""What is said of a solo game that is over: its verdict, its figures and its rank."""

from ..core import mode_named
from ..saves import scores
from .round import clock
from .setup import retire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game, Rules
    from ..saves.scores import Entry
    from ..saves.settings import Settings
    from ..saves.store import Store


def ranked_figure(mode: str, entry: "Entry") -> str:
    """What a high score is ranked by."""
    return str(entry[1]) if mode_named(mode).ranked_by == "score" else clock(entry[4], True)


def table_rows(store: "Store", rules: "Rules", mode: str) -> list[tuple[str, str, str, str]]:
    """A table of high scores, in words."""
    return [
        (f"{place} {best[0]}", ranked_figure(mode, best), f"LV{best[3]}", f"{best[2]} lines")
        for place, best in enumerate(scores.load_table(store, rules, mode), 1)
    ]


def best_of(store: "Store", rules: "Rules", mode: str) -> tuple[str, int]:
    """The best result so far, as text or ""; and its score, if the mode is ranked by score."""
    table = scores.load_table(store, rules, mode)
    if not table:
        return "", 0
    if mode_named(mode).ranked_by == "score":
        return str(table[0][1]), table[0][1]
    return clock(table[0][4]), 0


class Result:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.verdict = "game over"
        if game.won:
            self.verdict = "time up" if game.time_limit else "you win"
        self.outcome = ""  # Only a game with a goal can be won or lost.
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
            ("pieces/sec", f"{pace // 100}.{pace % 100:02}"),
            ("in quads", f"{min(game.quads * 400 // max(game.lines, 1), 100)}%"),
            ("long bar gap", str(game.longest_drought)),
        ]
        self.place: int | None = None  # This is its place from 0, once it is a saved high score.
        self.problem = ""  # This says why it could not be saved.

    def record(self, settings: "Settings") -> None:
        """Save the score at once, under the last initials, so that nothing can lose it."""
        self._settings, self._initials = settings, settings.initials
        if self.place is None:  # It is called again if memory runs out part way through.
            self.place = scores.add(settings.store, self.game, self._initials)
        self.problem = settings.store.problem
        retire(settings.store, self.game)

    def sign(self, initials: str) -> None:
        settings, store = self._settings, self._settings.store
        settings.initials = initials
        if self.place is not None:
            self.place = scores.rename(store, self.game, self.place, self._initials, initials)
            self._initials = initials
            if not store.problem:
                settings.save()
            self.problem = store.problem
