"""The virtual board in a window. Importing this loads pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # or a window that widens may leave the screen

from blocfall_tools.play.window.display import has_display
from blocfall_tools.play.window.loop import play, show_replay
from blocfall_tools.play.window.two import play_two

__all__ = ["has_display", "play", "play_two", "show_replay"]
