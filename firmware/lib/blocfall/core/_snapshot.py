"""Writes a game down as plain JSON data. `_restore` reads it back.

The keys are a stored format: they must stay as they are when an attribute is renamed.
"""

from ._rules import LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._rules import Rules
    from ._state import Game

VERSION = 2


def places(game: "Game") -> "Iterator[tuple[object, str, str]]":
    """Each number or flag of a game: the object that holds it, its key, and its attribute.

    A key is its attribute's name without any underscore before it, unless "key=attribute" says so.
    """
    pilot, dealer = game._pilot, game._dealer
    for holder, names in (
        (game, "score lines level placed ticks over won goal cleared quads longest_drought"),
        (game, "drought _start_level _wait _stalls _may_hold"),
        (game.state, "in_hold flash"),
        (game._piece, "live kind turn x y landing entry_y kick"),
        (pilot, "early rows_pushed _way _pushing _sunk _rested _resets _lowest"),
        (pilot._sideways, "shift_wait=wait shifted=_stepped"),
        (pilot._downward, "push_wait=wait pushed=_stepped"),
        (game._scorer, "bonus combo _spin hard=_last_was_hard"),
        (dealer, "given=_given_used _in_bag _last _before_last"),
        (dealer._random, "_a _b _c"),
        (game, "_charged" if pilot.forgiving else ""),
        (pilot, "tapped _guard" if pilot.forgiving else ""),
        (pilot, "hang" if game.rules.engine == "nes" else ""),
    ):
        for name in names.split():
            parts = name.split("=")
            yield holder, parts[0].lstrip("_"), parts[-1]


def rules_snapshot(rules: "Rules") -> dict[str, object]:
    fields = {}
    for field in rules._own:
        value = getattr(rules, field)
        fields[field] = list(value) if type(value) is tuple else value
    return {"name": rules.name, "like": rules._like, "fields": fields}


def snapshot(game: "Game") -> dict[str, object]:
    pilot, dealer = game._pilot, game._dealer
    data: dict[str, object] = {
        "version": VERSION,
        "rules": rules_snapshot(game.rules),
        "mode": game.mode,
        "repeat": pilot.repeat and list(pilot.repeat),
        "down_speed": pilot.down_speed,
        "buffered": pilot.buffered,
        "forgiving": pilot.forgiving,
        "hard_drop": pilot.hard_drop,
        "pieces": "".join([LETTERS[kind] for kind in dealer._given]),
        "presses": game.presses,
        "splits": game.splits[:],
        "bag": list(dealer._bag),
        "queue": list(dealer.queue),
        "keys": game._keys & 127,  # the game heeds no other bits
        "well": game._well.picture(game._well.top),
    }
    for holder, key, attribute in places(game):
        data[key] = getattr(holder, attribute)
    extra = game._garbage or game._history
    if extra:
        extra.save(data)
    return data
