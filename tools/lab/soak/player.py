"""Runs under MicroPython: the soak's restless player."""

import random
import sys

from blocfall_tools.sim.unixport.rig import clock, games, machine, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LEFT, RIGHT, DOWN, UP, CW, CCW, HOLD, NEW = (1 << bit for bit in range(8))  # See blocfall.keys.

_SECOND = 60  # Times here are in frames.
_LONG_PRESS = 70
_RESTARTING_PRESS = 130
_PAUSES_CUT = 6  # The first few pauses lose the power, so that a short soak resumes a game.
_STUCK_FRAMES = 22 * _SECOND
_BROWSING_KEYS = (CW,) * 6 + (UP,) * 6 + (DOWN, DOWN, LEFT, RIGHT, CCW)
_MENU_KEYS = _BROWSING_KEYS + (DOWN, LEFT, RIGHT, CCW, NEW, NEW, HOLD)  # noqa: RUF005
_SAME_GAME = {"arguments": {}, "demo": False, "settings": {}}
# The screens to see first, in order, and the lines and keys that lead to each from the menu.
_ROUTES: "tuple[tuple[str, tuple[str | int, ...]], ...]" = (
    ("demo", ()),
    ("initials", ()),
    ("pause", ()),
    ("drill pause", ("drills",)),
    ("seed", ("play", "practice", "choose seed", UP, CCW)),
    ("rules", ("rules", "museum")),
    ("how", ("how to play", CW)),
    ("totals", ("records", "totals")),
    ("scores", ("records", "high scores")),
    ("wins", ("records", "versus wins")),
    ("self-test", ("settings", "self-test")),
    ("stick", ("settings", "set up stick")),
    ("bot outcome", ("versus",)),
    ("bot pause", ("versus",)),
    ("cable pause", ("versus",)),
    ("cable outcome", ("versus",)),
    ("defaults", ("settings", "screen", CCW, "defaults", CW)),
)
_UNDER_THE_MENU = ("modes", "ready", "rules", "records", "settings", "groups", "list", "page")


def screen_name(remote: "Any") -> str:
    """The kind of screen. In versus or a drill, a word before it says which."""
    kind, game = remote.kind(), remote.game()
    if game and game.mode == "versus":
        return str(("cable " if remote.device.link else "bot ") + kind)
    return str("drill " + kind if game and game.rules.name == "drill" else kind)


