"""The virtual board made ready for a person: switched on, and at its first screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blocfall.session.round import Round
from blocfall_tools.config import boards, saves
from blocfall_tools.errors import UserError
from blocfall_tools.sim.picture import Screen
from blocfall_tools.sim.virtual import VirtualBoard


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
        remote = board.remote
        remote.stay_awake()  # A computer has no battery of ours to save.
        if flash:
            remote.share_saves(lambda: saves.lock(flash))
        if prepare:
            prepare(board)
        while remote.app.busy:
            board.frames(1)
        yield board


def other_display(name: str) -> tuple[str, dict[str, Any]]:
    """The board to switch to, in colour if this one is not; and what keeps it the same game."""
    own = boards.load(name).settings
    other = "pico" if own.display.driver == "tft.Tft" else "pico-lcd-1.3"
    return other, {key: getattr(own, key) for key in ("RULES", "MODE", "LEVEL", "BUTTON_LABELS")}


def watch(
    board: VirtualBoard, played: Round, label: str, is_finished: Callable[[], bool]
) -> Iterator[Screen]:
    """The screen before the first tick, and after each frame until the game or its replay ends."""
    remote = board.remote
    if played.opponent and board.settings.display.matrix:
        raise UserError("this display has no room for versus; choose another --board")
    remote.watch(played, label)
    remote.settle()
    yield board.screen()
    while played.game.over or not is_finished():
        board.frames(1)
        if remote.kind() != "demo":
            return
        yield board.screen()
    yield whole_screen(board)


def whole_screen(board: VirtualBoard) -> Any:
    """The screen once all that has been drawn is sent, with no frame going by."""
    while board.remote.device.display.flush():
        pass
    return board.screen()
