"""Seeded games by the bot. Run by MicroPython, it plays them with the heap locked."""

import json
import sys

from blocfall.core import MODES, RULE_SETS, Game, rule_set
from blocfall.core.bot import Bot

TICKS = 3000


def play(game, strength, lock=lambda: None, unlock=lambda: None):
    """All that there is to tell of the game, with a checksum of every tick's keys and events."""
    bot = Bot(game, strength)
    checksum = 0
    lock()
    while not game.over and game.ticks < TICKS:
        if strength and game.ticks % 700 == 699:
            game.receive(2)
        keys = bot.keys()
        checksum = (checksum * 31 + keys + game.tick(keys)) % 1_000_003
    unlock()
    counts = [game.score, game.lines, game.level, game.placed, game.ticks]
    return [game.rules.name, game.mode, game.over, game.won, counts, game.rows(), checksum]


def play_all(*heap_guards):
    results = []
    for name in RULE_SETS:
        low, high = rule_set(name).levels
        for number, mode in enumerate(MODES):
            level = high - (high - low) * number // (len(MODES) - 1)
            results.append(play(Game(name, len(results), level, mode=mode), None, *heap_guards))
        for strength in (1, 3, 4, 5) if name == "modern" else (5,):
            results.append(play(Game(name, strength, mode="versus"), strength, *heap_guards))
    return results


if sys.implementation.name == "micropython":
    import micropython

    for result in play_all(micropython.heap_lock, micropython.heap_unlock):
        print(json.dumps(result))
