"""A list of things to pick or to change, which the menus are made of."""

from ..faces.page import LIST, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from .screen import Request, Screen, help_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .screen import Answer


class Item:
    """CW calls `act(1)`. If it `steps`, Right and Left call `act(1)` and `act(-1)`.

    It is explained by the help for `topic`, unless it has an `about` of its own.
    """

    about = ""
    steps = False

    def __init__(
        self, label: str, topic: str, act: "Callable[[int], Answer]", value: str = ""
    ) -> None:
        self.label, self.topic, self.act, self.value = label, topic, act, value


class ListScreen(Screen):
    heading = text = ""
    buttons: tuple[tuple[int, str], ...] = ((CW, "pick"), (CCW, "back"))
    clicks = True
    _chosen = 0
    _items: "tuple[Item, ...]" = ()

    def items(self) -> list[Item]:
        raise NotImplementedError

    def way_back(self) -> list[Item]:
        """An item that goes back, on a board with no button for that."""
        has_button = self.device.controls.present & CCW
        return [] if has_button else [Item("back", "back", lambda _: self.back)]

    def new_pressed(self) -> "Answer":
        return self.next_game()

    def setting(self, label: str, name: str, values: "Sequence[Any]", now: object = None) -> Item:
        """An item that steps a setting round its values."""
        now = getattr(self.device.settings, name) if now is None else now
        value = ("off", "on")[now] if type(now) is bool else "auto" if now is None else str(now)
        item = Item(label, name, lambda way: self.step_setting(name, values, now, way), value)
        item.steps = True
        return item

    def opens(self, program: str, screen: str = "") -> "Callable[[int], Answer]":
        """An item's action that opens another program."""
        return lambda _: Request(program, screen, self)

    def page(self) -> Page:
        self._items = items = tuple([i for i in self.items() if i.label != self.device.hidden])
        item = items[self._chosen]
        return Page(
            LIST,
            self.heading,
            self.text,
            rows=[(each.label, each.value) for each in items],
            chosen=self._chosen,
            note=self.problem or item.about or help_for(item.topic),
            hints=self.hints(*self.buttons),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        pressed = self.with_repeats(keys, pressed)
        item = self._items[self._chosen]
        answer: Answer = None
        if pressed & NEW:
            answer = self.new_pressed()
        elif pressed & CCW:
            answer = self.back
        elif pressed & (UP | DOWN):
            self._chosen = (self._chosen + (1 if pressed & DOWN else -1)) % len(self._items)
            answer = self
        elif pressed & CW or (item.steps and pressed & (LEFT | RIGHT)):
            answer = item.act(-1 if pressed & LEFT else 1) or self
        if answer is self and self.clicks:
            self.device.sound.play("click")
        return self.keep_settings(answer)
