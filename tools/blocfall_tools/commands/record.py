"""`blocfall record`: a GIF or PNG of what the virtual display shows."""

import io
import itertools
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from blocfall.core.bot import Bot
from blocfall.session.duel import Duel, Rival
from blocfall.session.round import Round
from blocfall.session.setup import Setup
from blocfall_tools import files
from blocfall_tools.commands import _options
from blocfall_tools.config import added, boards
from blocfall_tools.errors import UserError, say, writing
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.pace import TICKS_A_SECOND

if TYPE_CHECKING:
    from blocfall_tools.sim.picture import Screen

_DEMO_SECONDS = 5
_MOST_SECONDS = 3600


@click.command()
@click.argument("replays", nargs=-1, type=click.Path(path_type=Path), metavar="[REPLAY]")
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--demo", is_flag=True, help="Record the bot, in place of a replay.")
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help=f"How much to record.  [default: {_DEMO_SECONDS} of the demo, or all of a replay]",
)
@_options.rules
@_options.mode
@click.option("--seed", type=int, metavar="N", help="Chooses the demo's pieces.  [default: 1]")
@_options.virtual_board
@click.option(
    "--scale",
    type=click.IntRange(1, 16),
    default=3,
    show_default=True,
    metavar="N",
    help="Pixels to each dot of the display.",
)
def command(
    replays: tuple[Path, ...],
    out: Path,
    demo: bool,
    seconds: float | None,
    rules: str | None,
    mode: str | None,
    seed: int | None,
    board: str,
    scale: int,
) -> None:
    """Record the bot or a replay as a GIF, or its last moment as a PNG.

    It needs no display, and leaves your scores and settings alone.

    \b
        blocfall record --demo --seconds 5 demo.gif
        blocfall record game.json end.png
    """
    from blocfall_tools.sim import handheld

    if len(replays) + demo != 1:
        raise UserError("say what to record: either --demo OUT.gif, or one REPLAY and then OUT.gif")
    if out.suffix.lower() not in (".gif", ".png"):
        raise UserError(f"cannot record to '{out}'; give a name that ends in .gif or .png")
    if not out.parent.is_dir():
        raise UserError(f"there is no folder '{out.parent}'; make it, or choose another place")
    if seconds is not None and not 0 < seconds <= _MOST_SECONDS:
        raise UserError(f"--seconds must be more than 0 and at most {_MOST_SECONDS}")

    player = None
    if demo:
        played = _demo(board, rules, mode, seed)
        seconds = seconds or _DEMO_SECONDS
    elif (rules, mode, seed) == (None, None, None):
        player = replay_file.load(replays[0]).start()[1]
        played = player.round()
    else:
        raise UserError("a replay has its own rules, mode and seed; leave those options out")

    boards.require_room(boards.load(board).settings, played.game.rules)
    frames = None if seconds is None else 1 + round(seconds * TICKS_A_SECOND)
    with handheld.switched_on(board) as virtual:
        label = "BOT" if demo else ""
        screens = handheld.watch(virtual, played, label, lambda: bool(player and player.finished))
        content = _encode(itertools.islice(screens, frames), out.suffix.lower(), scale)
    with writing(out):
        files.write(out, content)
    say(f"Wrote {out} ({len(content) / 1000:.0f} kB).")


def _demo(board: str, rules: str | None, mode: str | None, seed: int | None) -> Round:
    """In versus, the strongest bot plays the next weaker."""
    loaded = boards.load(board)
    file = loaded.settings
    try:
        setup = Setup(
            boards.rules_of(loaded) if rules is None else added.choose(rules)[0],
            seed=1 if seed is None else seed,
            level=file.LEVEL if rules is None else None,
            mode=file.MODE if mode is None else mode,
        )
        game = setup.game()
    except ValueError as error:
        raise UserError(str(error)) from error
    if not setup.mode.opponent:
        return Round(game, Bot(game))
    setup.opponent = "bot 4"
    setup.rival = Rival(setup)
    return Duel(game, Bot(game, 5), setup)


def _encode(screens: "Iterator[Screen]", suffix: str, scale: int) -> bytes:
    from blocfall_tools.replay import gif
    from blocfall_tools.sim import picture

    if suffix == ".gif":
        return gif.encode(screens, TICKS_A_SECOND, scale)
    png = io.BytesIO()
    picture.render(deque(screens, maxlen=1).pop(), scale).save(png, "PNG", optimize=True)
    return png.getvalue()
