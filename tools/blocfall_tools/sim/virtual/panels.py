"""The model of each display in the parts table.

The circuit wires a model as its row there says: see `Circuit`. Besides taking those calls, a model
gives its `picture()`.
"""

from collections.abc import Callable
from typing import Any

from blocfall.boardfile import Board
from blocfall_tools.errors import UserError
from blocfall_tools.sim.virtual.max7219 import LedChain
from blocfall_tools.sim.virtual.oled import panel_for
from blocfall_tools.sim.virtual.st7920 import ST7920
from blocfall_tools.sim.virtual.tft import Tft, module_for


def _lcd(board: Board, seed: int, accept_early: bool) -> Any:
    return ST7920(seed=seed, accept_early=accept_early)


def _oled(board: Board, seed: int, accept_early: bool) -> Any:
    return panel_for(board.DISPLAY, board.OLED_ADDRESS)


def _tft(board: Board, seed: int, accept_early: bool) -> Any:
    return Tft(module_for(board), seed=seed, accept_early=accept_early)


def _leds(board: Board, seed: int, accept_early: bool) -> Any:
    return LedChain(board.LED_MODULES, board.LED_WIRING, seed=seed)


MODELS: dict[str, Callable[[Board, int, bool], Any]] = {
    "st7920": _lcd,
    "ssd1306": _oled,
    "sh1106": _oled,
    "st7789": _tft,
    "ili9341": _tft,
    "max7219": _leds,
}


def cold_panel(board: Board, seed: int, accept_early: bool) -> Any:
    """The board's display, just powered."""
    if board.DISPLAY not in MODELS:
        raise UserError(
            f"the virtual board has no model of a {board.DISPLAY} display; "
            "add one to MODELS in blocfall_tools/sim/virtual/panels.py"
        )
    return MODELS[board.DISPLAY](board, seed, accept_early)
