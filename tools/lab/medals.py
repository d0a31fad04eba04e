"""Sets the medals' marks from the bot's play: `python -m lab.medals` prints assets/medals.txt."""

from collections.abc import Sequence
from typing import NamedTuple

import click

from blocfall.core import MODES, Game, mode_named, rule_set
from blocfall.core.bot import Bot
from blocfall.saves.settings import may_hard_drop
from blocfall.session.round import clock
from blocfall_tools.errors import say

RULE_SETS = ("standard", "modern", "rapid", "nes")
RANKED_MODES = tuple(mode for mode in MODES if mode_named(mode).ranked_by != "none")

_TICKS_A_SECOND = 60
_MARATHON_TICKS = 7 * 60 * _TICKS_A_SECOND  # The stronger bots would play on for hours.
_STRONGEST = 5

_PLEASANT_SCORES = [
    tens * 10**power for power in range(5) for tens in (10, 12, 15, 20, 25, 30, 40, 50, 60, 75)
]
_PLEASANT_TIMES = [
    seconds * _TICKS_A_SECOND
    for seconds in (*range(5, 60, 5), *range(60, 180, 15), *range(180, 1200, 30))
]


class Medal(NamedTuple):
    """It takes a result that the bot reaches at this strength, in this share of its games."""

    strength: int
    percent: int


_MEDALS = (Medal(1, 50), Medal(3, 50), Medal(4, 10))  # bronze, silver and gold


def result(rules: str, mode: str, strength: int, seed: int) -> int | None:
    """One game's score or ticks, as its mode is ranked. None for a race that it did not finish."""
    game = Game(rules, seed, mode=mode, hard_drop=may_hard_drop(rule_set(rules)))
    bot = Bot(game, strength)
    while not game.over and not (mode == "marathon" and game.ticks == _MARATHON_TICKS):
        game.tick(bot.keys())
    ranked_by = mode_named(mode).ranked_by
    if ranked_by == "score":
        return game.score
    return game.ticks if game.won or ranked_by == "endurance" else None


def reached(rules: str, mode: str, medal: Medal, games: int) -> int:
    """The result that sets this medal. A strength that finishes too seldom yields to the next."""
    place = games * medal.percent // 100
    for strength in range(medal.strength, _STRONGEST + 1):
        results = (result(rules, mode, strength, seed) for seed in range(1, games + 1))
        finished = [figure for figure in results if figure is not None]
        if place < len(finished):
            return sorted(finished, reverse=mode_named(mode).ranked_by != "time")[place]
    raise click.ClickException(f"no strength finishes {mode} under {rules} often enough")


def marks(figures: Sequence[int], ranked_by: str) -> list[str]:
    """Round each figure to an easier, pleasant mark; but each must be harder than the last."""
    ladder = _PLEASANT_SCORES if ranked_by == "score" else _PLEASANT_TIMES
    if ranked_by == "time":
        ladder = ladder[::-1]
    words, rung = [], -1
    for figure in figures:
        passed = sum(figure <= mark if ranked_by == "time" else figure >= mark for mark in ladder)
        rung = max(passed - 1, rung + 1)
        words.append(str(ladder[rung]) if ranked_by == "score" else clock(ladder[rung]))
    return words


def line(rules: str, mode: str, games: int) -> str:
    figures = [reached(rules, mode, medal, games) for medal in _MEDALS]
    return " ".join([rules, mode, *marks(figures, mode_named(mode).ranked_by)])


@click.command()
@click.option("--games", type=click.IntRange(1), default=41, show_default=True)
def main(games: int) -> None:
    """Print what each medal takes, from GAMES seeded games for each mark."""
    say("# A rule set, a mode, and what bronze, silver and gold take. Made by lab.medals.")
    for rules in RULE_SETS:
        for mode in RANKED_MODES:
            say(line(rules, mode, games))


if __name__ == "__main__":
    main()
