"""After a game: its results, the initials for a high score, and the tables."""

from micropython import const

from ..core import mode_named
from ..faces.page import INITIALS, RESULTS, SCORES, Page
from ..keys import CCW, CW, DIRECTIONS, DOWN, LEFT, NEW, RIGHT, UP
from ..saves.settings import INITIALS as LETTERS
from ..session.result import Result, table_rows
from ..session.round import NEW_BEST, WIN, Ending
from .screen import HOME, Screen, play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game
    from .device import Device
    from .play import RoundScreen
    from .screen import Answer

# Keys are ignored this long after the end, and after the figures, lest a frantic press skip them.
_DEAF_FRAMES = const(35)
_SCROLL_LETTERS = const(11)
_SIGN_AFTER = const(40)  # Initials are saved after this many frames with no change.


class GameOver(Screen):
    """It is live for a last look at the well, and then shows the figures."""

    kind = "results"
    game: "Game"
    live, _is_saved = True, False

    def __init__(self, played: "RoundScreen") -> None:
        super().__init__(played.device)
        self.game, self.view, self._round = played.game, played.view, played.round
        self._result, self._ending = Result(self.game), Ending(self.game)

    def save(self) -> str:
        if not self._is_saved:
            self._result.record(self.device.settings)
            self._is_saved = True
        return ""

    def enter(self) -> "Steps":
        if self.live:
            device, result = self.device, self._result
            device.sound.hush()
            print(self._round.serial_line())
            yield True
            self.save()
            yield True
            result.judge(device.store)
            # A best score was cheered as it was passed. A best time is known only now.
            is_best = result.place == 0 and result.headline[0] == "time"
            cheers = NEW_BEST * is_best | WIN * self.game.won
            if is_best:
                self.view.cheer(cheers)
            if cheers:
                device.sound.cheer(cheers)
            else:
                device.sound.play("lose")

    def page(self) -> Page:
        result, game = self._result, self.game
        self._heading = self._ending.banner(result.verdict, _SCROLL_LETTERS)
        signs = result.place is not None
        note = f"{game.mode} {result.outcome}" if result.outcome else ""
        if result.place is not None:
            note = f"High score: number {result.place + 1}" if result.place else "A new best!"
        page = Page(
            RESULTS,
            self._heading,
            result.headline[1],
            result.figures,
            note=result.problem or ". ".join(filter(None, (note, result.medal))).replace("!.", "!"),
            hints=self.hints((self.device.play_key, "again"), (CW, "sign it" if signs else "title"))
            + [("<", "practice")] * bool(self.device.practice),
        )
        page.caption = result.headline[0]
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        ending, result = self._ending, self._result
        ending.frames += 1
        if self.live:
            if pressed & NEW and ending.frames > _DEAF_FRAMES:
                ending.frames = ending.length
            self.view.well.fill(ending.rows_filled())
            self.view.update(0)
            self.live = ending.frames < ending.length
            return None if self.live else self
        if pressed & (CW | CCW | NEW | LEFT) and ending.frames > ending.length + _DEAF_FRAMES:
            if pressed & LEFT:
                return play(self.device.practice) if self.device.practice else None
            if pressed & self.device.play_key:
                return self.next_game()
            if result.place is None or pressed & CCW:
                return HOME
            return Initials(self.device, result)
        if ending.scrolls and ending.banner(result.verdict, _SCROLL_LETTERS) != self._heading:
            return self
        return None


class Initials(Screen):
    """Signs a high score, which is already saved under the last initials."""

    kind = "initials"

    def __init__(self, device: "Device", result: Result) -> None:
        super().__init__(device)
        self._result, self._place = result, result.place or 0
        self.letters = list(device.settings.initials)
        self.at = 0

    def page(self) -> Page:
        self._sign_in = _SIGN_AFTER
        return Page(
            INITIALS,
            "your initials",
            f"high score {self._place + 1}",
            [(letter, "") for letter in self.letters],
            self.at,
            "Up and down change the letter",
            self.hints((CW, "next" if self.at < 2 else "done"), (NEW, "play again")),
        )

    def save(self) -> str:
        """The letters are kept as they stand, however the screen is left."""
        result, initials = self._result, "".join(self.letters)
        if initials != self.device.settings.initials:
            result.sign(initials)
            if result.problem:
                self.device.store.notices.append(result.problem)
        return result.problem

    def update(self, keys: int, pressed: int) -> "Answer":
        pressed = self.with_repeats(keys, pressed)
        self._sign_in -= 1
        is_done = pressed & CW and self.at == 2
        is_leaving = pressed & CCW and not self.at
        if pressed & NEW or is_done or is_leaving or not self._sign_in:
            self.save()
        if pressed & NEW:
            return self.next_game()
        if is_done or is_leaving:
            return HighScores(self.device, None, self._result) if is_done else HOME
        if pressed & (UP | DOWN):
            index = LETTERS.index(self.letters[self.at]) + (1 if pressed & UP else -1)
            self.letters[self.at] = LETTERS[index % len(LETTERS)]
        elif pressed & (CW | RIGHT | CCW | LEFT):
            self.at = min(max(self.at + (1 if pressed & (CW | RIGHT) else -1), 0), 2)
        else:
            return None
        return self


class HighScores(Screen):
    """It opens at the table of the chosen game; or of a result, whose place it picks out."""

    kind = "scores"

    def __init__(self, device: "Device", back: Screen | None, result: Result | None = None) -> None:
        super().__init__(device, back)
        self._mine = -1 if not result or result.place is None else result.place
        self._rules = result.game.rules if result else device.settings.rule_set()
        self._modes = [name for name in device.modes if mode_named(name).ranked_by != "none"]
        mode = result.game.mode if result else device.settings.mode
        self._mode = mode if mode in self._modes else self._modes[0]

    def enter(self) -> "Steps":
        yield True  # Reading the table takes a frame of its own.

    def page(self) -> Page:
        rows = table_rows(self.device.store, self._rules, self._mode)
        hints = self.hints((NEW, "play"), (self.device.back_key, "back"))
        page = Page(SCORES, self._rules.name, self._mode, rows, self._mine)
        page.hints, page.arrows = [("{}", "mode")] + hints, True
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & NEW:  # Play the game whose table is showing.
            self.device.settings.rules = self._rules.name
            return self.play_with("mode", self._mode)
        if pressed & (CW | CCW):
            return self.back
        if not pressed & DIRECTIONS:
            return None
        way = bool(pressed & RIGHT) - bool(pressed & LEFT)
        if way:
            name = _step(self.device.catalogue.names, self._rules.name, way)
            self._rules = self.device.catalogue.find(name) or self._rules
        self._mode = _step(self._modes, self._mode, bool(pressed & DOWN) - bool(pressed & UP))
        self._mine = -1
        return self


def _step(names: list[str], now: str, way: int) -> str:
    """A resumed game may have a rule set that is no longer among the names."""
    return names[(names.index(now) + way) % len(names) if now in names else 0]
