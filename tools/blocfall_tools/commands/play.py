"""`blocfall play`: the game on this computer."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from blocfall.core import Game, Rules
from blocfall.saves.catalogue import Catalogue
from blocfall.saves.old_scores import OLD_FILE, migrate
from blocfall.saves.scores import key
from blocfall.saves.settings import Settings
from blocfall.session.drill import ADDED, Drill
from blocfall.session.setup import SUSPENDED, load_suspended
from blocfall_tools import files
from blocfall_tools.commands import _options
from blocfall_tools.config import added, boards, drills, keymap_file
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.config.saves import convert, is_save, open_store
from blocfall_tools.device import copies
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import saves_folder, user_folder
from blocfall_tools.play.sharing import Slots
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.kept import Keeper


@click.command()
@_options.rules
@_options.mode
@click.option("--level", type=int, metavar="N", help="The level to start at.")
@click.option(
    "--drill", type=click.Path(path_type=Path), metavar="FILE", help="Try a drill of your own."
)
@_options.virtual_board
@click.option("--terminal", is_flag=True, help="Play in this terminal, with no window.")
@click.option(
    "--strength", type=click.IntRange(1, 5), help="Play versus against the bot at this strength."
)
@click.option("--two", is_flag=True, help="Two players, on two handhelds joined by a cable.")
@click.option(
    "--save-replay",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="On quitting, save the last game in this file too.",
)
def command(
    rules: str | None,
    mode: str | None,
    level: int | None,
    drill: Path | None,
    board: str,
    terminal: bool,
    strength: int | None,
    two: bool,
    save_replay: Path | None,
) -> None:
    """Play the handheld's firmware in a window, by keyboard or gamepad.

    With no display it plays in the terminal. The keys are shown beside the screen. --rules,
    --mode and --level are remembered, as choices in the game's own menu are, and a rule set's
    file is added to that menu.

    Quitting suspends the game, and the next start returns to it. Scores, settings, replays and
    keys.ini, which sets the keys, are kept in your data folder, or in BLOCFALL_HOME if that is set.
    """
    if drill:
        if two or (rules, mode, level, strength, save_replay) != (None,) * 5:
            raise UserError("--drill goes with --board or --terminal only; leave out the rest")
        _play_drill(drill, board, terminal)
        return
    if (two or strength) and mode not in (None, "versus"):
        raise UserError("--two and --strength are for the mode versus; leave out --mode")
    if two:
        if terminal or strength or save_replay:
            raise UserError("--two has no --terminal, --strength or --save-replay; leave that out")
        _play_two(board, rules, level)
        return
    mode = "versus" if strength else mode
    if save_replay:
        replay_file.check_writable(save_replay)
    rules = _take_rules(board, rules, mode, level, terminal)
    settings = _choose(board, rules, mode, level, strength)
    keymap = keymap_file.players_keys()
    if (rules, mode, level) != (None, None, None):
        _mind_the_suspended_game(settings, level)
    keeper = Keeper()
    try:
        if terminal or not _play_in_window(board, keymap, keeper, settings.store.notices):
            from blocfall_tools.play.terminal import play

            Slots(settings.store)  # It must not lose a game that a window has suspended.
            play(settings, keymap, keeper)
    finally:
        keeper.keep()
        if save_replay and keeper.replay:
            replay_file.save(keeper.replay, save_replay)
            say(f"Saved the replay as {save_replay}.")
    if keeper.problem:
        say(keeper.problem, err=True)
    if keeper.lost_a_start:
        say("The resumed game has no replay, since its start was not kept.", err=True)
    elif save_replay and not keeper.replay:
        say("No game was played, so no replay was saved.")


def _take_rules(
    board: str, asked: str | None, mode: str | None, level: int | None, terminal: bool
) -> str | None:
    """The name of the rule set that was asked for. A file is added, once it has passed."""
    file, kept = boards.load(board, any_rules=True), added.read(user_folder())
    rules, new = (None, {}) if asked is None else added.choose(asked)
    boards.check_rules(file, {}, kept | new)
    if rules is None:
        return None
    if not terminal:
        boards.require_room(file.settings, rules)
    _try_out(rules, mode or "marathon", level)
    added.change(user_folder(), new)
    if new.keys() - kept.keys():
        undo = f"blocfall rules --remove {rules.name}"
        say(f"Added {rules.name} to the menu. `{undo}` takes it out.")
    return rules.name


def _try_out(rules: Rules, mode: str, level: int | None) -> None:
    try:
        Game(rules, level=level, mode=mode)
    except ValueError as error:
        raise UserError(str(error)) from error


def _play_two(board: str, rules: str | None, level: int | None) -> None:
    from blocfall_tools.play import window

    rules = _take_rules(board, rules, None, level, terminal=False)
    _try_out(added.choose(rules or boards.load(board).settings.RULES)[0], "versus", level)
    if not window.has_display():
        raise UserError("--two needs a window, and there is no display; try --mode versus")
    chosen = {"rules": rules, "level": level}
    window.play_two(board, {name: value for name, value in chosen.items() if value is not None})


def _play_drill(path: Path, board: str, terminal: bool) -> None:
    fields = drills.load(path)
    drill = Drill(ADDED, path.stem.lower(), fields)
    if not terminal:
        boards.require_room(boards.load(board).settings, drill.rules)
    settings, keymap = _choose(board, None, None, None, None), keymap_file.players_keys()
    notices = settings.store.notices
    if terminal or not _play_in_window(board, keymap, Keeper(), notices, (drill.name, fields)):
        from blocfall_tools.play.terminal import play_drill

        play_drill(drill, settings, keymap)


def _mind_the_suspended_game(settings: Settings, level: int | None) -> None:
    """It comes first, even if the options ask for another, unless it has not begun."""
    waiting = load_suspended(settings.store)
    if not waiting:
        return
    game = waiting.game()
    kind, wanted = f"{game.rules.name} {game.mode}", f"{settings.rules} {settings.mode}"
    if kind == wanted and key(game.rules) == key(settings.rule_set()) and level is None:
        return
    if game.placed or any(waiting.wins):
        settings.store.notices.append(
            f"Your {kind} is waiting. Finish it, or give it up for a new {wanted}"
        )
    else:
        settings.store.remove(SUSPENDED)


def _choose(
    board: str, rules: str | None, mode: str | None, level: int | None, strength: int | None
) -> Settings:
    """The player's settings, with these choices saved where the firmware will find them."""
    file = boards.load(board).settings
    store = open_store()
    click.get_current_context().call_on_close(lambda: _report(store.notices))
    _convert_saves()
    if store.has(OLD_FILE):
        list(migrate(store))
    settings = Settings(store, rules=file.RULES, mode=file.MODE, level=file.LEVEL)
    settings.load()
    settings.catalogue = Catalogue(str(user_folder() / added.FOLDER / "rules"), store.notices)
    settings.rules = settings.rules if rules is None else rules
    chosen = settings.rule_set(file.RULES)
    if (rules, mode, level) == (None, None, None):
        return settings
    settings.mode = settings.mode if mode is None else mode
    settings.level = settings.level if level is None else level
    if strength:
        settings.opponent, settings.strength = "bot", strength
    _try_out(chosen, settings.mode, level)
    if not settings.save():
        raise UserError(f"{store.problem} ({saves_folder()}); fix that, or set BLOCFALL_HOME")
    return settings


def _convert_saves() -> None:
    """Do for the saves here what `blocfall flash` does for a board's."""
    with suppress(OSError):  # The game will meet the same fault, and name it.
        paths = [path for path in saves_folder().iterdir() if is_save(path.name)]
        contents = {path.name: path.read_bytes() for path in paths if path.stat().st_size < 1e6}
        changed, merged = convert(contents)
        for name in sorted(contents.keys() & {*changed, *merged}):
            copies.keep(name, contents[name], "your")
        files.write_all({saves_folder() / name: content for name, content in changed.items()})
        for name in merged:
            (saves_folder() / name).unlink()


def _report(notices: list[str]) -> None:
    """Those that the game has not shown."""
    for notice in notices:
        say(f"In {saves_folder()}: {notice}", err=True)


def _play_in_window(
    board: str,
    keymap: Keymap,
    keeper: Keeper,
    notices: list[str],
    drill: tuple[str, dict[str, Any]] | None = None,
) -> bool:
    from blocfall_tools.play import window

    if not window.has_display():
        say("There is no display for a window, so this is the terminal game.", err=True)
        return False
    window.play(board, keymap, keeper, notices, drill)
    return True
