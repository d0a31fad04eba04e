"""The title: the logo, the game that NEW would start, and any trouble with the stick."""

from micropython import const

from ... import __version__
from ...keys import CW, NEW
from .page import STICK_TROUBLES, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell import Shell
    from .pane import Pane

_DEMO_AFTER = const(20 * 60)

_LOGO = (
    "##..#...###.###",
    "#.#.#...#.#.#..",
    "##..#...#.#.#..",
    "#.#.#...#.#.#..",
    "###.###.###.###",
    "...............",
    "###.###.#...#..",
    "#...#.#.#...#..",
    "##..###.#...#..",
    "#...#.#.#...#..",
    "#...#.#.###.###",
)
_ABOUT_TO_CLEAR = (
    "........###....",
    ".........#.....",
    "#..............",
    "##.###.......##",
    "########...####",
    "#########.#####",
)


class Title(Page):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._idle = 0
        self._trouble = STICK_TROUBLES.get(shell.stick.state)

    def draw(self, main: "Pane", side: "Pane") -> None:
        settings = self.shell.settings
        main.y += 2 if main.canvas.upright else 7
        main.blocks(_LOGO)
        main.y += 2
        main.line(__version__)
        if main.canvas.upright:
            main.blocks(_ABOUT_TO_CLEAR)
        if self._trouble:
            side.paragraph(self._trouble)
        else:
            side.y += 2 if side.canvas.upright else 6
            side.line(settings.rules)
            side.line(settings.mode)
            side.line(f"level {settings.game_arguments()['level']}")
        side.footer("NEW: play", "CW: menu")

    def update(self, keys: int, pressed: int) -> None:
        shell = self.shell
        self._idle = 0 if keys else self._idle + 1
        trouble = STICK_TROUBLES.get(shell.stick.state)
        if pressed & NEW:
            shell.new_game()
        elif pressed & CW:
            shell.open("menu", "Menu")
        elif trouble != self._trouble:
            self._trouble = trouble
            print(trouble or "Stick is fine now")
            self.enter()
        elif self._idle >= _DEMO_AFTER and not trouble:
            shell.demo()
