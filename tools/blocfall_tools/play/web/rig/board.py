"""The board that the firmware finds in the page. It offers what a `Keyboard` needs of one."""

import io
import os
import random
import sys
from time import ticks_add, ticks_us  # type: ignore[attr-defined]

from blocfall.remote import Remote
from blocfall_tools.play.web.rig import machine, panels
from blocfall_tools.play.web.rig.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PINS = {"left": 2, "right": 3, "down": 4, "up": 5, "cw": 6, "ccw": 7, "new": 8, "hold": 9}
_BOARD_FILE = """
CHIP = "rp2"
RULES = "modern"
ROTATION = 90
PIEZO = 15
""" + "".join(f"BUTTON_{name.upper()} = {pin}\n" for name, pin in _PINS.items())


class Board:
    remote: Remote

    def __init__(self, page: "Any") -> None:
        self._screen = page.screen
        self._flash = Flash(page.storage)
        os.mount(self._flash, "/flash")  # type: ignore[attr-defined]
        os.chdir("/flash")
        sys.path.remove("")
        sys.modules["machine"] = machine
        machine.sound = page.sound

    def switch_on(self, face: str) -> None:
        """Start the firmware afresh, as far as its first frame. Raises RuntimeError."""
        from blocfall import launch  # It needs the stand-in for `machine`.

        panel = self._panel(face)
        panel.canvas.turn(90)
        self._flash.private["board.py"] = io.BytesIO((_BOARD_FILE + panel.SETTINGS).encode())
        machine.closed.clear()
        launch.run(0, "", panel)
        if not (launch.app and launch.app.working):
            raise RuntimeError("the firmware could not start")
        self.remote = Remote(launch.app, self._idle_frame)
        self.remote.stay_awake()  # A browser has no battery of ours to save.
        self.remote.hide_item("self-test")  # Nor has it any wiring to test.
        # Games take their seeds from the clock, and this one starts at 0 and counts whole ms.
        uptime = random.getrandbits(28)
        self.remote.device.moment = lambda: ticks_add(ticks_us(), uptime)

    def change_display(self, face: str) -> None:
        panel = self._panel(face)
        self.remote.change_display(panel, panel.FACE(panel.canvas))

    def press(self, button: str) -> None:
        machine.closed.add(_PINS[button])

    def release(self, button: str) -> None:
        machine.closed.discard(_PINS[button])

    def frames(self, count: int) -> None:
        for _ in range(count):
            self.remote.app.frame()

    def _panel(self, face: str) -> "Any":
        return (panels.Lcd if face == "lcd" else panels.Colour)(self._screen)

    def _idle_frame(self) -> None:
        machine.closed.clear()
        self.frames(1)
