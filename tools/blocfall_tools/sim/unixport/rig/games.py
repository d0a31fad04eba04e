"""Starts a planned game on the firmware. It also runs on a real board, for `bench --port`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SETTLING_FRAMES = 60
_MOST_FRAMES = 600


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
    if "strength" in script["settings"]:  # the bot's game is made from the settings and the clock
        device.moment = lambda: script["arguments"]["seed"]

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
    for frame in range(_MOST_FRAMES):
        if device.make_game is usual and not app.busy and app.screen.game.ticks:
            return
        # A game is restarted by holding NEW; once it is over, that takes a fresh press.
        over = hasattr(app.screen, "game") and app.screen.game.over
        yield 0 if device.make_game is usual or (over and frame % 20) else NEW
    raise RuntimeError("holding NEW started no game")


def redraw(app: "Any") -> None:
    """Draw the whole of the screen afresh."""
    device, screen = app.device, app.screen
    if screen.live:
        label = screen.view.label.decode()
        if hasattr(screen, "match"):
            fresh = screen.make_view(label)
        else:
            fresh = device.face.game_view(screen.view.game, device.settings, label)
        fresh.pieces = screen.view.pieces
        steps = fresh.draw()
    else:
        device.face.forget()
        steps = device.face.show(screen.page())
    for _ in steps:
        pass
