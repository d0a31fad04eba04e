"""What each screen does: keys in, the next screen out. A screen knows no pixels. Private."""

from micropython import const

from .. import open_asset
from ..core import MODES, mode_named, rule_set
from ..faces import MESSAGE, Page
from ..keys import BUTTONS, CCW, CW, DIRECTIONS, NEW
from ..session import Setup, chosen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Union

    from ..boardfile import Board
    from ..core import Game
    from ..drivers.controls import Controls
    from ..interfaces import Display, Face, Port, Steps
    from ..saves.settings import Settings
    from ..session import Catalogue
    from ..session.link import Link
    from ..sound import Sound

    Opener = Callable[["Device"], "Screen"]
    Answer = Union[int, "Screen", Setup, Opener, None]  # noqa: UP007

REDRAW, BACK, HOME = 1, 2, 3
ANY_KEY = DIRECTIONS | CW | CCW | NEW

_REPEAT_AFTER = const(24)
_REPEAT_EVERY = const(7)
_SAVE_AFTER = const(120)  # frames with no further change; the power may go at any moment


class Device:
    """The parts and the saves, which every screen is given.

    Every screen can be worked with CW and the directions alone. `play_key` and `back_key` are the
    buttons that start a game and go back, on a page that has no other use for CCW or CW.
    """

    sound: "Sound"  # there is none until the title is showing
    link_port: "Callable[[], Port]"  # opens the cable's UART, if it `has_cable`
    practice: Setup | None = None  # the last game, to be practised

    def __init__(
        self,
        board: "Board",
        display: "Display",
        face: "Face",
        controls: "Controls",
        settings: "Settings",
        catalogue: "Catalogue",
        moment: "Callable[[], int]",
    ) -> None:
        self.display_name: str = board.DISPLAY
        self.labels = dict(zip(BUTTONS, board.BUTTON_LABELS.split()))
        self.display = display
        self.link: Link | None = None  # which the app keeps going, whatever the screen is doing
        # OLEDs and LEDs dim themselves. A backlight needs its pin.
        self.dims = all(
            getattr(board, p[0]) is not None for p in board.display.pins if p[1] == "pwm"
        )
        self.face = face
        self.controls = controls
        self.store = settings.store
        self.settings = settings
        self.moment = moment  # a fast clock, from which each game takes its seed
        self.make_game: Callable[[Setup], Game] = Setup.game  # the window records through this
        self.play_key = controls.present & NEW or controls.present & CCW
        self.back_key = controls.present & CCW or CW
        usual = mode_named(MODES[0])
        self.catalogue = settings.catalogue = catalogue
        for name in catalogue.names[:]:
            rules = catalogue.find(name)
            if rules and not face.offers(rules, usual):
                catalogue.names.remove(name)
        first = board.RULES if board.RULES in catalogue.names else catalogue.names[0]
        if catalogue.chosen(settings, first).name not in catalogue.names:
            settings.rules = first  # it was chosen on another display
        if settings.rotation not in face.rotations:
            settings.rotation = board.ROTATION
        self.has_cable = board.LINK_TX is not None
        if not self.has_cable:
            settings.opponent = "bot"

    def rule_sets(self) -> list[str]:
        """Those that this display can show."""
        return self.catalogue.names

    def modes(self) -> list[str]:
        rules = rule_set(self.catalogue.names[0])
        modes = [mode_named(name) for name in MODES]
        return [mode.name for mode in modes if self.face.offers(rules, mode)]

    def adjust_display(self) -> None:
        """Apply the settings. A game that the display cannot show gives way to one that it can."""
        settings, names = self.settings, self.catalogue.names
        if settings.rules not in names:
            settings.rules = names[0]
        if settings.mode not in self.modes():
            settings.mode = MODES[0]
        self.display.canvas.turn(settings.rotation)
        self.display.dim(settings.brightness)


class Screen:
    live = False  # it draws itself in `enter` and `update`, and has no page
    stays_awake = False  # the display does not sleep, however long no key is pressed
    problem = ""  # why the settings could not be saved
    _save_in = 0

    def __init__(self, device: Device) -> None:
        """This neither draws nor touches the flash."""
        self.device = device
        self._held_for = 0

    def enter(self) -> "Steps":
        """Get ready, each time that this screen comes to the top."""
        yield False

    def page(self) -> Page:
        raise NotImplementedError

    def update(self, keys: int, pressed: int) -> "Answer":
        """One frame. `pressed` is those of `keys` that were not held in the last.

        Returns None; REDRAW if its page has changed; BACK to the screen under it, or HOME to the
        title; a screen to put over it or to go back to; one of `optional`; or a `Setup` to play.
        """
        raise NotImplementedError

    def next_game(self) -> Setup:
        return chosen(self.device.settings, self.device.moment())

    def step_setting(self, name: str, values: "Sequence[Any]", now: object, way: int) -> None:
        """Go on round a setting's values. A screen that does this calls `keep_settings`."""
        setattr(self.device.settings, name, values[(list(values).index(now) + way) % len(values)])
        self._save_in = _SAVE_AFTER

    def keep_settings(self, answer: "Answer") -> "Answer":
        """Pass each frame's answer through this: it saves a change soon, or on leaving."""
        if self._save_in:
            self._save_in = 0 if answer and answer is not REDRAW else self._save_in - 1
            if not self._save_in:
                device, before = self.device, self.problem
                self.problem = "" if device.settings.save() else device.store.problem
                if self.problem != before:
                    return answer or REDRAW
        return answer

    def hints(self, *hints: tuple[int, str]) -> list[str]:
        """A line for each (button, what it does), if the board has that button."""
        device = self.device
        present = device.controls.present
        return [f"{device.labels[key]}: {action}" for key, action in hints if key & present]

    def with_repeats(self, keys: int, pressed: int) -> int:
        """Call once a frame: a direction that is held is pressed again and again."""
        self._held_for = self._held_for + 1 if keys & DIRECTIONS & ~pressed else 0
        late = self._held_for - _REPEAT_AFTER
        return pressed | keys & DIRECTIONS if late >= 0 and not late % _REPEAT_EVERY else pressed


class Notice(Screen):
    """Something that the player is told once, such as that a save was set aside."""

    def __init__(self, device: Device, text: str) -> None:
        super().__init__(device)
        self._text, self._pressed = text, 0

    def page(self) -> Page:
        return Page(MESSAGE, "notice", self._text, hints=self.hints((CW, "go on")))

    def update(self, keys: int, pressed: int) -> "Answer":
        # NEW counts as it is let go: held, it would restart a paused game underneath.
        self._pressed |= pressed
        return BACK if pressed & (CW | CCW) or self._pressed & ~keys & NEW else None


def help_for(topic: str) -> str:
    """A line of assets/help.txt."""
    if topic:
        with open_asset("help") as file:
            text: str = file.read()
        start = text.index(f"\n{topic} ") + len(topic) + 1  # the first line is a comment
        return text[start : text.index("\n", start)].strip()
    return ""
