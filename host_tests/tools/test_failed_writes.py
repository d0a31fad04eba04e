"""A write that fails leaves the old file, or none."""

import resource
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from blocfall_tools import files
from blocfall_tools.cli import main
from blocfall_tools.device import copies, score_file
from blocfall_tools.errors import UserError
from blocfall_tools.packaging import folder
from blocfall_tools.packaging.image import BOARD, MAIN, MAIN_MARK
from blocfall_tools.replay import replay_file
from blocfall_tools.replay.recording import Replay


@contextmanager
def little_room():
    """The system refuses all but the first 20 bytes of any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(autouse=True)
def _no_half_written_bytecode(monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", True)


def contents(path):
    return {file.name: file.read_bytes() for file in path.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("command", "name", "old"),
    [
        ("wiring --board pico --out", "a.svg", b"old"),
        ("record --demo --seconds 0.1", "a.png", b"old"),
        ("board new", "a.py", None),
    ],
)
def test_a_command(command, name, old, tmp_path):
    if old:
        (tmp_path / name).write_bytes(old)
    with little_room():
        result = CliRunner().invoke(main, [*command.split(), str(tmp_path / name)])
    assert "File too large" in result.output
    assert contents(tmp_path) == ({name: old} if old else {})


@pytest.mark.parametrize(
    "write",
    [
        lambda path: score_file.save_backup(path / "backup", {}),
        lambda path: replay_file.save(Replay(), path / "old"),
        lambda path: copies.keep("board.py", bytes(99)),
        lambda path: folder.write({BOARD: b"", MAIN: MAIN_MARK + bytes(99)}, path),
    ],
    ids=["backup", "replay", "copy", "build"],
)
def test_the_other_files(write, tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    with pytest.raises(UserError, match="File too large"), little_room():
        write(tmp_path)
    assert contents(tmp_path) == {"old": b"old"}


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    files.write(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
