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


def begin(remote: "Any", script: "dict[str, Any]") -> "Iterator[int]":
    """The keys that start this game, from the title or from another game, and bring it on."""
    from blocfall.keys import NEW
    from blocfall.remote import Round, Setup

    device, made = remote.device, []
    for name, value in script["settings"].items():
        setattr(device.settings, name, value)
    if "strength" in script["settings"]:  # The bot's game is made from the settings and the clock.
        device.moment = lambda: script["arguments"]["seed"]

    def make_game(setup: object) -> "Any":
        remote.make_games_with(Setup.game)
        made.append(game_of(script["arguments"]))
        return made[0]

    if script["demo"]:
        from blocfall.core.bot import Bot

        game = make_game(None)
        remote.watch(Round(game, Bot(game)), "BOT")
    else:
        remote.make_games_with(make_game)
        yield 0
    for frame in range(_MOST_FRAMES):
        if made and not remote.app.busy and made[0].ticks:
            return
        # A long hold is timed by the clock, which may have been stopped above.
        if remote.kind() == "pause" and not (made or remote.app.busy):
            remote.start()
        # NEW pauses a game. Once that is over, it takes a fresh press to start the next.
        over = remote.game() and remote.game().over
        yield 0 if made or (over and frame % 20) else NEW
    raise RuntimeError("NEW started no game")


def redraw(remote: "Any") -> None:
    """Draw the whole of the screen afresh."""
    face, screen = remote.device.face, remote.app.screen
    if screen.live:
        fresh = screen.make_view()
        fresh.label, fresh.best = screen.view.label, ""
        steps = fresh.draw()
    else:
        face.forget()
        steps = face.show(screen.page())
    for _ in steps:
        pass
