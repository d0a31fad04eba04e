"""`blocfall replay`: watch a saved game."""

from pathlib import Path

import click

from blocfall_tools.errors import UserError, say
from blocfall_tools.replay import kept, replay_file


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--terminal", "in_terminal", is_flag=True, help="Watch it here, with no window.")
def command(file: Path | None, in_terminal: bool) -> None:
    """Watch a saved game, or list those that are kept.

    Your last game and your best of each kind are kept. FILE is one's name, such as `last`, or a
    file from `play --save-replay`. With no display it is shown in the terminal, and with no
    terminal its result is printed.
    """
    if file is None:
        _list()
        return
    named = {path.stem: path for path in kept.paths()}
    replay = replay_file.load(file if file.is_file() else named.get(str(file), file))
    if not in_terminal:
        from blocfall_tools.play import window

        if window.has_display():
            window.show_replay(replay)
            return

    from blocfall_tools.play import terminal

    if terminal.has_terminal():
        terminal.show_replay(replay)
    else:
        say(terminal.summary(replay.result()))


def _list() -> None:
    from blocfall_tools.play.terminal import summary

    paths = kept.paths()
    if not paths:
        say("There are no replays yet. `blocfall play` keeps your last and best games.")
        return
    for path in paths:
        try:
            about = summary(replay_file.load(path).result())
        except UserError as error:
            about = error.message
        say(f"{path.stem}\n  {about}")
    say(f"\nWatch one with `blocfall replay NAME`. They are in {kept.folder()}.")
