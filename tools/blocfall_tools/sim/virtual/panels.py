"""The model of each display in the parts table.

The circuit wires a model as its row there says: see `Circuit`. Besides taking those calls, a model
gives its `picture()`.
"""

from typing import Any

from blocfall.boardfile.check import Board
from blocfall_tools.errors import UserError
from blocfall_tools.sim.virtual.max7219 import LedChain
from blocfall_tools.sim.virtual.oled import panel_for
from blocfall_tools.sim.virtual.st7920 import ST7920
from blocfall_tools.sim.virtual.tft import Tft, module_for


def cold_panel(board: Board, seed: int, accept_early: bool) -> Any:
    """The board's display, just powered."""
    if board.DISPLAY == "st7920":
        return ST7920(seed=seed, accept_early=accept_early)
    if board.DISPLAY in ("ssd1306", "sh1106"):
        return panel_for(board.DISPLAY, board.OLED_ADDRESS)
    if board.display.driver == "tft.Tft":
        return Tft(module_for(board), seed=seed, accept_early=accept_early)
    if board.DISPLAY == "max7219":
        return LedChain(board.LED_MODULES, board.LED_WIRING, seed=seed)
    raise UserError(
        f"the virtual board has no model of a {board.DISPLAY} display; "
        "add one to blocfall_tools/sim/virtual/panels.py"
    )
