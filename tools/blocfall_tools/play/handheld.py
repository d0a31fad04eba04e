"""The virtual board made ready for a person: switched on, and at its first screen."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blocfall.core import Game, mode_named
from blocfall.core.bot import Bot
from blocfall.core.events import ENTERED, LOCKED
from blocfall.session.duel import Duel
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError
from blocfall_tools.replay.recording import Player
from blocfall_tools.replay.watch import watch_duel
from blocfall_tools.sim.picture import Screen
from blocfall_tools.sim.virtual import VirtualBoard
from blocfall_tools.sim.virtual.controls import KEYS


@contextmanager
def switched_on(
    name: str,
    flash: Path | None = None,
    uptime_us: int = 0,
    prepare: Callable[[VirtualBoard], None] | None = None,
    **settings: Any,
) -> Iterator[VirtualBoard]:
    """It has a d-pad. With no `flash`, the player's saves are neither read nor written.

    `prepare` has the board before it loads a suspended game, or draws any screen but the first.
    """
    file = boards.load(name).settings
    game = {} if flash else boards.without_own_rules(file)
    dpad: dict[str, Any] = boards.as_dpad(file) | game | settings
    # A board file may set a clock that real panels manage and the datasheet does not promise.
    with VirtualBoard(name, flash=flash, uptime_us=uptime_us, accept_early=True, **dpad) as board:
        board.frames(1)
        if board.ending:
            raise UserError(" ".join(board.serial))
        board.app.sleep_after = math.inf  # a computer has no battery of ours to save
        if prepare:
            prepare(board)
        while board.app.busy:
            board.frames(1)
        yield board


def other_display(name: str) -> tuple[str, dict[str, Any]]:
    """The board to switch to, in colour if this one is not; and what keeps it the same game."""
    own = boards.load(name).settings
    other = "pico" if own.DISPLAY in ("st7789", "ili9341") else "pico-lcd-1.3"
    return other, {key: getattr(own, key) for key in ("RULES", "MODE", "LEVEL", "BUTTON_LABELS")}


def put_down(board: VirtualBoard) -> str:
    """Suspend any game and save the settings, before switching off. Says why not, if it failed."""
    app = board.app
    _settle(board)
    if hasattr(app.screen, "pause"):
        app.follow(app.screen.pause())
    elif hasattr(app.screen, "play"):  # paused already, but another window may have saved since
        app.follow(None)
    _settle(board)
    problem: str = app.screen.problem
    return problem if app.device.settings.save() else app.device.store.problem


def move(old: VirtualBoard, switch_on: Callable[[], VirtualBoard]) -> VirtualBoard:
    """Go on with the next board: in the same game, paused or not, or else from the title.

    A game that cannot be saved stays where it is, paused.
    """
    playing = hasattr(old.app.screen, "pause")
    if put_down(old) and hasattr(old.app.screen, "game"):
        return old
    board = switch_on()
    if playing and hasattr(board.app.screen, "play"):
        board.app.follow(board.module("blocfall.screens").BACK)
    return board


def _settle(board: VirtualBoard) -> None:
    """Let go of the keys, and let the work in hand be done."""
    for key in KEYS:
        board.release(key)
    while board.app.working and not board.ending:
        board.frames(1)


def watch(board: VirtualBoard, game: Game, player: Bot | Player) -> Iterator[Screen]:
    """The screen before the first tick, and after each frame until the game or its replay ends."""
    app, label = board.app, "BOT" if isinstance(player, Bot) else ""
    screen = board.module("blocfall.screens.watch").Watch(app.device, game, player, label)
    if mode_named(game.mode).opponent and (duel := _duel(game, player)):
        if not app.device.face.for_versus:
            raise UserError("this display has no room for versus; choose another --board")
        screen = watch_duel(board, *duel)
    app.follow(screen)
    _settle(board)
    yield board.screen()
    while game.over or isinstance(player, Bot) or not player.finished:
        placed = game.placed
        board.frames(1)
        if game.placed < placed:  # an undo, which is no event of a tick
            screen.view.update(LOCKED | ENTERED)
        if app.screen is not screen:  # the title is on its way
            return
        yield board.screen()
    yield whole_screen(board)


def _duel(game: Game, player: Bot | Player) -> tuple[Any, str, str] | None:
    """The `Duel` of a versus game, its opponent and the match's score."""
    if isinstance(player, Bot):  # the demo, against the next weaker
        rival, strength = Game.restore(game.snapshot()), max((player.strength or 2) - 1, 1)
        return Duel(game, player, rival, Bot(rival, strength)), f"bot {strength}", "0:0"
    if player.replay.opponent:
        return player.seat(), player.replay.opponent, player.match().score()
    return None


def whole_screen(board: VirtualBoard) -> Any:
    """The screen once all that has been drawn is sent, with no frame going by."""
    while board.app.device.display.flush():
        pass
    return board.screen()
