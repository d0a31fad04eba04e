"""Makes a game from a snapshot, trusting none of it. A board loads this only to resume a game."""

from ._arguments import all_within
from ._modes import mode_named
from ._rules import LETTERS, Rules
from ._snapshot import VERSION, places
from ._well import HIDDEN, STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._history import History
    from ._state import Game
    from ._well import Well

_MOST = 0x3FFF_FFFF  # the largest number that a board keeps off the heap


def restore(make_game: "Any", data: "Any") -> "Any":
    try:
        if _number(data, "version", 1, _MOST) <= VERSION:
            return _build(make_game, data)
    except KeyError as error:
        raise ValueError(f"the snapshot is damaged: it has no {error}")
    except (TypeError, ValueError) as error:
        raise ValueError(f"the snapshot is damaged: {error}")
    raise ValueError("the snapshot is from a later Blocfall: upgrade to open it")


def _need(is_valid: object, what: str) -> None:
    if not is_valid:
        raise ValueError(f"no game has such a value for {what}")


def _number(data: "Any", key: str, low: int, high: int) -> int:
    _need(type(data) is dict and all_within((data[key],), low, high), key)
    value: int = data[key]
    return value


def _fill(well: "Well", picture: "Any") -> None:
    _need(type(picture) is list and len(picture) <= HIDDEN + well.height, "well")
    for row in picture:
        _need(type(row) is str and len(row) == well.width and not row.strip(".#" + LETTERS), "well")
    well.empty()
    well.fill(picture)


def _inside(game: "Game", dealt: int, x: int, y: int) -> bool:
    """Whether a piece with its box here is within the walls, floor and ceiling."""
    width, height = game.rules.width, game.rules.height
    return all(
        0 <= x + cell % STRIDE < width and -HIDDEN <= y + cell // STRIDE < height
        for cell in game.state.shapes[dealt]
    )


def _check_bag(game: "Game", bag: "Any", queue: "Any") -> None:
    _need(all_within(bag, 0, 6, 7) and len(set(bag)) == 7, "bag")
    _need(queue == [] or all_within(queue, 0, 27), "queue")
    _need(len(queue) == game.rules.previews, "queue")


def _check_level(game: "Game", data: "Any") -> None:
    level_for = game._scorer.level_for
    level = level_for(data["start_level"], data["level"], data["lines"], 0, data["score"])
    _need(level >= game.rules.levels[0], "start_level")


def _limits(game: "Game") -> dict[str, tuple[int, int]]:
    """The range of each number. Any other is a count, from 0 up."""
    rules = game.rules
    rows = (-2 * HIDDEN, rules.height)  # a piece's box may stand out above its cells
    return {
        "score": (0, 999_999),
        "lines": (0, 9_999),
        "level": (rules.levels[0], game._scorer.top_level),
        "start_level": (-_MOST, rules.levels[1]),
        "ticks": (0, game.time_limit or _MOST),
        "goal": mode_named(game.mode).goals,
        "cleared": (0, 4),
        "wait": (0, 1000),
        "in_hold": (-1, 6 if rules.hold == "swap" else -1),
        "flash": (0, rules.flash_stages),
        "kind": (0, 6),
        "turn": (0, 3),
        "x": (-4, rules.width),
        "y": rows,
        "landing": rows,
        "entry_y": rows,
        "lowest": rows,
        "kick": (-1, 4),
        "early": (0, 127 if game._pilot.buffered else 0),
        "tapped": (0, 127),
        "guard": (0, 6),
        "way": (0, 2),
        "sunk": (-game._pilot._unit, _MOST),
        "rested": (-1, _MOST),
        "resets": (0, rules.lock_resets),
        "shift_wait": (-1, 1000),
        "push_wait": (-1, 1000),
        "bonus": (0, 63),
        "combo": (0, 9_999),
        "spin": (0, 4),
        "given": (0, len(game._dealer._given)),
        "in_bag": (0, 7),
        "last": (-1, 6),
        "before_last": (-1, 6),
        "a": (1, 32362),
        "b": (1, 31726),
        "c": (1, 31656),
    }


