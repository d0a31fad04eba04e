"""What every screen has, and what it may answer."""

from micropython import const

from .. import open_asset
from ..faces.page import MESSAGE, Page
from ..keys import CCW, CW, DIRECTIONS, NEW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Union

    from .. import Steps
    from ..core import Game
    from ..faces.page import Hint
    from ..session.setup import Setup
    from .device import Device

    Answer = Union["Screen", "Request", None]  # noqa: UP007

ANY_KEY = DIRECTIONS | CW | CCW | NEW

_REPEAT_AFTER = const(24)
_REPEAT_EVERY = const(7)
# A changed setting is saved after this many frames, since the power may go at any moment.
_SAVE_AFTER = const(120)


class Request:
    """Asks for a program: for one of its screens by name, or for it to play a setup.

    Going back from there leads to `back`, unless the board has restarted on the way.
    """

    setup: "Setup | None" = None

    def __init__(self, program: str, screen: str = "", back: "Screen | None" = None) -> None:
        self.program, self.screen, self.back = program, screen, back


HOME = Request("home")


def play(setup: "Setup") -> Request:
    """The request that starts this game, in the program that it belongs to."""
    versus = "cable" if setup.opponent == "cable" else "bot"
    request = Request(versus if setup.mode.opponent else "home")
    request.setup = setup
    return request


class Screen:
    """Screens make a stack: `back` is the one below, and the last of them leads HOME."""

    kind = "loading"  # The `Remote` tells screens apart by this.
    live = False  # A live screen has no page. It draws itself, in `draw` and `update`.
    stays_awake = False  # The display does not sleep, however long no key is pressed.
    game: "Game | None" = None  # The screen is about this game.
    problem = ""  # This says why something could not be saved.
    _save_in = 0

    def __init__(self, device: "Device", back: "Screen | None" = None) -> None:
        """This neither draws nor writes to the flash."""
        self.device = device
        self.back = back or HOME
        self._held_for = 0

    def enter(self) -> "Steps":
        """Get ready, each time that this screen comes to the top."""
        yield False

    def draw(self) -> "Steps | None":
        """Draw the whole of a live screen, if need be. `update` waits until that has been sent."""
        return None

    def page(self) -> Page:
        raise NotImplementedError

    def update(self, keys: int, pressed: int) -> "Answer":
        """Take one frame's keys. `pressed` has those that were not held in the last frame.

        It returns None, a screen to show, or a `Request`. Returning `self` redraws the page.
        """
        raise NotImplementedError

    def save(self) -> str:
        """Save what would be lost if the board stopped now. Returns why not, if that fails."""
        return ""

    def next_game(self) -> Request:
        return play(self.device.next_setup())

    def play_with(self, name: str, value: str) -> Request:
        """Choose this rule set or mode, and start the game."""
        setattr(self.device.settings, name, value)
        self.device.settings.save()
        return self.next_game()

    def step_setting(self, name: str, values: "Sequence[Any]", now: object, way: int) -> None:
        """Go on round a setting's values. A screen that does this calls `keep_settings`."""
        setattr(self.device.settings, name, values[(list(values).index(now) + way) % len(values)])
        self._save_in = _SAVE_AFTER

    def keep_settings(self, answer: "Answer") -> "Answer":
        """Pass each frame's answer through this: it saves a change soon, or on leaving."""
        if self._save_in:
            self._save_in = 0 if answer and answer is not self else self._save_in - 1
            if not self._save_in:
                device, before = self.device, self.problem
                device.sound.rest()
                self.problem = "" if device.settings.save() else device.store.problem
                if self.problem != before:
                    return answer or self
        return answer

    def hints(self, *hints: tuple[int, str]) -> "list[Hint]":
        """Give each (button, what it does) its button's label, if the board has that button."""
        device = self.device
        return [(device.label(key), does) for key, does in hints if key & device.controls.present]

    def with_repeats(self, keys: int, pressed: int) -> int:
        """Call it once a frame: a direction that is held is pressed again and again."""
        self._held_for = self._held_for + 1 if keys & DIRECTIONS & ~pressed else 0
        late = self._held_for - _REPEAT_AFTER
        return pressed | keys & DIRECTIONS if late >= 0 and not late % _REPEAT_EVERY else pressed


class Notice(Screen):
    """Something that the player is told once, such as that a save was set aside."""

    kind = "notice"

    def __init__(self, back: Screen, text: str) -> None:
        super().__init__(back.device, back)
        self._text, self._pressed = text, 0

    def page(self) -> Page:
        return Page(MESSAGE, "notice", self._text, hints=self.hints((CW, "go on")))

    def update(self, keys: int, pressed: int) -> "Answer":
        # NEW counts as it is let go. While held, it would restart a paused game underneath.
        self._pressed |= pressed
        return self.back if pressed & (CW | CCW) or self._pressed & ~keys & NEW else None


def help_for(topic: str) -> str:
    """A line of assets/help.txt. No topic is on the first line, which is a comment."""
    if topic:
        with open_asset("help") as file:
            text: str = file.read()
        start = text.index(f"\n{topic} ") + len(topic) + 1
        return text[start : text.index("\n", start)].strip()
    return ""
