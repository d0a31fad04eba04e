"""From power-on to the title, and what the screen says if the firmware has to stop.

The screen is set up before anything else, so that there is always somewhere to say it.
"""

import gc
import sys

from micropython import const

from . import checked, hardware
from .faces import MESSAGE, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .app import App
    from .boardfile import Board
    from .drivers.piezo import Piezo
    from .interfaces import Display, Face

_RESERVE_WORDS = const(768)
_GARBAGE_BYTES = const(16_000)  # more would leave what is kept, such as a font, high in the heap

app: "App | None" = None  # for the REPL, and the host's tools
_scroller: "Any" = None  # the timer that keeps an error moving over LEDs, behind the REPL


def run(frames: int | None = None, first: str = "") -> None:
    """Run for ever, or for so many frames. Ctrl-C and a crash both lead to the REPL.

    `first` names one of `screens.optional`, to open in place of the title.
    """
    global app
    if _scroller:
        _scroller.deinit()
    gc.threshold(_GARBAGE_BYTES)
    reserve = [None] * _RESERVE_WORDS  # memory in which to say that there is none
    board = checked.read("board.py")
    gc.collect()
    display = hardware.display(board)
    gc.collect()
    face = hardware.face(board, display)
    piezo = hardware.piezo(board)
    try:
        for name in ("core", "saves.settings", "screens.title", "app"):
            gc.collect()  # so that what is kept lies together, and the rest is in one piece
            __import__("blocfall." + name)
        app = _make_app(board, display, face, piezo, reserve)
        app.power_on(first)
        app.run(frames)
    except Exception as error:
        reserve.clear()
        face.forget()
        piezo.tone(0)
        if app:
            app.abandon()
        gc.collect()
        _tell(error, board, display, face)
    finally:
        piezo.tone(0)


def _make_app(
    board: "Board", display: "Display", face: "Face", piezo: "Piezo", reserve: list[None]
) -> "App":
    from time import ticks_us

    from .app import App
    from .drivers.storage import Store
    from .saves.settings import Settings
    from .screens import Device
    from .session import Catalogue

    store = Store("saves")
    catalogue = Catalogue("own/rules", store.notices)
    board.check_game(catalogue.names, catalogue.find)
    settings = Settings(
        store,
        rules=board.RULES if catalogue.find(board.RULES) else "standard",
        mode=board.MODE,
        level=board.LEVEL,
        rotation=board.ROTATION,
        opponent=board.OPPONENT,
    )
    controls = hardware.controls(board, store)
    device = Device(board, display, face, controls, settings, catalogue, ticks_us)
    device.link_port = lambda: hardware.link_port(board)
    return App(device, piezo, hardware.soft_reset, reserve)


def _tell(error: Exception, board: "Board", display: "Display", face: "Face") -> None:
    """Put the error on the screen. One that main.py has words for is then raised again."""
    global _scroller
    kind = type(error).__name__
    heading, text = "sorry: a crash", f"{kind}: {error}"[:200]
    note = "Details are on serial. Switch off and on to play again"
    explained = isinstance(error, ImportError) or kind == "BoardError" or ".mpy" in text
    if explained:
        heading, text, note = "cannot start", str(error), "Fix that, or run blocfall flash"
    else:
        sys.print_exception(error)
    if isinstance(error, MemoryError):
        heading, text = "out of memory", "Your saves are safe"
        note = "Switch off and on to play again"
        if __file__.endswith(".py"):
            note = "The sources are too big. Use the compiled build: run blocfall flash"
        print("Blocfall is out of memory.", note)
    for _ in face.show(Page(MESSAGE, heading, text, note=note)):
        pass
    display.start()
    if board.display.matrix:
        _scroller = hardware.keep_flushing(board, display)
    if explained:
        raise error
