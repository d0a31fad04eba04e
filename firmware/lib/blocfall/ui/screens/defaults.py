"""The way back to the default settings and stick set-up."""

from ...keys import CW, NEW
from .page import ANY_KEY, NOT_SAVED, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..scene import Scene
    from ..shell import Shell
    from .pane import Pane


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
            side.paragraph(NOT_SAVED)
        side.footer("NEW: play", "CW: go on")

    def update(self, keys: int, pressed: int) -> None:
        if pressed & NEW:
            self.shell.new_game()
        elif pressed & ANY_KEY:
            self.shell.title()
