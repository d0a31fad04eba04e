"""Measures the bot on each rule set: `python -m blocfall_tools.botscore`."""

from statistics import median_low

import click

from blocfall.core import RULE_SETS, Game, Rules, rule_set
from blocfall.core.bot import Bot


def lines_cleared(rules: Rules, seed: int, enough: int) -> int:
    """Until the game is lost, or has reached `enough`."""
    game = Game(rules, seed)
    bot = Bot(game)
    while not game.over and game.lines < enough:
        game.tick(bot.keys())
    return min(game.lines, enough)


def _summary(rules: Rules, seeds: int, enough: int) -> str:
    scores = [lines_cleared(rules, seed, enough) for seed in range(1, seeds + 1)]
    return f"{scores.count(enough)}/{seeds} | {median_low(scores)} | {min(scores)}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(RULE_SETS))
@click.option("--seeds", type=click.IntRange(1), default=10, show_default=True)
@click.option("--lines", type=click.IntRange(1, 9999), default=1000, show_default=True)
def main(names: tuple[str, ...], seeds: int, lines: int) -> None:
    """Print how many games reach LINES, held at the lowest level and in plain marathon."""
    click.echo(
        f"| Rule set | Lowest level: reached {lines} | median | least "
        f"| Marathon: reached {lines} | median | least |"
    )
    click.echo("|---" * 7 + "|")
    for name in names or RULE_SETS:
        rising = rule_set(name)
        fixed = Rules(name, like=name, levels=(rising.levels[0], rising.levels[0]))
        click.echo(
            f"| {name} | {_summary(fixed, seeds, lines)} | {_summary(rising, seeds, lines)} |"
        )


if __name__ == "__main__":
    main()
