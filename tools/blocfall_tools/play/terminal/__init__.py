"""The game in a terminal, on the core alone. Importing this loads blessed."""

from blocfall.saves.settings import Settings
from blocfall.session.drill import Drill
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.errors import say
from blocfall_tools.play.terminal import loop
from blocfall_tools.play.terminal.console import Console, has_terminal
from blocfall_tools.play.terminal.drill import DrillPlay
from blocfall_tools.play.terminal.presses import Holds, Taps
from blocfall_tools.play.terminal.scenes import Play, Watch
from blocfall_tools.play.terminal.words import summary
from blocfall_tools.replay.kept import Keeper
from blocfall_tools.replay.recording import Replay

__all__ = ["has_terminal", "play", "play_drill", "show_replay", "summary"]


def play(settings: Settings, keymap: Keymap, keeper: Keeper) -> None:
    """Play the suspended game, or else the one that the settings choose, until the player quits."""
    with Console() as console:
        presses = Holds() if console.has_releases else Taps()
        scene = Play(settings, keymap, keeper, presses, keeper.keep)
        try:
            loop.run(console, scene)
        finally:
            scene.suspend()
    say(summary(scene.game))
    if not scene.game.over:
        say(scene.problem or "The game is suspended: `blocfall play` goes on with it.")


def play_drill(drill: Drill, settings: Settings, keymap: Keymap) -> None:
    with Console() as console:
        presses = Holds() if console.has_releases else Taps()
        loop.run(console, DrillPlay(drill, settings, keymap, presses))


def show_replay(replay: Replay) -> None:
    with Console() as console:
        loop.run(console, Watch(replay))
