"""The virtual board in a window. Importing this loads pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # or a window that widens may leave the screen

from blocfall_tools.window.display import has_display
from blocfall_tools.window.loop import play, show_replay

__all__ = ["has_display", "play", "show_replay"]
