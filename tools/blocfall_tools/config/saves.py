"""The player's saves as a computer sees them. Several games may have its own open at once."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import filelock

from blocfall.saves.store import MOST_BYTES, Store
from blocfall_tools.paths import saves_folder, user_folder

_PATIENCE_SECONDS = 2  # A game that is stopped in the middle of a save must not hang the others.
_SAVE = re.compile(r"(.*/)?(?P<name>[^/]+)\.json(?P<aside>\.unread\d+)?")
_MOST_OLD_SCORES = 65_536  # Blocfall 0.1.0 set aside a score file that had grown past this size.


def open_store() -> Store:
    """It prints nothing, since the terminal game has the screen."""
    return Store(str(saves_folder()), lambda: lock(user_folder()), log=lambda _: None)


def lock(flash: Path) -> ExitStack:
    """Keep other games from saving in this folder until the result is closed."""
    held = ExitStack()
    with suppress(OSError):  # If the folder is at fault, the save that follows will name that.
        held.enter_context(filelock.FileLock(flash / "saves.lock", timeout=_PATIENCE_SECONDS))
    return held


def parse(content: bytes, *, join_repeats: bool = True) -> dict[str, Any]:
    """A file's JSON object. Raises ValueError, with words that follow the file's name."""
    try:
        hook = _joined if join_repeats else None
        fields = json.loads(content, object_pairs_hook=hook, parse_constant=str)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not JSON at line {error.lineno}: {error.msg}") from error
    except UnicodeError as error:
        raise ValueError("is not text") from error
    except (ValueError, RecursionError) as error:
        raise ValueError("has too long a number, or too many brackets") from error
    if not isinstance(fields, dict):
        raise ValueError("is not a JSON object")
    return fields


def is_save(path: str) -> bool:
    return bool(_SAVE.fullmatch(path))


def convert(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """Make plain JSON of the edited saves that only a computer can read.

    A board reads no byte order mark and no UTF-16, and would lose the first of a repeated key. A
    file that it has set aside for that is merged with the one that has taken its place.

    It returns the new contents by path, and the paths of the set-aside files that it has merged.
    """
    changed: dict[str, bytes] = {}
    merged = []
    for path in sorted(files):
        found = _SAVE.fullmatch(path)
        with suppress(ValueError, RecursionError):  # The board says what is wrong with such a file.
            if not found or not _needs_converting(found["name"], files[path]):
                continue
            fields, target = parse(files[path]), path.removesuffix(found["aside"] or "")
            if found["aside"] and (present := changed.get(target, files.get(target))):
                is_counts = found["name"] in ("totals", "wins")
                fields = (_sum if is_counts else _join)(fields, parse(present))
            changed[target] = json.dumps(fields).encode()
            merged += [path] if found["aside"] else []
    return changed, merged


def _needs_converting(name: str, content: bytes) -> bool:
    fields = parse(content)
    return (
        json.detect_encoding(content) != "utf-8"
        or fields != json.loads(content)
        or (name == "scores" and len(content) > _MOST_OLD_SCORES)
        or len(content) > MOST_BYTES >= len(json.dumps(fields))
    )


def _joined(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[key] = _join(fields.get(key), value)
    return fields


def _join(old: Any, new: Any) -> Any:
    """Two lists or two objects are joined. Of any other two values, the newer counts."""
    if isinstance(old, list) and isinstance(new, list):
        return old + [item for item in new if item not in old]
    if isinstance(old, dict) and isinstance(new, dict):
        return _joined([*old.items(), *new.items()])
    return new


def _sum(old: Any, new: Any) -> Any:
    """Add the counts of two files of totals or wins."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {k: v if k == "version" else _sum(old.get(k), v) for k, v in new.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(_sum, old, new))
    return old + new if type(old) is type(new) is int else new
