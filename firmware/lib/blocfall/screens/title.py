"""The title: the logo, the game that NEW would start, and any trouble with the stick."""

from micropython import const

from .. import __version__
from ..faces.page import TITLE, Page
from ..keys import CW, DIRECTIONS, LEFT, RIGHT
from .screen import Request, Screen, help_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from .screen import Answer

_DEMO_AFTER = const(20 * 60)
_STEP_FRAMES = const(45)  # Each step of its animation lasts this long.


class Title(Screen):
    """It is drawn at power-on, before any program is loaded."""

    kind = "title"
    _idle = _frames = 0
    _trouble = ""
    _is_new = True

    def enter(self) -> "Steps":
        self._idle = self._frames = 0
        if self._is_new:  # Its tune does not come again after each demo, or visit to the menu.
            self._is_new = False
            yield True
            yield from self.device.sound.start_title()

    def page(self) -> Page:
        device, settings = self.device, self.device.settings
        level = settings.game_arguments(settings.rule_set(), settings.mode)["level"]
        hints = self.hints((device.play_key, "play"), (CW, "menu"))
        if self._stick_is_unset() and not device.controls.trouble():
            hints.append(("stick", "set up"))
        page = Page(
            TITLE,
            "Blocfall",
            __version__,
            ((settings.rules, ""), (settings.mode, ""), (f"level {level}", "")),
            self._frames // _STEP_FRAMES if settings.flashing else -1,
            note=help_for(device.controls.trouble()) or self.problem,
            hints=hints,
        )
        page.arrows = not self._stick_is_unset()
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        answer = self._answer(keys, pressed)
        if answer and answer is not self:
            self.device.sound.hush()
        return self.keep_settings(answer)

    def _answer(self, keys: int, pressed: int) -> "Answer":
        device = self.device
        self._frames += 1
        self._idle = 0 if keys else self._idle + 1
        trouble = device.controls.trouble()
        if pressed & device.play_key:
            return self.next_game()
        if pressed & CW:
            return Request("menu", "", self)
        if pressed & DIRECTIONS and self._stick_is_unset():
            return Request("service", "stick", self)
        if pressed & (LEFT | RIGHT):
            way = 1 if pressed & RIGHT else -1
            names, now = device.main_rule_sets(), device.settings.rules
            self.step_setting("rules", names if now in names else [now] + names, now, way)
            device.sound.play("click")
            return self
        if trouble != self._trouble:
            self._trouble = trouble
            print(help_for(trouble) or "Stick is fine now")
            return self
        if self._idle >= _DEMO_AFTER and not trouble:
            return Request("demo", "", self)
        return self if device.settings.flashing and not self._frames % _STEP_FRAMES else None

    def _stick_is_unset(self) -> bool:
        """There is a stick, and nobody knows yet which way round it is mounted."""
        stick = self.device.controls.stick
        return bool(stick and not stick.calibration.is_set())
