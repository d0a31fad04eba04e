"""Reads keys.ini, in which the player chooses the keys."""

import configparser
import difflib
import textwrap
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from blocfall_tools import files
from blocfall_tools.config import text
from blocfall_tools.config.keymap import DEFAULTS, PLACES, SYMBOLS, Keymap
from blocfall_tools.errors import UserError
from blocfall_tools.paths import user_folder

VERSION = 1
_MOST_BYTES = 65_536
_COMMENT_STARTS_WITHIN = 200  # This many characters of a value are searched, to bound the time.
_ALIASES = {"esc": "escape", "return": "enter", "control": "ctrl"} | {
    symbol: name for name, symbol in SYMBOLS.items()
}


def players_keys() -> Keymap:
    """If there is no file, this leaves one with the defaults, for the player to edit."""
    path = user_folder() / "keys.ini"
    if path.exists():
        return load(path)
    with suppress(OSError):  # The game reports an unwritable folder when it saves.
        files.write(path, _default_text().encode(), new=True, parents=True)
    return Keymap()


def load(path: Path) -> Keymap:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise ValueError("it is too big to be a key file")
        return _keymap(_fields(text.decode(content, path)))
    except (OSError, ValueError) as error:
        why = f"it cannot be read ({error.strerror})" if isinstance(error, OSError) else error
        raise UserError(
            f"{path}: {why!s:.200}; fix that, or delete the file to get the usual keys"
        ) from error


def _default_text() -> str:
    names = [name for name in dict.fromkeys(PLACES.values()) if len(name) > 1]
    about = (
        "Blocfall's keys, in the window and the terminal. Give each action its keys, with spaces "
        "between them. A key is named for its place on a US keyboard, whatever your layout: a to "
        f"z, 0 to 9, {', '.join(name for name in names if 'keypad' not in name)}, or keypad_0 to "
        "keypad_9. The arrows, Enter and Esc always work the menus. Delete this file to start over."
    )
    lines = textwrap.wrap(about, 79, initial_indent="# ", subsequent_indent="# ")
    lines += ["", "[keys]", f"version = {VERSION}", ""]
    lines += [f"{action} = {' '.join(keys)}" for action, keys in DEFAULTS.items()]
    return "\n".join(lines) + "\n"


def _fields(source: str) -> dict[str, str]:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=["#"])
    try:
        parser.read_file(map(str.strip, source.lower().split("\n")))  # Indents are ignored.
    except configparser.DuplicateOptionError as error:
        raise ValueError(f"line {error.lineno} sets {error.option} a second time") from error
    except configparser.DuplicateSectionError as error:
        raise ValueError(f"line {error.lineno} is a second [{error.section}]") from error
    except configparser.MissingSectionHeaderError as error:
        raise ValueError(f"line {error.lineno} has no line [keys] above it") from error
    except configparser.ParsingError as error:
        raise ValueError(f"line {error.errors[0][0]} is not `action = keys`") from error
    fields = dict(parser["keys"]) if "keys" in parser else {}
    version = fields.pop("version", "").partition(";")[0].strip("\"' \t")
    if not version.isdecimal() or len(version) > 9 or int(version) < 1:
        raise ValueError(f"it has no `version = {VERSION}` under [keys]")
    if int(version) > VERSION:
        raise ValueError(f"version {version} needs a newer Blocfall")
    if others := [name for name in parser.sections() if name != "keys"]:
        raise ValueError(f"[{others[0]}] is unknown, and every action belongs under [keys]")
    return fields


def _keymap(fields: dict[str, str]) -> Keymap:
    chosen: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for name, value in fields.items():
        action = _known(text.field_name(name), DEFAULTS, "no action")
        if action in chosen:
            raise ValueError(f"{action} is set twice")
        chosen[action] = []
        for word in _key_names(_without_comment(value)):
            key = _known(word, PLACES.values(), f"in {action}, no key")
            if owners.setdefault(key, action) != action:
                raise ValueError(f"the key {key} is given to both {owners[key]} and {action}")
            chosen[action].append(key)
    return Keymap(chosen)


def _key_names(value: str) -> list[str]:
    """The keys that a value lists, with spaces or commas between them."""
    names = []
    for word in value.replace(", ", " ").split():
        for part in [word] if word in _ALIASES else word.strip("\"',").split(","):
            name = part if part in _ALIASES else part.strip("\"'")
            names.append(_ALIASES.get(name, name))
    return names


def _without_comment(value: str) -> str:
    """A `;` is also a key, so it starts a comment only between keys and words that are not keys."""

    def is_keys(part: str) -> bool:
        return set(_key_names(part)) <= set(PLACES.values())

    if not is_keys(value):
        for at in reversed(range(1, min(len(value), _COMMENT_STARTS_WITHIN))):
            if value[at] == ";" and is_keys(value[:at]) and not is_keys(value[at + 1 :]):
                return value[:at]
    return value


def _known(name: str, names: Collection[str], nothing: str) -> str:
    if name not in names:
        meant = "".join(f" (did you mean {n}?)" for n in difflib.get_close_matches(name, names, 1))
        raise ValueError(f"{nothing} is called {name[:40]!r}{meant}")
    return name
