"""Stands for lib/st7920.py. An install usually puts that file here, in this one's place.

So the game has a copy of its own, and a board may also hold someone else's st7920.py.
"""

from st7920 import *  # noqa: F403
