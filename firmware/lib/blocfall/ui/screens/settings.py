"""The settings, and the way back to their defaults."""

from ...keys import CW, NEW
from ...saves.settings import CHOICES
from .choices import Choices, Item
from .page import ANY_KEY, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..scene import Scene
    from ..shell import Shell
    from .page import Pane

_SWITCH = (False, True)
_OPTIONS = (
    ("sound", "sound", "Effects on the piezo"),
    ("music", "music", "The tune, in play"),
    ("ghost", "ghost", "Show where the piece will land. Auto: as the rules say"),
    ("flashing", "flashing", "Off: full rows are shaded, and do not blink"),
    ("hard drop", "hard_drop", "Push fully up to drop, if the rules allow"),
    ("repeat", "repeat", "Speed of a held left or right. Auto: as the rules say"),
    ("swap turns", "swap_turns", "Swap the CW and CCW buttons in play"),
    ("rotation", "rotation", "Turn the screen"),
)


class Options(Choices):
    heading = "settings"

    def __init__(self, shell: "Shell", parent: "Scene") -> None:
        super().__init__(shell)
        self._parent = parent

    def items(self) -> list[Item]:
        items = [
            self.setting(label, name, CHOICES.get(name, _SWITCH), about)
            for label, name, about in _OPTIONS
        ]
        about = "Reset settings and stick. Scores are kept"
        return items + [Item("defaults", about, lambda _: self.shell.show(Sure(self.shell, self)))]

    def enter(self) -> None:
        self.shell.canvas.turn(self.shell.settings.rotation)
        super().enter()

    def back(self) -> None:
        self.shell.settings.save()
        self.shell.show(self._parent)


class Sure(Page):
    def __init__(self, shell: "Shell", parent: "Scene") -> None:
        super().__init__(shell)
        self._parent = parent

    def draw(self, main: "Pane", side: "Pane") -> None:
        main.heading("defaults")
        main.paragraph("Reset all the settings and the stick set-up?")
        side.footer("CW: reset", "CCW: back")

    def update(self, keys: int, pressed: int) -> None:
        if pressed & ANY_KEY:
            self.shell.show(DefaultsRestored(self.shell) if pressed & CW else self._parent)


class DefaultsRestored(Page):
    """Making one restores them. Both turn buttons at power-on lead here, with no stick needed."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        shell.settings.reset()
        shell.stick.calibration.reset()
        self._saved = shell.settings.save() & shell.stick.calibration.save()
        shell.stick.restart()
        shell.canvas.turn(shell.settings.rotation)

    def draw(self, main: "Pane", side: "Pane") -> None:
        main.heading("defaults")
        main.paragraph("Settings and stick are reset. Scores are kept")
        if not self._saved:
            side.paragraph("Not saved: is the flash full?")
        side.footer("NEW: play", "CW: go on")

    def update(self, keys: int, pressed: int) -> None:
        if pressed & NEW:
            self.shell.new_game()
        elif pressed & ANY_KEY:
            self.shell.title()
