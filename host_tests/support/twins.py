"""Plays games on from snapshots. This runs on MicroPython too."""

import json

from blocfall.core import Game, Rules
from support.random_games import Chance, any_game, mashing, seen


def handled_game(chance, rules, mode):
    """A random game with any handling."""
    return any_game(
        chance,
        rules,
        mode,
        repeat=chance.choice((None, (1, 0), (6, 0), (4, 2))),
        down_speed=chance.choice((None, None, 0, 1, 4)),
        buffered=chance.choice((False, True, True)),
    )


def step(game, keys):
    """One tick, and now and then whatever else a caller may do to a game."""
    if keys and game.ticks % 41 == 0:
        game.change_level(1 if keys & 1 else -1)
    return game.tick(keys)


def shown(game):
    """All that the public interface shows of a game, but for its snapshot."""
    state = game.state
    return (
        seen(game),
        (game.mode, game.cleared, game.quads, game.longest_drought),
        (list(state.well.cells), state.well.top, state.well.full_rows, state.flash),
        (state.falling.landing, state.level_keys, state.headroom),
    )


def through_json(game):
    return Game.restore(json.loads(json.dumps(game.snapshot())))


def play_on(game, seed, ticks=200):
    """The events and the end of some more play, as JSON data."""
    happened = [step(game, keys) for keys in mashing(Chance(seed), ticks)]
    return json.loads(json.dumps([happened, shown(game)]))


def handovers(names, modes):
    """Games stopped at some tick: each one's snapshot as text, a seed, and how it went on."""
    own = Rules("own", like="modern", width=8, gravity=[9000, 500], repeat=None, entry_delay=7)
    found = []
    for rules in list(names) + [own]:  # noqa: RUF005 (MicroPython has no starred lists)
        for mode in modes:
            seed = len(found)
            chance = Chance(seed)
            game = handled_game(chance, rules, mode)
            play_on(game, seed + 1, chance.below(150))
            found.append([json.dumps(game.snapshot()), seed, play_on(game, seed)])
    return found


def take_over(found):
    """How each of those games goes on from its snapshot."""
    return [play_on(Game.restore(json.loads(text)), seed) for text, seed, _ in found]
