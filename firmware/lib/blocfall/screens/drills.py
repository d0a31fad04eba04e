"""The drills: their groups, the list of one group, a drill's page, and a try at it."""

from micropython import const

from ..core.events import LOCKED
from ..faces import MESSAGE, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT
from ..session import CHEERED, WIN, Person, Seat
from ..session.drill import ADDED, GROUPS, Attempt, Drill, every_key, load, note_solved, solved
from ..sound import HEARD
from . import BACK, Screen
from .lists import Item, ListScreen
from .play import reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..interfaces import Steps
    from . import Answer, Device

_TICK = "^ "  # as the fonts draw it
_PAUSE_FRAMES = const(30)  # as in play
_DEAF_FRAMES = const(15)  # a turn that came too late must not start the next try
_LOOK_FRAMES = const(75)


class DrillGroups(ListScreen):
    heading = "drills"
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
        drills = DrillList(self.device, group, keys)
        return Item(group, group, lambda way: drills if way > 0 else None, count)


class DrillList(ListScreen):
    def __init__(self, device: "Device", group: str, keys: list[str]) -> None:
        super().__init__(device)
        self.heading, self._keys = group, keys
        self._page: DrillPage | None = None

    def enter(self) -> "Steps":
        if self._page:  # it may have gone on to later drills
            self._chosen, self._page = self._keys.index(self._page.drill.key), None
        self._solved = solved(self.device.store)
        yield False

    def items(self) -> list[Item]:
        return [
            Item((_TICK if key in self._solved else "- ") + key.split("/")[1], "drill", self._open)
            for key in self._keys
        ] + self.way_back()

    def _open(self, way: int) -> "Answer":
        drill = load(self._keys[self._chosen], self.device.store.notices)
        if drill:
            self._page = DrillPage(self.device, drill, self._keys[self._chosen + 1 :])
        return self._page


class DrillPage(Screen):
    """The hint and the goal; and how the last try went. `later` are the keys of those to come."""

    def __init__(self, device: "Device", drill: Drill, later: "Sequence[str]" = ()) -> None:
        super().__init__(device)
        self.drill, self._later = drill, later
        self.attempt: Attempt | None = None

    def page(self) -> Page:
        drill, attempt = self.drill, self.attempt
        heading, hints = drill.name, self.hints((CW, "again" if attempt else "start"))
        if attempt and attempt.solved:
            heading, hints = "solved!", self.hints((CW, "next" if self._later else "done"))
        elif attempt and attempt.over:
            heading = "not yet"
        elif attempt:
            hints += self.hints((NEW, "resume")) or ["right: resume"]
        hints += ["down: watch"] * bool(drill.moves) + (self.hints((CCW, "back")) or ["left: back"])
        note = self.problem or drill.aim()
        return Page(MESSAGE, heading, drill.hint, note=note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        attempt = self.attempt
        if pressed & CW and attempt and attempt.solved:
            drill = load(self._later[0], self.device.store.notices) if self._later else None
            if not drill:
                return BACK
            self.drill, self._later, self.problem = drill, self._later[1:], ""
            self.attempt = None
            return self
        if pressed & (CW | NEW) or (pressed & RIGHT and attempt and not attempt.over):
            if pressed & CW or (attempt and attempt.over):
                self.attempt = None
            return DrillPlay(self, False)
        if pressed & DOWN and self.drill.moves:
            return DrillPlay(self, True)
        return BACK if pressed & (CCW | LEFT) else None


class DrillPlay(Screen):
    """The page's try, or else a new one. While `watching`, it is the stored solution's."""

    live = True

    def __init__(self, page: DrillPage, watching: bool) -> None:
        super().__init__(page.device)
        self._page, self._watching = page, watching
        present = page.device.controls.present
        self._pause_keys = -1 if present & NEW else present & (CW | CCW)

    def enter(self) -> "Steps":
        device, page, settings = self.device, self._page, self.device.settings
        drill = page.drill
        self._person = Person(drill.rules, settings, False)
        if self._watching:
            attempt = Attempt(drill)
        else:
            attempt = page.attempt = page.attempt or Attempt(drill, settings)
        self.attempt, self.game = attempt, attempt.game
        self._seat = Seat(self.game, attempt if self._watching else self._person)
        self._keys = self._held_for = self._looked = 0
        yield True
        self.view = device.face.game_view(self.game, settings, "WATCH" if self._watching else "")
        self.view.pieces = len(drill.pieces)
        yield from reveal(device, self.view)

    def update(self, keys: int, pressed: int) -> "Answer":
        attempt, view, sound = self.attempt, self.view, self.device.sound
        if attempt.over:
            return self._look(pressed)
        if keys != self._keys:
            self._keys, self._held_for = keys, 0
            self._person.hold_down(keys, pressed)
        self._held_for += keys == self._pause_keys
        if pressed & NEW or (pressed and self._watching) or self._held_for == _PAUSE_FRAMES:
            return BACK
        events = self._seat.tick()
        if events or view.busy:
            view.update(events)
            if events & HEARD:
                sound.follow(events)
            if events & (CHEERED | LOCKED):
                attempt.follow(events)
                cheers = self._seat.cheers(events) | (WIN if attempt.solved else 0)
                if cheers:
                    view.cheer(cheers)
                    sound.cheer(cheers)
        return None

    def _look(self, pressed: int) -> "Answer":
        """The well stays for a moment, as the try left it."""
        device, page, view = self.device, self._page, self.view
        won, mine = self.attempt.solved, not self._watching
        self._looked += 1
        if self._looked == 1 and mine:
            view.label = b"SOLVED" if won else b"MISSED"
            view.cheer(0)
            if not won:
                device.sound.play("lose")
            elif not note_solved(device.store, page.drill.key):
                page.problem = device.store.problem
        view.update(0)
        if self._looked < _DEAF_FRAMES:
            return None
        if pressed & (CW | NEW) and mine and not won:
            page.attempt = None
            return self
        return BACK if pressed & (CW | CCW | NEW) or self._looked > _LOOK_FRAMES else None
