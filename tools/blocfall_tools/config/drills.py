"""Checks a drill's file, and gives the fields that the firmware reads. See docs/drills.md."""

from pathlib import Path
from typing import Any, TypeGuard

from blocfall.session.drill import GOALS, MOVES, VERSION, Attempt, Drill
from blocfall_tools.config import text, toml_file
from blocfall_tools.errors import UserError

FIELDS = ("well", "pieces", "goal", "hint", "solution")
MOST_ROWS = 16
MOST_PIECES = 20
MOST_MOVES = 20  # for one piece
MOST_LETTERS = 80  # of a hint

_LETTERS = "LJIOZST"
_WIDTHS = range(8, 13)
_SIGNS = ".,:;'\"!?-+=/<>%()"


def is_drill(fields: dict[str, Any]) -> bool:
    """Whether a file with these fields is meant as a drill, and not as a rule set."""
    return any(field in FIELDS for field in fields)


def load(path: Path) -> dict[str, Any]:
    """What own/drills/NAME.json is to hold. Raises UserError."""
    return check(*toml_file.read(path))


def check(fields: dict[str, Any], where: toml_file.Where) -> dict[str, Any]:
    for field in fields:
        if field not in FIELDS:
            raise UserError(
                f"{where(field)}: a drill has no field {_shown(field)}; use {', '.join(FIELDS)}"
            )
    drill: dict[str, Any] = {"version": VERSION}
    for field, read in zip(FIELDS, (_well, _pieces, _goal, _hint, _solution), strict=True):
        try:
            drill[field] = read(fields.get(field))
        except ValueError as mistake:
            raise UserError(f"{where(field)}: {mistake}") from None
    if drill["solution"] and (fault := _fault_in_solution(drill)):
        raise UserError(f"{where('solution')}: {fault}")
    return drill


def _well(value: object) -> list[str]:
    rows = value.split() if isinstance(value, str) else [] if value is None else value
    if not _is_texts(rows):
        raise ValueError('well must be a picture between """ and """, with a row on each line')
    rows = [row.strip().upper() for row in rows]
    for number, row in enumerate(rows, 1):
        this = f"row {number} of well, {_shown(row)},"
        if strange := set(row) - set(".#" + _LETTERS):
            raise ValueError(f"{this} has {min(strange)!r}; use . for a gap, and # or {_LETTERS}")
        if len(row) not in _WIDTHS:
            raise ValueError(f"{this} is {len(row)} wide; make it {_WIDTHS[0]} to {_WIDTHS[-1]}")
        if len(row) != len(rows[0]):
            raise ValueError(f"{this} is {len(row)} wide; make it {len(rows[0])}, as row 1 is")
        if "." not in row:
            raise ValueError(f"{this} is full; leave a gap in it")
    while len(rows) > 1 and not rows[0].strip("."):
        del rows[0]
    if len(rows) > MOST_ROWS:
        raise ValueError(f"well has {len(rows)} rows; draw at most {MOST_ROWS}")
    return rows


def _pieces(value: object) -> str:
    letters = "".join(value.replace(",", " ").upper().split()) if isinstance(value, str) else ""
    if not 0 < len(letters) <= MOST_PIECES or set(letters) - set(_LETTERS):
        raise ValueError(
            f'pieces must be 1 to {MOST_PIECES} of the letters {_LETTERS}, as in pieces = "OT"'
            + _instead(value)
        )
    return letters


def _goal(value: object) -> dict[str, int]:
    parts = [part for part, _ in GOALS]
    if not value or not isinstance(value, dict):
        raise ValueError(
            f"goal must be a table, as in goal = {{ lines = 2 }}, of any of {', '.join(parts)}"
            + _instead(value)
        )
    for part, count in value.items():
        least = 0 if part in ("holes", "height") else 1
        if part in FIELDS:
            raise ValueError(f"{part} is inside the goal; move it above [goal]")
        if part not in parts:
            raise ValueError(f"a goal has no part {_shown(part)}; use {', '.join(parts)}")
        if part == "empty":
            if count != 1:
                raise ValueError(f"the goal's empty must be true, or left out{_instead(count)}")
        elif type(count) is not int or not least <= count <= 99:
            raise ValueError(
                f"the goal's {part} must be a whole number from {least} to 99{_instead(count)}"
            )
    return {part: int(count) for part, count in value.items()}


def _hint(value: object) -> str:
    if not isinstance(value, str | None):
        raise ValueError(f"hint must be text in quotes{_instead(value)}")
    hint = text.for_screen(value or "", _SIGNS)
    if len(hint) > MOST_LETTERS:
        raise ValueError(f"hint has {len(hint)} characters; the screen holds {MOST_LETTERS}")
    return hint


def _solution(value: object) -> list[str]:
    if not (value is None or _is_texts(value)):
        raise ValueError(
            'solution must list the moves of each piece, as in ["left drop", "cw drop"]'
        )
    solution = []
    for number, moves in enumerate(value or [], 1):
        words = moves.lower().replace(",", " ").removesuffix(".").split()
        words += ["drop"] * (words[-1:] != ["drop"])
        if strange := [word for word in words if word not in MOVES]:
            raise ValueError(
                f"piece {number} of solution has the move {_shown(strange[0])}; "
                f"use {', '.join(MOVES)}"
            )
        if words.count("drop") > 1 or len(words) > MOST_MOVES:
            raise ValueError(
                f"piece {number} of solution must be at most {MOST_MOVES} moves, with drop only "
                "at the end; give each piece its own quotes"
            )
        solution.append(" ".join(words))
    return solution


def _fault_in_solution(fields: dict[str, Any]) -> str:
    """Play the solution as the board would, and say what is wrong with it, if anything."""
    drill, listed = Drill("", "", fields), len(fields["solution"])
    attempt = Attempt(drill)
    game = attempt.game
    while not attempt.verdict and (game.placed < listed or game.state.flash):
        attempt.tick()
    if attempt.verdict == 1:
        extra = f"solution goes on after the drill is solved; end it at piece {game.placed}"
        return extra if game.placed < listed else ""
    well = "\n".join(row for row in game.rows() if row.strip("."))
    return (
        f"solution does not reach the goal; fix one or the other. {drill.aim()}. "
        f"After piece {game.placed} it has cleared {game.lines}, and the well is:\n{well}"
    )


def _is_texts(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _shown(value: object) -> str:
    return f"{value!r:.40}"


def _instead(value: object) -> str:
    return "" if value is None else f", not {_shown(value)}"
