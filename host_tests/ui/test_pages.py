"""Pages take any text, and redraw only what changed."""

import random

import pytest

from support.handheld import Handheld

WORDS = ["", "a", "championship", "W" * 40, "größe €", "so many words " * 12, "0:00.00"]


def draw(board, page):
    for _ in board.device.face.show(page):
        pass
    return board.drawn()


@pytest.mark.parametrize("rotation", [0, 90])
def test_any_text_fits_and_a_page_drawn_over_another_equals_a_fresh_one(rotation):
    chance = random.Random(rotation)
    with Handheld(ROTATION=rotation) as board:
        board.boot()
        faces = board.module("blocfall.faces.page")
        for style in (faces.LIST, faces.MESSAGE, faces.TITLE, faces.RESULTS, faces.SCORES) * 3:
            for _ in range(2):
                rows = [tuple(chance.choices(WORDS, k=4)) for _ in range(chance.randrange(1, 6))]
                heading, text, note, *hints = chance.choices(WORDS, k=6)
                page = faces.Page(style, heading, text, rows, 0, note, [("CW", h) for h in hints])
                over_the_last = draw(board, page)
            board.device.face.forget()
            assert over_the_last == draw(board, page), vars(page)


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_rule_set_with_a_long_name_and_description_is_offered_and_played(rotation):
    with Handheld(ROTATION=rotation) as board:
        board.boot()
        about = "The rules of the world championship, exactly as they were in 2010"
        rules = board.module("blocfall.core").Rules("championship", about=about)
        board.device.catalogue.find = lambda name: rules
        board.open("rules")
        board.settle()
        assert board.shows("the rules of NEW: play")
        board.start_game(rules)
        board.taps("new")
        board.settle()
        assert board.shows("championship marathon")


def test_a_move_of_the_cursor_redraws_two_lines_and_the_note():
    with Handheld() as board:
        board.boot()
        board.open()
        board.go_to("drills")
        canvas, rows = board.device.display.canvas, set()
        stamp = canvas.stamp
        canvas.stamp = lambda sprite, x, y, *inks: rows.add(y) or stamp(sprite, x, y, *inks)
        canvas.clear = None
        board.taps("down")
        assert {y for y in rows if y < 83} == {31, 40}
        assert max(rows) < 108  # where the hints begin
