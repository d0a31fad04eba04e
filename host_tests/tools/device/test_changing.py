"""A builder changes the firmware: in a clone, by copying a file, or on the board."""

import re
import shutil
from pathlib import Path

import pytest

from blocfall_tools import paths
from blocfall_tools.config import boards
from blocfall_tools.packaging import image
from blocfall_tools.sim.unixport.board import FirmwareStopped, UnixBoard

ROOT = Path(__file__).parents[3]
FACE = "lib/blocfall/faces/mono.py"
EDIT = b"\nprint('my edit runs')\n"


def edited(path):
    return (ROOT / "firmware" / path).read_bytes() + EDIT


def saved(output):
    folder = Path(re.search("Saved the board's .* in (.*)", output)[1])
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for folder in ("firmware", "boards"):
        shutil.copytree(ROOT / folder, tmp_path / "clone" / folder)
    monkeypatch.chdir(tmp_path / "clone/boards")
    return tmp_path / "clone"


@pytest.mark.parametrize(
    "name",
    [
        f"firmware/{FACE}",
        "firmware/lib/blocfall/new.py",
        "firmware/lib/blocfall/assets/help.txt",
        "firmware/lib/st7920.py",
        "firmware/main.py",
        "boards/pico.py",
    ],
)
def test_an_edit_in_a_clone_that_is_not_in_use_is_named(name, clone, blocfall):
    with (clone / name).open("ab") as file:
        file.write(EDIT)
    for command in ("build", "flash", "play"):
        assert re.search(f"{name} is not used.* --editable", blocfall(command, "--help"))


def test_no_warning_for_a_new_board_file_for_line_ends_or_in_the_clone_in_use(
    clone, blocfall, monkeypatch
):
    (clone / "boards/mine.py").write_bytes(EDIT)
    (clone / "firmware/main.py").write_bytes(b"\r\n".join(paths.MAIN.read_bytes().splitlines()))
    assert "Warning" not in blocfall("build", "--help")
    monkeypatch.chdir(ROOT)
    assert "Warning" not in blocfall("build", "--help")


@pytest.mark.parametrize("name", ["launch.py", "faces/pane.py", "core/bot/__init__.py"])
def test_the_compact_build_sets_a_copied_source_aside_and_plays(name, plug, blocfall, game):
    path = f"lib/blocfall/{name}"
    board = plug(game | {path: edited(path)})
    board.wait_for(f"{Path(name).name} is not used. It needs blocfall flash --debug")
    board.wait_for_frames()
    assert board.files() == game | {path + ".unused": edited(path)}

    assert saved(blocfall("flash")) == {path + ".unused": edited(path)}
    assert board.files() == game
    board.start_a_game()


def test_the_compact_builds_screens_tell_of_a_copied_source_and_of_flash_debug(micropython):
    board = UnixBoard(saves={FACE: edited(FACE)}, lcd=False)
    with pytest.raises(FirmwareStopped):
        list(board.run(ROOT / "host_tests/support/directors/crash.py"))
    assert "kind: notice" in board.serial
    assert re.fullmatch("note: .*blocfall flash --debug", board.serial[-1])


@pytest.mark.parametrize("option", ["--debug", "--source"])
def test_an_esp32_is_warned_of_its_heap(option, plug, blocfall, small_game):
    plug(platform="esp32", _machine="Generic ESP32 module with ESP32")
    assert "BLOCFALL_LINE_NUMBERS=1" in blocfall("flash", option)


def test_after_flash_debug_a_copied_source_runs_and_is_saved_by_the_next_flash(
    plug, blocfall, game
):
    board = plug(game)
    blocfall("flash", "--debug")
    compiled = {f"lib/blocfall/{name[:-3]}.mpy" for name in image.modules()}
    assert compiled <= set(board.files())
    board.start_a_game()

    source = Path(board.port).with_name("mono.py")
    source.write_bytes(edited(FACE))
    board.mpremote("cp", source, ":lib/blocfall/faces/", "+", "reset")
    board.wait_for("my edit runs")
    board.start_a_game()

    assert saved(blocfall("flash")) == {FACE: edited(FACE)}
    assert board.files() == game


def test_a_crash_in_a_debug_build_gives_the_file_the_line_and_the_names(
    plug, blocfall, clone, monkeypatch
):
    app = clone / "firmware/lib/blocfall/app.py"
    text = app.read_text("utf-8")
    head = '    def _draw_page(self) -> "Steps":\n'
    app.write_text(text.replace(head, head + "        self._misspelt()\n"), "utf-8")
    monkeypatch.setattr(paths, "PACKAGE", app.parent)
    board = plug(image.build(boards.load("pico").source, "x64", debug=True))
    board.wait_for("'App' object has no attribute '_misspelt'")
    line = text.count("\n", 0, text.index(head)) + 2
    assert f'"/lib/blocfall/app.py", line {line}, in _draw_page'.encode() in board.console


def test_a_syntax_error_in_a_debug_build_is_placed(small_game, blocfall, tmp_path):
    (paths.PACKAGE / "broken.py").write_text("\ndef (")
    output = blocfall("build", "--board", "pico", "--debug", "--out", tmp_path / "out", fails=True)
    assert '"/lib/blocfall/broken.py", line 2' in output


def test_flash_source_sends_the_sources_and_saves_only_those_that_were_edited(plug, blocfall, game):
    sources = image.build(game["board.py"].decode(), None)
    mine = {
        FACE: edited(FACE),
        "lib/blocfall/assets/help.txt": b"mine",
        "lib/blocfall/mine.py": b"",
    }
    board = plug(sources | mine)
    assert saved(blocfall("flash", "--source")) == mine
    assert board.files() == sources
    board.start_a_game()
    assert "Saved" not in blocfall("flash")


def test_an_edit_that_cannot_be_saved_is_not_removed(plug, blocfall, game, user_folder):
    user_folder.write_text("a file, where the folder should be")
    board = plug(game | {"lib/blocfall/assets/help.txt": b"mine"})
    assert "cannot save the board's lib/blocfall/assets/help.txt" in blocfall("flash", fails=True)
    assert board.files()["lib/blocfall/assets/help.txt"] == b"mine"


def test_a_saved_copy_that_was_then_edited_is_kept_and_any_name_is_saved(plug, blocfall, game):
    mine = {"lib/blocfall/what?.py.unused": b"mine"}
    first = blocfall("flash", "--port", plug(game | mine).port)
    (copy,) = (paths.user_folder() / "backups").rglob("what%3F.py.unused")
    copy.write_bytes(b"better")
    second = blocfall("flash", "--port", plug(game | mine).port)
    assert [list(saved(output).values()) for output in (first, second)] == [[b"better"], [b"mine"]]


def test_debug_and_source_together_are_refused(blocfall):
    assert "give --source or --debug" in blocfall("flash", "--debug", "--source", fails=True)


def test_flash_updates_our_st7920_mpy_and_leaves_someone_elses(plug, blocfall, game):
    ours = game[image.PUBLIC_DRIVER]
    for before, after in ((ours + b"older", ours), (b"theirs", b"theirs")):
        board = plug(game | {image.PUBLIC_DRIVER: before})
        blocfall("flash", "--port", board.port)
        assert board.files() == game | {image.PUBLIC_DRIVER: after}