def _build(make_game: "Any", data: "Any") -> "Game":
    recipe = data["rules"]
    _need(type(recipe) is dict and type(recipe["fields"]) is dict, "rules")
    _need(all(type(field) is str for field in recipe["fields"]), "rules")
    _need(type(data["pieces"]) is str, "pieces")
    game: Game = make_game(
        Rules(recipe["name"], recipe["like"], **recipe["fields"]),
        pieces=data["pieces"],
        mode=data["mode"],
        repeat=data["repeat"],
        down_speed=data["down_speed"],
        buffered=data["buffered"],
        forgiving=data["version"] > 1 and data["forgiving"],
        hard_drop=data["version"] > 1 and data["hard_drop"],
    )
    ranges = _limits(game)
    for holder, key, attribute in places(game):
        if type(getattr(holder, attribute)) is bool:
            _need(type(data[key]) is bool, key)
        else:
            _number(data, key, *ranges.get(key, (0, _MOST)))
        setattr(holder, attribute, data[key])
    game._keys = _number(data, "keys", 0, 127)
    if data["version"] > 1:
        game.presses, splits = _number(data, "presses", 0, _MOST), data["splits"]
        _need(splits == [] or all_within(splits, 0, game.ticks), "splits")
        _need(len(splits) == len(game.splits), "splits")
        game.splits[:] = splits
    game.bonus, game.combo = game._scorer.bonus, game._scorer.combo
    game._pilot.set_level(game.level)
    _fill(game._well, data["well"])

    _check_level(game, data)
    _check_bag(game, data["bag"], data["queue"])
    game._dealer._bag[:] = bytes(data["bag"])
    game._dealer.queue[:] = bytes(data["queue"])

    piece = game._piece
    piece.shape = piece.shapes[piece.kind * 4 + piece.turn]
    _need(game._pilot._sunk == data["sunk"], "sunk")  # set_level cuts down one that is too large
    _check_together(game)
    if game._history:
        _restore_history(game, game._history, data)
    elif game._garbage:
        _restore_garbage(game, game._garbage, data)
    return game


def _check_together(game: "Game") -> None:
    """Values that are each in range may still contradict one another."""
    rules, piece, well = game.rules, game._piece, game._well
    _need(not game._scorer._spin & 1, "spin")
    _need(piece.live == (not game.over and not game._wait), "live")
    _need(_inside(game, piece.kind * 4 + piece.turn, piece.x, piece.y), "the piece")
    if piece.live:
        may_overlap = rules.top_out == "second_stall" or rules.engine == "nes"
        _need(may_overlap or well.fits(piece.shape, piece.x, piece.y), "x and y")
        _need(piece.landing == well.landing(piece.shape, piece.x, piece.y), "landing")
    full = bin(well.full_rows).count("1")
    _need(full <= 4 and bool(full) == bool(game.state.flash), "flash")
    if not game.over:
        _need(not game.won, "won")
        _need(game._wait or not full, "wait")
        _need(game.ticks < (game.time_limit or _MOST), "ticks")


def _restore_garbage(game: "Game", garbage: "Any", data: "Any") -> None:
    from ._garbage import ATTACKS

    mode, rules, random = mode_named(game.mode), game.rules, garbage._random
    holes = data["holes"]
    _need(all_within(holes, 0, 32362, 4) and holes[0] < rules.width and all(holes[1:]), "holes")
    garbage._hole, random._a, random._b, random._c = holes
    if mode.race_rows:
        game.rows_left = _number(data, "rows_left", 0 if game.won else 1, game.rows_left)
        garbage._under = _number(data, "under", 0, rules.height - game.rows_left)
    elif mode.rise_ticks:
        soonest = 0 if game.over else game.ticks + 1
        game._alarm = _number(data, "alarm", soonest, game.ticks + mode.rise_ticks)
        garbage._gap = _number(data, "gap", 0, garbage._gap)
        game.incoming = _number(data, "incoming", 0, game.ticks)
    else:
        attacks = data["attacks"]
        _need(
            attacks == [] or (all_within(attacks, 1, _MOST) and len(attacks) <= ATTACKS), "attacks"
        )
        for rows in attacks:
            game.receive(rows)
        _need(game.incoming == sum(attacks), "attacks")
        _need(type(data["begun"]) is bool, "begun")
        garbage._begun = data["begun"]
        game.sent = _number(data, "sent", 0, _MOST)


def _restore_history(game: "Game", history: "History", data: "Any") -> None:
    from ._history import DEPTH, HEAD, KEPT

    _need(not game.over, "over")
    _fill(history.well, data["old_well"])
    _need(not history.well.full_rows, "old_well")
    records, ranges = data["records"], _limits(game)
    _need(type(records) is list and 0 < len(records) <= DEPTH + 1, "records")
    for record, into in zip(records, history.records):
        _need(type(record) is list and len(record) == len(into), "records")
        dealt, wiped, shape, x, y = record[:HEAD]
        _need(all_within((dealt, shape), 0, 27) and all_within((wiped,), 0, 1), "records")
        _need(all_within((x, y), -99, 99) and _inside(game, shape, x, y), "records")
        kept = dict(zip(KEPT, record[HEAD:]))
        _need(type(kept.pop("hard")) is bool, "records")
        for key in kept:
            _number(kept, key, *ranges.get(key, (0, _MOST)))
        _check_level(game, kept)
        at = HEAD + len(KEPT)
        _check_bag(game, record[at : at + 7], record[at + 7 :])
        into[:] = record
    game.undos = len(records) - 1
