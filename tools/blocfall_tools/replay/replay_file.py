"""Reads and writes a replay's file.

It is one JSON object: `version`, the arguments of `Game`, and `steps`. A step is
`[ticks, keys]`, a key mask held for so many ticks; `1` or `-1`, a call of `change_level`; or
`"undo"` or `"charge"`, a call of that method.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from blocfall.saves.totals import OPPONENTS
from blocfall_tools import files
from blocfall_tools.config import saves
from blocfall_tools.errors import UserError
from blocfall_tools.replay.recording import ALL_KEYS, MOST_TICKS, RIVAL_FIELDS, Replay, Step

VERSION = 3
MOST_BYTES = 4_000_000  # The longest recording takes less.


def load(path: str | Path) -> Replay:
    try:
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}; check the name") from error
    try:
        return _parse(content, path)
    except ValueError as error:
        raise UserError(
            f"{path} is damaged or is not a replay ({error!s:.200}); "
            "make one with `blocfall play --save-replay FILE`"
        ) from error


def _parse(content: bytes, path: str | Path) -> Replay:
    if len(content) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 1_000_000} MB")
    try:
        values = saves.parse(content, join_repeats=False)
    except ValueError as error:
        raise ValueError(f"it {error}") from error
    version = values.get("version")
    if type(version) is not int or version < 1:
        raise ValueError("it has no version as a whole number")
    if version > VERSION:
        raise UserError(f"{path} is a version {version} replay; upgrade Blocfall to watch it")
    if version == 1:
        values |= {"down_speed": None, "buffered": False}
    if version < 3:
        values |= {"forgiving": False, "hard_drop": False}
    values.setdefault("opening", None)
    names = [field.name for field in fields(Replay)]
    if "opponent" not in values:
        names = [name for name in names if name not in RIVAL_FIELDS]
    if missing := [name for name in names if name not in values]:
        raise ValueError(f"it has no {missing[0]}")
    for name in ("rules", "mode"):
        if isinstance(values[name], str):
            values[name] = values[name].strip().lower()
    if isinstance(values["repeat"], list):
        values["repeat"] = tuple(values["repeat"])
    values["steps"] = _steps(values["steps"])
    if "opponent" in values:
        _read_rival(values)
    replay = Replay(**{name: values[name] for name in names})
    if replay.ticks > MOST_TICKS:
        raise ValueError(f"it lasts over {MOST_TICKS // 60**3} hours")
    replay.start()  # The game itself checks its arguments.
    return replay


def _read_rival(values: dict[str, Any]) -> None:
    if values["opponent"] not in OPPONENTS or values["mode"] != "versus":
        raise ValueError("its opponent is not a bot from 1 to 5, or its mode is not versus")
    if values["wins"] not in ([0, 0], [0, 1], [1, 0], [1, 1]):
        raise ValueError("its wins are not two numbers, each 0 or 1")
    values["wins"] = tuple(map(int, values["wins"]))
    values["rival_steps"] = _steps(values["rival_steps"])


def _steps(steps: object) -> tuple[Step, ...]:
    if not isinstance(steps, list):
        raise ValueError("its steps are not a list")
    for number, step in enumerate(steps, 1):
        if not _is_step(step):
            raise ValueError(f"step {number} is not [ticks, keys], 1, -1, undo or charge")
    return tuple(tuple(step) if isinstance(step, list) else step for step in steps)


def _is_step(step: object) -> bool:
    if isinstance(step, list) and [type(part) for part in step] == [int, int]:
        return bool(step[0] > 0 and 0 <= step[1] <= ALL_KEYS)
    return step in ("undo", "charge") or (type(step) is int and step in (1, -1))


def check_writable(path: str | Path) -> None:
    """Raise the UserError that `save` would, before there is a game to lose."""
    with _saving(path):
        files.check_writable(Path(path))


def save(replay: Replay, path: str | Path) -> None:
    kept = {k: v for k, v in vars(replay).items() if replay.opponent or k not in RIVAL_FIELDS}
    text = json.dumps({"version": VERSION, **kept}, separators=(",", ":"))
    with _saving(path):
        files.write(Path(path), text.encode() + b"\n")


@contextmanager
def _saving(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"cannot save a replay as {path}: {error.strerror}; choose another file"
        ) from error
