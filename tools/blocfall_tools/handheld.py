"""The virtual board made ready for a person: switched on, and at its title."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blocfall.core import Game
from blocfall.core.bot import Bot
from blocfall_tools import boards
from blocfall_tools.errors import UserError
from blocfall_tools.replay import Player
from blocfall_tools.virtual import VirtualBoard


@contextmanager
def switched_on(name: str, flash: Path | None = None, uptime_us: int = 0) -> Iterator[VirtualBoard]:
    """It has a d-pad. With no `flash`, the player's saves are neither read nor written."""
    dpad: dict[str, Any] = boards.as_dpad(boards.load(name).settings)
    # A board file may set a clock that real panels manage and the datasheet does not promise.
    with VirtualBoard(name, flash=flash, uptime_us=uptime_us, accept_early=True, **dpad) as board:
        board.frames(1)
        if board.ending:
            raise UserError(" ".join(board.serial))
        while board.app.busy:
            board.frames(1)
        yield board


def watch(board: VirtualBoard, game: Game, player: Bot | Player) -> Iterator[list[str]]:
    """The screen before the first tick, and after each frame until the game or its replay ends."""
    app, label = board.app, "BOT" if isinstance(player, Bot) else ""
    screen = board.module("blocfall.screens.watch").Watch(app.device, game, player, label)
    app.follow(screen)
    while app.working:
        board.frames(1)
    yield board.screen()
    while game.over or isinstance(player, Bot) or not player.finished:
        board.frames(1)
        if app.screen is not screen:  # the title is on its way
            return
        yield board.screen()
    while app.device.display.flush():
        pass
    yield board.screen()
