"""The main menu, which chooses the next game and leads to the other screens."""

from ..core import mode_named
from ..keys import CCW, CW, NEW
from ..saves.settings import CHOICES
from . import optional
from .lists import Item, ListScreen
from .options import Options
from .scores import HighScores, Totals


class Menu(ListScreen):
    heading = "menu"
    buttons = ((NEW, "play"), (CW, "pick"), (CCW, "back"))

    def items(self) -> list[Item]:
        device, settings = self.device, self.device.settings
        rules, mode = settings.rule_set(), mode_named(settings.mode)
        chosen = settings.game_arguments()
        levels = range(rules.levels[0], rules.levels[1] + 1)
        items = [
            self.setting("rules", "rules", device.rule_sets()),
            self.setting("mode", "mode", device.modes()),
            self.setting("level", "level", levels, chosen["level"]),
        ]
        items[0].about, items[1].about = rules.about or rules.name, mode.about
        if chosen["start_rows"] is not None:
            rows = range(mode.most_rows(rules) + 1)
            items.append(self.setting("rows", "start_rows", rows, chosen["start_rows"]))
        if mode.opponent:
            if device.has_cable:
                items.append(self.setting("against", "opponent", CHOICES["opponent"]))
            if settings.opponent == "bot":
                items.append(self.setting("strength", "strength", CHOICES["strength"]))
            items.append(Item("wins", "wins", lambda _: optional.wins))
        if mode.can_undo:
            items.append(Item("choose seed", "seed", lambda _: optional.seed))
        if device.practice:
            items.append(Item("practice last", "practice", lambda _: device.practice))
        if "modern" in device.rule_sets():  # drills need as wide a well
            items.append(Item("drills", "drills", lambda _: optional.drills))
        stick, present = device.controls.stick, device.controls.present
        defaults = Item("defaults", "defaults", lambda _: optional.defaults)
        items += [
            Item("totals", "totals", lambda _: Totals(device)),
            Item("high scores", "scores", lambda _: HighScores(device)),
            Item("settings", "settings", lambda _: Options(device, None, defaults)),
            Item("self-test", "self_test" if stick else "pad_test", lambda _: optional.self_test),
        ]
        if stick and not present & CCW:
            items.append(Item("set up stick", "stick", lambda _: optional.stick_setup))
        if not present & NEW:
            items.insert(0, Item("play", "", lambda _: self.next_game()))
            turns = [device.labels[key] for key in (CW, CCW) if key & present]
            items[0].about = "To pause, hold " + " and ".join(turns)
        return items + self.way_back()
