"""The main menu, and the lists that choose the next game."""

from ..core import mode_named
from ..keys import CCW, CW, NEW
from ..saves.settings import CHOICES
from ..screens.lists import Item, ListScreen
from ..screens.options import Options
from ..screens.scores import HighScores
from ..screens.screen import play
from ..session.result import best_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..screens.device import Device
    from ..screens.screen import Answer, Request, Screen

_LONGEST_NAME = 8  # A longer one leaves no room on its line for a score.


def first_screen(device: "Device", request: "Request") -> "Answer":
    return Menu(device, request.back)


class Menu(ListScreen):
    kind = heading = "menu"
    buttons = ((NEW, "play"), (CW, "pick"), (CCW, "back"))

    def items(self) -> list[Item]:
        device = self.device
        items = [Item("play", "play", lambda _: Modes(device, self))]
        if "versus" in device.modes:
            items.append(Item("versus", "versus", lambda _: Ready(self, "versus")))
        if "modern" in device.catalogue.names:  # Drills need as wide a well as that has.
            items.append(Item("drills", "drills", self.opens("drills")))
        return (
            items
            + [
                Item("rules", "rules", lambda _: RuleSets(self, device.main_rule_sets())),
                Item("records", "records", lambda _: Records(device, self)),
                Item("settings", "settings", lambda _: Options(self)),
                Item("how to play", "how", self.opens("extras", "how")),
            ]
            + self.way_back()
        )


class Modes(ListScreen):
    """Each line has the player's best, under the chosen rules."""

    kind, heading = "modes", "play"
    buttons = Menu.buttons

    def enter(self) -> "Steps":
        device, settings = self.device, self.device.settings
        if not self._items:
            rules = settings.rule_set()
            for name in device.modes:
                if name == settings.mode and name != "versus":
                    self._chosen = len(self._items)
                if name != "versus":
                    self._items += (self._item(name, best_of(device.store, rules, name)[0]),)
                yield False
            if practice := device.practice:
                self._items += (Item("practice last", "practice", lambda _: play(practice)),)
            self._items += tuple(self.way_back())

    def items(self) -> list[Item]:
        return list(self._items)

    def new_pressed(self) -> "Answer":
        label = self._items[self._chosen].label
        return self.play_with("mode", label) if label in self.device.modes else self.next_game()

    def _item(self, mode: str, best: str) -> Item:
        item = Item(mode, "", lambda _: Ready(self, mode), best)
        item.about = mode_named(mode).about
        return item


class Ready(ListScreen):
    """The choices for one mode, under the line that starts it."""

    kind = "ready"
    buttons = Menu.buttons

    def __init__(self, back: "Screen", mode: str) -> None:
        super().__init__(back.device, back)
        self.heading = mode

    def items(self) -> list[Item]:
        device, settings = self.device, self.device.settings
        rules, mode = settings.rule_set(), mode_named(self.heading)
        arguments = settings.game_arguments(rules, mode.name)
        items = [Item("start", "", lambda _: self.new_pressed())]
        items[0].about = mode.about
        if not device.controls.present & NEW:
            turns = [device.label(key) for key in (CW, CCW) if key & device.controls.present]
            items[0].about = "To pause, hold " + " and ".join(turns)
        if mode.opponent and device.has_cable:
            items.append(self.setting("against", "opponent", CHOICES["opponent"]))
        if mode.opponent and settings.opponent == "bot":
            items.append(self.setting("strength", "strength", CHOICES["strength"]))
        levels = range(rules.levels[0], rules.levels[1] + 1)
        items.append(self.setting("level", "level", levels, arguments["level"]))
        if arguments["start_rows"] is not None:
            rows = range(mode.most_rows(rules) + 1)
            items.append(self.setting("rows", "start_rows", rows, arguments["start_rows"]))
        if mode.can_undo:
            items.append(Item("choose seed", "seed", self.opens("extras", "seed")))
        return items + self.way_back()

    def new_pressed(self) -> "Answer":
        return self.play_with("mode", self.heading)


class RuleSets(ListScreen):
    """The main rule sets, or the museum's. Each line has the player's best marathon."""

    kind = heading = "rules"
    buttons = Menu.buttons

    def __init__(self, back: "Screen", names: list[str]) -> None:
        super().__init__(back.device, back)
        self._names = names

    def enter(self) -> "Steps":
        device, chosen = self.device, self.device.settings.rules
        if not self._items:
            for name in self._names:
                if name == chosen:
                    self._chosen = len(self._items)
                self._add(name)
                yield False
            others = [name for name in device.catalogue.names if name not in self._names]
            if others and self.heading != "museum":
                self._chosen = len(self._items) if chosen in others else self._chosen
                museum = RuleSets(self, others)
                museum.heading = "museum"
                self._items += (Item("museum", "museum", lambda _: museum),)
            self._items += tuple(self.way_back())

    def items(self) -> list[Item]:
        return list(self._items)

    def new_pressed(self) -> "Answer":
        label = self._items[self._chosen].label
        return self.play_with("rules", label) if label in self._names else self.next_game()

    def _add(self, name: str) -> None:
        rules = self.device.catalogue.find(name)
        if rules:
            best = best_of(self.device.store, rules, "marathon")[0]
            item = Item(name, "", lambda _: self._pick(name), best * (len(name) <= _LONGEST_NAME))
            item.about = rules.about or name
            self._items += (item,)

    def _pick(self, name: str) -> "Answer":
        """It leads to the modes, since a player who has chosen the rules will want to play."""
        self.step_setting("rules", (name,), name, 0)
        menu = self.back
        while not isinstance(menu, Menu):
            menu = menu.back  # type: ignore[assignment]
        return Modes(self.device, menu)


class Records(ListScreen):
    kind = heading = "records"

    def items(self) -> list[Item]:
        items = [
            Item("high scores", "scores", lambda _: HighScores(self.device, self)),
            Item("totals", "totals", self.opens("extras", "totals")),
        ]
        if "versus" in self.device.modes:
            items.append(Item("versus wins", "wins", self.opens("extras", "wins")))
        return items + self.way_back()
