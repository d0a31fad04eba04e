"""Runs the unchanged firmware under real MicroPython, its unix port. Start at `UnixBoard`."""

from blocfall_tools.sim.unixport.board import FirmwareStopped, Mark, UnixBoard, find_micropython

__all__ = ["FirmwareStopped", "Mark", "UnixBoard", "find_micropython"]
