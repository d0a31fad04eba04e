"""The user's rule sets, drills and controls on a "flash": a board's storage, or the data folder."""

import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from blocfall.core import RULE_SETS, Rules, rule_set
from blocfall.saves import added_rules
from blocfall.saves.catalogue import RESERVED_NAMES, is_name
from blocfall_tools import files
from blocfall_tools.config import controls_file, drills, rule_file, toml_file
from blocfall_tools.config.text import name_of
from blocfall_tools.errors import UserError, writing
from blocfall_tools.paths import user_folder

Files = dict[str, bytes]  # by path from the flash's root, such as own/rules/narrow.json

FOLDER = "own"
_KINDS = {"rules": "rule set", "drills": "drill", "controls": "controls module"}
_PATH = re.compile(rf"{FOLDER}/((rules|drills)/[^./][^/]*\.json|controls/[^./][^/]*\.py)")


def check(paths: Iterable[Path]) -> Files:
    """The user's files, checked, and as a flash holds them. Raises UserError."""
    checked: Files = {}
    sources: dict[str, Path] = {}
    for path in paths:
        place, content = _load(path)
        if not sources.setdefault(place, path).samefile(path):
            raise UserError(f"{sources[place]} and {path} are both {describe(place)}; rename one")
        checked[place] = content
    return checked


def _load(path: Path) -> tuple[str, bytes]:
    if controls_file.is_one(path):
        content = controls_file.load(path)
        return controls_path(controls_file.name_of(path)), content
    is_drill = drills.is_drill(toml_file.read(path)[0])
    fields = drills.load(path) if is_drill else rule_file.load(path)
    place = f"{FOLDER}/{'drills' if is_drill else 'rules'}/{name_of(path)}.json"
    return place, json.dumps(fields).encode()


def among(paths: Iterable[str]) -> list[str]:
    """Those of a flash's paths that are added files, the rule sets first."""
    found = sorted(filter(_PATH.fullmatch, paths))
    return [path for kind in _KINDS for path in found if path.startswith(f"{FOLDER}/{kind}/")]


def describe(path: str) -> str:
    """The words for an added file in a message, such as "the rule set narrow"."""
    return f"the {_KINDS[path.split('/')[1]]} {Path(path).stem}"


def rules_path(name: str) -> str:
    return f"{FOLDER}/rules/{name}.json"


def controls_path(name: str) -> str:
    return f"{FOLDER}/controls/{name}.py"


def to_remove(asked: Iterable[str], paths: Collection[str], new: Files) -> list[str]:
    """The paths that `--remove` means. Raises UserError."""
    gone = list(dict.fromkeys(_named(name, paths) for name in asked))
    if both := [path for path in gone if path in new]:
        raise UserError(f"{describe(both[0])} is given to both --add and --remove; pick one")
    return gone


def _named(name: str, paths: Collection[str]) -> str:
    """The path that `name` means. It may be a file's name, or start with its kind, as rules/."""
    there = among(paths)
    meant = {name.lower(), Path(name).stem.lower()}
    with suppress(UserError):
        meant.add(name_of(Path(name)))
    found = [path for path in there if name in (_short(path), Path(path).name)]
    found = found or [path for path in there if Path(path).stem.lower() in meant]
    if len(found) > 1:
        choices = " or ".join(map(_short, found))
        raise UserError(f"more than one is called {name}; say {choices}")
    if not found:
        have = ", ".join(Path(path).stem for path in there)
        why = "is built in, and cannot be removed" if name in RULE_SETS else "has not been added"
        raise UserError(f"{name} {why}; " + (f"choose from {have}" if have else "nothing has"))
    return found[0]


def _short(path: str) -> str:
    return path.removeprefix(f"{FOLDER}/").rpartition(".")[0]


def rule_sets(flash: Mapping[str, bytes]) -> dict[str, Rules]:
    """The added rule sets that the firmware would accept, by name."""
    found = {}
    for path in among(flash):
        name = Path(path).stem
        if path == rules_path(name) and is_name(name) and name not in RESERVED_NAMES:
            with suppress(ValueError):
                found[name] = added_rules.parse(name, flash[path])
    return found


def read(folder: Path) -> Files:
    """What has been added to a flash that is a folder. An unreadable file counts as empty."""
    found = (path.relative_to(folder).as_posix() for path in folder.glob(f"{FOLDER}/*/*"))
    flash = dict.fromkeys(among(found), b"")
    for path in flash:
        with suppress(OSError), (folder / path).open("rb") as file:
            flash[path] = file.read(added_rules.MOST_BYTES + 1)
    return flash


def change(folder: Path, new: Files, gone: Iterable[str] = ()) -> None:
    """Add to a flash that is a folder, and remove from it."""
    with writing(folder / FOLDER):
        files.write_all({folder / path: content for path, content in new.items()})
        for name in gone:
            (folder / name).unlink()


def choose(text: str) -> tuple[Rules, Files]:
    """The rule set that `--rules` names; and, for a TOML file, the JSON file for a flash."""
    kept = rule_sets(read(user_folder()))
    if text in kept or text in RULE_SETS:
        return kept.get(text) or rule_set(text), {}
    path = Path(text)
    if not (path.suffix or path.name != text or os.path.isfile(path)):
        fix = f"choose from {', '.join(dict.fromkeys([*RULE_SETS, *kept]))}, or give a .toml file"
        if os.path.isfile(f"{text}.toml"):
            fix = f"for the file, give --rules {text}.toml"
        raise UserError(f"no rule set is called {text!r}: {fix}")
    content = json.dumps(rule_file.load(path)).encode()
    name = name_of(path)
    return added_rules.parse(name, content), {rules_path(name): content}
