"""Makes sense of saves that a person has edited. It is imported only for such a file.

Each function corrects the fields in place. It returns what it had to drop, in words that follow
the file's name, or "".
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from . import Record

_COLUMNS = ("initials", "score", "lines", "level", "time")


def tidy_record(record: "Record", fields: "dict[str, Any]") -> str:
    faults = []
    for key in sorted(fields):
        name, value = key.strip().lower(), fields.pop(key)
        if isinstance(value, str):
            value = value.strip().upper() if name == "initials" else value.strip().lower()
            value = value.upper() if name == "tune" and len(value) == 1 else value
        if name not in record.FIELDS:
            faults.append(f'has no setting "{_short(key, 14)}"')
        elif record.allows(name, value):
            fields[name] = value
        else:
            faults.append(f"has a bad value for {name}")
    return _first(faults)


def tidy_scores(
    fields: "dict[str, Any]",
    bad_column: "Callable[[object], int | None]",
    rank: "Callable[[str, list[Any]], int]",
    places: int,
) -> str:
    given = fields.get("tables", None if fields else {})
    tables: dict[str, list[Any]] = {}
    if not isinstance(given, dict):
        fields.clear()
        return "has no score tables"
    fields["tables"] = tables
    faults = []
    for key in sorted(given):
        name = "/".join(part.strip() for part in key.lower().split("/"))
        if "/" not in name or not isinstance(given[key], list):
            faults.append(f'has a bad table, "{_short(key, 18)}"')
            continue
        table = tables.get(name, [])
        earlier = table[:]
        for number, entry in enumerate(given[key], 1):
            if isinstance(entry, list) and entry and isinstance(entry[0], str):
                entry[0] = entry[0].strip().upper()
            column = bad_column(entry)
            if column is not None:
                what = "not 5 values" if column < 0 else "bad " + _COLUMNS[column]
                faults.append(f"{_short(name, 18)} entry {number}: {what}")
            elif entry not in earlier:
                mode = name.split("/")[-1]
                table.insert(sum(rank(mode, old) <= rank(mode, entry) for old in table), entry)
        tables[name] = table
    for name in sorted(tables):
        if len(tables[name]) > places:
            faults.append(f"{_short(name, 18)} has over {places} entries")
            del tables[name][places:]
    return _first(faults)


def _first(faults: list[str]) -> str:
    return faults[0] + (f" (+{len(faults) - 1})" if faults[1:] else "") if faults else ""


def _short(text: str, most: int) -> str:
    return "".join(letter if " " <= letter <= "~" else "?" for letter in text[:most])
