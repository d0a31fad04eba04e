"""The virtual board made ready for a person: switched on, and at its title."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blocfall.core import Game
from blocfall.core.bot import Bot
from blocfall_tools.errors import UserError
from blocfall_tools.replay import Player
from blocfall_tools.virtual import VirtualBoard


@contextmanager
def switched_on(name: str, flash: Path | None = None, uptime_us: int = 0) -> Iterator[VirtualBoard]:
    """With no `flash`, nothing is read from the player's saves, or written to them."""
    # A board file may set a clock that real panels manage and the datasheet does not promise.
    with VirtualBoard(name, flash=flash, uptime_us=uptime_us, accept_early=True) as board:
        board.frames(1)
        if board.ending:
            raise UserError(" ".join(board.serial))
        while board.app.shell.stick.state == "settling":  # a key pressed now would mislead it
            board.frames(1)
        yield board


def watch(board: VirtualBoard, game: Game, player: Bot | Player) -> Iterator[list[str]]:
    """The screen before the first tick, and after each frame until the game or its replay ends."""
    shell = board.app.shell
    shell.watch(game, player, "BOT" if isinstance(player, Bot) else "")
    yield _settled_screen(board)
    while game.over or isinstance(player, Bot) or not player.finished:
        board.frames(1)
        if shell.game is not game:  # the title is on its way
            return
        yield board.screen()
    yield _settled_screen(board)


def _settled_screen(board: VirtualBoard) -> list[str]:
    while board.app.shell.parts.display.flush():
        pass
    return board.screen()
