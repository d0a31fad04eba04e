"""A connected board's saves: its high scores, and any files that need converting."""

from contextlib import suppress
from fnmatch import filter as matching

from blocfall.saves.scores import join
from blocfall.saves.store import Faults
from blocfall_tools.config import saves
from blocfall_tools.device import copies, link, score_file, transfer
from blocfall_tools.device.score_file import Tables
from blocfall_tools.errors import UserError, say
from blocfall_tools.packaging.image import Files

FOLDER = "saves"
_OLD_FILE = "saves/scores.json"


def fetch(port: str) -> Tables:
    """It joins the files of every rule set, and an old file that the board has yet to migrate."""
    found: Tables = {}
    for path, content in _read_scores(port, reset=True).items():
        try:
            _add(found, content)
        except ValueError as error:
            copies.keep(path, content)
            raise UserError(
                f"cannot read the board's scores: {path} {error}; --restore would replace them"
            ) from error
    return found


def restore(port: str, tables: Tables) -> None:
    """The board is given the backup as its old file, which it migrates as it starts."""
    present = _read_scores(port, reset=False)
    with link.restart_if_refused(port):
        for path, content in present.items():
            copies.keep(path, content)
        if len(present) > 1:
            _keep_as_one(present)
    transfer.install(
        port, {_OLD_FILE: score_file.encode(tables)}, sorted(present.keys() - {_OLD_FILE})
    )


def _keep_as_one(present: Files) -> None:
    """A restore replaces every file, so the copy of just one of them could not undo it."""
    found: Tables = {}
    for content in present.values():
        with suppress(ValueError):  # That file's own copy is all that can be kept of it.
            _add(found, content)
    say(f"To undo this, restore {copies.keep('all-scores.json', score_file.encode(found))}")


def _add(found: Tables, content: bytes) -> None:
    for name, entries in score_file.decode(content, strict=False).items():
        join(found, name, entries, Faults())


def converted(port: str, on_board: list[str]) -> tuple[Files, list[str]]:
    """The saves to write and to remove, as `saves.convert` gives them. Their copies are kept."""
    paths = [path for path in matching(on_board, FOLDER + "/*") if saves.is_save(path)]
    files = transfer.survey(port, read=paths).contents if paths else {}
    changed, merged = saves.convert(files)
    for path in sorted(files.keys() & {*changed, *merged}):
        copies.keep(path, files[path])
    for path in changed:
        say(f"Converting {path} to plain JSON")
    return changed, merged


def _read_scores(port: str, *, reset: bool) -> Files:
    listed = transfer.survey(port, read=[], list_under=[FOLDER]).hashes
    paths = sorted(matching(listed, FOLDER + "/scores*.json"))
    for path in matching(listed, FOLDER + "/scores*.unread*"):
        say(f"{path} has been set aside by the game, and is left out")
    return transfer.survey(port, read=paths, reset=reset).contents
