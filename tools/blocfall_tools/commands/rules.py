"""`blocfall rules`: the games that there are to choose from."""

import click

from blocfall.core import MODES, RULE_SETS, mode_named, rule_set


@click.command()
def command() -> None:
    """List the rule sets and the modes.

    Choose among them in the game's menu, or with `blocfall play --rules NAME --mode NAME`.
    """
    click.echo("Rule sets:")
    for name in RULE_SETS:
        rules = rule_set(name)
        well = f"{rules.width}x{rules.height}"
        levels = "levels {}-{}".format(*rules.levels)
        click.echo(f"  {name:<10}{well:<7}{levels:<13}{rules.about}")
    click.echo("Modes:")
    for mode in MODES:
        click.echo(f"  {mode:<10}{mode_named(mode).about}")
