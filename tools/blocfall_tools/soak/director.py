"""Runs under MicroPython: a restless player, and an eye on the panel and the heap."""

import gc
import random
import sys

from blocfall_tools.unixport.rig import clock, games, machine, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LEFT, RIGHT, DOWN, UP, CW, CCW, HOLD, NEW = (1 << bit for bit in range(8))  # as in blocfall.keys

# The values of its marks, which carry the firmware's pixels.
SHOWN = 0  # as they stand at a quiet moment
REDRAWN = 1  # as they are when the screen is then drawn afresh

_SECOND = 60  # frames
_QUIET_FRAMES = 15  # of a still picture; a whole screen takes ten frames of wire
_READOUT_FRAMES = 6  # the score and the previews are drawn a little after they change
_CALL_OUT_FRAMES = 5 * _SECOND  # a bonus is called out for a while, and no redrawing repeats it
_LONG_PRESS = 70
_STUCK_FRAMES = 22 * _SECOND
_BROWSING_KEYS = (CW,) * 6 + (UP,) * 6 + (DOWN, DOWN, LEFT, RIGHT, CCW)
_MENU_KEYS = _BROWSING_KEYS + (DOWN, LEFT, RIGHT, CCW, NEW, NEW, HOLD)  # noqa: RUF005
_NOT_REDRAWN = ("GameOver", "BotPlay", "Outcome")
_SCREENS_OF = {  # the optional parts that a small heap may have no room for
    "demo": ("Watch",),
    "bot": ("BotPlay", "Outcome"),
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
    ("DefaultsRestored", ("settings", "defaults")),
)


def direct(
    app: "Any", end_us: int, seed: int, visits: dict[str, int], stint_us: int, cuts_us: int
) -> "Iterator[int]":
    """It starts cold, as a board does: it loads none of the firmware's modules itself.

    Until `cuts_us`, it now and then cuts the power.
    """
    random.seed(seed)
    app.sleep_after = 1 << 29  # a dark panel would not match what was drawn
    pixels = app.device.display.pixels
    last_pixels = bytearray(pixels)
    name = ""
    still = play_frames = calling_out = ticks = 0
    for keys in Player(app, visits, stint_us, cuts_us).keys():  # noqa: SIM118
        yield keys
        if type(app.screen).__name__ != name:
            name = type(app.screen).__name__
            visits[name] = visits.get(name, 0) + 1
            probe.report(screen=name, play_frames=play_frames)
            weighed, play_frames = False, 0
        game = app.screen.game if app.screen.live and not app.working else None
        if game:
            play_frames += 1
            calling_out = _CALL_OUT_FRAMES if game.bonus else calling_out - 1
            if game.ticks == ticks:  # it is being counted in
                calling_out = max(calling_out, 1)
            ticks = game.ticks
            if not (ticks % _QUIET_FRAMES or game.over):
                gc.collect()  # play makes no garbage, and this file's must not scatter the heap
        if app.busy or pixels != last_pixels:
            last_pixels[:] = pixels
            still = 0
        still += 1
        if still == _QUIET_FRAMES - _READOUT_FRAMES:
            readouts = _readouts(game)
        elif still == _QUIET_FRAMES and readouts != _readouts(game):
            still = 0
        elif still == _QUIET_FRAMES:
            if not weighed:
                weighed = True
                print("HEAP", name)
                probe.print_heap()
            probe.mark(SHOWN, pixels)
            # The well's last look is an animation too, and so is a verdict that scrolls.
            if not ((game and (calling_out > 0 or game.over)) or name in _NOT_REDRAWN):
                games.redraw(app)
                probe.mark(REDRAWN, pixels)
                gc.collect()  # the second drawing is this file's garbage too
        game = None  # so that it can be collected when the firmware lets it go
        if clock.now_us() >= end_us:
            break
    probe.report(play_frames=play_frames)


def _readouts(game: "Any") -> object:
    return game and (game.score, game.lines, game.level, game.previews(), game.held())


class Player:
    """Does something seeded and random, to suit the screen that is showing."""

    def __init__(self, app: "Any", visits: dict[str, int], stint_us: int, cuts_us: int) -> None:
        self._cuts_us = cuts_us
        self._longest_stint = stint_us * _SECOND // 1_000_000
        self._app = app
        self._visits = visits

    def keys(self) -> "Iterator[int]":
        acts = {
            "Title": self._at_the_title,
            "Play": self._in_play,
            "BotPlay": self._in_play,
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
            if clock.now_us() < self._cuts_us and _one_in(3 if self._paused_game() else 150):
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
            return (
                self._give_up() if self._wanted()[0] in ("Initials", "Outcome") else self._pause()
            )
        if _one_in(100):  # long enough for the firmware to doubt the stick
            return _hold(random.choice((LEFT, RIGHT, UP, DOWN)), _STUCK_FRAMES)
        act = random.choice((self._bot, self._bot, self._mash, self._give_up, self._pause))
        return act()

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
        while self._screen() in ("Play", "BotPlay"):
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
            if not self._visits["Seed"]:
                return self._look_at_the_seed()
        if self._exploring():
            return self._find_the_way()
        if _one_in(20):
            return _hold(random.getrandbits(8), random.randrange(1, _LONG_PRESS))
        return _press(random.choice(_MENU_KEYS))

    def _find_the_way(self) -> "Iterator[int]":
        wanted, labels = self._wanted()
        if self._screen() not in ("Menu", "Options", "Pause") or self._app.busy or not wanted:
            return _press(random.choice(_BROWSING_KEYS))
        settings = self._app.device.settings
        if wanted == "Outcome" and settings.mode == "versus":
            if settings.opponent == "bot":
                return _press(NEW)
            labels = ("against",)
        page = self._app.screen.page()
        rows = [row[0] for row in page.rows]
        for label in reversed(("quit",) if self._screen() == "Pause" else labels):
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
        yield from _hold(0, random.randrange(6, 2 * _QUIET_FRAMES))
