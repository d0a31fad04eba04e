"""The title's menu, and solo play."""

from ..core import mode_named
from ..keys import CCW, CW, NEW
from ..saves.settings import CHOICES
from ..screens.lists import Item, ListScreen
from ..screens.options import Options
from ..screens.play import SetupPlay
from ..screens.scores import GameOver, HighScores
from ..screens.screen import Request, play
from ..screens.title import Title
from ..session.result import to_beat
from ..session.round import Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..faces.game_view import GameView
    from ..screens.device import Device
    from ..screens.screen import Answer
    from ..session.round import Player


def first_screen(device: "Device", request: Request) -> "Answer":
    if request.setup:
        return Solo(device, request.setup).first_screen()
    title = Title(device)
    title.menu = Menu
    return title


class Solo(SetupPlay):
    def make_round(self, player: "Player") -> Round:
        played = Round(self.game, player)
        self._best, score = to_beat(self.device.store, self.game)
        if 0 < score < self.game.score:
            self.label, self._best = "BEST", ""
        else:
            played.score_to_beat = score
        return played

    def make_view(self) -> "GameView":
        view: GameView = super().make_view()
        view.best = self._best
        return view

    def finish(self) -> "Answer":
        return GameOver(self)

    def save(self) -> str:
        """Memory may have run out between the end of the game and its results."""
        return GameOver(self).save() if self.game and self.game.over else super().save()


class Menu(ListScreen):
    """It chooses the next game, and leads to the other screens."""

    kind = heading = "menu"
    buttons = ((NEW, "play"), (CW, "pick"), (CCW, "back"))

    def items(self) -> list[Item]:
        device, settings = self.device, self.device.settings
        rules, mode = settings.rule_set(), mode_named(settings.mode)
        arguments = settings.game_arguments(rules, mode.name)
        levels = range(rules.levels[0], rules.levels[1] + 1)
        items = [
            self.setting("rules", "rules", device.catalogue.names),
            self.setting("mode", "mode", device.modes()),
            self.setting("level", "level", levels, arguments["level"]),
        ]
        items[0].about, items[1].about = rules.about or rules.name, mode.about
        if arguments["start_rows"] is not None:
            rows = range(mode.most_rows(rules) + 1)
            items.append(self.setting("rows", "start_rows", rows, arguments["start_rows"]))
        if mode.opponent:
            if device.has_cable:
                items.append(self.setting("against", "opponent", CHOICES["opponent"]))
            if settings.opponent == "bot":
                items.append(self.setting("strength", "strength", CHOICES["strength"]))
            items.append(Item("wins", "wins", self._open("extras", "wins")))
        if mode.can_undo:
            items.append(Item("choose seed", "seed", self._open("extras", "seed")))
        if practice := device.practice:
            items.append(Item("practice last", "practice", lambda _: play(practice)))
        if "modern" in device.catalogue.names:  # Drills need as wide a well as that has.
            items.append(Item("drills", "drills", self._open("drills")))
        stick, present = device.controls.stick, device.controls.present
        test_help = "self_test" if stick else "pad_test"
        items += [
            Item("totals", "totals", self._open("extras", "totals")),
            Item("high scores", "scores", lambda _: HighScores(device, self)),
            Item("settings", "settings", lambda _: Options(self)),
            Item("self-test", test_help, self._open("service", "self_test")),
        ]
        if stick and not present & CCW:
            items.append(Item("set up stick", "stick", self._open("service", "stick")))
        if not present & NEW:
            items.insert(0, Item("play", "", lambda _: self.next_game()))
            turns = [device.label(key) for key in (CW, CCW) if key & present]
            items[0].about = "To pause, hold " + " and ".join(turns)
        return items + self.way_back()

    def _open(self, program: str, screen: str = "") -> "Callable[[int], Answer]":
        return lambda _: Request(program, screen, self)
