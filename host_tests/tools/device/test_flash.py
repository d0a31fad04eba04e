"""`blocfall flash` by real mpremote, onto real MicroPython."""

import re
from pathlib import Path

import pytest

from blocfall_tools.config import boards
from blocfall_tools.device import link
from blocfall_tools.packaging import image
from support.bridge import PATIENCE_S, PowerCut

VERSION_FILE = "lib/blocfall/__init__.mpy"
SAVES = {"saves/scores-pic.json": b'{"version": 2}', "saves/notes.txt": b"mine"}
BLINK = b"import machine, time\nwhile True:\n    machine.Pin(25).value()\n    time.sleep_ms(5)\n"
MOVED_BUTTON = 13


def rewired(game):
    return game["board.py"].replace(b"BUTTON_NEW = 12", b"BUTTON_NEW = %d" % MOVED_BUTTON)


def saved_copy(output, name):
    return Path(re.search(f"Saved the board's {name} as (.*)", output)[1])


def older(game):
    """A flash from which several files have since changed."""
    names = sorted(name for name in game if name.startswith("lib/blocfall/core/"))[:6]
    return game | {name: game[name] + b"older" for name in names}


def listen(board):
    """Collects what the host sends."""
    sent = bytearray()
    board.wire = lambda data: sent.extend(data) or data
    return sent


def test_with_no_arguments_a_new_board_gets_a_game_that_plays(plug, blocfall, game, user_folder):
    board = plug()
    output = blocfall("flash")
    assert "Found Raspberry Pi Pico with RP2040, MicroPython 1." in output
    assert f"Copying {len(game)} files" in output
    assert board.files() == game
    board.start_a_game()
    assert not user_folder.exists()


def test_during_a_game_it_sends_only_what_changed_and_keeps_the_rest(plug, blocfall, game):
    others = SAVES | {"boot.py": b"", "lib/other.py": b"", "lib/blocfall/notes.txt": b"mine"}
    board = plug(game | others | {VERSION_FILE: game[VERSION_FILE] + b"older"})
    board.start_a_game()
    sent = listen(board)
    assert "1 copied and checked" in blocfall("flash")
    assert re.findall(rb"\bstage\('([^']*)'", sent) == [VERSION_FILE.encode()]
    assert board.files() == game | others

    board.wait_for_frames()
    assert "0 copied and checked" in blocfall("flash")
    board.start_a_game()


def test_nothing_stale_is_left_to_hide_a_module(plug, blocfall, game):
    stale = ["switcher.py", "gone.mpy", "__pycache__/app.cpython-311.pyc", "hardware/__init__.mpy"]
    stale += ["assets/gone.txt"]
    board = plug(game | {f"lib/blocfall/{name}": b"1 / 0" for name in stale})
    board.wait_for("switcher.py is not used")
    assert "5 removed" in blocfall("flash")
    assert board.files() == game
    board.start_a_game()


def test_a_copy_of_the_package_outside_lib_is_pointed_out(plug, blocfall):
    plug({"blocfall/app.py": b""})
    assert "mpremote rm -r :blocfall" in blocfall("flash", fails=True)


def test_a_stray_file_in_a_folder_that_hides_a_module_is_pointed_out(plug, blocfall):
    plug({"lib/blocfall/launch/.DS_Store": b""})
    assert "mpremote rm :lib/blocfall/launch/.DS_Store" in blocfall("flash", fails=True)


def test_among_several_boards_for_a_chip_the_standard_one_is_the_default(
    plug, blocfall, game, tmp_path, monkeypatch
):
    (tmp_path / "pico.py").write_bytes(game["board.py"])
    (tmp_path / "a-hat-1.3.py").write_bytes(rewired(game))
    monkeypatch.setattr(boards, "BOARDS", tmp_path)
    board = plug({name: content for name, content in game.items() if name != "board.py"})
    blocfall("flash")
    assert board.files() == game

    board = plug(game | {"board.py": rewired(game)})
    assert "Saved" not in blocfall("flash", "--port", board.port)
    assert board.files()["board.py"] == rewired(game)


def test_after_a_refusal_the_game_runs_again(plug, blocfall, game):
    board = plug(game)
    assert "is for an esp32 chip" in blocfall("flash", "--board", "esp32", fails=True)
    board.start_a_game()


@pytest.mark.parametrize("command", ["flash", "doctor", "scores"])
def test_a_board_that_is_turned_down_runs_its_program_again(command, plug, blocfall, game):
    board = plug(game, version=[1, 22, 2])
    assert "too old" in blocfall(command, fails=True)
    board.start_a_game()


def test_the_chip_picks_the_board_file(plug, blocfall, game):
    board = plug(game, platform="esp32", _machine="Generic ESP32S3 module with ESP32S3")
    assert "--board esp32s3" in blocfall("flash", "--board", "pico", fails=True)
    assert board.files() == game

    library = {name: content for name, content in game.items() if name != "board.py"}
    board = plug(library, platform="esp32", _machine="Generic ESP32S3 module with ESP32S3")
    blocfall("flash", "--port", board.port)
    assert board.files()["board.py"].decode() == boards.load("esp32s3").source
    board.start_a_game(new_button=17)


def test_another_projects_files_are_saved_first(plug, blocfall, game):
    theirs = {"main.py": BLINK + b"# caf\xc3\xa9 \x04\r\n" * 400, "board.py": b"LED = 25\n"}
    board = plug(game | theirs)
    output = blocfall("flash")
    assert {name: saved_copy(output, name).read_bytes() for name in theirs} == theirs
    assert board.files() == game


def test_if_the_copy_cannot_be_saved_nothing_is_replaced(plug, blocfall, user_folder):
    user_folder.write_text("a file, where the folder should be")
    board = plug({"main.py": BLINK})
    assert "cannot save the board's main.py" in blocfall("flash", fails=True)
    assert board.files() == {"main.py": BLINK}


