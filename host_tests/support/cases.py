"""Plays the recorded cases in data/*.jsonl. It also runs under MicroPython."""

import json

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game

TAPS = {"left": LEFT, "right": RIGHT, "cw": CW, "ccw": CCW, "hold": HOLD, "drop": UP}


def read(path):
    with open(path) as file:
        return [json.loads(line) for line in file]


def await_piece(game):
    while not game.over and game.piece() is None:
        game.tick(0)


def do(game, words):
    """Tap keys by name. `floor` holds Down until the piece rests; `fall` waits for its lock."""
    for word in words.split():
        if word == "fall":
            placed = game.placed
            while game.placed == placed and not game.over:
                game.tick(0)
            continue
        if word == "floor":
            while game.piece()[1] != game.ghost():
                game.tick(DOWN)
        else:
            game.tick(TAPS[word])
        game.tick(0)


def stack(game):
    """The visible well without its empty top rows, with # for every locked cell."""
    rows = ["".join("." if mark == "." else "#" for mark in row) for row in game.rows()]
    while rows and "#" not in rows[0]:
        rows.pop(0)
    return rows


def play(case):
    game = Game(case["rules"], pieces=case["pieces"], field=case["field"])
    for move in case["moves"]:
        await_piece(game)
        do(game, move)
    await_piece(game)
    result = {name: getattr(game, name) for name in ("score", "lines", "level", "over")}
    result["rows"] = stack(game)
    return result


def play_ticks(case, relay=lambda game: game):
    """Play a case that gives the keys of every tick. Returns the first check that fails, if any."""
    game = Game(case["rules"], level=case["level"], pieces=case["pieces"], field=case["field"])
    keys = [mask for ticks, mask in case["keys"] for _ in range(ticks)]
    played = 0
    for check in case["checks"] + [dict(case["expect"], tick=len(keys))]:
        for mask in keys[played : check["tick"]]:
            game.tick(mask)
        game, played = relay(game), check["tick"]
        piece = game.piece()
        seen = {name: getattr(game, name) for name in ("score", "lines", "level", "placed", "over")}
        seen["piece"] = piece and [piece[0], sorted(list(cell) for cell in piece[1])]
        seen["rows"] = stack(game)
        if any(check[name] != seen[name] for name in check if name in seen):
            return check, seen
    return None
