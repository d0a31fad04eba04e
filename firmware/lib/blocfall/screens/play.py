"""The screens of a round: keys go to the game, and its events to the face and the piezo."""

from micropython import const

from ..core import mode_named
from ..core.events import CLEARED, ENTERED, RISEN
from ..keys import CCW, CW, HOLD, NEW, RESTART
from ..session.round import CHEERED, COUNTED, Person
from ..session.setup import SUSPENDED, Setup, retire, suspend
from ..sound import HEARD
from .lists import Item, ListScreen
from .screen import HOME, Screen, help_for, play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import Steps
    from ..core import Game
    from ..session.round import Player, Round
    from .device import Device
    from .screen import Answer, Request

_RESTACKED = CLEARED | ENTERED | RISEN
_FOR_THE_PIEZO = HEARD | CHEERED | COUNTED | _RESTACKED
_PAUSE_FRAMES = const(30)  # On a board with no NEW, the turn buttons are held this long to pause.
_UNDO_FRAMES = const(24)  # The back button is held this long to undo. Its turn is undone too.
# NEW is held for this many steps to start again, which makes 1.7 s. A bar shows from step 4.
_RESTART_STEPS = const(12)
_STEP_US = const(140_000)
_UNSEEN_STEPS = const(4)


class RoundScreen(Screen):
    """Shows a round, whoever plays it. A subclass makes `round`, and calls `tick` in each frame."""

    live = True
    label = ""  # This word is shown beside the score.
    game: "Game"
    round: "Round"

    def make_view(self) -> "Any":
        face: Any = self.device.face
        if self.round.opponent:
            return face.versus_view(self.round, self.device.settings)
        return face.game_view(self.game, self.device.settings, self.label)

    def draw(self) -> "Steps":
        self.view = self.make_view()
        yield from self.view.draw()

    def tick(self) -> int:
        events, view = self.round.tick(), self.view
        if events & COUNTED:
            view.count(self.round.count)
        elif events or view.busy:
            view.update(events)
            if events & CHEERED:
                view.cheer(self.round.cheers)
        return events


class Play(RoundScreen):
    """A round that the player plays, and hears."""

    kind = "play"
    stays_awake = True

    def make_round(self, player: "Player") -> "Round":
        raise NotImplementedError

    def pause(self) -> Screen:
        raise NotImplementedError

    def finish(self) -> "Answer":
        """The answer once the round has its verdict."""
        raise NotImplementedError

    def enter(self) -> "Steps":
        device, present = self.device, self.device.controls.present
        self._pause_keys = 0 if present & NEW else present & (CW | CCW)
        chord, late = not present & HOLD, bool(self._pause_keys)
        self._person = Person(self.game, device.settings, chord, late)
        self._keys = self._held_for = 0
        self.round = self.make_round(self._person)
        yield False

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
            if self._held_for == _UNDO_FRAMES:
                self.game.undo()
        events = self.tick()
        if events & _FOR_THE_PIEZO:
            self._sound(events)
        return None if self.round.verdict is None else self.finish()

    def start_music(self, fanfare: bool) -> None:
        self.device.sound.start_music()
        self._sound(ENTERED)  # The stack may be high already.
        if fanfare:
            self.device.sound.play("start")

    def _sound(self, events: int) -> None:
        sound, game = self.device.sound, self.game
        if events & HEARD:
            sound.follow(events)
        if events & CLEARED:
            sound.clear(game.cleared, game.combo)
        if events & CHEERED:
            sound.cheer(self.round.cheers)
        if events & _RESTACKED:
            sound.hurry(3 * game.state.well.top <= game.rules.height)
        if events & COUNTED and self.round.count:
            sound.play("count")
        elif events & COUNTED:
            self.start_music(True)


