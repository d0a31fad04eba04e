"""Runs under MicroPython: the soak's restless player."""

import random
import sys

from blocfall_tools.sim.unixport.rig import clock, games, machine, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LEFT, RIGHT, DOWN, UP, CW, CCW, HOLD, NEW = (1 << bit for bit in range(8))  # as in blocfall.keys

_SECOND = 60  # frames
_LONG_PRESS = 70
_PAUSES_CUT = 6  # the first few always lose the power, so that a short soak resumes a game too
_NEVER = 1 << 29
_STUCK_FRAMES = 22 * _SECOND
_BROWSING_KEYS = (CW,) * 6 + (UP,) * 6 + (DOWN, DOWN, LEFT, RIGHT, CCW)
_MENU_KEYS = _BROWSING_KEYS + (DOWN, LEFT, RIGHT, CCW, NEW, NEW, HOLD)  # noqa: RUF005
_SCREENS_OF = {  # the optional parts that a small heap may have no room for
    "demo": ("Watch",),
    "bot": ("BotPlay", "Outcome"),
    "cable": ("Lobby", "CablePlay", "CablePause", "CableOutcome"),
    "drills": ("DrillGroups", "DrillList", "DrillPage", "DrillPlay"),
}
_SAME_GAME = {"arguments": {}, "demo": False, "settings": {}}
# The screens to see first, in order, and the menu items that lead to each. The last one wins.
_ROUTES = (
    ("Watch", ()),
    ("Initials", ()),
    ("Pause", ()),
    ("Totals", ("totals",)),
    ("HighScores", ("high scores",)),
    ("Seed", ("mode", "choose seed")),
    ("StickSetup", ("self-test",)),
    ("Wins", ("mode", "wins")),
    ("Outcome", ("mode",)),
    ("CablePause", ("mode",)),
    ("CableOutcome", ("mode",)),
    ("DefaultsRestored", ("settings", "defaults")),
)


