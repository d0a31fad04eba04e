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
