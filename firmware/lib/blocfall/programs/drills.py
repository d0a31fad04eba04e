"""The drills: their groups, the list of one group, a drill's page, and a try at it."""

from micropython import const

from ..faces.page import MESSAGE, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW
from ..screens.lists import Item, ListScreen
from ..screens.play import Play
from ..screens.screen import Screen
from ..session.drill import ADDED, GROUPS, Attempt, Drill, every_key, load, note_solved, solved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .. import Steps
    from ..faces.game_view import GameView
    from ..screens.device import Device
    from ..screens.screen import Answer, Request
    from ..session.round import Player, Round

_SOLVED = "^ "  # The fonts draw this as a check mark.
_DEAF_FRAMES = const(15)  # A turn that came too late must not start the next try.
_LOOK_FRAMES = const(75)


def first_screen(device: "Device", request: "Request") -> "Answer":
    return DrillGroups(device, request.back)


class DrillGroups(ListScreen):
    kind, heading = "groups", "drills"
    keys: "list[str] | None" = None

    def enter(self) -> "Steps":
        device = self.device
        if not self.keys:
            keys = []
            for key in every_key():
                if not key.startswith(ADDED) or load(key, device.store.notices):
                    keys.append(key)
                yield False
            self.keys = keys
        self._solved = solved(device.store)

    def items(self) -> list[Item]:
        items = []
        for group in GROUPS + (ADDED,):
            keys = [key for key in self.keys or () if key.startswith(group + "/")]
            if keys:
                items.append(self._item(group, keys))
        return items + self.way_back()

    def _item(self, group: str, keys: list[str]) -> Item:
        count = f"{sum([key in self._solved for key in keys])}/{len(keys)}"
        drills = DrillList(self, group, keys)
        return Item(group, group, lambda _: drills, count)


class DrillList(ListScreen):
    kind = "list"

    def __init__(self, back: Screen, group: str, keys: list[str]) -> None:
        super().__init__(back.device, back)
        self.heading, self._keys = group, keys
        self._page: DrillPage | None = None

    def enter(self) -> "Steps":
        if self._page:  # The page may have gone on to later drills.
            self._chosen, self._page = self._keys.index(self._page.drill.key), None
        self._solved = solved(self.device.store)
        yield False

    def items(self) -> list[Item]:
        return [
            Item(
                (_SOLVED if key in self._solved else "- ") + key.split("/")[1], "drill", self._open
            )
            for key in self._keys
        ] + self.way_back()

    def _open(self, way: int) -> "Answer":
        drill = load(self._keys[self._chosen], self.device.store.notices)
        if drill:
            self._page = DrillPage(self, drill, self._keys[self._chosen + 1 :])
        return self._page


class DrillPage(Screen):
    """The hint and the goal; and how the last try went. `later` are the keys of those to come."""

    kind = "page"

    def __init__(self, back: Screen, drill: Drill, later: "Sequence[str]") -> None:
        super().__init__(back.device, back)
        self.drill, self._later = drill, later
        self.attempt: Attempt | None = None

    def page(self) -> Page:
        drill, attempt = self.drill, self.attempt
        heading, does = drill.name, "try again" if attempt else "start"
        if attempt and attempt.verdict == 1:
            heading, does = "solved!", "next" if self._later else "done"
        elif attempt and attempt.verdict:
            heading = "not yet"
        hints = self.hints((CW, does)) + [("}", "show me")] * bool(drill.moves)
        hints += self.hints((CCW, "back")) or [("<", "back")]
        page = Page(MESSAGE, heading, drill.hint, note=self.problem or drill.aim(), hints=hints)
        page.picture = drill.well or ["." * drill.rules.width]
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        attempt = self.attempt
        if pressed & CW and attempt and attempt.verdict == 1:
            drill = load(self._later[0], self.device.store.notices) if self._later else None
            if not drill:
                return self.back
            self.drill, self._later, self.problem = drill, self._later[1:], ""
            self.attempt = None
            return self
        if pressed & (CW | NEW):
            return DrillPlay(self, False)
        if pressed & DOWN and self.drill.moves:
            return DrillPlay(self, True)
        return self.back if pressed & (CCW | LEFT) else None


class DrillPlay(Play):
    """A try at the page's drill. While `watching`, the stored solution plays."""

    back: DrillPage
    round: Attempt
    stays_awake = False

    def __init__(self, page: DrillPage, watching: bool) -> None:
        super().__init__(page.device, page)
        self._watching, self._looked = watching, 0
        self.label = "DEMO" if watching else ""

    def enter(self) -> "Steps":
        page = self.back
        if not self.game:
            self.round = Attempt(page.drill, None, None if self._watching else self.device.settings)
            self.game = self.round.game
            if not self._watching:
                page.attempt = self.round
        yield True
        yield from super().enter()

    def make_round(self, player: "Player") -> "Round":
        if not self._watching:
            self.round.player = player
        return self.round

    def make_view(self) -> "GameView":
        view: GameView = super().make_view()
        view.pieces, view.goals = len(self.back.drill.pieces), self.round.goals()
        return view

    def pause(self) -> Screen:
        return self.back if self._watching or self.round.verdict else DrillPause(self.device, self)

    def update(self, keys: int, pressed: int) -> "Answer":
        if self.round.verdict:
            return self._look(pressed)
        return self.back if pressed and self._watching else Play.update(self, keys, pressed)

    def finish(self) -> "Answer":
        """The well stays for a moment, as the attempt left it."""
        return None

    def _look(self, pressed: int) -> "Answer":
        device, page, view = self.device, self.back, self.view
        won, mine = self.round.verdict == 1, not self._watching
        self._looked += 1
        if self._looked == 1 and mine:
            view.announce(b"SOLVED" if won else b"MISSED")
            if not won:
                device.sound.play("lose")
            elif not note_solved(device.store, page.drill.key):
                page.problem = device.store.problem
        view.update(0)
        if self._looked < _DEAF_FRAMES:
            return None
        if pressed & (CW | NEW) and mine and not won:
            return DrillPlay(page, False)
        return page if pressed & (CW | CCW | NEW) or self._looked > _LOOK_FRAMES else None


class DrillPause(ListScreen):
    kind, heading = "pause", "paused"
    buttons = ((NEW, "resume"), (CW, "pick"))
    back: DrillPlay

    def items(self) -> list[Item]:
        page = self.back.back
        self.game = self.back.game
        resume = Item("resume", "", lambda _: self.back)
        resume.about = page.drill.aim()
        retry = Item("try again", "retry", lambda _: DrillPlay(page, False))
        return [resume, retry, Item("quit", "leave", lambda _: page)]

    def new_pressed(self) -> "Answer":
        return self.back

    def next_game(self) -> "Any":
        return DrillPlay(self.back.back, False)

    def give_up(self, then: "Answer") -> "Answer":
        return then