class Player:
    """Does something seeded and random, to suit the screen that is showing."""

    def __init__(self, app: "Any", visits: dict[str, int], stint_us: int, cuts_us: int) -> None:
        self._cuts_us = cuts_us
        self._longest_stint = stint_us * _SECOND // 1_000_000
        self._app = app
        self._visits = visits
        self.dozing = False  # the display may be dark
        app.sleep_after = _NEVER
        machine.looped = True  # so the cable's other player is this one's twin

    def keys(self) -> "Iterator[int]":
        acts = {
            "Title": self._at_the_title,
            "Play": self._in_play,
            "BotPlay": self._in_play,
            "CablePlay": self._in_play,
            "Lobby": self._in_the_lobby,
            "Watch": self._at_the_demo,
            "SelfTest": self._in_the_self_test,
            "StickSetup": self._in_stick_setup,
        }
        yield from games.settle()
        while self._app.busy:
            yield 0
        too_big = sys.modules["blocfall.screens.optional"].too_big
        if too_big:
            probe.report(too_big=too_big, screens=_SCREENS_OF.get(too_big, ()))
            for name in _SCREENS_OF.get(too_big, ()):
                self._visits.pop(name, 0)
        probe.report(woke=self._paused_game())
        while True:
            at_a_pause = 3 if self._visits["Pause"] > _PAUSES_CUT else 1
            if clock.now_us() < self._cuts_us and _one_in(
                at_a_pause if self._paused_game() else 150
            ):
                probe.report(cut=self._paused_game())
                machine.reset()
            yield from acts.get(self._screen(), self._in_a_menu)()

    def _screen(self) -> str:
        return type(self._app.screen).__name__

    def _paused_game(self) -> "list[Any] | None":
        if self._screen() != "Pause" or self._app.busy:
            return None
        game = self._app.screen.game
        return [game.rules.name, game.mode, game.ticks, game.score, game.placed]

    def _exploring(self) -> bool:
        """It hurries until it has seen every screen, so that a short soak sees them too."""
        return not all(self._visits.values())

    def _wanted(self) -> tuple[str, tuple[str, ...]]:
        for route in _ROUTES:
            if not self._visits.get(route[0], 1):
                return route
        return "", ()

    def _at_the_title(self) -> "Iterator[int]":
        if self._exploring() and self._visits.get("Watch", 1):
            return _press(NEW if self._wanted()[0] in ("Initials", "Pause") else CW)
        if self._exploring() or _one_in(8):
            return _hold(0, _STUCK_FRAMES)  # the demo begins
        if _one_in(2):
            return self._weigh_the_heap()
        return self._browse() if _one_in(2) else self._in_a_menu()

    def _browse(self) -> "Iterator[int]":
        """Stay among the menus for a while, by never pressing NEW."""
        end_us = clock.now_us() + self._stint() * 1_000_000 // _SECOND
        while clock.now_us() < end_us:
            if self._screen() == "SelfTest":
                yield from self._in_the_self_test()
            else:
                yield from _press(random.choice(_BROWSING_KEYS))

    def _weigh_the_heap(self) -> "Iterator[int]":
        """Always at the start of the same game, so that like is compared with like."""
        if self._app.device.settings.mode == "versus":
            yield from self._browse()
            return
        yield from games.begin(self._app, _SAME_GAME)
        yield 0
        if self._screen() == "Play":
            wide = probe.wide_integers(self._app)
            canvas = self._app.device.display.canvas
            like = [canvas.height > canvas.width, len(sys.modules)]
            probe.report(live=probe.live_bytes(), like=like, wide=wide)

    def _at_the_demo(self) -> "Iterator[int]":
        yield from _hold(0, self._stint())
        yield from self._in_a_menu()

    def _in_play(self) -> "Iterator[int]":
        if self._exploring():
            to_the_end = self._wanted()[0] in ("Initials", "Outcome", "CableOutcome")
            return self._give_up() if to_the_end else self._pause()
        if self._screen() == "CablePlay" and _one_in(5):
            return self._pull_the_cable()
        if _one_in(100):  # long enough for the firmware to doubt the stick
            return _hold(random.choice((LEFT, RIGHT, UP, DOWN)), _STUCK_FRAMES)
        act = random.choice((self._bot, self._bot, self._mash, self._give_up, self._pause))
        return act()

    def _in_the_lobby(self) -> "Iterator[int]":
        yield from _hold(0, _SECOND)
        if self._screen() == "Lobby":
            yield from _press(random.choice((NEW, CW)))

    def _pull_the_cable(self) -> "Iterator[int]":
        machine.looped = False
        yield from _hold(0, random.randrange(3 * _SECOND))
        machine.looped = True

    def _doze(self) -> "Iterator[int]":
        """Leave it until the display sleeps, which it does sooner than usual, and wake it."""
        yield from _hold(0, _SECOND)
        if self._screen() in ("Menu", "Pause"):
            self.dozing, self._app.sleep_after = True, 10
            yield from _hold(0, _SECOND)
            self._visits["asleep"] += 1
            probe.report(asleep=True)
            self._app.sleep_after = _NEVER
            yield from _press(CW)
            yield from _hold(0, _SECOND // 2)
            self.dozing = False
            yield from _hold(0, _SECOND // 2)

    def _bot(self) -> "Iterator[int]":
        loaded = sys.modules.get("blocfall.core.bot")  # by the demo, if it has been shown
        if self._app.busy or not loaded:
            yield 0
            return
        screen, bot = self._app.screen, loaded.Bot(self._app.screen.game)
        for _ in range(self._stint()):
            if self._app.screen is not screen:
                return
            yield bot.keys()

    def _mash(self) -> "Iterator[int]":
        for _ in range(random.randrange(40)):
            yield from _hold(random.getrandbits(7) & random.getrandbits(7), random.randrange(1, 9))
        yield from _hold(0, random.randrange(_SECOND))

    def _give_up(self) -> "Iterator[int]":
        while self._screen() in ("Play", "BotPlay", "CablePlay"):
            if not self._app.busy and self._app.screen.game.mode == "practice":  # it never ends
                yield from _press(NEW, UP, CW)
            yield from _hold(random.choice((DOWN, DOWN, UP)), _SECOND // 2)
            yield 0

    def _pause(self) -> "Iterator[int]":
        return _press(NEW, UP, CW) if _one_in(2) else _press(NEW)  # the first quits

    def _in_the_self_test(self) -> "Iterator[int]":
        if self._exploring():
            return _long_press(CCW if self._visits["StickSetup"] else CW)
        return _long_press(random.choice((CW, CCW, CCW, NEW, HOLD, LEFT, UP, 0)))

    def _in_stick_setup(self) -> "Iterator[int]":
        if _one_in(2):
            for way in (LEFT, RIGHT, DOWN, UP):
                yield from _hold(0, _LONG_PRESS)
                yield from _hold(way, _LONG_PRESS)
        yield from _press(random.choice((CCW, CW, LEFT, UP)))

    def _pick(self, label: str) -> "Iterator[int]":
        """Go down the list to this line."""
        page = self._app.screen.page()
        yield from _press(*[DOWN] * ([row[0] for row in page.rows].index(label) - page.chosen))
        yield from _press(*[UP] * (page.chosen - [row[0] for row in page.rows].index(label)))

    def _try_a_drill(self) -> "Iterator[int]":
        yield from self._pick("drills")
        yield from _press(CW, CW, CW, DOWN)  # watch the first one's solution
        yield from _hold(0, 10 * _SECOND)
        yield from _press(CW, UP, UP)
        yield from _hold(0, 3 * _SECOND)
        yield from _press(CCW, CCW, CCW)

    def _look_at_the_seed(self) -> "Iterator[int]":
        settings = self._app.device.settings
        yield from self._pick("mode")
        mode = settings.mode
        while settings.mode != "practice":
            yield from _press(LEFT)
        yield from self._pick("choose seed")
        yield from _press(CW, UP, CCW)
        yield from self._pick("mode")
        while settings.mode != mode:
            yield from _press(RIGHT)

    def _in_a_menu(self) -> "Iterator[int]":
        if self._screen() == "Menu" and not self._app.busy:
            if not self._visits.get("DrillPlay", 1):
                return self._try_a_drill()
            if not self._visits["asleep"]:
                return self._doze()
            if not self._visits["Seed"]:
                return self._look_at_the_seed()
        if self._exploring():
            return self._find_the_way()
        if _one_in(50):
            return self._doze()
        if _one_in(20):
            return _hold(random.getrandbits(8), random.randrange(1, _LONG_PRESS))
        return _press(random.choice(_MENU_KEYS))

    def _find_the_way(self) -> "Iterator[int]":
        wanted, labels = self._wanted()
        paused = self._screen().endswith("Pause")
        if not (paused or self._screen() in ("Menu", "Options")) or self._app.busy or not wanted:
            return _press(random.choice(_BROWSING_KEYS))
        settings = self._app.device.settings
        if wanted in ("Outcome", "CablePause", "CableOutcome") and settings.mode == "versus":
            if (settings.opponent == "bot") == (wanted == "Outcome"):
                return _press(NEW)
            labels = ("against",)
        page = self._app.screen.page()
        rows = [row[0] for row in page.rows]
        for label in reversed(("quit",) if paused else labels):
            if label in rows:
                return _press(CW if rows[page.chosen] == label else UP)
        return _press(CCW)

    def _stint(self) -> int:
        """In frames: from a second to four minutes, but never much of the whole soak."""
        return min(_SECOND << random.randrange(9), self._longest_stint)


def _one_in(count: int) -> bool:
    return not random.randrange(count)


def _hold(keys: int, frames: int) -> "Iterator[int]":
    for _ in range(frames):
        yield keys


def _long_press(key: int) -> "Iterator[int]":
    yield 0
    yield from _hold(key, _LONG_PRESS)


def _press(*keys: int) -> "Iterator[int]":
    for key in keys:
        yield from _hold(key, random.randrange(1, 6))
        yield from _hold(0, random.randrange(6, _SECOND // 2))
