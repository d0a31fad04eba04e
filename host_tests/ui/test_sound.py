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
        tune = listen(board, 128 * 12)
        assert len(set(tune)) > 8
        assert listen(board, 128 * 12) == tune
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
