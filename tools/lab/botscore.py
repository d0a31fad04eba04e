"""Measures the bot, alone or strength against strength: `python -m lab.botscore`."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import click

from blocfall.core import RULE_SETS, Game, Rules, events, rule_set
from blocfall.core.bot import Bot
from blocfall_tools.errors import say

_TICKS_A_MINUTE = 3600
_LONGEST_DUEL = 20 * _TICKS_A_MINUTE  # then it is a draw
_LONG_STALL = 10 * _TICKS_A_MINUTE
_STALL_LEVELS = (5, 10, 13, 16, 20)  # besides the lowest


def lines_cleared(rules: Rules, seed: int, enough: int) -> int:
    """Until the game is lost, or has reached `enough`."""
    game = Game(rules, seed)
    bot = Bot(game)
    while not game.over and game.lines < enough:
        game.tick(bot.keys())
    return min(game.lines, enough)


def ticks_alone(rules: str, level: int, seed: int, enough: int) -> int:
    """How long the strongest bot lasts in versus if it is sent nothing, up to `enough`."""
    game = Game(rules, seed, level, mode="versus")
    bot = Bot(game, 5)
    while not game.over and game.ticks < enough:
        game.tick(bot.keys())
    return game.ticks


@dataclass
class Record:
    """What one strength has done over its games. Attack includes the rows that cancelled."""

    strength: int
    wins: int = 0  # against the strength below
    ticks: int = 0
    pieces: int = 0
    attack: int = 0
    quads: int = 0
    spins: int = 0


def duel(rules: str, seed: int, stronger: Record, weaker: Record) -> None:
    """Play one game of versus, and add it to both records."""
    games = [Game(rules, seed, mode="versus") for _ in range(2)]
    sides = [
        (game, Bot(game, record.strength), record, other)
        for game, record, other in zip(games, (stronger, weaker), games[::-1], strict=True)
    ]
    first, second = games
    while not (first.over or second.over) and first.ticks < _LONGEST_DUEL:
        attacks = []
        for game, bot, record, other in sides:
            sent, incoming = game.sent, game.incoming
            if game.tick(bot.keys()) & events.CLEARED:
                record.attack += game.sent - sent + incoming - game.incoming
                record.spins += bool(game.bonus & events.SPIN)
                attacks.append((other, game.sent - sent))
        for other, rows in attacks:  # after both have ticked, so that neither goes first
            other.receive(rows)
    stronger.wins += second.over and not first.over
    for game, _, record, _ in sides:
        record.ticks += game.ticks
        record.pieces += game.placed
        record.quads += game.quads


def _solo_table(names: tuple[str, ...], seeds: range, lines: int) -> None:
    def summary(rules: Rules) -> str:
        scores = [lines_cleared(rules, seed, lines) for seed in seeds]
        return f"{scores.count(lines)}/{len(seeds)} | {median_low(scores)} | {min(scores)}"

    say(
        f"| Rule set | Lowest speed: reached {lines} | median | least "
        f"| Marathon: reached {lines} | median | least |"
    )
    say("|---" * 7 + "|")
    for name in names:
        rising = rule_set(name)
        fixed = Rules(name, like=name, gravity=rising.gravity[:1])
        say(f"| {name} | {summary(fixed)} | {summary(rising)} |")


def _stall_table(names: tuple[str, ...], seeds: range) -> None:
    say("| Rule set | From level | Lasted ten minutes | Median seconds |")
    say("|---" * 4 + "|")
    for name in names:
        lowest = rule_set(name).levels[0]
        for level in (lowest, *_STALL_LEVELS):
            if level <= rule_set(name).levels[1]:
                ticks = [ticks_alone(name, level, seed, _LONG_STALL) for seed in seeds]
                lasted = f"{ticks.count(_LONG_STALL)}/{len(seeds)}"
                say(f"| {name} | {level} | {lasted} | {median_low(ticks) // 60} |")


def _versus_table(names: tuple[str, ...], seeds: range) -> None:
    say("| Rule set | Strength | Beat the one below | Pieces | Attack | Quads | T-spins |")
    say("|---" * 7 + "|")
    for name in names:
        records = [Record(strength) for strength in range(1, 6)]
        for weaker, stronger in pairwise(records):
            for seed in seeds:
                duel(name, seed, stronger, weaker)
        for record in records:
            wins = f"{record.wins}/{len(seeds)}" if record.strength > 1 else "-"
            counts = (record.pieces, record.attack, record.quads, record.spins)
            rates = " | ".join(f"{count * _TICKS_A_MINUTE / record.ticks:.1f}" for count in counts)
            say(f"| {name} | {record.strength} | {wins} | {rates} |")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(RULE_SETS))
@click.option("--versus", is_flag=True, help="Play each strength against the one below.")
@click.option("--stall", is_flag=True, help="Leave the strongest alone in versus.")
@click.option("--seeds", type=click.IntRange(1), help="Games a figure: 10, or 100 in versus.")
@click.option("--lines", type=click.IntRange(1, 9999), default=1000, show_default=True)
def main(names: tuple[str, ...], versus: bool, stall: bool, seeds: int | None, lines: int) -> None:
    """Print how many solo games reach LINES, held at the lowest speed and in plain marathon.

    With --versus, print each strength's wins, and its pieces, attack, quads and T-spins a minute.
    With --stall, print how often the strongest lasts ten minutes, by the level that it starts at.
    NAMES are rule sets: all of them by default, or standard and modern in versus.
    """
    if versus:
        _versus_table(names or ("standard", "modern"), range(1, (seeds or 100) + 1))
    elif stall:
        _stall_table(names or ("standard", "modern"), range(1, (seeds or 100) + 1))
    else:
        _solo_table(names or RULE_SETS, range(1, (seeds or 10) + 1), lines)


if __name__ == "__main__":
    main()
