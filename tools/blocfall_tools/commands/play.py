"""`blocfall play`: the game on this computer."""

from pathlib import Path

import click

from blocfall.core import RULE_SETS, Game, rule_set
from blocfall.saves.settings import Settings
from blocfall_tools import boards, keymap_file, replay, replay_file
from blocfall_tools.commands import _options
from blocfall_tools.errors import UserError
from blocfall_tools.keymap import Keymap
from blocfall_tools.paths import saves_folder
from blocfall_tools.saves import open_store


@click.command()
@_options.rules
@_options.mode
@click.option("--level", type=int, metavar="N", help="The level to start at.")
@_options.virtual_board
@click.option("--terminal", is_flag=True, help="Play in this terminal, with no window.")
@click.option(
    "--save-replay",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="On quitting, save the last game for `blocfall replay`.",
)
def command(
    rules: str | None,
    mode: str | None,
    level: int | None,
    board: str,
    terminal: bool,
    save_replay: Path | None,
) -> None:
    """Play the handheld's firmware in a window, by keyboard or gamepad.

    With no display it plays in the terminal. The keys are shown beside the screen. --rules,
    --mode and --level are remembered, as choices in the game's own menu are. Scores and
    settings are kept in your data folder, or in BLOCFALL_HOME if that is set.
    """
    if save_replay:
        replay_file.check_writable(save_replay)
    # Unless there is a choice to save, the window is first to read the saves, and shows any notice.
    chosen = (rules, mode, level) != (None, None, None)
    wiring = boards.load(board).settings
    if rules in RULE_SETS and not terminal:
        boards.require_room(wiring, rule_set(rules))
    settings = _choose(board, rules, mode, level) if chosen else None
    keymap = keymap_file.players_keys()
    recorder = replay.Recorder() if save_replay else None
    try:
        if terminal or not _play_in_window(board, keymap, recorder):
            from blocfall_tools.terminal import play

            play(settings or _choose(board, rules, mode, level), keymap, recorder)
    finally:
        if save_replay and recorder and recorder.replay:
            replay_file.save(recorder.replay, save_replay)
            click.echo(f"Saved the replay as {save_replay}.")
    if recorder and not recorder.replay:
        click.echo("No game was played, so no replay was saved.")


def _choose(board: str, rules: str | None, mode: str | None, level: int | None) -> Settings:
    """The player's settings, with these choices saved where the firmware will find them."""
    file = boards.load(board).settings
    store = open_store()
    click.get_current_context().call_on_close(lambda: _report(store.notices))
    settings = Settings(store, rules=file.RULES, mode=file.MODE, level=file.LEVEL)
    if (rules, mode, level) == (None, None, None):
        return settings
    settings.rules = settings.rules if rules is None else rules
    settings.mode = settings.mode if mode is None else mode
    settings.level = settings.level if level is None else level
    try:
        Game(settings.rules, level=level, mode=settings.mode)
    except ValueError as error:
        raise UserError(str(error)) from error
    if not settings.save():
        raise UserError(f"{store.problem} ({saves_folder()}); fix that, or set BLOCFALL_HOME")
    return settings


def _report(notices: list[str]) -> None:
    """Those that the game has not shown."""
    for notice in notices:
        click.echo(f"In {saves_folder()}: {notice}", err=True)


def _play_in_window(board: str, keymap: Keymap, recorder: replay.Recorder | None) -> bool:
    from blocfall_tools import window

    if not window.has_display():
        click.echo("There is no display for a window, so this is the terminal game.", err=True)
        return False
    window.play(board, keymap, recorder)
    return True
