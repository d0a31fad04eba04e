"""The way back to the default settings and stick set-up."""

from ..faces import MESSAGE, Page
from ..keys import CCW, CW, NEW
from . import ANY_KEY, BACK, HOME, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..interfaces import Steps
    from . import Answer


class ConfirmDefaults(Screen):
    def page(self) -> Page:
        hints = self.hints((CW, "reset")) + (self.hints((CCW, "back")) or ["down: back"])
        return Page(
            MESSAGE, "defaults", "Reset all the settings and the stick set-up?", hints=hints
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & CW:
            return DefaultsRestored(self.device)
        return BACK if pressed & ANY_KEY else None


class DefaultsRestored(Screen):
    """Both turn buttons at power-on lead here too, with no stick needed."""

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
        if saved and device.controls.present & NEW and device.store.peek("suspended", "state"):
            self._note = "Play ends the paused game"
        device.adjust_display()

    def page(self) -> Page:
        text = "Settings and stick are reset. Scores are kept"
        hints = self.hints((NEW, "play"), (CW, "go on"))
        return Page(MESSAGE, "defaults", text, note=self._note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed & NEW:
            return self.next_game()
        return HOME if pressed & ANY_KEY else None
