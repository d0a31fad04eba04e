"""What a quad, a spin, a new level, a new best and a win sound and look like; and the results."""

import itertools
import json
from pathlib import Path

import pytest

from blocfall.core import Game, events
from blocfall.session.round import WIN
from blocfall_tools.play.terminal.words import call_outs
from support.handheld import DPAD, Handheld, find, read_save, well_of, write_save

TOTALS = Path(__file__).parents[1] / "data" / "totals-v1.json"
ONE_LINE = {"field": ["###....###", "#.#.#.#.#."], "pieces": "IOO"}


def quad(board):
    board.start_game("modern", pieces="IOO", field=["#.#######."] + ["#########."] * 4)
    board.taps("cw", "right", "right", "right", "right")


def spin(board):
    board.start_game(
        "modern", pieces="TOO", field=["####......", "###...####", "####.#####", "#.########"]
    )
    board.taps("cw")
    board.press("down")
    board.until(lambda: board.game.piece()[1] == board.game.ghost())
    board.release("down")
    board.taps("cw")


def level(board):
    board.start_game("modern", **ONE_LINE).lines = 9


def best(board):
    write_save(board.folder, "scores", tables={"modern/marathon": [["ADA", 50, 1, 1, 60]]})
    board.start_game("modern", **ONE_LINE)
    assert board.shows("HI 50")


def win(board):
    game = board.start_game("modern", mode="lucky", **ONE_LINE)
    game.lines = game.goal - 1


def single(board):
    board.start_game("modern", **ONE_LINE)


EVENTS = (single, quad, spin, level, best, win)
SPARK = [".#..#.", "..##..", "..##..", ".#..#."]


def witness(event, folder, **settings):
    """Drop the piece. Gives the notes heard, where sparks were seen, and the game's timing."""
    write_save(folder, "settings", music=False, **settings)
    with Handheld(flash=folder, **DPAD) as board:
        board.folder = folder
        event(board)
        game, tones, sparks, words = board.game, [], [], set()
        start_ms, start_ticks, sent = board.now_ms, game.ticks, board.panel.wire_bytes
        board.tap("up", frames=1)
        board.until(lambda: game.lines != 9 and game.cleared)
        for frame in range(56):
            board.frames(1)
            tones.append(board.tone_hz)
            if frame % 12 == 7:
                sparks.append(tuple(find(SPARK, board.screen())))
                words |= set(filter(board.calls_out, ("QUAD", "SPIN", "LEVEL", "BEST")))
        assert (board.panel.wire_bytes - sent) / (board.now_ms - start_ms) * 1000 / 60 < 120
        assert not board.panel.faults
        notes = tuple(hz for hz, _ in itertools.groupby(tones) if hz)
        return notes, tuple(sparks), words, (game.ticks - start_ticks, game.score)


def test_each_has_its_own_sound_and_picture_and_none_changes_the_timing(tmp_path):
    lively = {event: witness(event, tmp_path / event.__name__) for event in EVENTS}
    assert len({notes for notes, *_ in lively.values()}) == len(EVENTS)
    assert len({sparks for _, sparks, *_ in lively.values()}) == len(EVENTS)
    for event in (quad, spin, level, best):
        assert lively[event][2] == {event.__name__.upper()}
    for event in EVENTS:
        notes, sparks, words, timing = witness(
            event, tmp_path / "still" / event.__name__, flashing=False
        )
        assert (notes, words, timing) == (lively[event][0], *lively[event][2:])
        assert not any(sparks)


def test_a_quad_is_called_out_under_a_rule_set_with_no_bonuses():
    with Handheld(**DPAD) as board:
        game = board.start_game(pieces="I", field=["#########."] * 4)
        board.taps("cw", "right", "right", "right", "right")
        board.press("down")
        board.until(lambda: game.lines)
        board.frames(20)
        assert board.calls_out("QUAD")


def test_a_spin_is_called_out_with_its_size_and_gives_way_to_the_piece():
    with Handheld(**DPAD) as board:
        spin(board)
        board.tap("up", frames=1)
        board.until(lambda: board.calls_out("SPIN") and board.calls_out("DOUBLE"), frames=50)
        board.press("down")
        board.until(lambda: board.game.piece()[1][0][1] >= 7, frames=30)
        board.release("down")
        board.frames(6)
        assert board.well() == well_of(board.game)
        assert board.shows("DOUBLE")


def test_over_a_high_stack_the_call_out_is_in_the_header():
    with Handheld(**DPAD) as board:
        game = board.start_game("modern", pieces="IO", field=[".########."] * 14 + ["#" * 9 + "."])
        board.frames(5)
        board.app.screen.view.cheer(events.QUAD)
        board.frames(10)
        assert board.shows("QUAD")
        assert board.well() == well_of(game)


