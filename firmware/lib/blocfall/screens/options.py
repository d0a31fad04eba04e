"""The settings."""

from ..keys import CCW, HOLD
from ..saves.settings import CHOICES, TICKS
from .lists import Item, ListScreen
from .screen import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..faces.page import Page
    from .screen import Answer, Screen

_OPTIONS = (
    "sound music tune ghost flashing das arr soft_drop hard_drop buffered hold_chord swap_turns "
    "rotation brightness"
)
_HANDLING = ("das", "arr", "soft_drop", "buffered")  # A game keeps those that it began with.


class Options(ListScreen):
    """It is opened from the menu, or from a paused game."""

    kind = heading = "settings"

    def __init__(self, back: "Screen") -> None:
        super().__init__(back.device, back)
        self._paused = back.game

    def items(self) -> list[Item]:
        device, paused = self.device, self._paused
        rules = paused.rules if paused else device.settings.rule_set()
        ignored = {
            "das": not rules.repeat,
            "arr": not rules.repeat,
            "hard_drop": rules.up != "drop",
            "hold_chord": rules.hold == "none",
            "swap_turns": rules.one_way,
        }
        choices = dict(CHOICES, rotation=device.face.rotations)
        items = []
        lacking = {
            "hold_chord": device.controls.present & (CCW | HOLD) != CCW,
            "brightness": not device.dims,
        }
        for name in _OPTIONS.split():
            if lacking.get(name):
                continue
            values: Sequence[object] = choices.get(name, (False, True))
            if name in TICKS:
                values = [None] + list(range(TICKS[name][0], TICKS[name][1] + 1))
            label = name.upper() if name in ("das", "arr") else name.replace("_", " ")
            item = self.setting(label, name, values)
            if ignored.get(name):
                item.about = f"The {rules.name} rules ignore this"
            elif paused and name in _HANDLING:
                item.about = "A change starts with the next game"
            items.append(item)
        if not paused:
            items.append(Item("defaults", "defaults", lambda _: Request("service", "reset", self)))
        return items + self.way_back()

    def new_pressed(self) -> "Answer":
        return self.back if self._paused else self.next_game()

    def page(self) -> "Page":
        self.device.adjust_display()
        return super().page()
