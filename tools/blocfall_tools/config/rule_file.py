"""Checks a rule set's file, and gives the fields that the firmware reads."""

import difflib
import json
from pathlib import Path
from typing import Any

from blocfall.core import Rules
from blocfall.saves.added_rules import VERSION
from blocfall.saves.catalogue import RESERVED_NAMES
from blocfall_tools.config import drills, text, toml_file
from blocfall_tools.errors import UserError

FIELDS = ("like", *(field for field in vars(Rules) if not field.startswith("_")))
_MOST_LETTERS = 100  # of `about`
_MOST_LEVELS = 100


def load(path: Path) -> dict[str, Any]:
    """What own/rules/NAME.json is to hold. Raises UserError."""
    given, where = toml_file.read(path)
    if (name := text.name_of(path)) in RESERVED_NAMES:
        raise UserError(
            f"{path} has the name of a built-in rule set; rename it, as in my-{name}.toml"
        )
    if not given:
        raise UserError(f'{path} has no fields; start with a line such as like = "modern"')
    fields: dict[str, Any] = {}
    for field, value in given.items():
        try:
            fields[field] = _checked(field, value)
        except ValueError as error:
            raise UserError(f"{where(field)}: {error}") from error
    try:
        Rules(name, **fields)
    except ValueError as error:  # Each field is valid alone, but two may conflict.
        field, _, problem = str(error).partition(": ")[2].partition(" ")
        if field == "bonuses" and "nes" not in problem:
            field = "shapes" if "shapes" in fields else field
            problem = (
                'bonuses finds spins only with shapes = "boxed"; set that, or set bonuses = false'
            )
        else:
            problem = f"{field} {problem}"
        raise UserError(f"{where(field if field in fields else 'engine')}: {problem}") from error
    return {"version": VERSION, **fields}


def _checked(field: str, given: Any) -> Any:
    """The value as `Rules` takes it. Raises ValueError, in TOML's words."""
    if field not in FIELDS:
        raise ValueError(_unknown(field, given))
    value = given
    if isinstance(value, str):
        value = text.for_screen(value) if field == "about" else value.strip().lower()
    if field in ("repeat", "down_repeat") and (value == "none" or value is False):
        return None  # TOML has no null
    try:
        base: dict[str, Any] = {"like": "nes"} if field == "engine" else {"shapes": "boxed"}
        Rules("trial", **({} if field == "like" else base) | {field: value})
    except ValueError as error:
        wanted = str(error).partition(" must be ")[2].partition(", not ")[0].lower()
        if field == "about":
            wanted += " in quotes"
        elif isinstance(getattr(Rules, field, None), tuple):
            wanted += ", in square brackets" + ', or "none"' * field.endswith("repeat")
        elif isinstance(given, str) and not wanted.startswith("one of"):
            wanted += ", with no quotes"
        raise ValueError(f"{field} must be {wanted}, not {_shown(given)}") from error
    if field == "about" and len(value) > _MOST_LETTERS:
        raise ValueError(f"about has {len(value)} characters; shorten it to {_MOST_LETTERS}")
    if field == "gravity" and len(value) > _MOST_LEVELS:
        raise ValueError(f"gravity has {len(value)} numbers; give at most {_MOST_LEVELS}")
    return value


def _unknown(field: str, value: object) -> str:
    if field == "name":
        return "a rule set is named by its file name; delete this line"
    if field in drills.FIELDS:
        return f"{field} belongs to a drill; open a drill with `blocfall play --drill`"
    if isinstance(value, dict):
        return f"a rule set has no section {_shown(field)}; write its fields with no heading"
    if meant := difflib.get_close_matches(field, FIELDS, 1):
        return f"a rule set has no field {_shown(field)}; did you mean {meant[0]}?"
    return f"a rule set has no field {_shown(field)}; use {', '.join(sorted(FIELDS))}"


def _shown(value: object) -> str:
    shown = json.dumps(value, ensure_ascii=False, default=str)
    return shown if len(shown) <= 40 else shown[:40] + "..."
