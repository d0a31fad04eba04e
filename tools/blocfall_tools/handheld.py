"""The virtual board made ready for a person: switched on, and at its title."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blocfall.core import Game
from blocfall.core.bot import Bot
from blocfall_tools import boards
from blocfall_tools.errors import UserError
from blocfall_tools.picture import Screen
from blocfall_tools.replay import Player
from blocfall_tools.virtual import VirtualBoard


@contextmanager
def switched_on(
    name: str, flash: Path | None = None, uptime_us: int = 0, **settings: Any
) -> Iterator[VirtualBoard]:
    """It has a d-pad. With no `flash`, the player's saves are neither read nor written."""
    dpad: dict[str, Any] = boards.as_dpad(boards.load(name).settings) | settings
    # A board file may set a clock that real panels manage and the datasheet does not promise.
    with VirtualBoard(name, flash=flash, uptime_us=uptime_us, accept_early=True, **dpad) as board:
        board.frames(1)
        if board.ending:
            raise UserError(" ".join(board.serial))
        board.app.sleep_after = math.inf  # a computer has no battery of ours to save
        while board.app.busy:
            board.frames(1)
        yield board


def other_display(name: str) -> tuple[str, dict[str, Any]]:
    """The board to switch to, in colour if this one is not; and what keeps it the same game."""
    own = boards.load(name).settings
    other = "pico" if own.DISPLAY in ("st7789", "ili9341") else "pico-lcd-1.3"
    return other, {key: getattr(own, key) for key in ("RULES", "MODE", "LEVEL", "BUTTON_LABELS")}


def move(old: VirtualBoard, switch_on: Callable[[], VirtualBoard]) -> VirtualBoard:
    """Go on with the next board. A game is suspended, and if it was in play it is counted in."""
    _finish_work(old)
    screen = old.app.screen
    if type(screen).__name__ == "Play":
        old.app.follow(screen.pause())
        _finish_work(old)
    old.app.device.settings.save()
    play = getattr(old.app.screen, "play", None)
    board = switch_on()
    if play and type(board.app.screen).__name__ == "Pause":
        board.app.screen.play.game = board.app.screen.game = play.game  # a recorder follows it
        if screen.live:
            board.app.follow(board.app.screen.new_pressed())
    return board


def _finish_work(board: VirtualBoard) -> None:
    while board.app.working:
        board.frames(1)


def watch(board: VirtualBoard, game: Game, player: Bot | Player) -> Iterator[Screen]:
    """The screen before the first tick, and after each frame until the game or its replay ends."""
    app, label = board.app, "BOT" if isinstance(player, Bot) else ""
    screen = board.module("blocfall.screens.watch").Watch(app.device, game, player, label)
    app.follow(screen)
    _finish_work(board)
    yield board.screen()
    while game.over or isinstance(player, Bot) or not player.finished:
        board.frames(1)
        if app.screen is not screen:  # the title is on its way
            return
        yield board.screen()
    yield whole_screen(board)


def whole_screen(board: VirtualBoard) -> Any:
    """The screen once all that has been drawn is sent, with no frame going by."""
    while board.app.device.display.flush():
        pass
    return board.screen()
