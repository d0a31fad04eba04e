"""A list of things to pick or to change, which the menus are made of."""

from micropython import const

from ...keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from .page import NOT_SAVED, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..shell import Shell
    from .pane import Pane

_SAVE_AFTER = const(120)  # frames with no further change; the power may go at any moment


class Item:
    """CW calls `act(1)`. If it has a value, Right and Left call `act(1)` and `act(-1)`."""

    def __init__(
        self, label: str, about: str, act: "Callable[[int], object]", value: str = ""
    ) -> None:
        self.label, self.about, self.act, self.value = label, about, act, value


class Choices(Page):
    heading = ""
    hints: tuple[str, ...] = ("CW: pick", "CCW: back")

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._chosen = 0
        self._first = 0  # the top one in view
        self._save_in = 0
        self._saved = True

    def items(self) -> list[Item]:
        raise NotImplementedError

    def back(self) -> None:
        raise NotImplementedError

    def new_pressed(self) -> None:
        self.shell.new_game()

    def setting(
        self, label: str, name: str, values: "Sequence[Any]", about: str, now: object = None
    ) -> Item:
        """An item that steps a setting round its values."""
        settings = self.shell.settings
        now = getattr(settings, name) if now is None else now

        def step(way: int) -> None:
            setattr(settings, name, values[(list(values).index(now) + way) % len(values)])
            self._save_in = _SAVE_AFTER

        return Item(label, about, step, ("off", "on")[now] if type(now) is bool else str(now))

    def draw(self, main: "Pane", side: "Pane") -> None:
        self._items = items = self.items()
        room = main.lines_under_heading()
        place = f" {self._chosen + 1}/{len(items)}" if len(items) > room else ""
        main.heading(self.heading + place)
        self._first = min(max(self._first, self._chosen - room + 1), self._chosen)
        for index in range(self._first, min(self._first + room, len(items))):
            main.pair(items[index].label, items[index].value, index == self._chosen)
        side.fence()
        side.paragraph(items[self._chosen].about if self._saved else NOT_SAVED)
        side.footer(*self.hints)

    def update(self, keys: int, pressed: int) -> None:
        pressed = self.with_repeats(keys, pressed)
        item = self._items[self._chosen]
        if self._save_in:
            leaving = pressed & (NEW | CCW) or (pressed & CW and not item.value)
            self._save_in = 0 if leaving else self._save_in - 1
            if not self._save_in and self.shell.settings.save() != self._saved:
                self._saved = not self._saved
                self.enter()
        if pressed & NEW:
            self.new_pressed()
        elif pressed & CCW:
            self.back()
        elif pressed & (UP | DOWN):
            self._chosen = (self._chosen + (1 if pressed & DOWN else -1)) % len(self._items)
        elif pressed & CW or (item.value and pressed & (LEFT | RIGHT)):
            item.act(-1 if pressed & LEFT else 1)
        else:
            return
        if self.shell.scene is self:
            self.enter()
            self.clicked()

    def clicked(self) -> None:
        self.shell.sound.play("CLICK")
