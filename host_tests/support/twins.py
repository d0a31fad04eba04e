"""Plays games on from snapshots. This runs on MicroPython too."""

import json

from blocfall.core import Game, Rules, mode_named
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
        forgiving=chance.choice((False, True, True)),
        hard_drop=chance.choice((False, True)),
    )


def step(game, keys):
    """One tick, and now and then whatever else a caller may do to a game."""
    if keys and game.ticks % 41 == 0:
        game.change_level(1 if keys & 1 else -1)
    if game.ticks % 23 == 0 and mode_named(game.mode).opponent:
        game.receive(keys % 11 if keys & 48 else 0)
        if keys & 96 == 96 and game.ticks > 200:
            game.win()
    if keys & 16 and game.ticks % 29 < 2:
        game.undo()
    if game.ticks % 17 == 0:
        game.charge()
    return game.tick(keys)


def shown(game):
    """All that the public interface shows of a game, but for its snapshot."""
    state = game.state
    return (
        seen(game),
        (game.mode, game.cleared, game.quads, game.longest_drought),
        (game.incoming, game.sent, game.rows_left, game.undos),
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


def play_locked(micropython, names, modes):
    """Play restored games with the heap locked, and return every event bit that came."""
    happened = 0
    for rules in names:
        for mode in modes:
            chance = Chance(len(rules) * len(mode))
            game = through_json(handled_game(chance, rules, mode))
            script = mashing(chance, 1500)
            micropython.heap_lock()
            for keys in script:
                happened |= step(game, keys)
            micropython.heap_unlock()
    return happened
