"""Makes a game from a snapshot, trusting none of it. A board loads this only to resume a game."""

from ._arguments import all_within
from ._game import Game
from ._modes import mode_named
from ._rules import LETTERS, Rules
from ._scorer import LEVELING
from ._snapshot import VERSION, places
from ._well import HIDDEN, STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._well import Well

MOST = 0x3FFF_FFFF  # the largest number that a board keeps off the heap


def restore(data: "Any") -> Game:
    try:
        if number(data, "version", 1, MOST) <= VERSION:
            return _build(data)
    except KeyError as error:
        raise ValueError(f"the snapshot is damaged: it has no {error}")
    except (TypeError, ValueError) as error:
        raise ValueError(f"the snapshot is damaged: {error}")
    raise ValueError("the snapshot is from a later Blocfall: upgrade to open it")


def need(sound: object, what: str) -> None:
    if not sound:
        raise ValueError(f"no game has such a value for {what}")


def number(data: "Any", key: str, low: int, high: int) -> int:
    need(type(data) is dict and all_within((data[key],), low, high), key)
    value: int = data[key]
    return value


def fill(well: "Well", picture: "Any") -> None:
    need(type(picture) is list and len(picture) <= HIDDEN + well.height, "well")
    for row in picture:
        need(type(row) is str and len(row) == well.width and not row.strip(".#" + LETTERS), "well")
    well.empty()
    well.fill(picture)


def inside(game: Game, dealt: int, x: int, y: int) -> bool:
    """Whether a piece with its box here is within the walls, floor and ceiling."""
    width, height = game.rules.width, game.rules.height
    return all(
        0 <= x + cell % STRIDE < width and -HIDDEN <= y + cell // STRIDE < height
        for cell in game.state.shapes[dealt]
    )


def check_bag(game: Game, bag: "Any", queue: "Any") -> None:
    need(all_within(bag, 0, 6, 7) and len(set(bag)) == 7, "bag")
    need(queue == [] or all_within(queue, 0, 27), "queue")
    need(len(queue) == game.rules.previews, "queue")


def check_level(game: Game, data: "Any") -> None:
    leveling = LEVELING[game.rules.leveling]
    level = leveling(data["start_level"], data["level"], data["lines"], 0, data["score"])
    need(level >= game.rules.levels[0], "start_level")


def limits(game: Game) -> dict[str, tuple[int, int]]:
    """The range of each number. Any other is a count, from 0 up."""
    rules = game.rules
    rows = (-2 * HIDDEN, rules.height)  # a piece's box may stand out above its cells
    return {
        "score": (0, 999_999),
        "lines": (0, 9_999),
        "level": rules.levels,
        "start_level": (-MOST, rules.levels[1]),
        "ticks": (0, game.time_limit or MOST),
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
        "way": (0, 2),
        "sunk": (-game._pilot._unit, MOST),
        "rested": (-1, MOST),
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


def _build(data: "Any") -> Game:
    recipe = data["rules"]
    need(type(recipe) is dict and type(recipe["fields"]) is dict, "rules")
    need(all(type(field) is str for field in recipe["fields"]), "rules")
    need(type(data["pieces"]) is str, "pieces")
    game = Game(
        Rules(recipe["name"], recipe["like"], **recipe["fields"]),
        pieces=data["pieces"],
        mode=data["mode"],
        repeat=data["repeat"],
        down_speed=data["down_speed"],
        buffered=data["buffered"],
    )
    ranges = limits(game)
    for holder, keys in places(game):
        for names in keys:
            key, attribute = (names, names) if isinstance(names, str) else names
            if type(getattr(holder, attribute)) is bool:
                need(type(data[key]) is bool, key)
            else:
                number(data, key, *ranges.get(key, (0, MOST)))
            setattr(holder, attribute, data[key])
    game._keys = number(data, "keys", 0, 127)
    game.bonus, game.combo = game._scorer.bonus, game._scorer.combo
    game._pilot.set_level(game.level)
    fill(game._well, data["well"])

    check_level(game, data)
    check_bag(game, data["bag"], data["queue"])
    game._dealer._bag[:] = bytes(data["bag"])
    game._dealer.queue[:] = bytes(data["queue"])

    piece = game._piece
    piece.shape = piece.shapes[piece.kind * 4 + piece.turn]
    need(game._pilot._sunk == data["sunk"], "sunk")  # set_level cuts down one that is too large
    _check_together(game)
    if game._garbage or game._history:
        from . import _restore_mode

        if game._history:
            _restore_mode.restore_history(game, game._history, data)
        else:
            _restore_mode.restore_garbage(game, game._garbage, data)
    return game


def _check_together(game: Game) -> None:
    """Values that are each in range may still contradict one another."""
    rules, piece, well = game.rules, game._piece, game._well
    need(not game._scorer._spin & 1, "spin")
    need(piece.live == (not game.over and not game._wait), "live")
    need(inside(game, piece.kind * 4 + piece.turn, piece.x, piece.y), "the piece")
    if piece.live:
        need(rules.top_out == "second_stall" or well.fits(piece.shape, piece.x, piece.y), "x and y")
        need(piece.landing == well.landing(piece.shape, piece.x, piece.y), "landing")
    full = bin(well.full_rows).count("1")
    need(full <= 4 and bool(full) == bool(game.state.flash), "flash")
    if not game.over:
        need(not game.won, "won")
        need(game._wait or not full, "wait")
        need(game.ticks < (game.time_limit or MOST), "ticks")
