"""Programs on a heap that is too small for all of them, and running out of memory."""

import json
from pathlib import Path

import pytest

from blocfall_tools.sim.unixport import FirmwareStopped, UnixBoard
from blocfall_tools.sim.virtual import FirmwareCrash
from support.handheld import Handheld, read_save, read_scores, write_save
from support.little_flash import LittleFlash

DIRECTORS = Path(__file__).parents[1] / "support" / "directors"
TABLES = {"modern/marathon": [["ADA", 500, 5, 1, 600]]}
TO_VERSUS = ("cw", "down", "cw", "new")


def says(board, words):
    """Whether a unix board's panel, held upright, has these words in plain or inverted type."""
    with Handheld(panel=board.panel) as reader:
        return reader.shows(words)


@pytest.mark.parametrize("heap_bytes", [85_000, 110_000, 130_000])
def test_a_heap_too_small_to_start_on_gets_a_plain_message(micropython, heap_bytes):
    board = UnixBoard(heap_bytes=heap_bytes)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "keys.py", keys=[0] * 60))
    assert says(board, "out of memory your saves are safe")


def test_sources_that_are_too_big_say_to_use_the_compiled_build(micropython):
    board = UnixBoard(heap_bytes=170_000, compiled=False)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "keys.py", keys=[0] * 60))
    assert says(board, "out of memory use the compiled")


def test_a_heap_that_fills_to_the_last_block_still_has_room_to_restart(micropython):
    board = UnixBoard(heap_bytes=300_000)
    with pytest.raises(FirmwareStopped):
        list(board.run(DIRECTORS / "glutton.py"))
    list(board.run(DIRECTORS / "keys.py", keys=[0] * 60))
    assert says(board, "too little memory")
    assert board.panel.faults == []


def programs(board):
    prefix = "blocfall.programs."
    return {name.removeprefix(prefix) for name in board.sandbox.modules if name.startswith(prefix)}


def leave_free(board, kb):
    board.sandbox.built_in["gc"].mem_free = lambda: kb * 1000


def never_fits(board, module):
    def on_import(name, loaded):
        if name == module:
            raise MemoryError

    board.sandbox.on_import = on_import


def fail_once_at(board, failing_call):
    def on_call(call):
        if call == failing_call:
            board.circuit.on_call = lambda call: None
            raise MemoryError

    board.circuit.on_call = on_call


@pytest.mark.parametrize(("free_kb", "loaded"), [(110, {"home", "menu", "bot"}), (45, {"bot"})])
def test_a_program_opens_at_once_if_its_size_is_free_and_otherwise_alone(tmp_path, free_kb, loaded):
    with Handheld(flash=tmp_path) as board:
        leave_free(board, free_kb)
        board.boot()
        board.taps(*TO_VERSUS)
        board.until(lambda: board.scene == "play" and not board.app.busy)
        assert (programs(board), board.soft_resets) == (loaded, len(loaded) == 1)
        board.taps("new", "up", "cw", "cw")
        assert board.scene == "menu"
    assert not list(tmp_path.glob("saves/restart*"))


def test_a_setup_comes_whole_through_the_restart():
    with Handheld() as board:
        leave_free(board, 40)
        board.boot()
        setup = board.module("blocfall.remote").Setup("calc", mode="versus", seed=77, repeat=(3, 1))
        setup.opponent, setup.wins = "bot 4", (1, 0)
        board.remote.start(setup)
        board.until(lambda: board.soft_resets and board.scene == "play" and not board.app.busy)
        assert board.serial[-1] == "NEW GAME rules=calc mode=versus level=0 seed=77"
        played = board.app.screen.round
        assert (played.opponent, played.score()) == ("bot 4", "1:0")
        assert board.game.snapshot()["repeat"] == [3, 1]


def test_a_restart_that_cannot_leave_its_note_is_not_made():
    flash = LittleFlash()
    flash.fill()
    with Handheld(flash=flash) as board:
        leave_free(board, 40)
        board.boot()
        board.taps(*TO_VERSUS)
        assert (board.scene, board.soft_resets) == ("play", 0)


@pytest.mark.parametrize(
    "note",
    [
        {"open": "bot"},
        {"program": "bot", "screen": "", "resume": False, "notices": []},
        {"program": "os", "screen": "", "resume": False, "notices": 5},
        {"resume": False, "notices": [], "game": ["modern", {"mode": "x"}, 0, [0, 0]]},
        {"resume": False, "notices": [], "game": ["modern", {"mode": "versus"}, 9, [0, 0]]},
        {"resume": False, "notices": [], "game": ["calc", 1, 0, "ab"]},
    ],
)
def test_a_note_that_makes_no_sense_leads_to_the_title(tmp_path, note):
    write_save(tmp_path, "restart", **note)
    with Handheld(flash=tmp_path) as board:
        board.boot()
        assert board.scene == "title"


@pytest.mark.parametrize(
    "spoil", [lambda b: leave_free(b, 35), lambda b: never_fits(b, "blocfall.core.bot")]
)
def test_the_demo_never_restarts_the_board(spoil):
    with Handheld() as board:
        spoil(board)
        board.frames(3 * 20 * 60 + 200)
        assert (board.soft_resets, board.scene) == (0, "title")
        assert board.shows("play")


