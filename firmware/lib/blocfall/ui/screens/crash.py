"""What the panel shows once the firmware has stopped on an error."""

from .page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell import Shell
    from .pane import Pane


class Crash(Page):
    def __init__(self, shell: "Shell", error: Exception) -> None:
        super().__init__(shell)
        message = f"{type(error).__name__}: {error}"[:120]
        self._message = "".join(letter if letter <= "~" else "?" for letter in message)

    def draw(self, main: "Pane", side: "Pane") -> None:
        room = main.lines_under_heading()
        main.heading("sorry: a crash")
        for line in main.wrap(self._message)[:room]:
            main.line(line)
        side.paragraph("Details are on serial. Switch off and on to play again")
