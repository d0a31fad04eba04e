"""No input is eaten, and none does harm."""

import pytest

from support.handheld import DPAD, Handheld, column_of, find, read_save, well_of, write_save

ONE_ROW_TO_GO = {"field": ["###....###"], "pieces": "ITL"}
NO_HOLD_BUTTON = {"STICK_SWITCH": None}


@pytest.fixture
def board(tmp_path):
    with Handheld(flash=tmp_path, **DPAD, BUTTON_HOLD=9) as board:
        yield board
        assert not board.panel.faults


def test_holding_new_to_resume_never_restarts(board):
    game = board.start_game()
    board.taps("new")
    board.tap("new", frames=200)
    assert (board.scene, board.game) == ("play", game)


def test_new_just_after_a_top_out_does_not_skip_the_results(board):
    board.start_game("modern")
    while board.scene == "play":
        board.tap("up")
    while not board.shows("pieces"):
        assert board.scene == "results"
        board.tap("new")
    board.frames(40)
    board.taps("new")
    assert board.scene == "play"


@pytest.mark.parametrize("rules", ["modern", "trs80"])
@pytest.mark.parametrize(
    ("wiring", "chord", "piece"),
    [({}, True, "T"), (NO_HOLD_BUTTON, True, "L"), (NO_HOLD_BUTTON, False, "T")],
)
def test_both_turn_buttons_hold_only_with_no_hold_button(tmp_path, rules, wiring, chord, piece):
    write_save(tmp_path, "settings", hold_chord=chord)
    with Handheld(flash=tmp_path, **wiring) as board:
        game = board.start_game(rules, pieces="TL")
        board.press("cw")
        board.frames(3)
        board.taps("ccw")
        assert game.piece()[0] == piece
        board.release("cw")
        board.taps("new")
        board.pick("settings")
        board.pick("buttons")
        assert (("both hold", "on" if chord else "off") in board.page.rows) == bool(wiring)


@pytest.mark.parametrize(
    ("rules", "buffered", "turn"),
    [
        ("standard", "auto", 1),
        ("modern", "auto", 1),
        ("modern", "off", 0),
        ("classic", "auto", 0),
        ("classic", "on", 1),
    ],
)
def test_a_turn_held_through_a_clear(board, tmp_path, rules, buffered, turn):
    write_save(tmp_path, "settings", rules=rules, buffered=buffered)
    game = board.start_game(**ONE_ROW_TO_GO)
    board.press("down")
    board.until(lambda: game.placed)
    board.press("cw")
    board.until(game.piece)
    board.frames(2)
    assert game.state.falling.turn == turn


def counted(board):
    """The frames from the well's being in view to the next tick."""
    game = board.game
    board.until(lambda: not board.app.working)
    ticks, start = game.ticks, board.frame_count
    assert board.well() == well_of(game)
    board.until(lambda: game.ticks > ticks)
    return board.frame_count - start


@pytest.mark.parametrize(
    ("mode", "frames"), [("marathon", 1), ("dig", 1), ("sprint", 61), ("ultra", 61), ("race", 61)]
)
def test_only_a_game_against_the_clock_starts_with_a_count(board, mode, frames):
    board.deal(mode=mode)
    board.tap("new")
    board.until(lambda: board.game)
    assert counted(board) == frames


def test_a_resume_is_counted_in_and_a_held_direction_acts_at_once(board):
    game = board.start_game(pieces="T")
    board.taps("new")
    board.press("left")
    board.tap("new", frames=1)
    pictures = set()
    ticks = game.ticks
    for _ in range(3):
        board.frames(20)
        pictures.add(tuple(board.screen()))
    assert (len(pictures), game.ticks) == (3, ticks)
    board.until(lambda: game.ticks > ticks, 20)
    assert column_of(game) == 2


@pytest.mark.parametrize(("rotation", "size"), [(90, 4), (0, 2)])
def test_a_new_o_shows_whole_under_modern(rotation, size):
    with Handheld(ROTATION=rotation) as board:
        board.start_game("modern", pieces="OIII")
        pair = ".." + "#" * size + "." + "#" * size + ".."
        blank = "." * len(pair)
        assert find([pair] * size + [blank] + [pair] * size + [blank], board.screen())


