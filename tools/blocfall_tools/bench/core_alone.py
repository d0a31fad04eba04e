"""The core on CPython, with no firmware around it: how fast it is, and how it scales."""

import time
import tracemalloc

from blocfall.core import Game, Rules
from blocfall_tools.bench.figures import Figures
from blocfall_tools.config.recipe import Recipe, rules_of
from blocfall_tools.sim.unixport.plans import plan

SHORT_TICKS = 10_000
_TIMINGS = 5  # The fastest run counts, since other programs slow the rest.


def measure(recipe: Recipe) -> Figures:
    """Replays the bot's keys: a tenth of a long game, and then all of it."""
    lowest = rules_of(recipe).levels[0]
    fields = recipe if isinstance(recipe, dict) else {"name": recipe, "like": recipe}
    rules = rules_of(fields | {"levels": (lowest, lowest)})  # The bot survives at this speed.
    keys = plan(10 * SHORT_TICKS, demo=True, rules=rules).keys
    tenth = keys[: len(keys) // 10]
    timings = [(_seconds(rules, tenth, 10), _seconds(rules, keys, 1)) for _ in range(_TIMINGS)]
    short_s, long_s = map(min, zip(*timings, strict=True))
    return {
        "rules": rules.name,
        "ticks_a_second": round(len(keys) / long_s, -3),
        "short": {"ticks": len(tenth), "seconds": short_s, "peak_bytes": _peak(rules, tenth)},
        "long": {"ticks": len(keys), "seconds": long_s, "peak_bytes": _peak(rules, keys)},
    }


def _replay(game: Game, keys: list[int]) -> None:
    tick = game.tick
    for mask in keys:
        tick(mask)


def _seconds(rules: Rules, keys: list[int], repeats: int) -> float:
    """Short games are repeated, because some systems' processor clocks are coarse."""
    games = [Game(rules) for _ in range(repeats)]
    start = time.process_time()
    for game in games:
        _replay(game, keys)
    return max(time.process_time() - start, 1e-9) / repeats


def _peak(rules: Rules, keys: list[int]) -> int:
    """The most memory held at once, beyond that of the new game."""
    game = Game(rules)
    tracemalloc.start()
    try:
        _replay(game, keys)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