def test_the_builders_own_board_file_stays_until_another_is_named(plug, blocfall, game, tmp_path):
    (tmp_path / "mine.py").write_bytes(b"\xef\xbb\xbf" + rewired(game).replace(b"\n", b"\r\n"))
    board = plug(game)
    assert "Saved" not in blocfall("flash", "--board", tmp_path / "mine.py")
    board.wait_for_frames()
    assert "Its settings stay" in blocfall("flash")
    assert board.files()["board.py"] == rewired(game)
    board.start_a_game(new_button=MOVED_BUTTON)

    output = blocfall("flash", "--board", "pico")
    assert saved_copy(output, "board.py").read_bytes() == rewired(game)
    assert board.files() == game


def test_a_bad_edit_on_the_board_is_named_and_not_replaced(plug, blocfall, game):
    edited = game | {"board.py": game["board.py"].replace(b"PIEZO =", b"PEIZO =")}
    board = plug(edited)
    output = blocfall("flash", fails=True)
    copy = saved_copy(output, "board.py")
    assert "PEIZO" in output
    assert f"--board {copy}" in output
    assert board.files() == edited

    copy.write_bytes(rewired(game))
    blocfall("flash", "--board", copy)
    assert copy.read_bytes() == board.files()["board.py"] == rewired(game)


def test_an_unknown_mpy_format_gets_the_sources(plug, blocfall, game):
    board = plug(game, _mpy=7 | 2 << 10)
    assert "the sources are copied" in blocfall("flash")
    assert set(board.files()) == {
        *image.build(game["board.py"].decode(), None),
        image.PUBLIC_DRIVER,
    }
    board.start_a_game()


def test_a_cable_pulled_out_leaves_the_old_game_and_a_second_run_mends_it(plug, blocfall, game):
    board = plug(older(game) | SAVES)
    sent = listen(board)
    record = board.wire

    def cut(data):
        if sent.count(b"stage('") == 4:
            raise PowerCut
        return record(data)

    board.wire = cut
    assert "lost the board" in blocfall("flash", fails=True)
    assert (older(game) | SAVES).items() < board.files().items()

    board.unplug()
    listen(board)
    board.plug_in()
    board.start_a_game()
    blocfall("flash")
    assert board.files() == game | SAVES


def test_a_board_left_waiting_in_mid_transfer_is_mended(plug, blocfall, game, monkeypatch):
    board = plug(older(game))
    sent = bytearray()

    def stall(data):
        if b"stage('" in sent:
            monkeypatch.setattr(link, "SILENCE_S", 0.2)
        sent.extend(data)
        return b"" if sent.count(b"stage('") > 3 else data

    board.wire = stall
    assert "lost the board" in blocfall("flash", fails=True)
    monkeypatch.setattr(link, "SILENCE_S", PATIENCE_S)
    listen(board)
    blocfall("flash")
    assert board.files() == game


def test_a_file_damaged_on_the_way_replaces_nothing(plug, blocfall, game):
    board = plug(older(game))
    board.wire = lambda data: data.replace(b"'TQY", b"'TQZ")  # a .mpy header, in base64
    assert "arrived damaged" in blocfall("flash", fails=True)
    assert board.files() == older(game)
    board.start_a_game()


def test_a_full_flash_is_left_as_it_was(plug, blocfall):
    theirs = SAVES | {"main.py": BLINK, VERSION_FILE: b"older"}
    board = plug(theirs, spare_blocks=4)
    assert re.search(r"flash is full.* \d+ KB", blocfall("flash", fails=True))
    assert board.files() == theirs


def test_the_old_game_stays_unless_the_new_one_will_fit(plug, blocfall, game):
    """Small files free no blocks when they go, however many they are."""
    old = {f"lib/blocfall/old{number}.mpy": b"old" for number in range(len(game) * 2)} | SAVES
    board = plug(old, spare_blocks=20)
    lacking_kb = int(re.search(r"needs (\d+) KB more", blocfall("flash", fails=True))[1])
    assert board.files() == old

    board = plug(old, spare_blocks=20 + lacking_kb // 4)
    blocfall("flash", "--port", board.port)
    assert board.files() == game | SAVES


def test_a_small_change_fits_a_nearly_full_board(plug, blocfall, game):
    board = plug(game | {VERSION_FILE: b"older"}, spare_blocks=5)
    blocfall("flash")
    assert board.files() == game


def test_with_no_room_for_two_games_the_old_one_goes_first(plug, blocfall, game):
    board = plug(image.build(game["board.py"].decode(), None) | SAVES, spare_blocks=12)
    blocfall("flash")
    assert board.files() == game | SAVES


def test_a_board_that_is_still_booting_is_tried_again(plug, blocfall, game, monkeypatch):
    monkeypatch.setattr(link, "GREETING_WAIT_S", 1)
    board = plug(older(game))
    missed = bytearray()
    board.wire = lambda data: data if b"\x01" in missed else missed.extend(data) or b""
    blocfall("flash")
    assert missed == b"\r\x03\r\x01"
    assert board.files() == game


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ({"version": [1, 22, 2]}, "MicroPython 1.22.2 on the board is too old; install"),
        ({"name": "circuitpython"}, "runs circuitpython, not MicroPython; install"),
        ({"platform": "esp32", "_machine": "Module with ESP32S2"}, "does not run on this board"),
        ({"_mpy": 6 | 3 << 8}, "cannot run the display driver's machine code"),
    ],
)
def test_a_board_that_cannot_run_the_game_is_not_written_to(claims, message, plug, blocfall):
    board = plug(**claims)
    assert message in blocfall("flash", fails=True)
    assert board.files() == {}