def test_a_newer_call_out_replaces_those_that_wait():
    with Handheld(**DPAD) as board:
        board.start_game("modern", mode="practice")
        view, seen = board.app.screen.view, set()
        view.cheer(events.EMPTY_WELL | events.BACK_TO_BACK)
        board.frames(20)
        view.cheer(events.QUAD)
        board.until(lambda: board.calls_out("QUAD"), frames=15)
        for _ in range(15):
            board.frames(10)
            seen |= set(filter(board.calls_out, ("CLEAR", "BACK")))
        assert not seen


def test_the_terminal_has_the_same_words_in_the_same_order():
    with Handheld() as board:
        table = board.module("blocfall.faces.game_view")._CALL_OUTS
    game = Game("modern")
    game.combo, game.cleared = 3, 2
    said = call_outs(game, -1)
    assert said[3::3] == ["SPIN DOUBLE", "COMBO 3", "LEVEL 1"]
    for text, (_, first, second) in zip(said, table, strict=True):
        assert text.encode().startswith(first + b" " + second if second else first)


@pytest.mark.parametrize("rotation", [0, 90])
def test_goals_replace_the_score_and_an_announcement_lasts(rotation):
    with Handheld(ROTATION=rotation, **DPAD) as board:
        board.boot()
        board.module("blocfall.faces.game_view").GameView.goals = (
            (b"PIECES", 7, lambda: board.game.placed),
            (b"HOLES", -1, lambda: 5),
        )
        board.start_game("modern", mode="practice")
        assert board.shows("PIECES 0/7 HOLES 5 MAX")
        assert not board.shows("LV") and not board.shows("LEVEL")
        board.taps("up")
        board.frames(12)
        assert board.shows("1/7")
        view = board.app.screen.view
        view.announce(b"SOLVED")
        view.cheer(WIN | events.QUAD)
        for frames in (16, 200):
            board.frames(frames)
            assert board.calls_out("SOLVED")


def notes_in(board, frames):
    tones = []
    for _ in range(frames):
        board.frames(1)
        tones.append(board.tone_hz)
    return [hz for hz, _ in itertools.groupby(tones) if hz]


def test_the_music_quickens_when_the_stack_is_high(tmp_path):
    write_save(tmp_path, "settings", sound=False, mode="practice")
    counts = []
    for rows in (2, 13):
        with Handheld(flash=tmp_path) as board:
            board.start_game(field=["#########."] * rows)
            counts.append(len(notes_in(board, 720)))
    assert counts[1] == pytest.approx(1.5 * counts[0], rel=0.12)


def test_there_are_three_tunes(tmp_path):
    heard = set()
    for tune in "ABC":
        write_save(tmp_path, "settings", sound=False, tune=tune)
        with Handheld(flash=tmp_path) as board:
            board.start_game()
            heard.add(tuple(notes_in(board, 200)))
    assert len(heard) == 3


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("flashing", [True, False])
def test_the_title_moves_unless_flashing_is_off(tmp_path, rotation, flashing):
    write_save(tmp_path, "settings", flashing=flashing)
    with Handheld(flash=tmp_path, ROTATION=rotation, **DPAD) as board:
        board.boot()
        pictures = set()
        for _ in range(4):
            board.frames(45)
            pictures.add(tuple(board.screen()))
        assert len(pictures) == (4 if flashing else 1)


def test_a_sprints_results_lead_with_its_time_and_add_the_figures(tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "totals.json").write_text(TOTALS.read_text())
    with Handheld(flash=tmp_path, **DPAD) as board:
        game = board.start_game("modern", mode="sprint", pieces="OTI", field=["#########."] * 4)
        game.lines = 36
        board.taps("up", "up", "cw", "right", "right", "right", "right")
        board.until(lambda: game.ticks == 125)
        board.tap("up", frames=1)
        board.frames(130)
        assert game.ticks == 150
        assert find(board.lettering("0:02.50", large=True), board.screen())
        assert board.page.rows[-4:] == [
            ("pieces/sec", "1.20"),
            ("keys/piece", "2.66"),
            ("in quads", "10%"),
            ("long bar gap", "2"),
        ]
        assert board.shows("you win 1.20 10% a new best!")
    before = json.loads(TOTALS.read_text())
    gains = {name: count - before[name] for name, count in read_save(tmp_path, "totals").items()}
    assert gains == {"version": 0, "games": 1, "pieces": 3, "lines": 40, "quads": 1, "seconds": 3}

    with Handheld(flash=tmp_path, **DPAD) as board:
        board.open("records", "totals")
        board.settle()
        assert board.shows("totals games 13 lines")
        assert find(board.lettering("1040", large=True), board.screen())
        board.taps("cw")
        board.start_game("modern", mode="sprint")
        assert board.shows("HI 0:02")
