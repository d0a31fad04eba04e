"""Takes over the terminal, reads its keys, and gives it back as it was."""

import os
import re
import signal
import sys
from contextlib import ExitStack, suppress
from types import FrameType
from typing import NamedTuple

from blessed import Terminal
from blessed.keyboard import Keystroke

from blocfall_tools.errors import UserError
from blocfall_tools.play.terminal.screen import Screen

_ESCAPE_SECONDS = 0.05  # a lone Esc holds up the game for this long
_ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT")
_KEY_SIGNALS = {"SIGINT": "ctrl_c", "SIGTSTP": "ctrl_z"}
_SIGNAL_EXIT = 128
_OTHER_NAMES = {
    " ": "space",
    "pgup": "page_up",
    "pgdown": "page_down",
    "left_square_bracket": "left_bracket",
    "right_square_bracket": "right_bracket",
    "grave_accent": "grave",
}


class Stroke(NamedTuple):
    """A key by its lower-case name, such as "x" or "left". With no name, nothing came."""

    name: str
    released: bool = False
    text: str = ""  # what it types, which may not be the letter of its place


def has_terminal() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


class Console:
    """A context manager. Signals are only noted, and acted on in `read`, so that none can strike
    while the terminal is half set up or half restored."""

    def __init__(self) -> None:
        if not has_terminal():
            raise UserError(
                "input or output is not a terminal that can draw the game; "
                "run this in one, with no pipe (over SSH, use ssh -t)"
            )
        # NO_COLOR is hidden from blessed, which would otherwise refuse to move the cursor too.
        no_color = os.environ.pop("NO_COLOR", "")
        try:
            self._terminal = Terminal()
        finally:
            if no_color:
                os.environ["NO_COLOR"] = no_color
        self.screen = Screen(self._terminal, coloured=not no_color)
        self.has_releases = False
        self._signals: list[signal.Signals] = []
        self._undo = ExitStack()

    def __enter__(self) -> "Console":
        terminal = self._terminal
        with ExitStack() as undo:
            for name in (*_ENDING_SIGNALS, *_KEY_SIGNALS):
                if number := getattr(signal, name, None):  # Windows lacks some signals.
                    undo.callback(signal.signal, number, signal.signal(number, self._note))
            undo.enter_context(terminal.cbreak())
            undo.callback(terminal.flushinp)  # Unread keys must not reach the shell.
            undo.enter_context(terminal.fullscreen())
            undo.enter_context(terminal.hidden_cursor())
            self.has_releases = terminal.get_kitty_keyboard_state() is not None
            if self.has_releases:
                kitty = terminal.enable_kitty_keyboard(
                    report_events=True, report_alternates=True, report_all_keys=True
                )
                undo.enter_context(kitty)
            undo.enter_context(terminal.focus_events())
            self._undo = undo.pop_all()
        self.screen.invalidate()
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(Exception):  # after a hang-up there is no terminal left to restore
            self._undo.close()

    def read(self, seconds: float) -> Stroke:
        """Wait for a key, for at most `seconds`."""
        if self._signals:
            number = self._signals.pop()
            if number.name in _ENDING_SIGNALS:
                raise SystemExit(_SIGNAL_EXIT + number)
            return Stroke(_KEY_SIGNALS[number.name])
        key = self._terminal.inkey(max(seconds, 0), _ESCAPE_SECONDS)
        if key.repeated:  # A terminal that marks repeats reports releases, so the game repeats.
            return Stroke("repeat")
        return Stroke(_name(key), key.released, key.value)

    def suspend(self) -> None:
        """Go back to the shell, as Ctrl-Z should, and return after `fg`."""
        if hasattr(signal, "SIGTSTP"):
            self.__exit__()
            os.kill(0, signal.SIGTSTP)  # the whole job, as the terminal itself would stop it
            self.__enter__()

    def _note(self, number: int, frame: FrameType | None) -> None:
        self._signals.append(signal.Signals(number))


def _name(key: Keystroke) -> str:
    name = (key.key_name or key).lower().removeprefix("key_")
    if name not in ("ctrl_c", "ctrl_z", "ctrl_l"):
        name = re.sub("^(ctrl_|alt_|shift_)+", "", name)  # A modifier may be held as a game key.
    if modifier := re.fullmatch("(?:left|right)_(shift|control|alt)", name):
        return modifier[1].replace("control", "ctrl")
    if name.startswith("kp_") and name[3:].isdigit():
        return f"keypad_{name[3:]}"
    return _OTHER_NAMES.get(name, name.removeprefix("kp_"))
