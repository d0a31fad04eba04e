"""Checks and restores what garbage and undo add to a snapshot. It is loaded only for them."""

from ._arguments import all_within
from ._modes import mode_named
from ._restore import MOST, check_bag, check_level, fill, inside, limits, need, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._game import Game
    from ._history import History


def restore_garbage(game: "Game", garbage: "Any", data: "Any") -> None:
    from ._garbage import ATTACKS

    mode, rules, random = mode_named(game.mode), game.rules, garbage._random
    holes = data["holes"]
    need(all_within(holes, 0, 32362, 4) and holes[0] < rules.width and all(holes[1:]), "holes")
    garbage._hole, random._a, random._b, random._c = holes
    if mode.race_rows:
        game.rows_left = number(data, "rows_left", 0 if game.won else 1, game.rows_left)
        garbage._under = number(data, "under", 0, rules.height - game.rows_left)
    elif mode.rise_ticks:
        soonest = 0 if game.over else game.ticks + 1
        game._alarm = number(data, "alarm", soonest, game.ticks + mode.rise_ticks)
        garbage._gap = number(data, "gap", 0, garbage._gap)
        game.incoming = number(data, "incoming", 0, game.ticks)
    else:
        attacks = data["attacks"]
        need(attacks == [] or (all_within(attacks, 1, MOST) and len(attacks) <= ATTACKS), "attacks")
        for rows in attacks:
            game.receive(rows)
        need(game.incoming == sum(attacks), "attacks")
        need(type(data["begun"]) is bool, "begun")
        garbage._begun = data["begun"]
        game.sent = number(data, "sent", 0, MOST)


def restore_history(game: "Game", history: "History", data: "Any") -> None:
    from ._history import DEPTH, HEAD, KEPT

    need(not game.over, "over")
    fill(history.well, data["old_well"])
    need(not history.well.full_rows, "old_well")
    records, ranges = data["records"], limits(game)
    need(type(records) is list and 0 < len(records) <= DEPTH + 1, "records")
    for record, into in zip(records, history.records):
        need(type(record) is list and len(record) == len(into), "records")
        dealt, wiped, shape, x, y = record[:HEAD]
        need(all_within((dealt, shape), 0, 27) and all_within((wiped,), 0, 1), "records")
        need(all_within((x, y), -99, 99) and inside(game, shape, x, y), "records")
        kept = dict(zip(KEPT, record[HEAD:]))
        need(type(kept.pop("hard")) is bool, "records")
        for key in kept:
            number(kept, key, *ranges.get(key, (0, MOST)))
        check_level(game, kept)
        at = HEAD + len(KEPT)
        check_bag(game, record[at : at + 7], record[at + 7 :])
        into[:] = record
    game.undos = len(records) - 1
