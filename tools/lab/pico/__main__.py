"""`python -m lab.pico`."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from blocfall_tools.config import boards
from blocfall_tools.errors import UserError, say
from blocfall_tools.packaging import stock
from blocfall_tools.packaging.uf2 import Uf2
from lab.pico import script, table
from lab.pico.board import Pico, emulator, flash_for

_DISPLAYS = ("LCD", "colour")
_SQUEEZED = (*_DISPLAYS, "colour with a stick")  # The stick's driver makes that the fullest.


@click.group()
@click.option(
    "--micropython",
    type=click.Path(path_type=Path),
    help="A stock .uf2 for a Pico or a Pico W. The default is what `blocfall flash` downloads.",
)
@click.pass_context
def main(context: click.Context, micropython: Path | None) -> None:
    """Run the firmware of this checkout on an emulated Pico."""
    context.obj = partial(_load, micropython)


@main.command("table")
@click.option("--only", default="", help="Just the rows with this in them, such as 'colour `nes`'.")
@click.pass_context
def print_table(context: click.Context, only: str) -> None:
    """Print the figures of docs/performance.md, and fail if one misses its target."""
    micropython = context.obj()
    cases = [case for case in table.cases() if only in f"{case.display} {case.title}"]
    toured = [display for display in _DISPLAYS if only in f"{display} screens"]
    squeezed = [display for display in _SQUEEZED if only in f"{display} small heap"]
    if not (cases or toured or squeezed):
        raise UserError(f"no row has {only!r} in it; try LCD, colour, versus, screens or heap")
    figures: list[table.Figure] = []
    missed = 0
    with ProcessPoolExecutor() as pool:
        rows = pool.map(partial(table.row_for, micropython), cases)
        tours = pool.map(partial(table.screens_row, micropython), toured)
        faults = pool.map(partial(table.fault_on_a_small_heap, micropython), squeezed)
        _say_headings(table.HEADINGS)
        for case, row in zip(cases, rows, strict=True):
            _say_row((case.display, case.title, *row))
            figures += row
        _say_headings(("Display", "Power-on to title, s", "No key read, ms"))
        for display, row in zip(toured, tours, strict=True):
            _say_row((display, *row))
            figures += row
        _say_headings(("Display", f"Every program, in {table.SMALL_HEAP:,} bytes of heap"))
        for display, fault in zip(squeezed, faults, strict=True):
            _say_row((display, f"**{fault}**" if fault else "no error"))
            missed += bool(fault)
    if missed := missed + sum(figure.is_missed() for figure in figures):
        raise UserError(f"the figures in bold miss their targets: there are {missed}")


@main.command(epilog=f"The steps are {script.STEPS}.")
@click.argument("steps")
@click.option("--board", default="pico", show_default=True, help="A board's name, or its file.")
@click.option("--heap", type=click.IntRange(1), default=table.WHOLE_HEAP, help="At most, in bytes.")
@click.pass_context
def run(context: click.Context, steps: str, board: str, heap: int) -> None:
    """Switch on, follow STEPS such as "wait 2000; tap new; shot play.png", and print the serial."""
    file = boards.load(board)
    with Pico(file, flash_for(context.obj(), file, {}, heap)) as pico:
        try:
            script.follow(pico, steps)
        finally:
            say("\n".join(line for line in pico.serial.splitlines() if "PROBE" not in line))


def _load(path: Path | None) -> Uf2:
    image = stock.load(path) if path else stock.fetch(stock.RELEASES["pico"])
    if not isinstance(image, Uf2) or image.processor != "RP2040":
        raise UserError(f"{path} is for an {image.processor}; give one for a Pico or a Pico W")
    emulator()
    return image


def _say_headings(headings: tuple[str, ...]) -> None:
    say("")
    _say_row(headings)
    say("|---" * len(headings) + "|")


def _say_row(cells: Iterable[object]) -> None:
    say("| " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    main()
