"""A virtual handheld that runs the unchanged firmware on CPython. Start at `VirtualBoard`."""

from blocfall_tools.sim.virtual.board import FirmwareCrash, VirtualBoard
from blocfall_tools.sim.virtual.clock import TICKS_WRAP_US
from blocfall_tools.sim.virtual.runner import PowerCut

__all__ = ["TICKS_WRAP_US", "FirmwareCrash", "PowerCut", "VirtualBoard"]
