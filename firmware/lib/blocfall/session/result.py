"""What is said of a solo game that is over: its verdict, its figures, its rank and its medal."""

from .. import open_asset
from ..core import mode_named
from ..saves import scores
from .round import clock, quad_share
from .setup import retire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game, Rules
    from ..saves.scores import Entry
    from ..saves.settings import Settings
    from ..saves.store import Store

MEDALS = ("", "bronze", "silver", "gold")


def ranked_figure(mode: str, entry: "Entry") -> str:
    """What a high score is ranked by."""
    return str(entry[1]) if mode_named(mode).ranked_by == "score" else clock(entry[4], True)


def table_rows(store: "Store", rules: "Rules", mode: str) -> list[tuple[str, str, str, str]]:
    """A table of high scores, in words."""
    return [
        (f"{place} {best[0]}", ranked_figure(mode, best), f"LV{best[3]}", f"{best[2]} lines")
        for place, best in enumerate(scores.load_table(store, rules, mode), 1)
    ]


class Best:
    """The player's best result in a mode; or else the one at another `place` in its table."""

    text = ""
    score = 0  # It is 0 unless the mode is ranked by score.
    medal = 0  # This is its place in MEDALS.
    aim = ""  # This says what the next medal takes, if there is one.

    def __init__(self, store: "Store", rules: "Rules", mode: str, place: int = 0) -> None:
        table, by = scores.load_table(store, rules, mode)[place:], mode_named(mode).ranked_by
        if table:
            _, score, _, _, ticks = table[0]
            self.text, self.score = (str(score), score) if by == "score" else (clock(ticks), 0)
        for mark in _marks(rules, mode):
            if not table or (
                score < mark if by == "score" else ticks > mark if by == "time" else ticks < mark
            ):
                self.aim = (
                    f"{MEDALS[self.medal + 1]} takes {mark if by == 'score' else clock(mark)}"
                )
                break
            self.medal += 1


def _marks(rules: "Rules", mode: str) -> list[int]:
    """What each medal takes, in points or ticks."""
    with open_asset("medals") as file:
        lines = file.read().split(f"\n{rules.name} {mode} ")
    marks = []
    for word in lines[1].split(None, 3)[:3] if rules.built_in and len(lines) > 1 else ():
        minutes, _, seconds = word.partition(":")
        marks.append((int(minutes) * 60 + int(seconds)) * 60 if seconds else int(word))
    return marks


def _ratio(count: int, whole: int) -> str:
    hundredths = count * 100 // max(whole, 1)
    return f"{hundredths // 100}.{hundredths % 100:02}"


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
        self.figures = [
            score if by_time else time,
            ("lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines)),
            ("level", str(game.level)),
            ("pieces", str(game.placed)),
            ("pieces/sec", _ratio(game.placed * 60, game.ticks)),
            ("in quads", f"{quad_share(game)}%"),
            ("long bar gap", str(game.longest_drought)),
        ]
        if game.splits:
            self.figures.insert(5, ("keys/piece", _ratio(game.presses, game.placed)))
        self.medal = ""  # Once it is judged, this tells of any new medal, and of the next.
        self.place: int | None = None  # This is its place from 0, once it is a saved high score.
        self.problem = ""  # This says why it could not be saved.

    def record(self, settings: "Settings") -> None:
        """Save the score at once, under the last initials, so that nothing can lose it."""
        self._settings, self._initials = settings, settings.initials
        store, game = settings.store, self.game
        if self.place is None:  # It is called again if memory runs out part way through.
            self.place = scores.add(store, game, self._initials)
        self.problem = store.problem
        retire(store, game)
        if self.place == 0 and game.splits:
            from .sprint import save_splits

            save_splits(store, game)

    def judge(self, store: "Store") -> None:
        """Find what to say of medals, once it has been recorded."""
        game = self.game
        best = Best(store, game.rules, game.mode)
        self.medal = best.aim[:1].upper() + best.aim[1:]
        if self.place == 0 and best.medal > Best(store, game.rules, game.mode, 1).medal:
            self.medal = f"A {MEDALS[best.medal]} medal! {self.medal}".strip()

    def sign(self, initials: str) -> None:
        settings, store = self._settings, self._settings.store
        settings.initials = initials
        if self.place is not None:
            self.place = scores.rename(store, self.game, self.place, self._initials, initials)
            self._initials = initials
            if not store.problem:
                settings.save()
            self.problem = store.problem
