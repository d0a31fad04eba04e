"""The rule sets by name: those that are built in, and those that have been added as files."""

import os

from ..core import RULE_SETS, rule_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Rules
    from ..saves.settings import Settings


class Catalogue:
    """It lists the folder once, and keeps only the names and the file that was read last."""

    def __init__(self, folder: str, notices: list[str]) -> None:
        self.names: list[str] = list(RULE_SETS)
        self._folder, self._notices = folder, notices
        self._last: Rules | None = None
        try:
            files = os.listdir(folder)
        except OSError:
            return
        if files:
            from ..saves._added import names

            self.names += names(files, notices)

    def find(self, name: str) -> "Rules | None":
        """One whose file is damaged or gone is struck off, with a notice."""
        if name in RULE_SETS:
            return rule_set(name)
        if not self._last or self._last.name != name:
            from ..saves._added import load

            self._last = load(self._folder, name, self._notices)
            if not self._last and name in self.names:
                self.names.remove(name)
        return self._last

    def chosen(self, settings: "Settings", usual: str = "") -> "Rules":
        """The player's rule set. If it has gone, the usual one is chosen in its place."""
        rules = self.find(settings.rules)
        if rules:
            return rules
        settings.rules = usual or self.names[0]
        settings.save()
        return self.chosen(settings)
