"""The main menu: the next game, and the way to the other screens."""

from ...core import MODES, RULE_SETS, mode_named, rule_set
from .choices import Choices, Item


class Menu(Choices):
    heading = "menu"
    hints = ("NEW: play", "CW: pick", "CCW: back")

    def items(self) -> list[Item]:
        settings = self.shell.settings
        rules = rule_set(settings.rules)
        chosen = settings.game_arguments()
        levels = range(rules.levels[0], rules.levels[1] + 1)
        items = [
            self.setting("rules", "rules", RULE_SETS, rules.about),
            self.setting("mode", "mode", MODES, mode_named(settings.mode).about),
            self.setting("level", "level", levels, "The level to start at", chosen["level"]),
        ]
        if settings.mode == "dig":
            rows = range(mode_named("dig").most_rows(rules) + 1)
            about = "Rows of rubble to start on"
            items.append(self.setting("rows", "start_rows", rows, about, chosen["start_rows"]))
        return items + [
            self._leads("high scores", "The best five games", "scores", "HighScores", self),
            self._leads("settings", "Sound, keys and screen", "settings", "Options", self),
            self._leads("self-test", "Check parts; set up the stick", "self_test", "SelfTest"),
        ]

    def back(self) -> None:
        self.shell.title()

    def _leads(self, label: str, about: str, module: str, name: str, *arguments: object) -> Item:
        return Item(label, about, lambda _: self.shell.open(module, name, *arguments))