def test_new_on_a_score_table_starts_the_game_that_is_shown(board):
    board.open("records", "high scores")
    board.taps("right", "right", "down", "down", "new")
    assert (board.game.rules.name, board.game.mode) == ("classic", "sprint")


@pytest.mark.parametrize(
    ("wiring", "saved", "hidden"),
    [
        ({}, {}, ""),
        ({}, {"rules": "standard"}, "both hold"),
        ({}, {"rules": "matrix"}, "slide wait, slide step, hard drop, both hold"),
        ({}, {"rules": "pic"}, "buttons, hard drop, swap turns, both hold"),
        ({}, {"music": False}, "tune"),
        ({"PIEZO": None}, {}, "sound, effects, music, tune"),
        ({"LCD_BACKLIGHT": None}, {}, "brightness"),
        (DPAD | {"BUTTON_HOLD": 9}, {}, "both hold, set up stick"),
    ],
)
def test_settings_are_hidden_where_they_do_not_apply(tmp_path, wiring, saved, hidden):
    groups = {
        "sound": {"effects", "music", "tune"},
        "screen": {"ghost", "flashing", "rotation", "brightness"},
        "buttons": {"hard drop", "both hold", "swap turns"},
        "timing": {"slide wait", "slide step", "soft drop", "early keys"},
    }
    missing = {*groups, "set up stick", "self-test", "defaults"}.union(*groups.values())
    write_save(tmp_path, "settings", **{"rules": "modern"} | saved)
    with Handheld(flash=tmp_path, **NO_HOLD_BUTTON | {"LCD_BACKLIGHT": 14} | wiring) as board:
        board.open("settings")
        missing -= set(board.labels)
        for group in [label for label in board.labels if label in groups]:
            board.pick(group)
            missing -= set(board.labels)
            board.taps("ccw")
    assert missing == set(filter(None, hidden.split(", ")))


@pytest.mark.parametrize(
    ("handling", "frames", "column"),
    [
        ({}, 16, 1),
        ({"das": 20}, 16, 2),
        ({"das": 4}, 10, 0),
        ({"das": 4, "arr": 0}, 5, 0),
        ({"arr": 0}, 15, 0),
    ],
)
def test_das_and_arr(board, tmp_path, handling, frames, column):
    write_save(tmp_path, "settings", **handling)
    game = board.start_game(pieces="T")
    board.tap("left", frames=frames)
    assert column_of(game) == column


@pytest.mark.parametrize(("soft_drop", "rows"), [(None, 2), (1, 6), (0, 19)])
def test_the_soft_drop_speed(board, tmp_path, soft_drop, rows):
    write_save(tmp_path, "settings", soft_drop=soft_drop)
    game = board.start_game("modern", pieces="T")
    before = game.state.falling.y
    board.tap("down", frames=6)
    assert game.state.falling.y - before == rows


@pytest.mark.parametrize(
    ("repeat", "das", "arr"), [("slow", 25, 9), ("fast", 8, 2), ("auto", None, None)]
)
def test_the_released_presets_become_das_and_arr(board, tmp_path, repeat, das, arr):
    write_save(tmp_path, "settings", repeat=repeat)
    board.open("rules", "original")
    assert read_save(tmp_path, "settings") == {
        "version": 3,
        "rules": "original",
        "das": das,
        "arr": arr,
    }


def test_pause_shows_the_score_and_opens_the_settings(board, tmp_path):
    game = board.start_game("modern")
    board.taps("up", "new")
    board.settle()
    assert find(board.lettering(str(game.score), large=True), board.screen())
    board.pick("settings")
    assert board.labels == ["sound", "screen", "buttons", "timing"]
    board.pick("sound")
    board.pick("effects")
    board.taps("ccw", "ccw")
    assert (board.scene, board.game) == ("pause", game)
    assert read_save(tmp_path, "settings")["sound"] is False


def test_left_and_right_on_the_title_choose_the_rule_set(board, tmp_path):
    board.boot()
    board.taps("left", "right", "right", "right")
    board.frames(130)
    assert board.shows("classic")
    assert read_save(tmp_path, "settings")["rules"] == "classic"
