"""`blocfall build`."""

import pytest
from click.testing import CliRunner

from blocfall_tools import paths
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from support.toy_package import use_package

ARCH_NUMBERS = {"rp2": 4, "esp32": 10, "esp32s3": 10, "esp32c3": 11}  # as a .mpy header has them
VIPER = "import micropython\n@micropython.viper\ndef one() -> int:\n    return 1\n"


def build(board, out):
    return CliRunner().invoke(main, ["build", "--board", str(board), "--out", str(out)])


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def put(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A package of two modules in place of the real one."""
    put(tmp_path, "package/__init__.py", "")
    put(tmp_path, "package/drivers/fast.py", VIPER)
    use_package(monkeypatch, tmp_path / "package")
    return tmp_path / "package"


def test_it_holds_main_the_board_file_and_every_public_module_compiled(tmp_path):
    assert build("pico", tmp_path).exit_code == 0
    files = contents(tmp_path)
    assert files.pop("main.py") == paths.MAIN.read_bytes()
    assert files.pop("board.py") == (paths.BOARDS / "pico.py").read_bytes()
    assert files.pop("lib/st7920.mpy").startswith(b"M\x06")
    assert files.pop("lib/blocfall/assets/checked_board.txt")
    for asset in paths.PACKAGE.glob("assets/*"):
        assert files.pop(f"lib/blocfall/assets/{asset.name}") == asset.read_bytes()
    sources = [path.relative_to(paths.PACKAGE) for path in paths.PACKAGE.rglob("*.py")]
    every = {f"lib/blocfall/{path.with_suffix('.mpy').as_posix()}" for path in sources}
    public = ("core/__init__", "core/events", "core/bot/__init__", "launch")
    assert {f"lib/blocfall/{name}.mpy" for name in public} <= set(files) < every
    assert {content[:2] for content in files.values()} == {b"M\x06"}


@pytest.mark.parametrize("board", boards.names())
def test_machine_code_is_for_the_chip_in_the_format_of_micropython_1_24(board, package, tmp_path):
    assert build(board, tmp_path / "out").exit_code == 0
    compiled = (tmp_path / "out/lib/blocfall/drivers/fast.mpy").read_bytes()
    arch = ARCH_NUMBERS[boards.load(board).settings.CHIP]
    assert compiled[:4] == bytes([ord("M"), 6, arch << 2 | 3, 31])


@pytest.mark.parametrize(("version", "works"), [("1.25.0.post2", False), ("1.26.0", True)])
def test_an_old_mpy_cross_is_refused(version, works, package, tmp_path, monkeypatch):
    put(tmp_path, f"site/mpy_cross-{version}.dist-info/METADATA", f"Version: {version}\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    result = build("esp32c3", tmp_path / "out")
    assert (f"mpy-cross {version} is too old" not in result.output) == works
    assert (tmp_path / "out").exists() == works


def test_source_names_are_the_paths_on_the_board(package, tmp_path):
    build("pico", tmp_path / "out")
    compiled = (tmp_path / "out/lib/blocfall/drivers/fast.mpy").read_bytes()
    assert b"/lib/blocfall/drivers/fast.mpy" in compiled
    assert b"package" not in compiled


def test_building_again_equals_a_fresh_build_and_keeps_other_files(package, tmp_path):
    out, fresh = tmp_path / "out", tmp_path / "fresh"
    put(package, "gone/old.py", "")
    put(package, "assets/old.txt", "")
    build("esp32", out)
    others = ["notes.txt", "lib/st7920.mpy", "lib/blocfall/notes.txt", "saves/scores.json"]
    for name in others:
        put(out, name, "mine")
    (package / "gone/old.py").unlink()
    (package / "assets/old.txt").unlink()

    assert build("pico", out).exit_code == build("pico", fresh).exit_code == 0
    assert contents(out) == contents(fresh) | dict.fromkeys(others, b"mine")
    assert not (out / "lib/blocfall/gone").exists()


@pytest.mark.parametrize("name", ["main.py", "board.py", "lib/blocfall/app.py"])
def test_it_refuses_a_folder_with_somebody_elses_code(name, package, tmp_path):
    out = tmp_path / "out"
    put(out, name, "print('mine')")
    result = build("pico", out)
    assert result.exit_code == 1
    assert f"{out / name} is not from an earlier build" in result.output
    assert contents(out) == {name: b"print('mine')"}


def test_a_file_in_place_of_the_folder_is_one_line(package, tmp_path):
    put(tmp_path, "out", "mine")
    result = build("pico", tmp_path / "out")
    assert result.exit_code == 1
    assert result.output == f"Error: {tmp_path / 'out'} is a file; give --out a folder\n"
    assert (tmp_path / "out").read_text() == "mine"


def test_an_unknown_board_writes_nothing(tmp_path):
    result = build("pcio", tmp_path / "out")
    assert result.exit_code == 1
    assert "pico" in result.output
    assert not (tmp_path / "out").exists()


def test_a_syntax_error_is_one_line_and_writes_nothing(package, tmp_path):
    put(package, "drivers/broken.py", "\ndef (")
    result = build("pico", tmp_path / "out")
    assert result.exit_code == 1
    assert result.output.count("\n") == 1
    assert 'broken.py", line 2' in result.output
    assert not (tmp_path / "out").exists()


def test_only_what_was_edited_in_the_folder_is_saved_by_the_next_build(tmp_path, user_folder):
    out = tmp_path / "out"
    build("pico", out)
    build("pico-oled", out)
    assert not (user_folder / "backups").exists()
    edited = [(out / name).read_text() + "# mine\n" for name in ("board.py", "main.py")]
    put(out, "board.py", edited[0])
    put(out, "main.py", edited[1])
    assert "Saved the folder's board.py" in build("pico", out).output
    assert [copy.read_text() for copy in sorted(user_folder.glob("backups/*"))] == edited
