"""What the panel shows once the firmware has stopped on an error."""

from .page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell import Shell
    from .page import Pane


class Crash(Page):
    def __init__(self, shell: "Shell", error: Exception) -> None:
        super().__init__(shell)
        self._message = f"{type(error).__name__}: {error}"[:120]

    def draw(self, main: "Pane", side: "Pane") -> None:
        room = main.lines_under_heading()
        main.heading("sorry: a crash")
        for line in main.wrap(self._message)[:room]:
            main.line(line)
        side.paragraph("Details are on serial. Switch off and on to play again")