class Player:
    """Does something seeded and random, to suit the screen that is showing."""

    def __init__(self, remote: "Any", visits: dict[str, int], stint_us: int, cuts_us: int) -> None:
        self._cuts_us = cuts_us
        self._longest_stint = stint_us * _SECOND // 1_000_000
        self._remote, self._app = remote, remote.app
        self._visits = visits
        self.dozing = False  # The display may be dark.
        remote.stay_awake()
        machine.looped = True  # The cable's other player is then this one's twin.

    def keys(self) -> "Iterator[int]":
        acts = {
            "title": self._at_the_title,
            "play": self._in_play,
            "bot play": self._in_play,
            "cable play": self._in_play,
            "drill play": self._in_a_drill,
            "lobby": self._in_the_lobby,
            "demo": self._at_the_demo,
            "self-test": self._in_the_self_test,
            "stick": self._in_stick_setup,
        }
        yield from games.settle()
        while self._app.busy:
            yield 0
        probe.report(woke=self._paused_game())
        while True:
            at_a_pause = 3 if self._visits["pause"] > _PAUSES_CUT else 1
            if clock.now_us() < self._cuts_us and _one_in(
                at_a_pause if self._paused_game() else 150
            ):
                probe.report(cut=self._paused_game())
                machine.reset()
            yield from acts.get(self._screen(), self._in_a_menu)()

    def _screen(self) -> str:
        return screen_name(self._remote)

    def _paused_game(self) -> "list[Any] | None":
        if self._screen() not in ("pause", "bot pause") or self._app.busy:
            return None
        game = self._app.screen.game
        return [game.rules.name, game.mode, game.ticks, game.score, game.placed]

    def _exploring(self) -> bool:
        """It hurries until it has seen every screen, so that a short soak sees them too."""
        return not all(self._visits.values())

    def _wanted(self) -> "tuple[str, tuple[str | int, ...]]":
        for route in _ROUTES:
            if not self._visits.get(route[0], 1):
                return route
        return "", ()

    def _at_the_title(self) -> "Iterator[int]":
        if self._exploring() and self._visits.get("demo", 1):
            return _press(NEW if self._wanted()[0] in ("initials", "pause") else CW)
        if self._exploring() or _one_in(8):
            return self._wait_for_the_demo()
        if _one_in(2):
            return self._weigh_the_heap()
        return self._browse() if _one_in(2) else self._in_a_menu()

    def _wait_for_the_demo(self) -> "Iterator[int]":
        yield from _hold(0, _STUCK_FRAMES)
        if self._visits.get("demo") == 0:
            del self._visits["demo"]
            probe.report(left_out="demo")

    def _browse(self) -> "Iterator[int]":
        """Stay among the menus for a while, by never pressing NEW."""
        end_us = clock.now_us() + self._stint() * 1_000_000 // _SECOND
        while clock.now_us() < end_us:
            if self._screen() == "self-test":
                yield from self._in_the_self_test()
            else:
                yield from _press(random.choice(_BROWSING_KEYS))

    def _weigh_the_heap(self) -> "Iterator[int]":
        """Always at the start of the same game, so that like is compared with like."""
        if self._app.device.settings.mode == "versus":
            yield from self._follow(CW, "play", "marathon", "start")
            return
        yield from games.begin(self._remote, _SAME_GAME)
        yield 0
        if self._screen() == "play":
            wide = probe.wide_integers(self._app)
            canvas = self._app.device.display.canvas
            like = [canvas.height > canvas.width, len(sys.modules)]
            probe.report(live=probe.live_bytes(), like=like, wide=wide)

    def _at_the_demo(self) -> "Iterator[int]":
        yield from _hold(0, self._stint())
        yield from self._in_a_menu()

    def _in_play(self) -> "Iterator[int]":
        if self._exploring():
            to_the_end = self._wanted()[0] in ("initials", "bot outcome", "cable outcome")
            return self._give_up() if to_the_end else self._pause()
        if self._screen() == "cable play" and _one_in(5):
            return self._pull_the_cable()
        if _one_in(100):  # It holds long enough for the firmware to doubt the stick.
            return _hold(random.choice((LEFT, RIGHT, UP, DOWN)), _STUCK_FRAMES)
        act = random.choice((self._bot, self._bot, self._mash, self._give_up, self._pause))
        return act()

    def _in_a_drill(self) -> "Iterator[int]":
        return _press(NEW) if self._exploring() else self._in_a_menu()

    def _in_the_lobby(self) -> "Iterator[int]":
        yield from _hold(0, _SECOND)
        if self._screen() == "lobby":
            yield from _press(random.choice((NEW, CW)))

    def _pull_the_cable(self) -> "Iterator[int]":
        machine.looped = False
        yield from _hold(0, random.randrange(3 * _SECOND))
        machine.looped = True

    def _doze(self) -> "Iterator[int]":
        """Leave it until the display sleeps, which it does sooner than usual, and wake it."""
        yield from _hold(0, _SECOND)
        if self._screen() in ("menu", "pause"):
            self.dozing, self._app.sleep_after = True, 10
            yield from _hold(0, _SECOND)
            self._visits["asleep"] += 1
            probe.report(asleep=True)
            self._remote.stay_awake()
            yield from _press(CW)
            yield from _hold(0, _SECOND // 2)
            self.dozing = False
            yield from _hold(0, _SECOND // 2)

    def _bot(self) -> "Iterator[int]":
        loaded = sys.modules.get("blocfall.core.bot")  # The demo or versus may have loaded it.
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
        while self._screen() in ("play", "bot play", "cable play"):
            if not self._app.busy and self._app.screen.game.mode == "practice":  # It never ends.
                yield from _press(NEW, UP, CW)
            yield from _hold(random.choice((DOWN, DOWN, UP)), _SECOND // 2)
            yield 0

    def _pause(self) -> "Iterator[int]":
        return _press(NEW, UP, CW) if _one_in(2) else _press(NEW)  # The first of these quits.

    def _in_the_self_test(self) -> "Iterator[int]":
        if self._exploring():
            return _long_press(CCW if self._visits["stick"] else CW)
        return _long_press(random.choice((CW, CCW, CCW, NEW, HOLD, LEFT, UP, 0)))

    def _in_stick_setup(self) -> "Iterator[int]":
        if _one_in(2):
            for way in (LEFT, RIGHT, DOWN, UP):
                yield from _hold(0, _LONG_PRESS)
                yield from _hold(way, _LONG_PRESS)
        yield from _press(random.choice((CCW, CW, LEFT, UP)))

    def _follow(self, *steps: "str | int") -> "Iterator[int]":
        """Pick each line, or press each key. It stops at a line that is not there."""
        for step in steps:
            while self._app.busy:
                yield 0
            if isinstance(step, str):
                screen = self._app.screen
                labels = [] if screen.live else [row[0] for row in screen.page().rows]
                if step not in labels:
                    return
                way = labels.index(step) - screen.page().chosen
                screen = None  # It must be collected when the firmware lets it go.
                yield from _press(*[DOWN if way > 0 else UP] * abs(way))
            yield from _press(CW if isinstance(step, str) else step)

    def _try_a_drill(self) -> "Iterator[int]":
        yield from _press(DOWN)  # Watch its solution.
        yield from _hold(0, 10 * _SECOND)
        yield from self._follow(CW, NEW, NEW, UP, UP)
        yield from _hold(0, 3 * _SECOND)

    def _in_a_menu(self) -> "Iterator[int]":
        if self._screen() == "menu" and not (self._app.busy or self._visits["asleep"]):
            return self._doze()
        if self._exploring():
            return self._find_the_way()
        if _one_in(50):
            return self._doze()
        if self._screen() in _UNDER_THE_MENU and _one_in(5):  # The heap is weighed from the title.
            return _press(CCW, CCW, CCW, CCW)
        if _one_in(20):
            return _hold(random.getrandbits(8), random.randrange(1, _RESTARTING_PRESS))
        return _press(random.choice(_MENU_KEYS))

    def _find_the_way(self) -> "Iterator[int]":
        screen, (wanted, steps) = self._screen(), self._wanted()
        if self._app.busy or not wanted:
            return _press(random.choice(_BROWSING_KEYS))
        if screen.endswith("pause"):
            return self._follow("quit")
        if screen == "menu" and steps:
            return self._follow(*steps)
        if screen in ("groups", "list", "page") and wanted == "drill pause":
            return self._try_a_drill() if screen == "page" else _press(CW)
        if screen == "ready" and steps == ("versus",) and self._app.screen.heading == "versus":
            is_chosen = wanted.startswith(self._app.device.settings.opponent)
            return _press(NEW) if is_chosen else self._follow("against")
        is_astray = screen == "menu" or screen in _UNDER_THE_MENU
        return _press(CCW if is_astray else random.choice(_BROWSING_KEYS))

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
