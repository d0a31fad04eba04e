"""Looking after the handheld: the self-test, the stick's set-up, and going back to the defaults."""

from micropython import const

from .. import __version__
from ..drivers.controls import BUTTONS
from ..faces.page import MESSAGE, SELF_TEST, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ..screens.screen import ANY_KEY, HOME, Screen, help_for
from ..screens.stick_setup import StickSetup
from ..session.setup import SUSPENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..screens.device import Device
    from ..screens.screen import Answer, Request

_KEYS = (LEFT, RIGHT, DOWN, UP) + BUTTONS
_NAMES = ("LEFT", "RIGHT", "DOWN", "UP", "CW", "CCW", "NEW", "HOLD")
_REPORT_FRAMES = const(15)
_HOLD_FRAMES = const(60)  # Every button is under test, so leaving takes a long press.
_NOISE = const(1)  # A change of so few percent is not worth a new line.


def first_screen(device: "Device", request: "Request") -> "Answer":
    if request.screen == "stick" and device.controls.stick:
        return StickSetup(device, request.back)
    if request.screen == "reset":
        return ConfirmReset(device, request.back)
    return Defaults(device) if request.screen == "defaults" else SelfTest(device)


class SelfTest(Screen):
    """A pattern, and live readings of the stick and buttons, which go to serial too."""

    kind = "self-test"

    def enter(self) -> "Steps":
        device = self.device
        self._frames = self._holding = self._seen = 0
        self._shown, self._trouble = self._readings(0), device.controls.trouble()
        self._sets_up = device.controls.stick and device.back_key != CW
        print(f"SELF-TEST version={__version__} display={device.board.DISPLAY}")
        if device.board.DISPLAY == "st7920":
            print(f"SELF-TEST cs={device.board.LCD_CS}")
        device.sound.play("beep", always=True)
        yield False

    def page(self) -> Page:
        device, stick = self.device, self.device.controls.stick
        x, y, state, down = self._shown
        hints = [("", f"hold {self._name(CW)} to"), ("", "set up stick")] if self._sets_up else []
        hints.append(("hold " + self._name(device.back_key), "exit"))
        task = "Move the stick and press each button" if stick else "Press each button"
        page = Page(SELF_TEST, "self-test", note=help_for(self._trouble) or task, hints=hints)
        page.buttons = [
            (self._name(key) if key in BUTTONS else name, bool(key & down))
            for key, name in zip(_KEYS, _NAMES)
            if key & device.controls.present
        ]
        if stick:
            word = "wanders" if state == "wandering" else state
            page.rows = [(f"X {x}%", f"Y {y}%"), ("stick", word)]
            page.stick = (x, y) if state == "ok" else None
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        device = self.device
        if pressed & device.controls.present:
            device.sound.play("beep", always=True)
            self._holding, self._held_for = pressed, 0
        self._held_for += 1
        if self._held_for == _HOLD_FRAMES:
            if keys & self._holding & device.back_key:
                return HOME
            if keys & self._holding & CW and self._sets_up:
                return StickSetup(device, self)
        self._seen |= keys  # A short tap between reports must not be missed.
        self._frames += 1
        if self._frames % _REPORT_FRAMES != 1:
            return None
        now, old = self._readings(self._seen), self._shown
        self._seen = 0
        moved = max(abs(now[0] - old[0]), abs(now[1] - old[1])) > _NOISE
        was, self._trouble = self._trouble, device.controls.trouble()
        if now[2:] == old[2:] and was == self._trouble and not moved and self._frames > 1:
            return None
        self._shown = x, y, state, down = now
        names = ",".join(name for key, name in zip(_KEYS, _NAMES) if key & down)
        print(f"SELF-TEST x={x} y={y} stick={state} buttons={names or 'none'}")
        return self

    def _name(self, button: int) -> str:
        """A builder knows a button by its name in the board file, and not by its icon."""
        name: str = self.device.board.BUTTON_LABELS.split()[BUTTONS.index(button)]
        label = self.device.label(button)
        return name if label in "[]@" else label

    def _readings(self, keys: int) -> tuple[int, int, str, int]:
        controls = self.device.controls
        stick, down = controls.stick, keys & controls.present
        if not stick:
            return 0, 0, "none", down
        return stick.percent(stick.x), stick.percent(stick.y), stick.state, down


class ConfirmReset(Screen):
    kind = "reset"

    def page(self) -> Page:
        hints = self.hints((CW, "reset")) + (self.hints((CCW, "back")) or [("}", "back")])
        text = "Reset all the settings and the stick set-up?"
        return Page(MESSAGE, "defaults", text, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & CW:
            return Defaults(self.device)
        return self.back if pressed & ANY_KEY else None


class Defaults(Screen):
    """It resets the settings. Both turn buttons at power-on lead here too, with no stick needed."""

    kind = "defaults"

    def enter(self) -> "Steps":
        device, stick = self.device, self.device.controls.stick
        device.settings.reset()
        saved = device.settings.save()
        if stick:
            yield True
            stick.calibration.reset()
            saved &= stick.calibration.save()
            stick.restart()
        self._note = "" if saved else device.store.problem
        device.adjust_display()

    def page(self) -> Page:
        text = "Settings and stick are reset. Scores are kept"
        hints = self.hints((CW, "go on"))
        return Page(MESSAGE, "defaults", text, note=self._note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & NEW and not self.device.store.has(SUSPENDED):
            return self.next_game()
        return HOME if pressed & ANY_KEY else None
