"""Starts a planned game on the firmware. It also runs on a real board, for `bench --port`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SETTLING_FRAMES = 60
_MOST_FRAMES = 120


def settle() -> "Iterator[int]":
    """Hands off, while the stick's centre is measured and the title goes to the panel."""
    for _ in range(_SETTLING_FRAMES):
        yield 0


def begin(shell: "Any", script: "dict[str, Any]") -> "Iterator[int]":
    """The keys that start this game, from the title or from another game."""
    from blocfall.core import Game
    from blocfall.keys import NEW

    for name, value in script["settings"].items():
        setattr(shell.settings, name, value)
    if script["demo"]:
        from blocfall.core.bot import Bot

        game = Game(**script["arguments"])
        shell.watch(game, Bot(game), "BOT")
        return

    def make_game(*_: object, **__: object) -> Game:
        shell.make_game = Game
        return Game(**script["arguments"])

    shell.make_game = make_game
    yield 0
    for _ in range(_MOST_FRAMES):
        if shell.make_game is Game:
            return
        yield NEW
    raise RuntimeError("holding NEW started no game")
