"""Play, in which keys go to the game and its events to the screen and the piezo; and pause."""

import gc

from micropython import const

from ..core import mode_named
from ..core.events import CLEARED, ENDED, ENTERED, LOCKED, RISEN
from ..keys import CCW, CW, HOLD, NEW
from ..session import Person, Seat, suspend
from ..session.result import put_away, to_beat
from ..sound import HEARD
from . import BACK, HOME, REDRAW, Screen, help_for
from .lists import Item, ListScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..faces.game_view import GameView
    from ..interfaces import Player, Steps
    from ..session import Setup
    from . import Answer, Device

_BEAT_FRAMES = const(20)  # three of them count play in
_WORTH_A_LOOK = CLEARED | ENTERED | RISEN | ENDED  # the score or the stack may have changed
_MOST_FLUSHES = const(64)  # a whole screen at the slowest clock; an unplugged OLED never ends
_PAUSE_FRAMES = const(30)  # on a board with no NEW, the turn buttons are held this long to pause
_UNDO_FRAMES = const(24)  # a turn button, whose turn goes with the piece that is taken back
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
        self.setup = setup
        self._begun = False
        present = device.controls.present
        self._pause_keys = 0 if present & NEW else present & (CW | CCW)
        self._stick = device.controls.stick

    def begin(self) -> "Steps":
        """Make the game. For one that was suspended, the app does this, and then shows `pause`."""
        device = self.device
        gc.collect()  # the new game then takes the last one's place
        yield True
        self.game = game = device.make_game(self.setup)
        print(self.setup.serial_line(game))
        mode = mode_named(game.mode)
        if not mode.can_undo:
            device.practice = None if mode.opponent else self.setup.practice()
        self._begun = True
        yield True

    def enter(self) -> "Steps":
        device, fresh = self.device, not self._begun
        device.sound.hush()
        if fresh:
            device.display.heal()
            suspend.clear(device.store)
            yield True
            yield from self.begin()
        game, mode = self.game, mode_named(self.game.mode)
        chord = not device.controls.present & HOLD
        self._person = Person(game.rules, device.settings, chord, bool(self._pause_keys))
        self.seat = self.make_seat(self._person)
        self._keys = self._held_for = 0
        self._trouble = device.controls.trouble()
        best, score = ("", 0) if mode.opponent else to_beat(device.store, game)
        beaten = 0 < score < game.score
        self.seat.score_to_beat = 0 if beaten else score
        yield True
        gc.collect()  # now, and not in the middle of a long step
        yield True
        self.view = self.make_view("BEST" if beaten else "")
        self.view.best = "" if beaten else best
        yield from reveal(device, self.view)
        # Nothing falls in a game that can be undone, so it needs no count.
        counts = mode.clock or mode.opponent or not (fresh or mode.can_undo)
        self._count = 3 * _BEAT_FRAMES if counts else 0
        if not self._count:
            self._go(fresh)

    def make_seat(self, player: "Player") -> Seat:
        return Seat(self.game, player)

    def make_view(self, label: str) -> "GameView":
        return self.device.face.game_view(self.game, self.device.settings, label)

    def pause(self) -> "Pause":
        return Pause(self.device, self)

    def extra(self) -> "dict[str, Any]":
        """What is saved with the game when it is suspended."""
        return {"seed": self.setup.arguments.get("seed", 1), "arguments": self.setup.arguments}

    def update(self, keys: int, pressed: int) -> "Answer":
        if keys != self._keys:
            if pressed & NEW:
                return self.pause()
            self._keys, self._held_for = keys, 0
            self._person.hold_down(keys, pressed)
        elif keys and keys == self._pause_keys:
            self._held_for += 1
            if self._held_for == _PAUSE_FRAMES:
                return self.pause()
        elif keys == self.device.back_key and self.game.state.falling.live:
            self._held_for += 1
            if self._held_for == _UNDO_FRAMES and self.game.undo():
                self.view.update(LOCKED | ENTERED)
                self.device.sound.play("hold")
                return None
        if self._stick and self._stick.trouble != self._trouble:
            was, self._trouble = self._trouble, self._stick.trouble
            if not was:  # the stick has only now been found faulty: the pause screen says how
                return self.pause()
        if self._count:
            self._count_in()
            return None
        events = self.seat.tick()
        if events or self.view.busy:
            self.view.update(events)
            if events & HEARD:
                self.device.sound.follow(events)
            if events & _WORTH_A_LOOK:
                return self._look(events)
        return None

    def _look(self, events: int) -> "Answer":
        sound, game = self.device.sound, self.game
        cheers = self.seat.cheers(events)
        if cheers:
            self.view.cheer(cheers)
            sound.cheer(cheers)
        sound.hurry(3 * game.state.well.top <= game.rules.height)
        return self.game_over() if events & ENDED else None

    def game_over(self) -> "Answer":
        from .scores import GameOver

        return GameOver(self.device, self.view)

    def _count_in(self) -> None:
        if self._count % _BEAT_FRAMES:
            self.view.update(0)
        else:
            self.view.count(self._count // _BEAT_FRAMES)
            self.device.sound.play("count")
        self._count -= 1
        if not self._count:
            self.view.count(0)
            self._go(True)

    def _go(self, fanfare: bool) -> None:
        sound, game = self.device.sound, self.game
        sound.start_music(game.ticks)
        sound.hurry(3 * game.state.well.top <= game.rules.height)
        if fanfare:
            sound.play("start")


class Pause(ListScreen):
    """It saves the game. It is silent, and hides the well, so that it gives no time to think."""

    heading = "paused"
    buttons = ((NEW, "resume"), (CW, "pick"))
    clicks = False

    def __init__(self, device: "Device", play: Play) -> None:
        super().__init__(device)
        self.play, self.game = play, play.game
        self._restart_in = _RESTART_FRAMES  # while the press that paused lasts
        self._trouble = device.controls.trouble()

    def enter(self) -> "Steps":
        self.device.sound.hush()
        self.device.display.heal()
        self.text = str(self.game.score)
        yield True
        self._save()
        gc.collect()  # or the page would lie above the snapshot, in the heap's one large piece

    def items(self) -> list[Item]:
        game = self.game
        items = [Item("resume", "", lambda _: BACK)]
        items[0].about = help_for(self._trouble) or f"{game.rules.name} {game.mode}"
        if game.undos:
            items.append(Item("undo", "undo", lambda _: BACK if game.undo() else None))
        if game.state.level_keys:
            items.append(Item("level", "pace", self._change_level, str(game.level)))
        return items + [
            Item("restart", "restart", lambda _: self.give_up(self.next_game())),
            Item("settings", "settings", self._options),
            Item("quit", "quit", lambda _: self.give_up(HOME)),
        ]

    def new_pressed(self) -> "Answer":
        return BACK

    def next_game(self) -> "Setup":
        setup = self.play.setup  # a seed that the player has asked for is kept
        return setup.practice() if setup.arguments.get("opening") else super().next_game()

    def give_up(self, then: "Answer") -> "Answer":
        put_away(self.device.store, self.game)
        return then

    def update(self, keys: int, pressed: int) -> "Answer":
        if self._restart_in:
            self._restart_in = self._restart_in - 1 if keys & NEW and not pressed & NEW else 0
            if self._restart_in == 1:
                return self.give_up(self.next_game())
        was, self._trouble = self._trouble, self.device.controls.trouble()
        return super().update(keys, pressed) or (REDRAW if self._trouble != was else None)

    def _options(self, way: int) -> "Answer":
        from .options import Options

        return Options(self.device, self.game)

    def _change_level(self, way: int) -> None:
        if self.game.change_level(way):
            self._save()

    def _save(self) -> None:
        store = self.device.store
        self.problem = "" if suspend.save(store, self.game, self.play.extra()) else store.problem
