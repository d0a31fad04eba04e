"""The settings."""

from ...saves.settings import CHOICES
from .choices import Choices, Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..scene import Scene
    from ..shell import Shell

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
        return items + [
            Item("defaults", about, lambda _: self.shell.open("defaults", "Sure", self))
        ]

    def enter(self) -> None:
        self.shell.canvas.turn(self.shell.settings.rotation)
        super().enter()

    def back(self) -> None:
        self.shell.show(self._parent)
