"""The canvas, against plain arithmetic."""

import random
from types import SimpleNamespace

import pytest

from blocfall_tools.sim.virtual import VirtualBoard

TO_PANEL = {
    0: lambda x, y: (x, y),
    90: lambda x, y: (y, 63 - x),
    180: lambda x, y: (127 - x, 63 - y),
    270: lambda x, y: (127 - y, x),
}


def sprite(rows):
    bits = [int(row.replace(".", "0").replace("#", "1").ljust(8, "0"), 2) for row in rows]
    return bytearray([len(rows[0]), len(rows), *bits])


@pytest.fixture
def module():
    def make(pixels, touched, rotation):
        canvas = board.module("blocfall.drivers.canvas").Canvas(pixels, touched)
        canvas.turn(rotation)
        return canvas

    with VirtualBoard() as board:
        yield SimpleNamespace(Canvas=make, sprite=sprite)


def inked(pixels):
    return {(at % 128, at // 128) for at in range(8192) if pixels[at // 8] << at % 8 & 0x80}


@pytest.mark.parametrize("rotation", TO_PANEL)
def test_it_draws_turned_and_marks_just_the_words_that_it_changes(module, rotation):
    pixels, touched = bytearray(1024), bytearray(128)
    canvas = module.Canvas(pixels, touched, rotation)
    chance, expected = random.Random(rotation), set()
    for turn in range(30):
        width, height = chance.randint(1, 8 if turn % 2 else 40), chance.randint(1, 20)
        left = chance.randint(0, canvas.width - width)
        top = chance.randint(0, canvas.height - height)
        invert = chance.random() < 0.3
        touched[:] = bytes(128)
        if turn % 2:
            rows = ["".join(chance.choices("#.", k=width)) for _ in range(height)]
            canvas.stamp(module.sprite(rows), left, top, not invert, invert)
        else:
            rows = ["#" * width] * height
            canvas.fill(left, top, width, height, not invert)
        before = set(expected)
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                change = expected.add if (mark == "#") != invert else expected.discard
                change(TO_PANEL[rotation](left + x, top + y))
        marked = {(w, y) for y in range(64) for w in range(8) if touched[64 + y] >> w & 1}
        assert marked == {(x // 16, y) for x, y in before ^ expected}
    assert inked(pixels) == expected


@pytest.mark.parametrize("box", [(-1, 0, 2, 2), (0, -1, 2, 2), (63, 0, 2, 2), (0, 127, 2, 2)])
def test_drawing_off_the_screen_is_refused(module, box):
    pixels = bytearray(1024)
    with pytest.raises(ValueError, match="off the screen"):
        module.Canvas(pixels, bytearray(128), 90).fill(*box)
    assert not any(pixels)


def test_the_falling_piece_is_drawn_beyond_the_budget_and_marked_urgent(module):
    pixels, touched = bytearray(1024), bytearray(128)
    tiles = [module.sprite([row]) for row in "." + "#" * 31]
    wanted, shown = bytearray([8, 8, 8, 24]), bytearray(4)
    one_column_with_a_budget_of_two = bytearray([0, 0, 1, 1, 4, 1, 2])
    canvas = module.Canvas(pixels, touched, 0)
    assert canvas.tiles(tiles, wanted, shown, one_column_with_a_budget_of_two)
    assert inked(pixels) == {(0, 0), (0, 1), (0, 3)}
    assert list(touched[:4]) == [0, 0, 0, 1]
    assert not canvas.tiles(tiles, wanted, shown, one_column_with_a_budget_of_two)
    assert shown == wanted
