"""Runs the virtual board at the speed of a real one, until its window is closed."""

import itertools
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import pygame

from blocfall.core import Game
from blocfall.session import Setup
from blocfall_tools import handheld, pace
from blocfall_tools.paths import user_folder
from blocfall_tools.replay import Replay
from blocfall_tools.virtual import TICKS_WRAP_US, VirtualBoard
from blocfall_tools.virtual.controls import KEYS
from blocfall_tools.window.inputs import Inputs
from blocfall_tools.window.speaker import Speaker
from blocfall_tools.window.view import Hint, View

_QUIT = Hint("", "Esc", "", "Quit")
_HINTS = (
    Hint("left", "Left", "left", "Move left"),
    Hint("right", "Right", "right", "Move right"),
    Hint("down", "Down", "down", "Move down"),
    Hint("up", "Up", "up", "Drop or turn", "where the rules allow"),
    Hint("cw", "X", "A", "CW", "turn right; menu; choose"),
    Hint("ccw", "Z", "B", "CCW", "turn left; go back"),
    Hint("hold", "C", "shoulder", "HOLD", "where the rules allow"),
    Hint("new", "Enter", "Start", "NEW", "play; pause; hold to restart"),
    Hint("", "F2", "", "Display", "colour or LCD"),
    _QUIT,
)


def play(board_name: str, make_game: Callable[[Setup], Game] | None = None) -> None:
    """Play with the player's own saves. `make_game` may be a recorder."""
    displays = itertools.cycle([(board_name, {}), handheld.other_display(board_name)])
    with ExitStack() as power:

        def switch_on() -> VirtualBoard:
            power.close()
            name, settings = next(displays)
            uptime_us = random.randrange(TICKS_WRAP_US)  # the firmware seeds its games from this
            made = power.enter_context(
                handheld.switched_on(name, user_folder(), uptime_us, **settings)
            )
            if make_game:
                made.app.device.make_game = make_game
            return made

        board = switch_on()
        with _window() as view:
            inputs, speaker = Inputs(), Speaker()
            for events in _frames(view):
                for event in events:
                    inputs.handle(event)
                    if event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
                        board = handheld.move(board, switch_on)
                down = inputs.next_frame()
                for key in KEYS:
                    (board.press if key in down else board.release)(key)
                board.frames(1)
                speaker.sound(board.tone_hz)
                view.draw(board.screen(), _HINTS, down, inputs.has_pad)


def show_replay(replay: Replay) -> None:
    """Show a replay, and then its last picture until the window is closed."""
    with handheld.switched_on("pico") as board, _window() as view:
        screens = handheld.watch(board, *replay.start())
        screen = next(screens)
        for _ in _frames(view):
            screen = next(screens, screen)
            view.draw(screen, [_QUIT], set(), pad=False)


@contextmanager
def _window() -> Iterator[View]:
    pygame.display.init()
    try:
        yield View("Blocfall")
    finally:
        pygame.quit()


def _frames(view: View) -> Iterator[list[pygame.Event]]:
    """Each frame's events, when that frame is due."""
    due = time.perf_counter()
    while True:
        events = pygame.event.get()
        for event in events:
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if escape or event.type == pygame.QUIT:
                return
            if event.type == pygame.WINDOWEXPOSED:
                view.invalidate()
        yield events
        now = time.perf_counter()
        due = pace.next_due(due, now)
        time.sleep(max(due - now, 0))
