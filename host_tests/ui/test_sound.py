"""What the piezo plays."""

import itertools

import pytest

from support.handheld import Handheld, write_save


def listen(board, frames, key=None):
    """The tones heard, each once however long it lasts."""
    tones = []
    if key:
        board.press(key)
    for _ in range(frames):
        board.frames(1)
        tones.append(board.tone_hz)
        if key:
            board.release(key)
    return tuple(hz for hz, _ in itertools.groupby(tones) if hz)


def test_each_event_has_an_effect_of_its_own(tmp_path):
    write_save(tmp_path, "settings", music=False)
    with Handheld(flash=tmp_path) as board:
        board.deal("modern", pieces="TIII", field=["#########."] * 4 + ["###....###"])
        heard = [listen(board, 30, key) for key in ("new", "hold", "cw", "right")]
        board.taps("right", "right", "right")
        heard += [listen(board, 24, "up"), listen(board, 40), listen(board, 30, "up")]
        board.until(lambda: board.tone_hz)
        heard.append(listen(board, 30))
        assert board.game.lines == 5
        assert all(heard)
        assert len(set(heard)) == len(heard)


def test_the_tune_loops_and_stops_for_a_pause(tmp_path):
    write_save(tmp_path, "settings", tune="A")
    with Handheld(flash=tmp_path) as board:
        board.start_game()
        board.game.tick = lambda keys: 0
        board.frames(20)
        tune = listen(board, 384 * 12)
        assert len(set(tune)) > 8
        assert listen(board, 384 * 12) == tune
        board.until(lambda: board.tone_hz)
        assert listen(board, 100, "new") == listen(board, 10, "down") == ()
        assert listen(board, 60, "new")


@pytest.mark.parametrize("silenced", ["by the settings", "by having no piezo"])
def test_silence(tmp_path, silenced):
    no_piezo = {"PIEZO": None} if silenced == "by having no piezo" else {}
    write_save(tmp_path, "settings", sound=bool(no_piezo), music=bool(no_piezo))
    with Handheld(flash=tmp_path, **no_piezo) as board:
        board.boot()
        assert [listen(board, 30, key) for key in ("new", "cw", "left")] == [(), (), ()]
        assert board.scene == "play"


def test_each_clear_differs_and_a_combo_rises(tmp_path):
    write_save(tmp_path, "settings", music=False)
    heard = []
    for pieces, field in (("I", 1), ("O", 2), ("I", 3), ("I", 4)):
        with Handheld(flash=tmp_path) as board:
            row = "####..####" if pieces == "O" else "#####.####"
            game = board.start_game("modern", pieces=pieces, field=[row] * field + [".#########"])
            board.taps("cw")
            board.tap("up", frames=1)
            board.until(lambda: game.lines)  # noqa: B023
            assert game.lines == field
            heard.append(listen(board, 40))
    assert len(set(heard)) == 4
    with Handheld(flash=tmp_path) as board:
        game = board.start_game("modern", pieces="IIII", field=["###....###"] * 4)
        tops = []
        for lines in (1, 2, 3):
            board.tap("up", frames=1)
            board.until(lambda: game.lines == lines)  # noqa: B023
            tops.append(max(listen(board, 30)))
        assert tops == [1046, 1108, 1174]


def test_a_move_takes_one_tick_from_the_tune_and_a_shift_none(tmp_path):
    heard = []
    for sound in (False, True):
        write_save(tmp_path, "settings", sound=sound, tune="C")
        with Handheld(flash=tmp_path) as board:
            board.start_game("modern", pieces="TTT")
            board.frames(30)
            heard.append([])
            for key in ("left", "cw", "right", "up"):
                board.press(key)
                for _ in range(8):
                    board.frames(1)
                    heard[-1].append(board.tone_hz)
                    board.release(key)
    assert sum(tune != mixed for tune, mixed in zip(*heard, strict=True)) == 2


def test_each_volume_is_about_twice_the_last(tmp_path):
    levels = []
    for volume in range(1, 6):
        write_save(tmp_path, "settings", volume=volume)
        with Handheld(flash=tmp_path) as board:
            board.start_game()
            board.until(lambda: board.tone_hz)
            levels.append(board.tone_level)
    assert levels == pytest.approx([1 / 16, 1 / 8, 1 / 4, 1 / 2, 1], rel=0.05)


def test_the_title_has_a_tune_once_and_leaving_stops_it(tmp_path):
    write_save(tmp_path, "settings", sound=False)
    with Handheld(flash=tmp_path) as board:
        board.boot()
        assert len(set(listen(board, 300))) > 4
        board.taps("cw")
        assert listen(board, 100) == ()
        board.taps("ccw")
        assert (board.scene, listen(board, 100)) == ("title", ())
