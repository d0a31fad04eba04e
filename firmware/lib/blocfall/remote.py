"""The one way into a running handheld, for the window, the page, the benchmark and the tests.

A board loads it only for the benchmark.
"""

from .screens.screen import HOME, Notice, play
from .session.round import Round
from .session.setup import SUSPENDED, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .app import App
    from .core import Game
    from .faces.page import Page

__all__ = ("Remote", "Round", "Setup")  # The compiled build has these under no other name.


class Remote:
    """`step` runs the board for one frame with no key down. Only the methods that wait use it."""

    def __init__(self, app: "App", step: "Callable[[], None] | None" = None) -> None:
        self.app, self.device = app, app.device
        self._step = step or app.frame

    def kind(self) -> str:
        """What kind of screen is up, such as "title", "menu", "play", "pause" or "results"."""
        return self.app.screen.kind

    def game(self) -> "Game | None":
        """The game that the screen is about."""
        return self.app.screen.game

    def has_suspended_game(self) -> bool:
        return self.device.store.has(SUSPENDED)

    # These change how the handheld behaves from now on.

    def stay_awake(self) -> None:
        self.app.sleep_after = 1 << 29

    def name_buttons(self, label: "Callable[[int], str]") -> None:
        self.device.label = label

    def make_games_with(self, make_game: "Callable[[Setup], Game]") -> None:
        self.device.make_game = make_game

    def choose_games_with(self, choose: "Callable[[Setup], Setup]") -> None:
        """`choose` is given the game that "play" or "again" would start, and may swap it."""
        usual = self.device.next_setup
        self.device.next_setup = lambda: choose(usual())

    def read_keys_with(self, read: "Callable[[], int]") -> None:
        self.app.read_keys = read

    def watch_pages(self, on_page: "Callable[[Page], None]") -> None:
        self.app.on_page = on_page

    def share_saves(self, lock: "Callable[[], Any]") -> None:
        """Other programs write the same saves. See `Store` for the lock."""
        self.device.store.lock = lock

    def freeze_saves(self) -> None:
        """Nothing more is written or removed, though the screens are told that it is."""
        store: Any = self.device.store
        store.save = store.update = store.remove = store.set_aside = lambda *_: True

    # Each of these acts as a key would, so call it only while the app is not `working`.

    def start(self, setup: Setup | None = None) -> None:
        """Give up any paused game, and play this setup, or else the next game."""
        request, pause = play(setup) if setup else self.app.screen.next_game(), self._pause()
        self.app.follow(pause.give_up(request) if pause else request)

    def go_back(self) -> None:
        if self.kind() == "initials":
            self.app.screen.save()
        self.app.follow(self.app.screen.back)

    def go_home(self) -> None:
        self.app.follow(HOME)

    def notify(self, text: str) -> None:
        self.app.follow(Notice(self.app.screen, text))

    def redraw(self) -> None:
        self.app.follow(self.app.screen)

    def undo(self) -> None:
        game = self.game()
        if game and self.kind() == "play":
            game.undo()

    def type_letter(self, letter: str) -> None:
        screen: Any = self.app.screen
        if self.kind() == "initials":
            screen.letters[screen.at] = letter
            screen.at = min(screen.at + 1, len(screen.letters) - 1)
            self.redraw()

    def watch(self, played: Round, label: str) -> None:
        """Show a round that the bot or a replay plays."""
        from .programs.demo import Demo

        self.app.follow(Demo(self.device, played, label, None))

    def try_drill(self, group: str, name: str, fields: "dict[str, Any]") -> None:
        from .programs.drills import DrillPage
        from .session.drill import Drill

        self.app.follow(DrillPage(self.app.screen, Drill(group, name, fields), ()))

    # These wait, by running frames.

    def settle(self) -> None:
        while self.app.working:
            self._step()

    def suspend(self) -> str:
        """Pause and save any game, and save the settings. Returns why not, if that fails."""
        self.settle()
        screen: Any = self.app.screen
        if self.kind() == "play":
            self.app.follow(screen.pause())
            self.settle()
        return self.app.save()

    def change_display(self, switch_on: "Callable[[], Remote]") -> "Remote":
        """Go on with the handheld that `switch_on` starts: in the same game, or at the title.

        A game that cannot be saved stays here, paused.
        """
        self.settle()
        was_playing = self.kind() == "play"
        if self.suspend() and self._pause():
            return self
        other = switch_on()
        other.settle()
        if was_playing and other.kind() == "pause":
            other.go_back()
        return other

    def _pause(self) -> "Any":
        """The pause screen, which may lie under the settings or a notice; or None."""
        screen: Any = self.app.screen
        while screen is not HOME and screen.kind != "pause":
            screen = screen.back
        return None if screen is HOME else screen
