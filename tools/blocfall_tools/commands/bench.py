"""`blocfall bench`: how fast the firmware is."""

import json
import sys

import click

from blocfall.core import RULE_SETS, Game, rule_set
from blocfall_tools.commands import _options
from blocfall_tools.config import added, boards
from blocfall_tools.config.recipe import recipe_of
from blocfall_tools.errors import UserError, say

_JSON_VERSION = 1


@click.command()
@click.option(
    "--rules",
    "names",
    multiple=True,
    metavar="NAME_OR_FILE",
    help=f"Only this rule set; it may be repeated. One of {_options.RULES_HELP}",
)
@click.option(
    "--port",
    metavar="PORT",
    help="Measure the board on this serial port, such as /dev/ttyACM0 or COM3. "
    "It ends any game in play.",
)
@_options.board(
    "Without --port, the board whose display is measured",
    "[default: pico; with no --rules, pico-lcd-1.3 too]",
)
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def command(names: tuple[str, ...], port: str | None, board: str | None, as_json: bool) -> None:
    """Measure the firmware on fixed, seeded games.

    Without --port it runs under MicroPython's unix port, and estimates a Pico's processor time
    with valgrind. It says what it skips if either is missing.
    """
    from blocfall_tools.bench import port as connected
    from blocfall_tools.bench import report, run
    from blocfall_tools.device import ports

    if port and board:
        raise UserError("a connected board is measured with its own board file; leave out --board")
    everything = not (board or names)
    board = board or "pico"
    wiring = boards.load(board).settings
    chosen = [added.choose(name)[0] for name in names]
    chosen = chosen or [rules for rules in map(rule_set, RULE_SETS) if wiring.fits(rules)]
    for rules in chosen:
        boards.require_room(wiring, rules)
    recipes = list({rules.name: recipe_of(Game(rules)) for rules in chosen}.values())
    port = None if port is None else ports.choose(port)
    quiet = not sys.stderr.isatty()
    with click.progressbar(recipes, label="Playing", file=sys.stderr, hidden=quiet) as bar:
        if port:
            results = connected.on_a_board(port, recipes, lambda: bar.update(1))
        else:
            results = run.on_this_computer(recipes, lambda: bar.update(1), board, everything)
    if as_json:
        say(json.dumps({"version": _JSON_VERSION} | results, indent=2))
    else:
        say("\n".join((report.on_a_board if port else report.on_this_computer)(results)))