def test_running_out_in_the_menu_after_a_demo_is_said_too():
    with Handheld() as board:
        board.boot()
        board.until(lambda: board.scene == "demo" and not board.app.busy)
        board.taps("cw", "cw")
        fail_once_at(board, "SPI.write")
        board.taps("down")
        assert (board.soft_resets, board.scene) == (1, "notice")


def test_a_program_that_can_never_fit_is_said_so_and_the_rest_plays():
    with Handheld() as board:
        never_fits(board, "blocfall.programs.service")
        board.press("new")
        board.boot()
        board.release("new")
        board.settle()
        assert board.soft_resets == 1 and board.shows("too little memory")
        board.taps("cw", "new")
        assert board.scene == "play"


def test_home_that_can_never_fit_does_not_loop():
    with Handheld() as board:
        never_fits(board, "blocfall.programs.home")
        with pytest.raises(FirmwareCrash):
            board.boot()
        assert board.soft_resets == 0 and board.shows("out of memory")


def test_running_out_in_play_or_in_the_menu_loses_neither_the_game_nor_a_choice(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.open("play", "marathon", "level")
        fail_once_at(board, "SPI.write")
        board.taps("down", "cw")
        assert (board.soft_resets, read_save(tmp_path, "settings")["level"]) == (1, 1)
        board.frames(120)  # The stick was held as the board restarted, and is measured again.
        game = board.start_game()
        fail_once_at(board, "SPI.write")
        board.until(lambda: board.soft_resets == 2)
        board.settle()
        assert board.shows("too little memory")
        board.taps("cw")
        assert (board.scene, board.game.snapshot()) == ("pause", game.snapshot())


def test_running_out_as_a_score_is_saved_loses_no_score(tmp_path):
    write_save(tmp_path, "scores-modern", tables=TABLES)
    with Handheld(flash=tmp_path) as board:
        game = board.start_game("modern", field=["#########."] * 16)
        fail_once_at(board, "flash.open")
        while not board.soft_resets:
            board.taps("up")
    assert [entry[1] for entry in read_scores(tmp_path)["modern/marathon"]] == [500, game.score]


@pytest.mark.parametrize(
    ("module", "name"), [("screens.scores", "Ending"), ("session.result", "retire")]
)
def test_running_out_before_or_after_a_score_is_saved_leaves_it_saved_once(tmp_path, module, name):
    with Handheld(flash=tmp_path) as board:
        game = board.start_game("modern", field=["#########."] * 16)
        module = board.module("blocfall." + module)
        usual = getattr(module, name)

        def fail_once(*arguments):
            setattr(module, name, usual)
            raise MemoryError

        setattr(module, name, fail_once)
        while not board.soft_resets:
            board.taps("up")
    assert [entry[1] for entry in read_scores(tmp_path)["modern/marathon"]] == [game.score]
    assert read_save(tmp_path, "totals")["games"] == 1


def test_a_second_run_from_the_repl_that_does_not_fit_says_so():
    def no_room(*arguments):
        raise MemoryError

    with Handheld() as board:
        board.boot()
        board.interrupt()
        launch = board.module("blocfall.launch")
        launch._make_device = no_room
        launch.run()
        assert board.serial[-1].startswith("Blocfall is out of memory")


@pytest.mark.parametrize("module", ["core._restore", "programs.bot", "faces.mono_versus"])
def test_a_suspended_game_that_does_not_fit_never_keeps_the_board_from_its_title(tmp_path, module):
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps(*TO_VERSUS, "new")
    saved = read_save(tmp_path, "suspended")
    with Handheld(flash=tmp_path) as board:
        never_fits(board, "blocfall." + module)
        board.boot()
        board.settle()
        if board.scene == "pause":  # The picture of a match is not needed until play goes on.
            board.taps("new")
            board.frames(60)
            board.taps("cw", "up", "cw")
        else:
            assert board.shows("too big for this board")
            assert json.loads((tmp_path / "saves/suspended.json.unread1").read_text()) == saved
            board.taps("cw")
        assert (board.scene, board.soft_resets) == ("title", 1)


def test_resuming_writes_nothing(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.start_game()
        board.taps("new")
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.settle()
        assert board.scene == "pause" and not board.flash_writes


def test_a_big_save_that_fills_the_heap_is_set_aside_and_a_small_one_is_not(tmp_path):
    for padding, names in ((0, ["settings.json"]), (5000, ["settings.json.unread1"])):
        write_save(tmp_path, "settings", rules="calc" + " " * padding)
        with Handheld(flash=tmp_path) as board:
            fail_once_at(board, "flash.open")
            try:
                board.boot()
            except FirmwareCrash:
                assert not padding
        assert [file.name for file in tmp_path.glob("saves/*")] == names


def test_a_match_that_is_left_between_its_games_waits_through_a_restart(tmp_path):
    with Handheld(flash=tmp_path, MODE="versus", RULES="modern") as board:
        board.boot()
        board.taps("new")
        while board.scene != "outcome" or board.app.screen.live:
            board.tap("up")
        board.frames(40)
        leave_free(board, 20)
        board.tap("cw")
        board.until(lambda: board.soft_resets and board.scene != "loading" and not board.app.busy)
        assert (board.scene, board.page.note) == ("pause", "Against bot 2, at 0:1")
