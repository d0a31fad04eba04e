"""From power-on to the title, and what the screen says if the firmware has to stop.

The screen is set up early. An error before that, as in the board file, goes only to serial.
"""

import json
import sys

from . import hardware, notice, open_asset
from .faces.page import MESSAGE, Page
from .memory import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .app import App
    from .boardfile.check import Board
    from .screens.device import Device, Display, Face

app: "App | None" = None  # It is here for the REPL, and for the `Remote`.
_scroller: "Any" = None  # This timer keeps an error moving over LEDs, behind the REPL.


def run(frames: int | None = None, first: str = "", display: "Display | None" = None) -> None:
    """Run for ever, or for so many frames. Ctrl-C and a crash both lead to the REPL.

    `first` names a screen of the service program, to open in place of the title. `display` takes
    the place of the one that the board file names.
    """
    global app
    app = None
    if _scroller:
        _scroller.deinit()
    is_compiled = __file__.endswith(".mpy")
    memory = Memory(hardware.soft_reset, is_compiled)
    board = _read_board("board.py", is_compiled)
    memory.collect()
    display = display or hardware.display(board)
    face = hardware.face(board, display)
    piezo = hardware.Piezo(board.PIEZO)
    try:
        memory.load("core")
        if hasattr(display, "warm_up"):  # A colour panel wakes while the rest loads.
            display.warm_up()
        switcher = memory.load("switcher").Switcher(_make_device(board, display, face), memory)
        board = switcher.app.device.board
        memory.unload("boardfile")
        app = switcher.app
        switcher.power_on(piezo, first)
        switcher.run(frames)
    except Exception as error:
        face.forget()
        piezo.tone(0)
        memory.release_reserve()
        if app:
            switcher.stop()
        _show(error, board, display, face)
    finally:
        piezo.tone(0)


class _Facts:
    """Stands in for a `Board`, or its display's `Part`, with only their plain attributes."""

    def __init__(self, facts: "dict[str, Any]") -> None:
        for name, value in facts.items():
            setattr(self, name, _Facts(value) if name == "display" else value)

    def check_game(self, names: object, find: object) -> None:
        pass


def _read_board(filename: str, is_compiled: bool) -> "Board":
    """Raises BoardError.

    The check is slow to load, and leaves its names on the heap. So the compiled build carries the
    result, with the text of the board file that gave it. Any other board file is checked here.
    """
    if is_compiled:  # Beside sources, a result may be left over from another version.
        try:
            with open_asset("checked_board") as result, open(filename, "rb") as file:
                facts = json.loads(result.readline())
                if result.read().encode() == file.read():
                    return _Facts(facts)  # type: ignore[return-value]
        except (OSError, ValueError):
            pass
    from .boardfile.check import read_and_check

    return read_and_check(filename)


def _make_device(board: "Board", display: "Display", face: "Face") -> "Device":
    from time import ticks_us

    from .saves.catalogue import Catalogue
    from .saves.settings import Settings
    from .saves.store import Store
    from .screens.device import Device

    store = Store("saves")
    if notice:
        store.notices.append(notice)
    catalogue = Catalogue("own/rules", store.notices)
    board.check_game(catalogue.names, catalogue.find)
    if not isinstance(board, _Facts):  # Its class would keep all of the check on the heap.
        board = _Facts(board.facts())  # type: ignore[assignment]
    settings = Settings(
        store,
        rules=board.RULES if catalogue.find(board.RULES) else "standard",
        mode=board.MODE,
        level=board.LEVEL,
        rotation=board.ROTATION,
        opponent=board.OPPONENT,
    )
    settings.catalogue = catalogue
    settings.load()
    controls = hardware.controls(board, store)
    device = Device(board, display, face, controls, settings, catalogue, ticks_us)
    device.link_port = lambda: hardware.link_port(board)
    device.fit_settings()
    return device


def _show(error: Exception, board: "Board", display: "Display", face: "Face") -> None:
    """Put the error on the screen. One that main.py has words for is then raised again."""
    global _scroller
    kind = type(error).__name__
    heading, text = "sorry: a crash", f"{kind}: {error}"[:200]
    if __debug__:  # The compiler keeps one branch. The compact build has no names or lines to show.
        note = "Details are on serial. Switch off and on to play again"
    else:
        note = "Switch off and on. For details: blocfall flash --debug"
    explained = isinstance(error, ImportError) or kind == "BoardError" or ".mpy" in text
    if explained:
        heading, text, note = "cannot start", str(error), "Fix that, or run blocfall flash"
    else:
        sys.print_exception(error)
    if kind == "ControlsError":
        heading, text, note = "your controls", str(error), "Fix that, and add it again"
    if isinstance(error, MemoryError):
        heading, text = "out of memory", "Your saves are safe"
        note = "Switch off and on to play again"
        if __debug__ and __file__.endswith(".py"):
            note = "The sources are too big. Use the compiled build: run blocfall flash"
        print("Blocfall is out of memory.", note)
    for _ in face.show(Page(MESSAGE, heading, text, note=note)):
        pass
    display.start()
    if board.display.matrix:
        _scroller = hardware.keep_flushing(board, display)
    if explained:
        raise error
