"""Looking after the handheld: the self-test, the stick's set-up, and going back to the defaults."""

from micropython import const

from .. import __version__
from ..drivers.controls import BUTTONS
from ..faces.page import MESSAGE, PROMPT, SELF_TEST, Page
from ..keys import CCW, CW, DIRECTIONS, DOWN, LEFT, NEW, RIGHT, UP
from ..saves.settings import CENTRES, LEAST_REACH
from ..screens.screen import ANY_KEY, HOME, Screen, help_for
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

_WAYS = ("left", "right", "down", "up")
_STILL_FRAMES = const(40)
_STILL = const(8)  # A stick that moves no more percent than this is still, but for noise.
_ONE_PERCENT = const(655)


def first_screen(device: "Device", request: "Request") -> "Answer":
    if request.screen == "stick" and device.controls.stick:
        return StickSetup(device, request.back)
    if request.screen == "reset":
        return ConfirmReset(device, request.back)
    return Defaults(device) if request.screen == "defaults" else SelfTest(device, request.back)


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
                return self.back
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


class StickSetup(Screen):
    """Learns the stick's centre, its reach, and which way round it is mounted.

    It works from raw readings, so the old set-up need not be right.
    """

    kind = "stick"

    def __init__(self, device: "Device", back: Screen | None) -> None:
        super().__init__(device, back)
        assert device.controls.stick
        self._stick = device.controls.stick
        self._centre: list[int] = []
        self._pushes: list[tuple[int, int]] = []  # Each is the wire that moved, and how far.
        self._must_let_go = True
        self._remark = ""
        self._anchor = [0, 0]
        self._sums = [0, 0]
        self._still_for = 0

    def page(self) -> Page:
        text, note, hint = "let go", self._remark, (self.device.back_key, "cancel")
        if len(self._pushes) == len(_WAYS):
            text, hint = "done", (CW, "go on")
        elif not self._must_let_go:
            text, note = "push " + _WAYS[len(self._pushes)], note or "All the way, and hold it"
        return Page(PROMPT, "stick set-up", text, note=note, hints=self.hints(hint))

    def update(self, keys: int, pressed: int) -> "Answer":
        done = len(self._pushes) == len(_WAYS)
        if pressed & (CW | CCW | NEW if done else self.device.back_key):
            if done and self._stick.state != "ok":  # Its centre was measured as it sprang back.
                self._stick.restart()
            return self.back
        if keys & DIRECTIONS and not self._centre:  # The push that led here is not the centre.
            self._still_for = 0
        rest = None if done else self._resting_place()
        if not (rest and (self._let_go(rest) if self._must_let_go else self._push(rest))):
            return None
        if len(self._pushes) == len(_WAYS):
            self._save()
        self.device.sound.play("click")
        return self

    def _resting_place(self) -> list[int] | None:
        """Where the stick is, in percent, each time that it has kept still for long enough."""
        now = [self._stick.x // _ONE_PERCENT, self._stick.y // _ONE_PERCENT]
        if not self._still_for or any(abs(a - b) > _STILL for a, b in zip(now, self._anchor)):
            self._anchor, self._sums, self._still_for = now, [0, 0], 0
        self._sums = [total + part for total, part in zip(self._sums, now)]
        self._still_for += 1
        if self._still_for < _STILL_FRAMES:
            return None
        self._still_for = 0
        return [total // _STILL_FRAMES for total in self._sums]

    def _let_go(self, rest: list[int]) -> bool:
        if self._centre:
            self._must_let_go = abs(self._furthest(rest)[1]) > _STILL
            return not self._must_let_go
        if all(CENTRES[0] <= part <= CENTRES[1] for part in rest):
            self._centre, self._must_let_go, self._remark = rest, False, ""
        else:
            self._remark = "It rests far off centre. Check its wires"
        return True

    def _push(self, rest: list[int]) -> bool:
        wire, distance = self._furthest(rest)
        if abs(distance) < LEAST_REACH:
            return False
        step = len(self._pushes)
        if step & 1:  # It should be the opposite of the last push.
            as_asked = wire == self._pushes[-1][0] and distance * self._pushes[-1][1] < 0
        else:
            as_asked = not step or wire != self._pushes[0][0]
        if as_asked:
            self._pushes.append((wire, distance))
        self._remark = "" if as_asked else "That was another way. Try again"
        self._must_let_go = True
        return True

    def _furthest(self, rest: list[int]) -> tuple[int, int]:
        x, y = rest[0] - self._centre[0], rest[1] - self._centre[1]
        return (0, x) if abs(x) >= abs(y) else (1, y)

    def _save(self) -> None:
        saved = self._stick.calibration
        left, _, down, _ = self._pushes
        saved.swap = left[0] == 1
        for wire, distance in (left, down):
            setattr(saved, ("invert_x", "invert_y")[wire], distance > 0)
        saved.centre_x, saved.centre_y = self._centre
        for way, (_, distance) in zip(_WAYS, self._pushes):
            setattr(saved, way, abs(distance))
        self._remark = "Saved. Let go of the stick" if saved.save() else self.device.store.problem
        self._stick.restart()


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
