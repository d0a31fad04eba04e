"""A list of things to pick or to change, which the menus are made of."""

from micropython import const

from ..faces import LIST, Page
from ..keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from . import BACK, REDRAW, Screen, help_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from . import Answer, Device

_SAVE_AFTER = const(120)  # frames with no further change; the power may go at any moment


class Item:
    """CW calls `act(1)`. If it has a value, Right and Left call `act(1)` and `act(-1)`.

    It is explained by the help for `topic`, unless it has an `about` of its own.
    """

    about = ""

    def __init__(
        self, label: str, topic: str, act: "Callable[[int], Answer]", value: str = ""
    ) -> None:
        self.label, self.topic, self.act, self.value = label, topic, act, value


class ListScreen(Screen):
    heading = ""
    buttons: tuple[tuple[int, str], ...] = ((CW, "pick"), (CCW, "back"))
    clicks = True

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        self._chosen = self._save_in = 0
        self._problem = ""

    def items(self) -> list[Item]:
        raise NotImplementedError

    def way_back(self) -> list[Item]:
        """The last item, on a board with no button for it."""
        return [] if self.device.controls.present & CCW else [Item("back", "back", lambda _: BACK)]

    def new_pressed(self) -> "Answer":
        return self.next_game()

    def setting(self, label: str, name: str, values: "Sequence[Any]", now: object = None) -> Item:
        """An item that steps a setting round its values."""
        settings = self.device.settings
        now = getattr(settings, name) if now is None else now

        def step(way: int) -> None:
            setattr(settings, name, values[(list(values).index(now) + way) % len(values)])
            self._save_in = _SAVE_AFTER

        return Item(label, name, step, ("off", "on")[now] if type(now) is bool else str(now))

    def page(self) -> Page:
        self._items = items = self.items()
        item = items[self._chosen]
        return Page(
            LIST,
            self.heading,
            rows=[(each.label, each.value) for each in items],
            chosen=self._chosen,
            note=self._problem or item.about or help_for(item.topic),
            hints=self.hints(*self.buttons),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        pressed = self.with_repeats(keys, pressed)
        item = self._items[self._chosen]
        answer: Answer = None
        if pressed & NEW:
            answer = self.new_pressed()
        elif pressed & CCW:
            answer = BACK
        elif pressed & (UP | DOWN):
            self._chosen = (self._chosen + (1 if pressed & DOWN else -1)) % len(self._items)
            answer = REDRAW
        elif pressed & CW or (item.value and pressed & (LEFT | RIGHT)):
            answer = item.act(-1 if pressed & LEFT else 1) or REDRAW
        if answer is REDRAW and self.clicks:
            self.device.sound.play("click")
        if self._save_in:
            self._save_in = 0 if answer and answer is not REDRAW else self._save_in - 1
            if not self._save_in:
                device, before = self.device, self._problem
                self._problem = "" if device.settings.save() else device.store.problem
                if self._problem != before:
                    answer = answer or REDRAW
        return answer
