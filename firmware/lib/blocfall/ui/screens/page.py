"""A screen of two panes, one above the other or side by side; and words that screens share."""

from micropython import const

from ...keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ..scene import Scene
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell import Shell

_REPEAT_AFTER = const(24)
_REPEAT_EVERY = const(7)
DIRECTIONS = LEFT | RIGHT | DOWN | UP
ANY_KEY = DIRECTIONS | CW | CCW | NEW

NOT_SAVED = "Not saved: is the flash full?"
STICK_TROUBLES = {
    "rail": "Stick is held or unplugged. Let go, or check its wires",
    "5v": "Stick seems to be on 5V. Move its supply to 3.3V",
    "wandering": "Stick wanders. Let go, or check its wires",
}


class Page(Scene):
    """A screen that is drawn afresh when it changes. The display sends only the difference."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._held_for = 0

    def enter(self) -> None:
        canvas = self.shell.canvas
        canvas.clear()
        if canvas.upright:
            self.draw(Pane(canvas, 0, 0, 64, 82, 9), Pane(canvas, 0, 86, 64, 41, 6))
        else:
            self.draw(Pane(canvas, 0, 0, 64, 64, 7), Pane(canvas, 68, 2, 60, 61, 7))

    def draw(self, main: Pane, side: Pane) -> None:
        raise NotImplementedError

    def with_repeats(self, keys: int, pressed: int) -> int:
        """Call once a frame: a direction that is held is pressed again and again."""
        self._held_for = self._held_for + 1 if keys & DIRECTIONS & ~pressed else 0
        late = self._held_for - _REPEAT_AFTER
        return pressed | keys & DIRECTIONS if late >= 0 and not late % _REPEAT_EVERY else pressed


def clock(ticks: int) -> str:
    seconds = ticks // 60
    return f"{seconds // 60}:{seconds % 60:02}"
