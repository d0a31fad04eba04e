"""The high-score tables."""

from ...core import MODES, RULE_SETS
from ...keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ...saves.scores import Scores, by_time
from .page import Page, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..scene import Scene
    from ..shell import Shell
    from .pane import Pane


class HighScores(Page):
    """Back leads to `parent`, or to the title. `mine` is a place to pick out."""

    def __init__(self, shell: "Shell", parent: "Scene | None", mine: int = -1) -> None:
        super().__init__(shell)
        self._parent = parent
        self._mine = mine
        self._scores = Scores(shell.parts.store)
        self._rules = RULE_SETS.index(shell.settings.rules)
        self._mode = MODES.index(shell.settings.mode)

    def draw(self, main: "Pane", side: "Pane") -> None:
        rules, mode = RULE_SETS[self._rules], MODES[self._mode]
        table = self._scores.table(rules, mode)
        main.heading(f"< {rules} >")
        main.pitch = side.pitch = 6
        main.y -= 1
        main.line(mode)
        main.y += 2
        if not table:
            main.y += 6
            main.paragraph("No scores yet")
        pane = main
        for place, (name, score, lines, level, ticks) in enumerate(table):
            if pane is main and pane.y + 12 > pane.bottom:
                side.y = pane.y if side.canvas.upright else side.y
                pane = side
            best = f"{clock(ticks)}.{ticks % 60 * 100 // 60:02}" if by_time(mode) else str(score)
            pane.pair(f"{place + 1} {name}", best, place == self._mine)
            pane.y += 1
            pane.pair(f"  LV{level}", f"LN{lines}")
            pane.y += 1
        side.footer("up/down: mode", "NEW: play", "CCW: back")

    def update(self, keys: int, pressed: int) -> None:
        shell = self.shell
        if pressed & NEW:
            shell.new_game()
        elif pressed & (CW | CCW) and self._parent:
            shell.show(self._parent)
        elif pressed & (CW | CCW):
            shell.title()
        elif pressed & (LEFT | RIGHT | UP | DOWN):
            self._rules += bool(pressed & RIGHT) - bool(pressed & LEFT)
            self._rules %= len(RULE_SETS)
            self._mode += bool(pressed & DOWN) - bool(pressed & UP)
            self._mode %= len(MODES)
            self._mine = -1
            self.enter()
