"""The self-test: a pattern, and live readings of the stick and buttons, on serial too."""

from micropython import const

from .. import __version__
from ..faces import SELF_TEST, Page
from ..keys import BUTTONS, CW, DOWN, LEFT, RIGHT, UP
from . import HOME, REDRAW, Screen, help_for
from .stick_setup import StickSetup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..interfaces import Steps
    from . import Answer

_KEYS = (LEFT, RIGHT, DOWN, UP) + BUTTONS
_NAMES = ("LEFT", "RIGHT", "DOWN", "UP", "CW", "CCW", "NEW", "HOLD")
_REPORT_FRAMES = const(15)
_HOLD_FRAMES = const(60)  # every button is under test, so leaving takes a long press
_NOISE = const(1)  # percent, not worth a new line


class SelfTest(Screen):
    def enter(self) -> "Steps":
        device = self.device
        self._frames = self._holding = self._seen = 0
        self._shown, self._trouble = self._readings(0), device.controls.trouble()
        self._sets_up = device.controls.stick and device.back_key != CW
        print(f"SELF-TEST version={__version__} display={device.display_name}")
        device.sound.play("beep", always=True)
        yield False

    def page(self) -> Page:
        device, stick = self.device, self.device.controls.stick
        x, y, state, down = self._shown
        keys = [(key, name) for key, name in zip(_KEYS, _NAMES) if key & device.controls.present]
        hints = [f"hold {device.labels[CW]} to", "set up stick"] if self._sets_up else []
        rows = [(f"X {x}%", f"Y {y}%"), ("stick", "wanders" if state == "wandering" else state)]
        task = "Move the stick and press each button" if stick else "Press each button"
        return Page(
            SELF_TEST,
            "self-test",
            " ".join(device.labels.get(key, name) for key, name in keys),
            rows if stick else (),
            sum(1 << place for place, (key, _) in enumerate(keys) if key & down),
            help_for(self._trouble) or task,
            hints + [f"hold {device.labels[device.back_key]}: exit"],
        )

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
                return StickSetup(device)
        self._seen |= keys  # so that a short tap between reports is not missed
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
        return REDRAW

    def _readings(self, keys: int) -> tuple[int, int, str, int]:
        controls = self.device.controls
        stick, down = controls.stick, keys & controls.present
        if not stick:
            return 0, 0, "none", down
        return stick.percent(stick.x), stick.percent(stick.y), stick.state, down
