"""`blocfall wiring`: what to connect to what."""

import textwrap
from pathlib import Path

import click

from blocfall_tools import files
from blocfall_tools.commands import _options
from blocfall_tools.config import boards
from blocfall_tools.config.wiring import extras, plan
from blocfall_tools.errors import UserError, say, writing


@click.command()
@_options.board(required=True)
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE.svg", help="Draw a diagram too."
)
@click.option("--level-shifter", is_flag=True, help="Add a 74AHCT125, for a 5 V display.")
@click.option("--battery", is_flag=True, help="Add a battery and a switch.")
def command(board: str, out: Path | None, level_shifter: bool, battery: bool) -> None:
    """Print a board's wiring table, or draw it."""
    file = boards.load(board)
    build = extras.build(file.settings, level_shifter=level_shifter, battery=battery)
    if out:
        _draw(build, out)
    say("\n".join(plan.table(file.settings, build.left + build.right)))
    cautions = [f"Warning: {note}" for note in build.cautions + file.warnings]
    for note in cautions + build.hints:
        say("\n" + textwrap.fill(note, 79, break_on_hyphens=False))
    if out:
        say(f"\nDrew {out}. Open it in a web browser.")


def _draw(build: extras.Build, out: Path) -> None:
    from blocfall_tools.config.wiring import diagram

    if out.suffix.lower() != ".svg":
        raise UserError(f"cannot draw '{out}': the diagram is SVG; give a name that ends in .svg")
    with writing(out):
        files.write(out, diagram.svg(build))
