"""After a game: its results, the initials for a high score, and the tables."""

from micropython import const

from ..core import mode_named
from ..faces import INITIALS, RESULTS, SCORES, Page
from ..keys import CCW, CW, DIRECTIONS, DOWN, LEFT, NEW, RIGHT, UP
from ..saves import totals
from ..saves.scores import Scores, key
from ..saves.settings import INITIALS as LETTERS
from ..session import NEW_BEST, WIN
from ..session.result import Ending, Result, clock, ranked_figure
from . import ANY_KEY, BACK, HOME, REDRAW, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..faces.game_view import GameView
    from ..interfaces import Steps
    from . import Answer, Device

_DEAF_FRAMES = const(35)  # after the end, and after the figures: so a frantic press skips nothing
_SCROLL_LETTERS = const(11)


class GameOver(Screen):
    """It is live for a last look at the well, and then shows the figures."""

    def __init__(self, device: "Device", view: "GameView") -> None:
        super().__init__(device)
        self.live = True
        self.game = view.game
        self.view = view
        self._ending = Ending(view.game)
        self._heading = ""

    def enter(self) -> "Steps":
        if self.live:
            device = self.device
            device.sound.hush()
            self._result = result = Result(self.game)
            print(result.serial_line())
            yield True
            result.record(device.settings)
            # A best score was cheered as it was passed. A best time is known only now.
            best = NEW_BEST if result.place == 0 and result.headline[0] == "time" else 0
            if best:
                self.view.cheer(best | (WIN if self.game.won else 0))
            if self.game.won or best:
                device.sound.cheer(best | (WIN if self.game.won else 0))
            else:
                device.sound.play("lose")

    def page(self) -> Page:
        result, game = self._result, self.game
        self._heading = self._ending.banner(result.verdict, _SCROLL_LETTERS)
        signs = result.place is not None
        note = f"{game.mode} {result.outcome}" if result.outcome else ""
        if result.place is not None:
            note = f"High score: number {result.place + 1}" if result.place else "A new best!"
        return Page(
            RESULTS,
            self._heading,
            result.headline[1],
            result.figures,
            note=result.problem or note,
            hints=self.hints(
                (self.device.play_key, "again"), (CW, "initials" if signs else "title")
            )
            + ["left: practice"] * bool(self.device.practice),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        ending, result = self._ending, self._result
        ending.frames += 1
        if self.live:
            if pressed & NEW and ending.frames > _DEAF_FRAMES:
                ending.frames = ending.length
            self.view.well.fill(ending.rows_filled())
            self.view.update(0)
            self.live = ending.frames < ending.length
            return None if self.live else REDRAW
        if pressed & (CW | CCW | NEW | LEFT) and ending.frames > ending.length + _DEAF_FRAMES:
            if pressed & LEFT:
                return self.device.practice
            if pressed & self.device.play_key:
                return self.next_game()
            return HOME if result.place is None else Initials(self.device, result, result.place)
        if ending.scrolls and ending.banner(result.verdict, _SCROLL_LETTERS) != self._heading:
            return REDRAW
        return None


class Initials(Screen):
    """Signs a high score, which is already saved under the last initials."""

    def __init__(self, device: "Device", result: Result, place: int) -> None:
        super().__init__(device)
        self._result, self._place = result, place
        self.letters = list(device.settings.initials)
        self.at = 0

    def page(self) -> Page:
        return Page(
            INITIALS,
            "high score",
            f"number {self._place + 1}",
            [(letter, "") for letter in self.letters],
            self.at,
            "Up and down change the letter",
            self.hints((CW, "next" if self.at < 2 else "done"), (NEW, "again")),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        pressed = self.with_repeats(keys, pressed)
        if pressed & NEW or (pressed & CW and self.at == 2):
            self._result.sign("".join(self.letters))
            if self._result.problem:
                self.device.store.notices.append(self._result.problem)
            return self.next_game() if pressed & NEW else HighScores(self.device, self._result)
        if pressed & (UP | DOWN):
            index = LETTERS.index(self.letters[self.at]) + (1 if pressed & UP else -1)
            self.letters[self.at] = LETTERS[index % len(LETTERS)]
        elif pressed & (CW | RIGHT | CCW | LEFT):
            self.at = min(max(self.at + (1 if pressed & (CW | RIGHT) else -1), 0), 2)
        else:
            return None
        return REDRAW


class HighScores(Screen):
    """It opens at the table of the chosen game; or of a result, whose place it picks out."""

    def __init__(self, device: "Device", result: Result | None = None) -> None:
        super().__init__(device)
        self._exit = HOME if result else BACK
        self._mine = result.place if result else None
        self._rules = result.game.rules if result else device.settings.rule_set()
        self._modes = [name for name in device.modes() if mode_named(name).ranked_by != "none"]
        mode = result.game.mode if result else device.settings.mode
        self._mode = mode if mode in self._modes else self._modes[0]

    def enter(self) -> "Steps":
        self._scores = Scores(self.device.store)
        yield False

    def page(self) -> Page:
        table = self._scores.table(key(self._rules), self._mode)
        rows = [
            (f"{place} {best[0]}", ranked_figure(self._mode, best), f"LV{best[3]}", f"LN{best[2]}")
            for place, best in enumerate(table, 1)
        ]
        hints = ["up/down: mode"] + self.hints((NEW, "play"), (self.device.back_key, "back"))
        mine = -1 if self._mine is None else self._mine
        return Page(SCORES, f"< {self._rules.name} >", self._mode, rows, mine, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & NEW:  # the game whose table is showing
            settings = self.device.settings
            settings.rules, settings.mode = self._rules.name, self._mode
            settings.save()
            return self.next_game()
        if pressed & (CW | CCW):
            return self._exit
        if not pressed & DIRECTIONS:
            return None
        way = bool(pressed & RIGHT) - bool(pressed & LEFT)
        if way:
            name = _step(self.device.rule_sets(), self._rules.name, way)
            self._rules = self.device.catalogue.find(name) or self._rules
        self._mode = _step(self._modes, self._mode, bool(pressed & DOWN) - bool(pressed & UP))
        self._mine = None
        return REDRAW


class Totals(Screen):
    def page(self) -> Page:
        games, pieces, lines, quads, seconds = totals.load(self.device.store)
        rows = [("games", games), ("pieces", pieces), ("lines", lines), ("quads", quads)]
        return Page(
            RESULTS,
            "totals",
            clock(seconds),  # as hours and minutes
            [(label, str(count)) for label, count in rows],
            note="Hours and minutes of play",
            hints=self.hints((self.device.back_key, "back")),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        return BACK if pressed & ANY_KEY else None


def _step(names: list[str], now: str, way: int) -> str:
    """A resumed game may have a rule set that is no longer among the names."""
    return names[(names.index(now) + way) % len(names) if now in names else 0]
