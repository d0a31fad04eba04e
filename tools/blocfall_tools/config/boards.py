"""Finds and reads board files. They are parsed and never run: one may come from anywhere."""

import ast
import json
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from blocfall.boardfile import advice, parts
from blocfall.boardfile.check import Board, BoardError, check
from blocfall.core import RULE_SETS, Rules, rule_set
from blocfall.saves.catalogue import RESERVED_NAMES, is_name
from blocfall_tools import paths
from blocfall_tools.config import added, text
from blocfall_tools.config.board_warnings import warnings_for
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import BOARDS, user_folder

# These are wired as `pico` is. Each names the MicroPython for a blank board too.
OTHER_PICOS = ("pico-w", "pico2", "pico2-w")

_LARGEST_BYTES = 32 * 1024  # a board has to compile the file in its own memory
_MOST_BAD_LINES = 20  # A file with more is something else, and gets one message.


@dataclass(frozen=True)
class BoardFile:
    """A board file that has passed the check."""

    name: str
    path: Path
    source: str  # This has no BOM and has LF line ends, so it can be copied as board.py.
    values: dict[str, object]  # only what the file sets
    settings: Board
    warnings: list[str]

    @property
    def model(self) -> str | None:
        """The kind of Pico, if the board was asked for by that name."""
        return self.name if self.name in OTHER_PICOS and self.path.stem == "pico" else None

    @property
    def about(self) -> str:
        """What a ready board's first line says that it is."""
        return self.source.partition("\n")[0].removeprefix("# Blocfall board file: ")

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
    stem = "pico" if name_or_path in OTHER_PICOS else name_or_path
    named = stem in names()
    path = BOARDS / f"{stem}.py" if named else Path(name_or_path)
    filename = path.name if named else name_or_path
    source = text.decode(_read(path, filename), filename)
    values, repeats, unreadable = _parse(source, filename)
    own = None if any_rules else _own_rule_sets(path, values)
    settings = _require_valid(values, filename, own, unreadable)
    name = name_or_path if named else path.stem
    return BoardFile(name, path, source, values, settings, repeats + warnings_for(settings))


def check_values(
    values: dict[str, object], filename: str, own: Mapping[str, Rules] | None = None
) -> Board:
    """Raises BoardError. RULES may name a rule set in `own`, or any at all if `own` is None."""
    known: dict[str, Rules | None] = {name: rule_set(name) for name in RULE_SETS}
    if own is None and is_name(name := values.get("RULES")) and name not in RESERVED_NAMES:
        known[str(name)] = None
    known |= own or {}
    return check(values, filename, list(known), known.get)


def check_with(board: BoardFile, new: added.Files, kept: added.Files) -> None:
    """Raises UserError unless the board file suits a board's flash with these added files."""
    check_rules(board, new, kept)
    _check_controls(board, new, kept)


def check_rules(board: BoardFile, new: added.Files, kept: added.Files) -> None:
    """The part of `check_with` that holds on a computer too, where the keyboard is the controls."""
    _require_valid(board.values, board.settings.filename, added.rule_sets(kept | new))
    for rules in added.rule_sets(new).values():
        require_room(board.settings, rules)


def _check_controls(board: BoardFile, new: added.Files, kept: added.Files) -> None:
    """Raises UserError if CONTROLS names a module that the flash will not have."""
    name = own_controls(board.settings)
    modules = [Path(path).stem for path in added.among(kept | new) if path.endswith(".py")]
    if name and name not in modules:
        others = ", ".join(repr(each) for each in [*modules, *sorted(parts.PADS)])
        raise UserError(
            f"{board.settings.filename}: CONTROLS = {name!r} has not been added; "
            f"give --add {name}.py, or set it to one of {others}"
        )
    for path in new:
        if path.endswith(".py") and not name:
            setting = f'CONTROLS = "{Path(path).stem}"'
            say(
                f"Warning: {Path(path).name} is not used unless the board file has {setting}",
                err=True,
            )


def own_controls(board: Board) -> str | None:
    """The builder's module that CONTROLS names, if it is not a pad that comes with Blocfall."""
    name: str | None = board.CONTROLS
    return None if name in parts.PADS else name


def rules_of(board: BoardFile) -> Rules:
    """The rule set that its RULES names."""
    name = board.settings.RULES
    return _own_rule_sets(board.path, board.values).get(name) or rule_set(name)


def without_own_rules(board: Board) -> dict[str, object]:
    """The changes that let this board start from a flash to which nothing has been added."""
    if board.RULES in RESERVED_NAMES:
        return {}
    return {"RULES": next(name for name in RULE_SETS if board.fits(rule_set(name))), "LEVEL": None}


