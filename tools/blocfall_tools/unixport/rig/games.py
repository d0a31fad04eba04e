"""Starts a planned game on the firmware. It also runs on a real board, for `bench --port`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SETTLING_FRAMES = 60
_MOST_FRAMES = 200


def settle() -> "Iterator[int]":
    """Hands off, while the stick's centre is measured and the rest of the firmware loads."""
    for _ in range(_SETTLING_FRAMES):
        yield 0


def game_of(arguments: "dict[str, Any]") -> "Any":
    """A dictionary of `rules` is the arguments of `Rules`."""
    from blocfall.core import Game, Rules

    rules = arguments.get("rules")
    if isinstance(rules, dict):
        arguments = dict(arguments, rules=Rules(**rules))
    return Game(**arguments)


def begin(app: "Any", script: "dict[str, Any]") -> "Iterator[int]":
    """The keys that start this game, from the title or from another game, and bring it on."""
    from blocfall.keys import NEW

    device = app.device
    for name, value in script["settings"].items():
        setattr(device.settings, name, value)
    usual = device.make_game

    def make_game(setup: object) -> "Any":
        device.make_game = usual
        return game_of(script["arguments"])

    if script["demo"]:
        from blocfall.core.bot import Bot
        from blocfall.screens.watch import Watch

        game = make_game(None)
        app.follow(Watch(device, game, Bot(game), "BOT"))
    else:
        device.make_game = make_game
        yield 0
    for _ in range(_MOST_FRAMES):
        if device.make_game is usual and not app.busy:
            return
        yield 0 if device.make_game is usual else NEW
    raise RuntimeError("holding NEW started no game")


def redraw(app: "Any") -> None:
    """Draw the whole of the screen afresh."""
    device, screen = app.device, app.screen
    if screen.live:
        view = screen.view
        fresh = device.face.game_view(view.game, device.settings, view.label.decode())
        fresh.pieces = view.pieces
        steps = fresh.draw()
    else:
        device.face.forget()
        steps = device.face.show(screen.page())
    for _ in steps:
        pass
