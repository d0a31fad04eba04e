"""`blocfall rules`: the games that there are to choose from, and adding your own to them."""

from pathlib import Path

import click

from blocfall.core import MODES, RULE_SETS, Rules, mode_named, rule_set
from blocfall_tools.commands import _options
from blocfall_tools.config import added, controls_file
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import user_folder


@click.command()
@_options.add("the menu of `blocfall play`", controls=False)
@_options.remove("that menu")
def command(add: tuple[Path, ...], remove: tuple[str, ...]) -> None:
    """List the rule sets and the modes, or add a rule set or a drill of your own.

    Choose among them in the game's menu, or with `blocfall play --rules NAME --mode NAME`.
    For a board, see `blocfall flash --add`.
    """
    for module in filter(controls_file.is_one, add):
        raise UserError(f"controls are for a board; run `blocfall flash --add {module}`")
    flash, new = added.read(user_folder()), added.check(add)
    gone = added.to_remove(remove, flash, new)
    added.change(user_folder(), new, gone)
    for path in new:
        say(f"{'Updated' if path in flash else 'Added'} {added.describe(path)}")
    for path in gone:
        say(f"Removed {added.describe(path)}")
    if not (add or remove):
        _list(flash)


def _list(flash: added.Files) -> None:
    say("Rule sets:")
    for name in RULE_SETS:
        say(_row(rule_set(name)))
    if flash:
        say("Your own:")
    valid = {added.rules_path(name): rules for name, rules in added.rule_sets(flash).items()}
    for path in flash:
        about = "a drill" if "/drills/" in path else "cannot be used; add it again, or remove it"
        say(_row(valid[path]) if path in valid else f"  {Path(path).stem:<9} {about}")
    say("Modes:")
    for mode in MODES:
        say(f"  {mode:<10}{mode_named(mode).about}")


def _row(rules: Rules) -> str:
    well = f"{rules.width}x{rules.height}"
    levels = "levels {}-{}".format(*rules.levels)
    return f"  {rules.name:<9} {well:<7}{levels:<13}{rules.about}"
