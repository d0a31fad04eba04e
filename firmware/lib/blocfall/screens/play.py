"""Play, in which keys go to the game and its events to the screen and the piezo; and pause."""

import gc

from micropython import const

from ..core.events import ENDED
from ..keys import CCW, CW, NEW
from ..session import Person, Seat
from ..sound import HEARD
from . import BACK, HOME, REDRAW, Screen, help_for
from .lists import Item, ListScreen
from .scores import GameOver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game
    from ..faces.game_view import GameView
    from ..interfaces import Steps
    from ..session import Setup
    from . import Answer, Device

_MOST_FLUSHES = const(64)  # a whole screen at the slowest clock; an unplugged OLED never ends
_PAUSE_FRAMES = const(30)  # on a board with no NEW, the turn buttons are held this long to pause
_RESTART_FRAMES = const(42)  # NEW, held for 0.7 s


def reveal(device: "Device", view: "GameView") -> "Steps":
    """Draw the play screen and send it all: no piece falls until the player can see it."""
    yield from view.draw()
    for _ in range(_MOST_FLUSHES):
        yield True
        if not device.display.flush():
            break


class Play(Screen):
    live = stays_awake = True

    def __init__(self, device: "Device", setup: "Setup") -> None:
        super().__init__(device)
        self._setup: Setup | None = setup
        present = device.controls.present
        self._pause_keys = 0 if present & NEW else present & (CW | CCW)
        self._trouble = device.controls.trouble

    def enter(self) -> "Steps":
        device, setup = self.device, self._setup
        device.sound.hush()
        if setup:
            self._setup = None
            device.display.heal()
            yield True
            gc.collect()  # the new game then takes the last one's place
            yield True
            self.game = game = device.make_game(setup)
            print(
                f"NEW GAME rules={game.rules.name} mode={game.mode} level={game.level} "
                f"seed={setup.arguments['seed']}"
            )
            yield True
        self._person = Person(self.game.rules, device.settings)
        self._seat = Seat(self.game, self._person)
        self._keys = self._held_for = 0
        self._had_trouble = self._trouble()
        self.view = device.face.game_view(self.game, device.settings)
        yield from reveal(device, self.view)
        device.sound.start_music(self.game.ticks)
        if setup:
            device.sound.play("start")

    def update(self, keys: int, pressed: int) -> "Answer":
        if keys != self._keys:
            if pressed & NEW:
                return Pause(self.device, self.game)
            self._keys, self._held_for = keys, 0
            self._person.hold_down(keys, pressed)
        elif keys and keys == self._pause_keys:
            self._held_for += 1
            if self._held_for == _PAUSE_FRAMES:
                return Pause(self.device, self.game)
        if self._trouble() != self._had_trouble:
            was, self._had_trouble = self._had_trouble, self._trouble()
            if not was:  # the stick has only now been found faulty: the pause screen says how
                return Pause(self.device, self.game)
        events = self._seat.tick()
        if events or self.view.busy:
            self.view.update(events)
            if events & ENDED:
                return GameOver(self.device, self.view)
            if events & HEARD:
                self.device.sound.follow(events)
        return None


class Pause(ListScreen):
    """It is silent, and hides the well, so that it gives no time to think."""

    heading = "paused"
    buttons = ((NEW, "resume"), (CW, "pick"))
    clicks = False

    def __init__(self, device: "Device", game: "Game") -> None:
        super().__init__(device)
        self.game = game
        self._restart_in = _RESTART_FRAMES  # while the press that paused lasts
        self._trouble = device.controls.trouble()

    def enter(self) -> "Steps":
        self.device.sound.hush()
        self.device.display.heal()
        yield False

    def items(self) -> list[Item]:
        game = self.game
        items = [Item("resume", "", lambda _: BACK)]
        items[0].about = help_for(self._trouble) or f"{game.rules.name} {game.mode}"
        if game.state.level_keys:
            items.append(Item("level", "pace", self._change_level, str(game.level)))
        return items + [
            Item("restart", "restart", lambda _: self.next_game()),
            Item("quit", "quit", lambda _: HOME),
        ]

    def new_pressed(self) -> "Answer":
        return BACK

    def update(self, keys: int, pressed: int) -> "Answer":
        if self._restart_in:
            self._restart_in = self._restart_in - 1 if keys & NEW and not pressed & NEW else 0
            if self._restart_in == 1:
                return self.next_game()
        was, self._trouble = self._trouble, self.device.controls.trouble()
        return super().update(keys, pressed) or (REDRAW if self._trouble != was else None)

    def _change_level(self, way: int) -> None:
        self.game.change_level(way)