def checked_result(source: str) -> str:
    """What launch.py reads in place of checking this board file. Raises UserError."""
    board = _require_valid(_parse(source, "board.py")[0], "board.py", None)
    facts = board.facts()
    # Each fact takes heap. So a setting is kept only if the firmware names it, and it is in use.
    sources = [path for path in paths.PACKAGE.rglob("*.py") if path.parent.name != "boardfile"]
    code = b"".join(path.read_bytes() for path in sources)
    read = {name.decode() for name in re.findall(rb"\.([A-Z][A-Z0-9_]+)\b", code)}
    unused = {row[0] for other in parts.EVERY_PART for row in other.pins + other.options}
    unused -= {row[0] for used in [*board.parts, parts.DPAD] for row in used.pins + used.options}
    needed = read - unused | {name for name, _ in facts["display"]["pins"]}
    kept = {name: value for name, value in facts.items() if name in needed or name.islower()}
    return json.dumps(kept, sort_keys=True) + "\n" + source


def require_room(board: Board, rules: Rules) -> None:
    """Raises UserError if the board's display cannot show this rule set."""
    if not board.fits(rules):
        problem, fix = advice.no_room(board, rules)
        raise UserError(f"the rule set {rules.name} {problem}; {fix}")


def as_dpad(board: Board) -> dict[str, object]:
    """The settings that give this board a d-pad and all four buttons, as a keyboard has.

    They take the place of any CONTROLS, so a builder's module is never run on a computer.
    """
    gone = [pin[0] for part in (parts.STICK, *parts.PADS.values()) for pin in part.pins]
    changes: dict[str, object] = dict.fromkeys([*gone, "CONTROLS"])
    used = {pin for setting, _, pin in board.pins() if setting not in changes}
    every_pin = range(board.chip.highest + 1)
    free = [pin for pin in every_pin if pin not in used and not board.unfit("switch", pin)]
    free = [pin for pin in free if pin not in board.PULLED_UP_PINS]
    for setting, *_ in parts.DPAD.pins + parts.BUTTONS.pins:
        if getattr(board, setting) is None and free:
            changes[setting] = free.pop(0)
    return changes


def _require_valid(
    values: dict[str, object],
    filename: str,
    own: Mapping[str, Rules] | None,
    unreadable: Sequence[tuple[str, str]] = (),
) -> Board:
    """`unreadable` are the lines that were left out: each one's setting, and what is wrong."""
    mistakes = [mistake for _, mistake in unreadable]
    try:
        board = check_values(values, filename, own)
    except BoardError as error:
        told = tuple(f"{filename}: {setting} " for setting, _ in unreadable)
        mistakes += [line for line in str(error).split("\n") if not line.startswith(told)]
    if mistakes:
        raise UserError("\n".join(mistakes))
    return board


def _own_rule_sets(path: Path, values: dict[str, object]) -> dict[str, Rules]:
    if not is_name(name := values.get("RULES")) or name in RESERVED_NAMES:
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
        meant = advice.nearest(filename, [*names(), *OTHER_PICOS])
        hint = f" (did you mean {meant}?)" if meant else ""
        raise UserError(f"there is no board or file '{filename}'{hint}; {choices}") from error
    except OSError as error:
        raise UserError(f"cannot read '{filename}': {error.strerror}; {choices}") from error
    if len(data) > _LARGEST_BYTES:
        raise UserError(f"{filename} is too big to be a board file; {choices}")
    return data


def _parse(
    source: str, filename: str
) -> tuple[dict[str, object], list[str], list[tuple[str, str]]]:
    """The settings; a warning for each that is set again; and the lines that cannot be read.

    Such a line is given as the setting that it starts with, and a message.
    """
    lines = source.split("\n")
    problems: dict[int, str] = {}
    values: dict[str, object] = {}
    repeats = []
    for statement in _statements(list(lines), filename, problems):
        line = statement.lineno
        match statement:
            case ast.Expr(value=ast.Constant(value=str())):
                pass  # a docstring
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                if name in values:
                    repeats.append(f"{filename}: {name} is set twice; line {line} is the one used")
                try:
                    values[name] = ast.literal_eval(value)
                except (ValueError, TypeError, OverflowError, RecursionError):
                    written = ast.get_source_segment(source, value) or ""
                    problems[line] = advice.not_plain(name, written)
            case _:
                problems[line] = "this is not a setting; write NAME = value, or remove it"
    unreadable = [
        (re.split(r"\W", lines[line - 1].strip())[0], f"{filename}, line {line}: {problem}")
        for line, problem in sorted(problems.items())
    ]
    return values, repeats, unreadable


def _statements(lines: list[str], filename: str, problems: dict[int, str]) -> list[ast.stmt]:
    """Each line that is not Python is noted in `problems`, and left out."""
    while True:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            line = min(error.lineno or 1, len(lines))
            if line in problems or len(problems) == _MOST_BAD_LINES:
                first = min(problems)
                raise UserError(f"{filename}, line {first}: {problems[first]}") from error
            fix = "write each setting as NAME = value, and start a comment with #"
            problems[line], lines[line - 1] = f"{error.msg}; {fix}", ""
            if "Exceeds the limit" in error.msg:
                problems[line] = "this number is far too long; write the setting's real value"
        except (RecursionError, MemoryError) as error:
            raise UserError(f"{filename} is too tangled to read; keep to NAME = value") from error
