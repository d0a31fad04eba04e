"""A drill of the user's own: its file's check, and `blocfall play --drill`."""

import json
from pathlib import Path

import pygame
import pytest

from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall.session import drill as firmware
from blocfall_tools.config import drills, toml_file
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.errors import UserError
from blocfall_tools.play.terminal.drill import DrillPlay
from blocfall_tools.play.terminal.presses import Taps
from support.handheld import read_save
from support.window import key, play, press, sit, tap, wait  # noqa: F401

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "side-door.toml"
TEXT = EXAMPLE.read_text()


def load(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return drills.load(folder / "mine.toml")


def test_the_built_in_drills_pass_the_same_check_unchanged():
    for name in firmware.every_key():
        fields = firmware.built_in(name)
        assert drills.check(fields, str) == fields | {"version": 1}, name


def test_the_examples_are_drills_and_the_manual_shows_one_and_every_field():
    for name in ("side-door", "spin-twice"):
        path = EXAMPLE.with_stem(name)
        assert drills.is_drill(toml_file.read(path)[0])
        assert drills.load(path)["solution"]
    assert not drills.is_drill({"like": "modern", "about": "Narrow", "height": 12})
    manual = (DOCS / "drills.md").read_text()
    assert TEXT.partition("\n")[2] in manual
    assert f"are {len(list(firmware.every_key()))}," in manual
    assert all(f"`{name}" in manual for name in (*drills.FIELDS, *dict(firmware.GOALS)))


def test_a_file_typed_more_loosely_reads_the_same(tmp_path):
    loose = TEXT.replace('"JI"', '"j, i"').replace("\n.", "\n  ..........\n  .")
    loose = loose.replace("left drop", "Left").replace("Tuck the", "T\u00fcck  the")
    assert load(tmp_path, loose) == drills.load(EXAMPLE)


MISTAKES = [
    ("pieces =", "peices =", "line 3: a drill has no field 'peices'; use well, pieces"),
    ('pieces = "JI"', "", "toml: pieces must be 1 to 20 of the letters LJIOZST"),
    ('"JI"', '"JX"', "line 3: pieces must be .*, not 'JX'"),
    ("{ lines = 1, holes = 0 }", "1", "line 4: goal must be a table.* lines, quads"),
    ("lines =", "line =", "line 4: a goal has no part 'line'; use lines"),
    ("lines = 1", "lines = true", "line 4: the goal's lines must be a whole number from 1 to 99"),
    ("lines = 1", "empty = false", "line 4: the goal's empty must be true"),
    ("goal = { lines = 1, holes = 0 }", "[goal]\nlines = 1", "line 4: well is inside the goal"),
    ("##.......#", "##......#", "line 5: row 2 of well.* is 9 wide; make it 10"),
    ("........##", "....##", "line 5: row 1 of well.* make it 8 to 12"),
    ("##.......#", "##########", "line 5: row 2 of well.* is full"),
    ("##.......#", "xx.......#", "line 5: row 2 of well.* has 'X'; use . for a gap"),
    ("##.......#", "#.........\n" * 16, "line 5: well has 17 rows; draw at most 16"),
    ("Tuck", "T" * 40, "line 2: hint has 93 characters; the screen holds 80"),
    ("Tuck", "\u2022", "line 2: the screen cannot show '\u2022'"),
    ("left drop", "west drop", "line 9: piece 2 of solution has the move 'west'; use left"),
    ('drop", "left', "drop left", "line 9: piece 1 of solution .* drop only at the end"),
    ("left drop", "drop", r"(?s)line 9: solution does not reach the goal.*\n##\.\.\.\.JJJ#"),
    (', "left drop"', "", "line 9: solution does not reach the goal.* After piece 1 "),
    ('"left drop"', '"left", "left"', "line 9: solution goes on .* end it at piece 2"),
]


@pytest.mark.parametrize(("right", "wrong", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_names_the_file_the_line_and_what_is_allowed(tmp_path, right, wrong, message):
    with pytest.raises(UserError, match=message) as caught:
        load(tmp_path, TEXT.replace(right, wrong))
    assert caught.value.message.startswith(str(tmp_path / "mine.toml"))


def test_the_largest_drill_fits_the_board_s_limit_on_a_file():
    fields = {
        "well": ["." * 12] * drills.MOST_ROWS,
        "hint": '"' * drills.MOST_LETTERS,
        "pieces": "I" * drills.MOST_PIECES,
        "goal": dict.fromkeys(dict(firmware.GOALS), 99),
        "solution": ["right " * drills.MOST_MOVES] * drills.MOST_PIECES,
    }
    assert len(json.dumps(fields)) < firmware.MOST_BYTES


def test_the_window_opens_it_and_remembers_that_it_was_solved(sit, user_folder):  # noqa: F811
    def player():
        yield from wait(10)
        tap("enter")
        yield from wait(30)
        tap("right")
        press("down")
        yield from wait(60)
        key(pygame.KEYUP, "down")
        for place in ("right", "right", "space", "left", "space"):
            tap(place)
            yield from wait(8)
        yield from wait(130)

    sit(player())
    assert play("--drill", EXAMPLE).exit_code == 0
    assert sit.app.screen.page().heading == "solved!"
    assert read_save(user_folder, "drills")["solved"] == ["added/side-door"]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--rules=modern"], "leave out the rest"), (["--board=pico-led"], "needs 10x14 LEDs")],
)
def test_options_that_do_not_go_with_a_drill_are_refused(options, message):
    result = play("--drill", EXAMPLE, *options)
    assert (result.exit_code, message in result.output) == (1, True)


def test_the_terminal_plays_it_too(tmp_path):
    drill = firmware.Drill("added", "mine", drills.load(EXAMPLE))
    scene = DrillPlay(drill, Settings(Store(str(tmp_path / "saves"))), Keymap(), Taps())

    def after(*keys, frames=8):
        for name in keys:
            scene.press(name)
            for _ in range(frames):
                scene.frame()
        return "".join(cell[0] for _, cell in sorted(scene.picture().cells.items()))

    assert "NOT YET" in after("space", "space")
    assert "SOLVED" not in after("tab", frames=400)
    assert not (tmp_path / "saves").exists()
    assert "SOLVED" in after(
        "n", "right", *["down"] * 13, "right", "right", "space", "left", "space", *"aaaa"
    )
    assert read_save(tmp_path, "drills")["solved"] == ["added/mine"]
