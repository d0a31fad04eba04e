"""Seeded games of random keys. This runs on MicroPython too, and on every released core."""

from blocfall.core import DOWN, Game, rule_set


class Chance:
    """Random numbers that are the same on every Python."""

    def __init__(self, seed):
        self._state = seed

    def below(self, limit):
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self._state >> 33) % limit

    def choice(self, options):
        return options[self.below(len(options))]


def mashing(chance, ticks):
    """Any keys at all, each set held for a while; Down most often, to get on with the game."""
    keys = []
    while len(keys) < ticks:
        held = chance.below(128) & chance.below(128) & chance.choice((127, 124))
        keys += [held | chance.choice((0, DOWN))] * chance.choice((1, 1, 1, 2, 5, 30))
    return keys[:ticks]


def any_game(chance, rules, mode, **more):
    """At some level, mostly over rows with a gap in the middle that mashing may well fill."""
    rules = rule_set(rules) if isinstance(rules, str) else rules
    low, high = rules.levels
    left = (rules.width - 4) // 2
    gap = chance.choice(("....", "#..#", "##.#"))
    field = ["#" * left + gap + "#" * (rules.width - 4 - left)] * chance.choice((0, 2, 4, 4))
    arguments = dict(  # noqa: C408 (laid out as the call would be)
        seed=chance.below(2**30),
        level=chance.choice((low, low + chance.below(high - low + 1))),
        pieces=chance.choice(("", "IIO", "OOTI")),
        field=[] if mode in ("dig", "race") else field,
        mode=mode,
        repeat=chance.choice((None, (1 + chance.below(12), 1 + chance.below(4)))),
    )
    arguments.update(more)
    return Game(rules, **arguments)


def seen(game):
    """All that the first release showed of a game."""
    return (
        (game.rows(), game.piece(), game.ghost(), game.previews(), game.held()),
        (game.score, game.lines, game.level, game.placed, game.ticks, game.bonus, game.combo),
        (game.over, game.won, game.goal, game.time_limit),
    )
