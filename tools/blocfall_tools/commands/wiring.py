"""`blocfall wiring`: what to connect to what."""

import textwrap
from pathlib import Path

import click

from blocfall_tools import boards, files
from blocfall_tools.commands import _options
from blocfall_tools.errors import UserError, writing
from blocfall_tools.wiring import plan


@click.command()
@_options.board(required=True)
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE.svg", help="Draw a diagram too."
)
def command(board: str, out: Path | None) -> None:
    """Print a board's wiring table, or draw it."""
    file = boards.load(board)
    if out:
        _draw(file, out)
    click.echo("\n".join(plan.table(file.settings)))
    cautions = [f"Warning: {note}" for note in plan.cautions(file.settings) + file.warnings]
    for note in cautions + plan.hints(file.settings):
        click.echo("\n" + textwrap.fill(note, 79))
    if out:
        click.echo(f"\nDrew {out}. Open it in a web browser.")


def _draw(file: boards.BoardFile, out: Path) -> None:
    from blocfall_tools.wiring import diagram

    if out.suffix.lower() != ".svg":
        raise UserError(f"cannot draw '{out}': the diagram is SVG; give a name that ends in .svg")
    with writing(out):
        files.write(out, diagram.svg(file.settings))