class SetupPlay(Play):
    """Play of a `Setup`. It has a count and music, and a pause that saves the game."""

    def __init__(self, device: "Device", setup: "Setup") -> None:
        super().__init__(device)
        self.setup = setup

    def first_screen(self) -> Screen:
        """A suspended game or match opens at its pause, and need not be saved again."""
        return Pause(self, True) if self.setup.is_suspended else self

    def begin(self) -> "Steps":
        """Make the game, unless it has been made."""
        device, setup = self.device, self.setup
        if self.game:
            return
        if not setup.is_suspended:
            device.display.heal()
            if not any(setup.wins):  # A match stays saved until its next game is.
                device.store.remove(SUSPENDED)
            yield True
        self.game = game = device.make_game(setup)
        facts = f"rules={game.rules.name} mode={game.mode} level={game.level} seed={setup.seed}"
        print(
            f"RESUME GAME {facts} pieces={game.placed}" if setup.restored else "NEW GAME " + facts
        )
        if not setup.mode.can_undo:
            device.practice = None if setup.mode.opponent else practice_of(setup)
        yield True

    def enter(self) -> "Steps":
        self._is_new = not self.game
        self.device.sound.hush()
        yield from self.begin()
        yield from self.device.sound.prepare(self.setup.seed, self.game.ticks)
        yield True
        yield from super().enter()
        self._trouble = self.device.controls.trouble()
        mode = mode_named(self.game.mode)
        # Nothing falls in a game that can be undone, so it needs no count after a pause.
        self._counted = mode.clock or mode.opponent or not (self._is_new or mode.can_undo)
        self.round.start(self._counted)

    def draw(self) -> "Steps":
        yield from super().draw()
        if not self._counted:
            self.start_music(self._is_new)

    def update(self, keys: int, pressed: int) -> "Answer":
        trouble = self.device.controls.trouble()
        if trouble != self._trouble:
            was, self._trouble = self._trouble, trouble
            if not was:  # The controls have only now been found faulty, and the pause says how.
                return self.pause()
        return Play.update(self, keys, pressed)  # super() would allocate.

    def pause(self) -> Screen:
        return Pause(self, False)

    def describe(self) -> str:
        return f"{self.game.rules.name} {self.game.mode}"

    def give_up(self) -> None:
        retire(self.device.store, self.game)

    def save(self) -> str:
        store, game = self.device.store, self.game
        return "" if not game or game.over or suspend(store, self.setup, game) else store.problem


class Pause(ListScreen):
    """It saves the game. It is silent, and hides the well, so that it gives no time to think."""

    kind = "pause"
    heading = "paused"
    buttons = ((NEW, "resume"), (CW, "pick"))
    clicks = False
    back: SetupPlay
    game: "Game"

    def __init__(self, play: SetupPlay, is_saved: bool) -> None:
        super().__init__(play.device, play)
        self._is_saved = is_saved
        # While the press that paused lasts, this counts the steps since `_since`. Then it is -1.
        self._held_steps, self._since = -is_saved, self.device.moment()
        self._trouble = self.device.controls.trouble()

    def enter(self) -> "Steps":
        self.device.sound.hush()
        self.device.display.heal()
        self.back.view = None  # The save needs the memory, and play makes a new view.
        yield from self.back.begin()
        self.game = self.back.game
        self.text = str(self.game.score)
        yield True
        if not self._is_saved:
            self._save()

    def items(self) -> list[Item]:
        game = self.game
        items = [Item("resume", "", lambda _: self.new_pressed())]
        items[0].about = help_for(self._trouble) or self._about()
        if game.undos:
            items.append(Item("undo", "undo", lambda _: self.back if game.undo() else None))
        if game.state.level_keys:
            items.append(Item("level", "pace", self._change_level, str(game.level)))
            items[-1].steps = True
        lost = "forfeit" * any(self.back.setup.wins)
        return items + [
            Item("restart", lost or "restart", lambda _: self.give_up(self.next_game())),
            Item("settings", "settings", self.opens("options")),
            Item("quit", lost or "quit", lambda _: self.give_up(HOME)),
        ]

    def new_pressed(self) -> "Answer":
        return self.back

    def next_game(self) -> "Request":
        """Practice of a chosen seed, or of the last game, starts again with the same pieces."""
        setup = self.back.setup
        return play(practice_of(setup)) if setup.arguments.get("opening") else super().next_game()

    def give_up(self, then: "Answer") -> "Answer":
        self.back.give_up()
        return then

    def update(self, keys: int, pressed: int) -> "Answer":
        if self._held_steps >= 0:
            before, is_held = self._held_steps, bool(keys & NEW and not pressed & NEW)
            steps = self.device.since(self._since) // _STEP_US
            self._held_steps = steps if is_held else -1
            if self._held_steps >= _RESTART_STEPS:
                return self.give_up(self.next_game())
            if self._held_steps != before and max(before, steps * is_held) >= _UNSEEN_STEPS:
                return super().update(keys, pressed) or self
        was, self._trouble = self._trouble, self.device.controls.trouble()
        return super().update(keys, pressed) or (self if self._trouble != was else None)

    def _about(self) -> str:
        if self._held_steps >= _UNSEEN_STEPS:
            done, left = self._held_steps - _UNSEEN_STEPS + 1, _RESTART_STEPS - self._held_steps - 1
            return "Hold for a new game " + "|" * done + "-" * left
        key = self.device.label(RESTART)
        return f"{key} ends this game, and starts a new one" if key else self.back.describe()

    def _change_level(self, way: int) -> None:
        if self.game.change_level(way):
            self._save()

    def _save(self) -> None:
        self.problem = self.back.save()
        self._is_saved = not self.problem


def practice_of(setup: Setup) -> Setup:
    """The same starting rows and pieces again, in practice."""
    opening = setup.arguments.get("opening") or setup.mode.name
    return Setup(setup.rules, **dict(setup.arguments, mode="practice", opening=opening))
