"""Finds out whether a window could be seen."""

import os
import sys

import pygame

_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")


def has_display() -> bool:
    """Where SDL_VIDEODRIVER names a driver that works, the user is taken at their word."""
    chosen = bool(os.environ.get("SDL_VIDEODRIVER"))
    if not (chosen or _on_a_desktop()):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    visible = chosen or pygame.display.get_driver() not in _INVISIBLE_DRIVERS
    pygame.display.quit()
    return visible


def _on_a_desktop() -> bool:
    """Whether the user is at this computer. Over SSH, SDL would draw on the remote screen."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
