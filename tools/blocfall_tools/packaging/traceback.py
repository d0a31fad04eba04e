"""`python -m blocfall_tools.packaging.traceback`."""

from typing import TextIO

import click

from blocfall_tools.errors import say
from blocfall_tools.packaging import image


@click.command()
@click.argument("traceback", type=click.File(errors="replace"), default="-")
def main(traceback: TextIO) -> None:
    """Print a board's TRACEBACK, or standard input, with the source's files and lines."""
    say(image.in_the_source(traceback.read(), image.compacted()).removesuffix("\n"))


if __name__ == "__main__":
    main()
