"""Runs the virtual board at the speed of a real one, until its window is closed."""

import random
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import pygame

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from blocfall.session.drill import ADDED
from blocfall_tools.config.keymap import PLACES, Keymap
from blocfall_tools.paths import user_folder
from blocfall_tools.play.keyboard import Keyboard
from blocfall_tools.play.sharing import Follower
from blocfall_tools.play.window import legend
from blocfall_tools.play.window.inputs import Inputs
from blocfall_tools.play.window.speaker import Speaker
from blocfall_tools.play.window.view import Shown, View
from blocfall_tools.replay import pace
from blocfall_tools.replay.kept import Keeper
from blocfall_tools.replay.recording import Replay
from blocfall_tools.sim import handheld
from blocfall_tools.sim.virtual import TICKS_WRAP_US, VirtualBoard

_BITS = {"left": LEFT, "right": RIGHT, "down": DOWN, "up": UP, "cw": CW, "ccw": CCW, "hold": HOLD}
_MOST_SKIPPED = 4  # No more frames in a row go undrawn.
_CANNOT_RESUME = "Your suspended game needs another display: press F2. A new game replaces it"
_NO_ROOM = "The other display has no room for this game"


def play(
    board_name: str,
    keymap: Keymap,
    keeper: Keeper,
    notices: list[str],
    drill: tuple[str, dict[str, Any]] | None = None,
) -> None:
    """Play with the player's own saves. It shows `notices`, and leaves there any last one.

    It opens at `drill`, which is a name and its fields, if there is one.
    """
    keyboard = Keyboard(keymap)
    follower: Follower

    def prepare(board: VirtualBoard) -> None:
        nonlocal follower
        follower = Follower(board.remote)
        board.remote.make_games_with(keeper)
        keyboard.connect(board)
        board.remote.device.store.notices += notices
        notices.clear()

    uptime_us = random.randrange(TICKS_WRAP_US)  # The firmware seeds its games from this.
    with ExitStack() as power:
        board = power.enter_context(
            handheld.switched_on(board_name, user_folder(), uptime_us, prepare)
        )
        remote, displays = board.remote, _Displays(board, board_name, power)
        if drill:
            follower.slots.let_go()
            remote.try_drill(ADDED, *drill)
        elif keyboard.kind == "title" and remote.has_suspended_game():
            remote.notify(_CANNOT_RESUME)
        view = power.enter_context(opened())
        inputs, speaker = Inputs(keyboard), Speaker()
        for events, drawn in frames(view):
            for event in events:
                inputs.handle(event)
                if event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F2:
                    displays.swap()
            follower.before_frame(keyboard.has_keys_waiting)
            down = keyboard.frame()
            if keyboard.quit:
                break
            if keyboard.kind != "play" and not remote.app.working:
                keeper.keep()
            speaker.sound(board.tone_hz, board.tone_level)
            if drawn:
                hints = legend.for_screen(keyboard, remote, inputs.has_pad)
                view.draw(Shown(displays.shown.screen(), hints, down))
        if problem := follower.suspend():
            notices.append(problem)


class _Displays:
    """The board's own display, and another. A second board lends that, and never runs."""

    def __init__(self, board: VirtualBoard, name: str, power: ExitStack) -> None:
        self.shown = board  # The picture is on this board's panel.
        self._remote, self._name, self._power = board.remote, name, power
        self._spare: tuple[VirtualBoard, Any, Any] | None = None

    def swap(self) -> None:
        remote, device = self._remote, self._remote.device
        if not self._spare:
            name, settings = handheld.other_display(self._name)
            lender = self._power.enter_context(handheld.switched_on(name, **settings))
            self._spare = lender, lender.remote.device.display, lender.remote.device.face
        present = self.shown, device.display, device.face
        if not remote.change_display(*self._spare[1:]):
            remote.suspend()
            remote.notify(_NO_ROOM)
            return
        self.shown, self._spare = self._spare[0], present
        if not remote.game() and remote.kind() in ("title", "notice"):
            remote.open_suspended()  # It may have had no room until now.


def show_replay(replay: Replay) -> None:
    """Show a replay, and then its last picture until the window is closed."""
    playback = pace.Playback()
    with handheld.switched_on("pico") as board, opened() as view:
        player = replay.start()[1]
        screens = handheld.watch(board, player.round(), "", lambda: player.finished)
        screen, ended = next(screens), False
        for events, drawn in frames(view):
            for key in (PLACES.get(e.scancode, "") for e in events if e.type == pygame.KEYDOWN):
                if key in ("escape", "q"):
                    return
                playback.press(key)
            for _ in range(playback.ticks()):
                later = next(screens, None)
                screen, ended = later or screen, not later
            if playback.paused and not ended:
                screen = handheld.whole_screen(board)
            if drawn:
                down = {name for name, bit in _BITS.items() if player.held & bit and not ended}
                view.draw(Shown(screen, legend.for_replay(playback, ended), down))


@contextmanager
def opened() -> Iterator[View]:
    """Ctrl-C, or the end of the terminal that started it, closes it between two frames."""
    with ExitStack() as undo:
        undo.callback(pygame.quit)
        pygame.display.init()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):  # Windows lacks one of them.
                undo.callback(signal.signal, number, signal.signal(number, _close))
        yield View("Blocfall")


def _close(*_: object) -> None:
    pygame.event.post(pygame.Event(pygame.QUIT))


def frames(view: View) -> Iterator[tuple[list[pygame.Event], bool]]:
    """Each frame's events, when that frame is due; and whether there is time to draw it.

    Drawing is most of the work, so a slow computer shows fewer frames of a game at full speed.
    """
    due, skipped = time.perf_counter(), 0
    while True:
        events = pygame.event.get()
        for event in events:
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.WINDOWEXPOSED:
                view.invalidate()
        behind = time.perf_counter() > due + 1 / pace.TICKS_A_SECOND
        skipped = skipped + 1 if behind and skipped < _MOST_SKIPPED else 0
        yield events, not skipped
        now = time.perf_counter()
        due = pace.next_due(due, now)
        time.sleep(max(due - now, 0))
