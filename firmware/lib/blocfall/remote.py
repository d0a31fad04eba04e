"""The one way into a running handheld, for the window, the page, the benchmark and the tests."""

from .core import mode_named
from .keys import CW, LEFT, RIGHT, UP
from .saves.catalogue import Catalogue
from .saves.settings import INITIALS
from .screens.screen import HOME, Notice, play
from .session.round import Round
from .session.setup import SUSPENDED, Setup, load_suspended

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .app import App
    from .core import Game
    from .faces.page import Page
    from .screens.device import Display, Face

__all__ = ("Remote", "Round", "Setup")  # The compiled build has these under no other name.

# These may be typed on each kind of screen. The last takes the place of one that is erased.
_LETTERS = {"initials": INITIALS, "seed": "1234567890"}


class Remote:
    """`step` runs the board for one frame with no key down. Only the methods that wait use it."""

    def __init__(self, app: "App", step: "Callable[[], None] | None" = None) -> None:
        self.app, self.device = app, app.device
        self._step = step or app.frame

    def kind(self) -> str:
        """What kind of screen is up, such as "title", "menu" or "play"."""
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
        """It has each page before the face does, and after earlier watchers. It may change it."""
        earlier = self.app.on_page

        def each(page: "Page") -> None:
            if earlier:
                earlier(page)
            on_page(page)

        self.app.on_page = each

    def hide_item(self, label: str) -> None:
        self.device.hidden = label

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

    def switch_to(self, setup: Setup) -> None:
        """Play this setup, without giving up a paused game."""
        self.app.follow(play(setup))

    def open_suspended(self) -> bool:
        """Switch to the suspended game, if this display can show it."""
        setup = load_suspended(self.device.store)
        if not (setup and self.device.face.offers(setup.game().rules, setup.mode)):
            return False
        self.switch_to(setup)
        return True

    def reload_settings(self) -> None:
        """Take up what others have saved."""
        settings = self.device.settings
        before = settings.values()
        if settings.save():
            settings.reset()
            settings.load()
            self.device.fit_settings()
        if before != settings.values():
            self.redraw()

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
        """Type an initial, or a digit of a seed. At a high score's results, it begins to sign."""
        screen: Any = self.app.screen
        if screen.kind == "results" and not screen.live:
            screen = screen.update(0, CW)
        if letter in _LETTERS.get(getattr(screen, "kind", ""), ""):
            screen.typed_at = _turn_to(screen, letter)
            screen.update(0, RIGHT)
            self.app.follow(screen)

    def erase_letter(self) -> None:
        """The cursor stays on the last place when that is typed, and then need not go back."""
        screen: Any = self.app.screen
        if screen.page().chosen not in (0, getattr(screen, "typed_at", 0)):
            screen.update(0, LEFT)
        screen.typed_at = 0
        _turn_to(screen, _LETTERS[screen.kind][-1])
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

    def change_display(self, display: "Display", face: "Face") -> bool:
        """Show the same screen on another display. False if that has no room for its game.

        A menu may offer what the new display has no room for, and then gives way to the title.
        """
        app, device, game = self.app, self.device, self.game()
        if game and not face.offers(game.rules, mode_named(game.mode)):
            return False
        while app.working or (app.screen.live and self.kind() in ("results", "outcome")):
            self._step()  # The last look at a well is drawn only once.
        device.display, device.face, app.flush = display, face, display.flush
        names = device.catalogue.names
        offered, names[:] = len(names), Catalogue("own/rules", []).names
        device.fit_settings()
        face.forget()
        app.begin(app.go_to(HOME if len(names) < offered and not game else app.screen))
        self.settle()
        return True

    def _pause(self) -> "Any":
        """The pause screen, which may lie under the settings or a notice; or None."""
        screen: Any = self.app.screen
        while screen is not HOME and screen.kind != "pause":
            screen = screen.back
        return None if screen is HOME else screen


def _turn_to(screen: "Any", letter: str) -> int:
    """Press Up until the place under the cursor shows this letter. Returns that place."""
    page = screen.page()
    while page.rows[page.chosen][0] != letter:
        screen.update(0, UP)
        page = screen.page()
    return int(page.chosen)
