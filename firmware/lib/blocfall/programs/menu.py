"""The main menu, and the lists that choose the next game."""

from ..core import mode_named
from ..keys import CCW, CW, NEW
from ..saves.settings import CHOICES
from ..screens.lists import Item, ListScreen
from ..screens.scores import HighScores
from ..screens.screen import play
from ..session.result import MEDALS, Best

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..screens.device import Device
    from ..screens.screen import Answer, Request, Screen

_LONGEST_NAME = 8  # A longer one leaves no room on its line for a score.
_CUPS = ("", "`", "~", "\\")  # The fonts draw these as the medals' cups.


def first_screen(device: "Device", request: "Request") -> "Answer":
    return Menu(device, request.back)


class Menu(ListScreen):
    kind = heading = "menu"
    buttons = ((NEW, "play"), (CW, "pick"), (CCW, "back"))

    def items(self) -> list[Item]:
        device = self.device
        items = [Item("play", "play", lambda _: Modes(self))]
        if "versus" in device.modes:
            items.append(Item("versus", "versus", lambda _: Ready(self, "versus")))
        if "modern" in device.catalogue.names:  # Drills need as wide a well as that has.
            items.append(Item("drills", "drills", self.opens("drills")))
        return (
            items
            + [
                Item("rules", "rules", lambda _: RuleSets(self, device.main_rule_sets())),
                Item("records", "records", lambda _: Records(device, self)),
                Item("settings", "settings", self.opens("options")),
                Item("how to play", "how", self.opens("extras", "how")),
            ]
            + self.way_back()
        )


class _Choices(ListScreen):
    """A list of the values of one setting. It reads the player's best in each once, as it opens."""

    buttons = Menu.buttons
    choosing: str  # This is the setting's name.
    names: list[str]

    def add(self, name: str) -> None:
        """Add the line for one of the names."""
        raise NotImplementedError

    def add_others(self) -> None:
        """Add the lines that come after the names'."""
        raise NotImplementedError

    def enter(self) -> "Steps":
        if not self._items:
            for name in self.names:
                if name == getattr(self.device.settings, self.choosing):
                    self._chosen = len(self._items)
                self.add(name)
                yield False
            self.add_others()
            self._items += tuple(self.way_back())

    def items(self) -> list[Item]:
        return list(self._items)

    def new_pressed(self) -> "Answer":
        item = self._items[self._chosen]
        if item.label in self.names:
            return self.play_with(self.choosing, item.label)
        return item.act(1) if item.topic == "practice" else self.next_game()


class Modes(_Choices):
    """Each line has the player's best under the chosen rules, and its medal."""

    kind, heading, choosing = "modes", "play", "mode"

    def __init__(self, back: "Screen") -> None:
        super().__init__(back.device, back)
        self.names = [name for name in self.device.modes if name != "versus"]

    def add(self, name: str) -> None:
        best = Best(self.device.store, self.device.settings.rule_set(), name)
        text = best.text
        if best.medal and best.score and len(name + text) > 12:  # The cup needs the room.
            text = text[:-3] + "K"
        item = Item(name, "", lambda _: Ready(self, name, best), text + _CUPS[best.medal])
        item.about = mode_named(name).about
        self._items += (item,)

    def add_others(self) -> None:
        if practice := self.device.practice:
            self._items += (Item("practice last", "practice", lambda _: play(practice)),)


class Ready(ListScreen):
    """The choices for one mode, under the line that starts it."""

    kind = "ready"
    buttons = Menu.buttons

    def __init__(self, back: "Screen", mode: str, best: Best | None = None) -> None:
        super().__init__(back.device, back)
        self.heading, self._medals = mode, ""
        if best:
            held = f"You have {MEDALS[best.medal]}" if best.medal else ""
            self._medals = "; ".join(filter(None, (held, best.aim)))

    def items(self) -> list[Item]:
        device, settings = self.device, self.device.settings
        rules, mode = settings.rule_set(), mode_named(self.heading)
        arguments = settings.game_arguments(rules, mode.name)
        items = [Item("start", "", lambda _: self.new_pressed())]
        items[0].about = self._medals or mode.about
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


class RuleSets(_Choices):
    """The main rule sets, or the museum's. Each line has the player's best marathon."""

    kind = heading = choosing = "rules"

    def __init__(self, back: "Screen", names: list[str]) -> None:
        super().__init__(back.device, back)
        self.names = names

    def add(self, name: str) -> None:
        rules = self.device.catalogue.find(name)
        if rules:
            best = Best(self.device.store, rules, "marathon").text
            item = Item(name, "", lambda _: self._pick(name), best * (len(name) <= _LONGEST_NAME))
            item.about = rules.about or name
            self._items += (item,)

    def add_others(self) -> None:
        others = [name for name in self.device.catalogue.names if name not in self.names]
        if others and self.heading != "museum":
            if self.device.settings.rules in others:
                self._chosen = len(self._items)
            museum = RuleSets(self, others)
            museum.heading = "museum"
            self._items += (Item("museum", "museum", lambda _: museum),)

    def _pick(self, name: str) -> "Answer":
        """It leads to the modes, since a player who has chosen the rules will want to play."""
        self.step_setting("rules", (name,), name, 0)
        menu = self.back
        while not isinstance(menu, Menu):
            menu = menu.back  # type: ignore[assignment]
        return Modes(menu)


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
