"""The drills: each can be solved and none by dropping; and their screens, through the pins."""

import json
import shutil
from pathlib import Path

import pytest

from blocfall.core import UP
from blocfall.session import drill as drills
from blocfall_tools.sim.unixport import UnixBoard
from support.handheld import Handheld, read_save, well_of, write_save
from support.little_flash import LittleFlash

DATA = Path(__file__).parents[1] / "data"
KEYS = [key for key in drills.every_key() if not key.startswith(drills.ADDED)]
SAMPLE = json.loads((DATA / "drill-v1.json").read_text())


def play(drill, keys):
    attempt = drills.Attempt(drill)
    while not attempt.verdict:
        assert attempt.game.ticks < 5000
        attempt.advance(keys(attempt))
    attempt.solved = attempt.verdict == 1
    return attempt


def test_there_are_enough_in_every_group_and_no_two_are_alike():
    assert all(sum(key.startswith(group) for key in KEYS) >= 4 for group in drills.GROUPS)
    assert {key.split("/")[0] for key in KEYS} == set(drills.GROUPS)
    puzzles = {(*fields["well"], fields["pieces"]) for fields in map(drills.built_in, KEYS)}
    assert len(puzzles) == len(set(KEYS)) == len(KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_its_solution_solves_it_with_every_piece_and_dropping_does_not(key):
    drill = drills.load(key, [])
    attempt = play(drill, drills.Attempt.keys)
    assert (attempt.solved, attempt.game.placed) == (True, len(drill.pieces))
    assert not play(drill, lambda attempt: UP * (attempt.game.ticks % 2)).solved


@pytest.mark.parametrize("key", KEYS)
def test_its_solution_falls_short_of_any_harder_goal(key):
    fields = drills.built_in(key)
    for part, count in fields["goal"].items():
        harder = count - 1 if part in ("holes", "height") else count + 1
        if harder >= 0:
            drill = drills.Drill("", "", fields | {"goal": {part: harder}})
            assert not play(drill, drills.Attempt.keys).solved, part


def test_a_covered_gap_is_a_hole_and_a_top_out_is_a_miss():
    def solved(pieces, **goal):
        drill = drills.Drill("", "", {"well": [], "pieces": pieces, "goal": goal})
        return play(drill, lambda attempt: UP * (attempt.game.ticks % 2)).solved

    assert [solved("OI", holes=most) for most in (3, 4)] == [False, True]
    assert [solved("O" * count, holes=0) for count in (7, 8)] == [True, False]


def go_to(board, key=""):
    board.open("drills", *filter(None, key.split("/")))


def solve(board, solution):
    """With a thumb's pauses, on the stick."""
    for moves in solution:
        board.until(board.game.piece)
        for move in moves.split():
            if move == "down":
                board.press("down")
                board.until(lambda: board.game.piece()[1] == board.game.ghost())
                board.release("down")
                board.frames(45)
            else:
                board.tap("up" if move == "drop" else move, frames=8)
    board.until(lambda: board.scene == "page")
    board.settle()


@pytest.mark.parametrize("key", ["stacking/first fit", "tucks/nose in", "spins/triple"])
def test_one_is_solved_with_the_stick_and_no_hold_and_stays_ticked(tmp_path, key):
    group, name = key.split("/")
    with Handheld(flash=tmp_path, STICK_SWITCH=None) as board:
        go_to(board, key)
        board.taps("cw")
        solve(board, drills.built_in(key)["solution"])
        assert board.shows("solved!")
        board.taps("cw")
        following = KEYS[KEYS.index(key) + 1].split("/")[1]
        assert board.page.heading == following
        board.taps("ccw")
        assert board.page.rows[board.page.chosen][0] == "- " + following
    assert read_save(tmp_path, "drills") == {"version": 1, "solved": [key]}
    with Handheld(flash=tmp_path) as board:
        go_to(board, group)
        assert [row[0] for row in board.page.rows if "^" in row[0]] == ["^ " + name]


@pytest.mark.parametrize("frames", [20, 120], ids=["at the well", "at the page"])
def test_one_press_starts_a_failed_try_again(tmp_path, frames):
    with Handheld(flash=tmp_path) as board:
        go_to(board, "spins/first spin")
        board.taps("cw")
        board.settle()
        start = board.screen()
        board.tap("up")
        board.frames(frames)
        board.taps("cw")
        board.settle()
        assert (board.scene, board.screen()) == ("play", start)
    assert not (tmp_path / "saves" / "drills.json").exists()


def test_watching_earns_no_tick(tmp_path):
    with Handheld(flash=tmp_path) as board:
        go_to(board, "tucks/tuck first")
        board.taps("down")
        watched = board.game
        board.until(lambda: board.scene == "page")
        assert (watched.lines, board.page.heading) == (2, "tuck first")
    assert not (tmp_path / "saves" / "drills.json").exists()


def test_new_pauses_a_try_and_resumes_it_as_it_was():
    with Handheld() as board:
        go_to(board, "tucks/tuck first")
        board.taps("cw", "up")
        mine = board.game
        board.taps("new")
        board.settle()
        assert board.scene == "pause" and board.shows("paused resume goal:")
        board.taps("new")
        board.settle()
        assert (board.scene, board.game, mine.placed) == ("play", mine, 1)
        assert board.well() == well_of(mine)
        board.taps("new")
        board.pick("try again")
        assert (board.scene, board.game.placed) == ("play", 0)


def test_no_piece_is_previewed_that_will_not_come():
    with Handheld() as board:
        go_to(board, "stacking/first fit")
        board.taps("cw")
        shown = [box.show(-1) for box in board.app.screen.view.previews]
        assert shown == [True, False, False]


def overlap(one, other):
    """Each is an x, a y, a width and a height."""
    return all(one[n] < other[n] + other[n + 2] and other[n] < one[n] + one[n + 2] for n in (0, 1))


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("size", ["128x64", "240x240", "240x135", "320x240", "320x170"])
def test_every_word_and_the_well_of_every_page_are_drawn(size, rotation):
    name, wiring = ("pico", {}) if size == "128x64" else ("pico-st7789", {"TFT_SIZE": size})
    with Handheld(name, ROTATION=rotation, **wiring) as board:
        board.boot()
        screens, model, pictures = (
            board.module(f"blocfall.{m}")
            for m in ("programs.drills", "session.drill", "faces.pictures")
        )
        canvas = board.device.display.canvas
        for key in KEYS:
            drill, marks = model.load(key, []), []
            page = screens.DrillPage(board.app.screen, drill, ()).page()
            list(board.device.face.lay_out(page, marks))
            (well,) = [mark for mark in marks if mark[0] is pictures._well]
            texts = [mark for mark in marks if isinstance(mark[1], tuple) and mark is not well]
            bars = [hint for mark in marks if isinstance(mark[1], list) for hint in mark[1]]
            words = [mark[1][0] for mark in texts] + [hint[0] for hint in bars]
            drawn = b" ".join(words).decode().upper()
            for text in (page.heading, page.text, page.note, *(does for _, does in page.hints)):
                assert text.upper() in drawn, key
            (rows, pitch, _), x, y, width, height = well[1:6]
            assert list(rows) == list(drill.well) or not drill.well, key
            assert pitch >= 2, key
            assert 0 <= x <= canvas.width - width and 0 <= y <= canvas.height - height, key
            assert not [mark for mark in texts if overlap(mark[2:6], well[2:6])], key


def test_the_version_1_samples_are_read_and_a_key_that_is_not_known_is_kept(tmp_path):
    write_save(tmp_path, "drills", **json.loads((DATA / "drills-v1.json").read_text()))
    (tmp_path / "own" / "drills").mkdir(parents=True)
    shutil.copy(DATA / "drill-v1.json", tmp_path / "own" / "drills" / "mine.json")
    with Handheld(flash=tmp_path) as board:
        go_to(board)
        counts = [row[1][:2] for row in board.page.rows]
        assert counts == ["1/", "0/", "0/", "1/", "0/", "0/", "0/"]
        board.pick("added")
        board.taps("cw", "cw")
        solve(board, SAMPLE["solution"])
    assert read_save(tmp_path, "drills")["solved"][2:] == ["added/side-door", "added/mine"]


DAMAGE = {
    "cut short": json.dumps(SAMPLE)[:-9],
    "a list": "[]",
    "deep": "[" * 4000,
    "newer": json.dumps(SAMPLE | {"version": 2}),
    **{
        f"{field}={bad}": json.dumps(SAMPLE | {field: bad})
        for field, bad in [
            ("well", ["##########"]),
            ("well", ["#."]),
            ("pieces", "Q"),
            ("pieces", 7),
            ("goal", {}),
            ("hint", None),
            ("solution", ["jump"]),
        ]
    },
}


@pytest.mark.parametrize("text", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_drill_is_skipped_with_a_message(tmp_path, text):
    folder = tmp_path / "own" / "drills"
    folder.mkdir(parents=True)
    (folder / "bad.json").write_text(text)
    (folder / "good.json").write_text(json.dumps(SAMPLE))
    with Handheld(flash=tmp_path) as board:
        go_to(board)
        board.settle()
        assert board.shows("the drill bad skipped")
        board.taps("cw")
        board.pick("added")
        assert board.page.rows == [("- good", "")]


def test_a_tick_that_cannot_be_saved_is_said_so():
    flash = LittleFlash()
    flash.fill()
    with Handheld(flash=flash) as board:
        go_to(board, "tucks/slide in")
        board.taps("cw")
        solve(board, drills.built_in("tucks/slide in")["solution"])
        assert board.shows("solved! not saved:")


def test_a_board_with_one_button_can_leave_a_try_and_its_page():
    with Handheld(BUTTON_NEW=None, BUTTON_CCW=None) as board:
        go_to(board, "stacking/steps")
        board.taps("cw")
        board.tap("cw", frames=35)
        board.wait_for_screen()
        board.pick("quit")
        board.taps("left")
        assert board.scene == "list"


def test_a_board_with_no_new_button_can_resume_a_try():
    with Handheld(BUTTON_NEW=None, BUTTON_CCW=None) as board:
        go_to(board, "stacking/steps")
        board.taps("cw", "up")
        rows = board.game.rows()
        board.tap("cw", frames=35)
        assert board.shows("paused resume")
        board.pick("resume")
        assert (board.scene, board.game.placed, board.game.rows()) == ("play", 1, rows)


def test_drills_are_played_and_judged_with_the_heap_locked(micropython):
    keys = ["stacking/whole bag", "spins/back to back", "combos/four wide", "emptying/twins"]
    director = DATA.parent / "support" / "directors" / "drills.py"
    puzzles = [drills.built_in(key) for key in keys]
    ticks = [play(drills.load(key, []), drills.Attempt.keys).game.ticks for key in keys]
    marks = UnixBoard(lcd=False).run(director, drills=list(zip(puzzles, ticks, strict=True)))
    assert [mark.facts["solved"] for mark in marks] == [True] * len(keys)
