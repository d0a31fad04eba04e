"""The user's own rule sets, drills and controls, on a connected board."""

from collections.abc import Collection, Sequence

from blocfall.core import RULE_SETS
from blocfall_tools.config import added, boards
from blocfall_tools.config.boards import BoardFile
from blocfall_tools.device import copies, transfer
from blocfall_tools.errors import UserError, say
from blocfall_tools.packaging.image import Files


def show(port: str) -> None:
    found = transfer.survey(port, read=[], list_under=[added.FOLDER], reset=True)
    lines = [added.describe(path).removeprefix("the ") for path in added.among(found.hashes)]
    say("\n".join(lines) or "The board has no rule set or drill of yours. Add one with --add FILE.")


def to_remove(
    port: str, on_board: Collection[str], board: BoardFile, new: Files, remove: Sequence[str]
) -> list[str]:
    """The paths to remove, once it is sure that the board file will suit what is left."""
    gone = added.to_remove(remove, on_board, new)
    name = board.settings.RULES
    needed, kept = added.rules_path(name), {}
    if name not in RULE_SETS and needed in gone:
        raise UserError(
            f"the board file's RULES names {name}; flash with a --board that does not, to remove it"
        )
    if needed not in new and needed in on_board:
        kept = transfer.survey(port, read=[needed]).contents
    controls = board.settings.CONTROLS
    if controls and added.controls_path(controls) in gone:
        raise UserError(
            f"the board file's CONTROLS names {controls}; "
            "flash with a --board that does not, to remove it"
        )
    modules = [path for path in added.among(on_board) if path.endswith(".py")]
    boards.check_with(board, new, kept | dict.fromkeys(modules, b""))
    return gone


def keep_copies(port: str, hashes: dict[str, str], new: Files, gone: Sequence[str]) -> None:
    """Save those that are about to be removed or changed, which may have been edited there."""
    changed = [
        path for path in new if hashes.get(path) not in (None, transfer.fingerprint(new[path]))
    ]
    if paths := [*changed, *gone]:
        for path, content in transfer.survey(port, read=paths).contents.items():
            copies.keep(path, content)
