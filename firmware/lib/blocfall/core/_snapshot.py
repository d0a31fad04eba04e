"""Writes a game down as plain JSON data. `_restore` reads it back.

The keys are a stored format: they stay as they are when an attribute is renamed.
"""

from ._rules import LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._game import Game

VERSION = 1


def places(game: "Game") -> "tuple[tuple[object, tuple[str | tuple[str, str], ...]], ...]":
    """Each object that holds numbers or flags, and their keys. A key is its attribute's name too,
    unless it is given as (key, attribute).
    """
    pilot, dealer = game._pilot, game._dealer
    # fmt: off
    return (
        (game, (
            "score", "lines", "level", "placed", "ticks", "over", "won", "goal", "cleared", "quads",
            "longest_drought", ("drought", "_drought"), ("start_level", "_start_level"),
            ("wait", "_wait"), ("stalls", "_stalls"), ("may_hold", "_may_hold"),
        )),
        (game.state, ("in_hold", "flash")),
        (game._piece, ("live", "kind", "turn", "x", "y", "landing", "entry_y", "kick")),
        (pilot, (
            "early", "rows_pushed", ("way", "_way"), ("pushing", "_pushing"), ("sunk", "_sunk"),
            ("rested", "_rested"), ("resets", "_resets"), ("lowest", "_lowest"),
        )),
        (pilot._sideways, (("shift_wait", "wait"), ("shifted", "_stepped"))),
        (pilot._downward, (("push_wait", "wait"), ("pushed", "_stepped"))),
        (game._scorer, ("bonus", "combo", ("spin", "_spin"), ("hard", "_last_was_hard"))),
        (dealer, (
            ("given", "_given_used"), ("in_bag", "_in_bag"), ("last", "_last"),
            ("before_last", "_before_last"),
        )),
        (dealer._random, (("a", "_a"), ("b", "_b"), ("c", "_c"))),
    )
    # fmt: on


def snapshot(game: "Game") -> dict[str, object]:
    rules, pilot, dealer = game.rules, game._pilot, game._dealer
    fields = {}
    for field in rules._own:
        value = getattr(rules, field)
        fields[field] = list(value) if type(value) is tuple else value
    data: dict[str, object] = {
        "version": VERSION,
        "rules": {"name": rules.name, "like": rules._like, "fields": fields},
        "mode": game.mode,
        "repeat": pilot.repeat and list(pilot.repeat),
        "down_speed": pilot.down_speed,
        "buffered": pilot.buffered,
        "pieces": "".join([LETTERS[kind] for kind in dealer._given]),
        "bag": list(dealer._bag),
        "queue": list(dealer.queue),
        "keys": game._keys & 127,  # the game heeds no other bits
        "well": game._well.picture(game._well.top),
    }
    for holder, keys in places(game):
        for key in keys:
            if isinstance(key, str):
                data[key] = getattr(holder, key)
            else:
                data[key[0]] = getattr(holder, key[1])
    extra = game._garbage or game._history
    if extra:
        extra.save(data)
    return data
