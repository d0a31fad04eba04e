"""`blocfall replay`: watch a saved game."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--terminal", "in_terminal", is_flag=True, help="Watch it here, with no window.")
def command(file: Path, in_terminal: bool) -> None:
    """Watch a game saved by `play --save-replay`.

    With no display it is shown in the terminal, and with no terminal its result is printed.
    """
    from blocfall_tools.replay_file import load

    replay = load(file)
    if not in_terminal:
        from blocfall_tools import window

        if window.has_display():
            window.show_replay(replay)
            return

    from blocfall_tools import terminal

    if terminal.has_terminal():
        terminal.show_replay(replay)
    else:
        click.echo(terminal.summary(replay.result()))
