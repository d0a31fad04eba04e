"""The settings."""

from ..keys import CCW, HOLD
from ..saves.settings import CHOICES, TICKS
from . import BACK
from .lists import Item, ListScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..core import Game
    from ..faces import Page
    from . import Answer, Device

_OPTIONS = (
    "sound music tune ghost flashing das arr soft_drop hard_drop buffered hold_chord swap_turns "
    "rotation brightness"
)
_HANDLING = ("das", "arr", "soft_drop", "buffered")  # a game keeps those that it began with


class Options(ListScreen):
    """`paused` is the game that it was opened from, and `more` are items to go last."""

    heading = "settings"

    def __init__(self, device: "Device", paused: "Game | None", *more: Item) -> None:
        super().__init__(device)
        self._paused, self._more = paused, list(more)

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
        return items + self._more + self.way_back()

    def new_pressed(self) -> "Answer":
        return BACK if self._paused else self.next_game()

    def page(self) -> "Page":
        self.device.adjust_display()
        return super().page()
