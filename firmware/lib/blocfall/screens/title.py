"""The title: the logo, the game that NEW would start, and any trouble with the stick."""

from micropython import const

from .. import __version__
from ..faces import TITLE, Page
from ..keys import CW, DIRECTIONS, LEFT, RIGHT
from . import REDRAW, Screen, help_for, optional

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..interfaces import Steps
    from . import Answer

_DEMO_AFTER = const(20 * 60)
_STEP_FRAMES = const(45)  # of its animation


class Title(Screen):
    _idle = _frames = 0
    _trouble = ""

    def enter(self) -> "Steps":
        self._idle = self._frames = 0
        yield False

    def page(self) -> Page:
        device, settings = self.device, self.device.settings
        level = settings.game_arguments()["level"]
        hints = self.hints((device.play_key, "play"), (CW, "menu"))
        rules = settings.rules if self._unset() else f"< {settings.rules} >"
        if self._unset() and not device.controls.trouble():
            hints.append("stick: set up")
        return Page(
            TITLE,
            "Blocfall",
            __version__,
            ((rules, ""), (settings.mode, ""), (f"level {level}", "")),
            self._frames // _STEP_FRAMES if settings.flashing else -1,
            note=help_for(device.controls.trouble()) or self.problem,
            hints=hints,
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        return self.keep_settings(self._answer(keys, pressed))

    def _answer(self, keys: int, pressed: int) -> "Answer":
        device = self.device
        self._frames += 1
        self._idle = 0 if keys else self._idle + 1
        trouble = device.controls.trouble()
        if pressed & device.play_key:
            return self.next_game()
        if pressed & CW:
            from .menus import Menu

            return Menu(device)
        if pressed & DIRECTIONS and self._unset():
            return optional.stick_setup
        if pressed & (LEFT | RIGHT):
            way = 1 if pressed & RIGHT else -1
            self.step_setting("rules", device.rule_sets(), device.settings.rules, way)
            device.sound.play("click")
            return REDRAW
        if trouble != self._trouble:
            self._trouble = trouble
            print(help_for(trouble) or "Stick is fine now")
            return REDRAW
        if self._idle >= _DEMO_AFTER and not trouble and optional.too_big != "demo":
            return optional.demo
        return REDRAW if device.settings.flashing and not self._frames % _STEP_FRAMES else None

    def _unset(self) -> bool:
        """There is a stick, and nobody knows yet which way round it is mounted."""
        stick = self.device.controls.stick
        return bool(stick and not stick.calibration.is_set())
