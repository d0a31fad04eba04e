"""Steers and watches a game through the core's public interface alone."""

from blocfall.core import DOWN, LEFT, RIGHT, events
from support.cases import do

PATIENCE_TICKS = 5000  # far longer than any piece takes to fall and clear


def left(game):
    return min(x for x, _ in game.piece()[1])


def top(game):
    return min(y for _, y in game.piece()[1])


def bottom(game):
    return max(y for _, y in game.piece()[1])


def cells_of(picture, x=0, y=0):
    """The cells of rows such as ["###", ".#."], with their top left at (x, y)."""
    return {
        (x + column, y + row)
        for row, marks in enumerate(picture)
        for column, mark in enumerate(marks)
        if mark != "."
    }


def when(game, event, keys, ticks, first=1):
    """Hold the keys, and list the ticks with this event. The next tick is number `first`."""
    return [tick for tick in range(first, first + ticks) if game.tick(keys) & event]


def until(game, event, keys=0):
    """Hold the keys until the event, and return how many ticks that took."""
    for ticks in range(1, PATIENCE_TICKS):
        if game.tick(keys) & event:
            return ticks
    raise AssertionError(f"event {event} never came")


def rest(game):
    """Tap Down until the piece has landed. The tick of its landing is the last one played."""
    for _ in range(PATIENCE_TICKS):
        if game.piece()[1] == game.ghost():
            return
        game.tick(0)
        if game.piece()[1] != game.ghost():
            game.tick(DOWN)
    raise AssertionError("the piece never landed")


def settle(game):
    """Touch nothing until the next piece or the end, and return the points that came."""
    score = game.score
    until(game, events.ENTERED | events.ENDED)
    return game.score - score


def place(game, x, turns=""):
    """Land the piece with its left edge at x. Returns its points, those for Down apart."""
    do(game, turns)
    for _ in range(abs(x - left(game))):
        game.tick(LEFT if x < left(game) else RIGHT)
        game.tick(0)
    assert left(game) == x
    rest(game)
    return settle(game)


def clear_pairs(game, pairs):
    """Clear two lines at a time, in a game that is dealt only O."""
    columns = range(0, game.rules.width, 2)
    outermost_first = sorted(columns, key=lambda x: -abs(x + 1 - game.rules.width / 2))
    for _ in range(pairs):
        for x in outermost_first:
            place(game, x)


def shaft(lines, width=10):
    """A field in which an upright I at the left wall clears this many lines."""
    unfinished = "." + "#" * (width - 2) + "."
    return [unfinished] * (4 - lines) + ["." + "#" * (width - 1)] * lines
