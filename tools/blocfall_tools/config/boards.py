"""Finds and reads board files. They are parsed and never run: one may come from anywhere."""

import ast
import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from blocfall.boardfile import advice, parts
from blocfall.boardfile.check import Board, BoardError, check
from blocfall.core import RULE_SETS, Rules, rule_set
from blocfall.saves.catalogue import is_name
from blocfall_tools.config import added, text
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import BOARDS, user_folder

_LARGEST_BYTES = 32 * 1024  # a board has to compile the file in its own memory
_ONLY_FOR_THE_CHECK = ("filename", "values", "chip", "parts", "FREE_PINS")
_FACTS_OF_A_DISPLAY = ("arguments", "bus", "clock_idles", "driver", "face", "matrix")


@dataclass(frozen=True)
class BoardFile:
    """A board file that has passed the check."""

    name: str
    path: Path
    source: str  # This has no BOM and has LF line ends, so it can be copied as board.py.
    values: dict[str, object]  # only what the file sets
    settings: Board
    warnings: list[str]

    def show_warnings(self) -> None:
        for warning in self.warnings:
            say(f"Warning: {warning}", err=True)


def names() -> list[str]:
    """The boards that come with Blocfall."""
    return sorted(path.stem for path in BOARDS.glob("*.py"))


def load(name_or_path: str, *, any_rules: bool = False) -> BoardFile:
    """Read and check a named board, or the builder's own file. Raises UserError.

    Its RULES may name a rule set in the data folder, or a .toml file beside it. With `any_rules`
    it may name any, until `check_with` is told what the flash will hold.
    """
    named = name_or_path in names()
    path = BOARDS / f"{name_or_path}.py" if named else Path(name_or_path)
    filename = path.name if named else name_or_path
    source = text.decode(_read(path, filename), filename)
    values, repeats = _parse(source, filename)
    settings = _require_valid(values, filename, None if any_rules else _own_rule_sets(path, values))
    return BoardFile(path.stem, path, source, values, settings, repeats + advice.warnings(settings))


def check_values(
    values: dict[str, object], filename: str, own: Mapping[str, Rules] | None = None
) -> Board:
    """Raises BoardError. RULES may name a rule set in `own`, or any at all if `own` is None."""
    known: dict[str, Rules | None] = {name: rule_set(name) for name in RULE_SETS}
    if own is None and is_name(values.get("RULES")):
        known.setdefault(str(values["RULES"]), None)
    known |= own or {}
    return check(values, filename, list(known), known.get)


def check_with(board: BoardFile, new: added.Files, kept: added.Files) -> None:
    """Raises UserError unless the board file suits a flash with these added files."""
    _require_valid(board.values, board.settings.filename, added.rule_sets(kept | new))
    for rules in added.rule_sets(new).values():
        require_room(board.settings, rules)


def rules_of(board: BoardFile) -> Rules:
    """The rule set that its RULES names."""
    name = board.settings.RULES
    return _own_rule_sets(board.path, board.values).get(name) or rule_set(name)


def without_own_rules(board: Board) -> dict[str, object]:
    """The changes that let this board start from a flash to which nothing has been added."""
    if board.RULES in RULE_SETS:
        return {}
    return {"RULES": next(name for name in RULE_SETS if board.fits(rule_set(name))), "LEVEL": None}


def checked_result(source: str) -> str:
    """What boardfile/checked.py reads in place of checking this board file. Raises UserError."""
    board = _require_valid(_parse(source, "board.py")[0], "board.py", None)
    part = board.display
    display = {name: getattr(part, name) for name in _FACTS_OF_A_DISPLAY}
    display["options"] = [option[:1] for option in part.options]
    display["pins"] = [pin[:2] for pin in part.pins]
    # The firmware never reads the settings of other displays, and they would take heap.
    unread = {row[0] for other in parts.DISPLAYS.values() for row in other.pins + other.options}
    unread -= {row[0] for row in part.pins + part.options}
    facts = {k: v for k, v in vars(board).items() if k not in {*unread, *_ONLY_FOR_THE_CHECK}}
    return json.dumps(facts | {"display": display}) + "\n" + source


def require_room(board: Board, rules: Rules) -> None:
    """Raises UserError if the board's display cannot show this rule set."""
    if not board.fits(rules):
        problem, fix = advice.no_room(board, rules)
        raise UserError(f"the rule set {rules.name} {problem}; {fix}")


def as_dpad(board: Board) -> dict[str, object]:
    """The settings that give this board a d-pad and all four buttons, as a keyboard has."""
    changes: dict[str, object] = {setting: None for setting, *_ in parts.STICK.pins}
    used = {pin for setting, _, pin in board.pins() if setting not in changes}
    every_pin = range(board.chip.highest + 1)
    free = [pin for pin in every_pin if pin not in used and not board.unfit("switch", pin)]
    for setting, *_ in parts.DPAD.pins + parts.BUTTONS.pins:
        if getattr(board, setting) is None and free:
            changes[setting] = free.pop(0)
    return changes


def _require_valid(values: dict[str, object], name: str, own: Mapping[str, Rules] | None) -> Board:
    try:
        return check_values(values, name, own)
    except BoardError as error:
        raise UserError(str(error)) from error


def _own_rule_sets(path: Path, values: dict[str, object]) -> dict[str, Rules]:
    if not is_name(name := values.get("RULES")) or name in RULE_SETS:
        return {}
    flash = added.read(user_folder())
    if os.path.isfile(beside := path.with_name(f"{name}.toml")):
        flash |= added.check([beside])
    return added.rule_sets(flash)


def _read(path: Path, filename: str) -> bytes:
    choices = f"give one of {', '.join(names())}, or the path of your own board file"
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_BYTES + 1)
    except FileNotFoundError as error:
        meant = advice.nearest(filename, names())
        hint = f" (did you mean {meant}?)" if meant else ""
        raise UserError(f"there is no board or file '{filename}'{hint}; {choices}") from error
    except OSError as error:
        raise UserError(f"cannot read '{filename}': {error.strerror}; {choices}") from error
    if len(data) > _LARGEST_BYTES:
        raise UserError(f"{filename} is too big to be a board file; {choices}")
    return data


def _parse(source: str, filename: str) -> tuple[dict[str, object], list[str]]:
    """The settings, and a warning for each that is set again."""

    def refusal(line: int, problem: str) -> UserError:
        return UserError(f"{filename}, line {line}: {problem}")

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = ast.parse(source)
    except SyntaxError as error:
        problem = f"{error.msg}; write each setting as NAME = value, and start a comment with #"
        if "Exceeds the limit" in error.msg:
            problem = "this number is far too long; write the setting's real value"
        raise refusal(error.lineno or 1, problem) from error
    except (RecursionError, MemoryError) as error:
        raise UserError(f"{filename} is too tangled to read; keep to NAME = value") from error

    values: dict[str, object] = {}
    repeats = []
    for statement in module.body:
        line = statement.lineno
        match statement:
            case ast.Expr(value=ast.Constant(value=str())):
                pass  # a docstring
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                if name in values:
                    repeats.append(f"{filename}: {name} is set twice; line {line} is the one used")
                try:
                    values[name] = ast.literal_eval(value)
                except (ValueError, TypeError, OverflowError, RecursionError) as error:
                    written = ast.get_source_segment(source, value) or ""
                    raise refusal(line, advice.not_plain(name, written)) from error
            case _:
                raise refusal(line, "this is not a setting; write NAME = value, or remove it")
    return values, repeats
