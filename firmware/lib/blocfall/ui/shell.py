"""Holds what all scenes share, and goes from one scene to the next."""

from micropython import const

from .._unload import unload
from ..core import Game
from ..keys import CCW, CW, NEW
from .canvas import Canvas
from .play.scene import Play
from .scene import Scene
from .sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..hardware import Hardware

_RESTART_FRAMES = const(42)  # NEW, held for 0.7 s
_MOST_FLUSHES = const(64)  # a whole screen at the slowest clock; an unplugged OLED never ends
_NOT_FOR_PLAY = (
    "blocfall.core.bot",
    "blocfall.saves.scores",
    "blocfall.ui.play.layout",
    "blocfall.ui.play.tiles",
    "blocfall.ui.screens",
)


class Shell:
    def __init__(self, parts: "Hardware", moment: "Callable[[], int]") -> None:
        """`moment` reads a fast clock, from which each game takes its seed."""
        self.parts = parts
        self.settings = parts.settings
        self.stick = parts.controls.stick
        self.canvas = Canvas(parts.display.pixels, parts.display.touched, self.settings.rotation)
        self.sound = Sound(parts.piezo, self.settings)
        self._tick_sound = self.sound.tick
        self.moment = moment
        self.make_game: Callable[..., Game] = Game
        self.game: Game | None = None
        self.scene = Scene(self)
        self.keys = 0
        self._restart_in = 0

    def power_on(self, keys: int) -> None:
        self.keys = keys
        if keys & CW and keys & CCW:
            self.open("defaults", "DefaultsRestored")
        elif keys & NEW:
            self.self_test()
        else:
            self.title()

    def frame(self, keys: int) -> None:
        pressed = 0
        if keys != self.keys:
            pressed = keys & ~self.keys
            self.keys = keys
        if keys & NEW:
            if pressed & NEW:
                self._restart_in = _RESTART_FRAMES if self.scene.in_game else 0
            elif self._restart_in:
                self._restart_in -= 1
                if not self._restart_in:
                    self.new_game()
        self.scene.update(keys, pressed)
        self._tick_sound()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        scene.enter()

    def open(self, module: str, name: str, *arguments: object) -> None:
        """Load a scene from `screens`, and show it."""
        screen = __import__("blocfall.ui.screens." + module, None, None, (name,))
        self.show(getattr(screen, name)(self, *arguments))

    def title(self) -> None:
        self.game = None
        self.open("title", "Title")

    def new_game(self) -> None:
        settings = self.settings
        seed = self.moment()
        self.sound.hush()
        self.parts.display.heal()
        arguments = settings.game_arguments()
        self.scene = Scene(self)  # let the last game go before the next is made
        self.game = None
        self.game = game = self.make_game(settings.rules, seed=seed, **arguments)
        print(f"NEW GAME rules={settings.rules} mode={game.mode} level={game.level} seed={seed}")
        self.play(Play(self, game))
        self.sound.play("START")

    def play(self, scene: Play) -> None:
        """Start or resume play, on a heap that is tidied now so that nothing need interrupt it."""
        self.show(scene)
        unload(*_NOT_FOR_PLAY)
        for _ in range(_MOST_FLUSHES):  # no piece falls until the player can see it
            if not self.parts.display.flush():
                break

    def demo(self) -> None:
        from ..core.bot import Bot

        game = Game(self.settings.rules, seed=self.moment())
        self.watch(game, Bot(game), "BOT")

    def watch(self, game: Game, player: "Any", label: str = "") -> None:
        """Show a game whose keys come from `player.keys()`."""
        self.game = game
        self.open("watch", "Watch", game, player, label)

    def self_test(self) -> None:
        self.open("self_test", "SelfTest")

    def crash(self, error: Exception) -> None:
        self.scene = Scene(self)  # there may be no memory to spare
        self.game = None
        self.open("crash", "Crash", error)
