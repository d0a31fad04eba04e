"""The rule sets by name: those that are built in, and those that have been added as files."""

import os

from ..core import RULE_SETS, rule_set
from .store import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Rules

NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"
# A user's file may take the name of a later built-in rule set, since it could before that came.
RESERVED_NAMES = RULE_SETS[:9]


def is_name(value: object) -> bool:
    """Whether a rule set could be called this."""
    return type(value) is str and 0 < len(value) <= 24 and not value.strip(NAME_LETTERS)


def json_names(folder: str) -> list[str]:
    """The names of a folder's JSON files, in order, without the hidden ones that a Mac leaves."""
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    return [file[:-5] for file in sorted(files) if file.endswith(".json") and file[0] != "."]


class Catalogue:
    """It lists the folder once, and keeps only the names and the file that was read last."""

    def __init__(self, folder: str, notices: list[str]) -> None:
        self.names: list[str] = list(RULE_SETS)
        self._folder, self._notices = folder, notices
        self._last: Rules | None = None
        self._added: list[str] = []
        for name in json_names(folder):
            if is_name(name) and name not in RESERVED_NAMES:
                self._added.append(name)
                self.names += [name] * (name not in RULE_SETS)
            else:
                self._skip(name, "has a name that is not allowed, and is skipped")

    def find(self, name: str) -> "Rules | None":
        """A rule set whose file is damaged or gone is taken off the list, with a notice."""
        if name in RULE_SETS and name not in self._added:
            return rule_set(name)
        if not self._last or self._last.name != name:
            from .added_rules import load

            self._last = None
            try:
                self._last = load(f"{self._folder}/{name}.json", name)
            except ValueError as error:
                self._skip(name, str(error))
                if name in RULE_SETS:
                    self._added.remove(name)
                    return rule_set(name)
                if name in self.names:
                    self.names.remove(name)
        return self._last

    def _skip(self, name: str, why: str) -> None:
        notice = f"The rule set {printable(name, 24)} {why}"
        if notice not in self._notices:
            self._notices.append(notice)
