"""The self-test: a pattern, and live readings of the stick and buttons, on serial too."""

from micropython import const

from ... import __version__
from ...keys import CCW, CW, HOLD, NEW
from .page import STICK_TROUBLES, Page
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..shell import Shell

_BUTTONS = ((CW, "CW"), (CCW, "CCW"), (NEW, "NEW"), (HOLD, "HOLD"))
_ANY_BUTTON = CW | CCW | NEW | HOLD
_REPORT_FRAMES = const(15)
_HOLD_FRAMES = const(60)  # every button is under test, so leaving takes a long press
_NOISE = const(1)  # percent, not worth a new line


class SelfTest(Page):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._frames = self._holding = self._held = self._seen = 0
        self._shown = self._readings(shell.keys)
        print(f"SELF-TEST version={__version__} display={shell.parts.display_name}")
        self._report()
        shell.sound.play("BEEP", always=True)

    def draw(self, main: Pane, side: Pane) -> None:
        canvas = main.canvas
        x, y, state, buttons = self._shown
        canvas.outline(0, 0, canvas.width, canvas.height)
        main = Pane(canvas, 2, 3, 60, 60, 7)
        for row in range(4):  # an arrow to the top
            canvas.fill(31 - row, 3 + row, 2 + 2 * row, 1)
        main.y = 9
        main.line("top")
        for square in range(14):  # a dropped or misplaced byte shows as a break in this
            canvas.fill(4 + square * 4, 16 + square % 2 * 4, 4, 4)
        main.y = 27
        main.pair(f"X {x}%", f"Y {y}%")
        main.pair("stick", "wanders" if state == "wandering" else state)
        for two in (_BUTTONS[:2], _BUTTONS[2:]):
            for column, (_, name) in enumerate(two):
                half = Pane(canvas, 3 + column * 29, main.y + 2, 28, 7, 0)
                half.pair(name, "", chosen=name in buttons)
            main.y += 8
        side = Pane(canvas, 2, 66, 60, 59, 6) if canvas.upright else Pane(canvas, 65, 3, 60, 58, 6)
        side.paragraph(STICK_TROUBLES.get(state, "Move the stick and press each button"))
        side.footer("hold CW to", "set up stick", "hold CCW: exit")

    def update(self, keys: int, pressed: int) -> None:
        if pressed & _ANY_BUTTON:
            self.shell.sound.play("BEEP", always=True)
            self._holding, self._held = pressed, 0
        self._held += 1
        if self._held == _HOLD_FRAMES and keys & self._holding & CW:
            self.shell.open("stick_setup", "StickSetup")
        elif self._held == _HOLD_FRAMES and keys & self._holding & CCW:
            self.shell.title()
        else:
            self._watch(keys)

    def _watch(self, keys: int) -> None:
        self._seen |= keys  # so that a short tap between reports is not missed
        self._frames += 1
        if self._frames % _REPORT_FRAMES:
            return
        now, old = self._readings(self._seen), self._shown
        self._seen = 0
        if now[2:] != old[2:] or max(abs(now[0] - old[0]), abs(now[1] - old[1])) > _NOISE:
            self._shown = now
            self._report()
            self.enter()

    def _readings(self, keys: int) -> tuple[int, int, str, list[str]]:
        stick = self.shell.stick
        buttons = [name for key, name in _BUTTONS if keys & key]
        return stick.percent(stick.x), stick.percent(stick.y), stick.state, buttons

    def _report(self) -> None:
        x, y, state, buttons = self._shown
        print(f"SELF-TEST x={x} y={y} stick={state} buttons={','.join(buttons) or 'none'}")
