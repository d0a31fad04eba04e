"""The settings, in groups. One that would do nothing on this board, or in this game, is hidden."""

from ..keys import CCW, HOLD
from ..saves.settings import CHOICES, TICKS, may_hard_drop
from ..screens.lists import Item, ListScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..faces.page import Page
    from ..screens.device import Device
    from ..screens.screen import Answer, Request, Screen

_GROUPS = (
    ("sound", "sound music tune volume"),
    ("screen", "ghost flashing rotation brightness"),
    ("buttons", "hard_drop hold_chord swap_turns"),
    ("timing", "das arr soft_drop buffered"),
)
_LABELS = {
    "sound": "effects",
    "das": "slide wait",
    "arr": "slide step",
    "buffered": "early keys",
    "hold_chord": "both hold",
}
_KEPT_BY_A_GAME = ("das", "arr", "soft_drop", "buffered")


def first_screen(device: "Device", request: "Request") -> "Answer":
    assert request.back
    return Options(request.back)


class Options(ListScreen):
    """The list of groups; or, given its `names`, one group. It may lie over a paused game."""

    kind = heading = "settings"

    def __init__(self, back: "Screen", heading: str = "settings", names: str = "") -> None:
        super().__init__(back.device, back)
        self.game, self.heading, self._names = back.game, heading, names

    def items(self) -> list[Item]:
        hidden = self._hidden()
        if self._names:
            items = [self._item(name) for name in self._names.split() if not hidden.get(name)]
            return items + self.way_back()
        items = [
            self._group(heading, names)
            for heading, names in _GROUPS
            if not all(map(hidden.get, names.split()))
        ]
        if not self.game:
            stick = self.device.controls.stick
            if stick:
                items.append(Item("set up stick", "stick", self.opens("service", "stick")))
            items.append(Item("self-test", "self_test", self.opens("service", "self_test")))
            items.append(Item("defaults", "defaults", self.opens("service", "reset")))
        return items + self.way_back()

    def new_pressed(self) -> "Answer":
        return self.back if self.game else self.next_game()

    def page(self) -> "Page":
        self.device.adjust_display()
        return super().page()

    def _hidden(self) -> dict[str, bool]:
        device, settings = self.device, self.device.settings
        rules = self.game.rules if self.game else settings.rule_set()
        is_silent = device.board.PIEZO is None
        return {
            "sound": is_silent,
            "music": is_silent,
            "tune": is_silent or not settings.music,
            "volume": is_silent or not (settings.sound or settings.music),
            "brightness": not device.dims,
            "hard_drop": not (may_hard_drop(rules) and device.controls.has_up()),
            "hold_chord": rules.hold == "none" or device.controls.present & (CCW | HOLD) != CCW,
            "swap_turns": rules.one_way,
            "das": not rules.repeat,
            "arr": not rules.repeat,
        }

    def _group(self, heading: str, names: str) -> Item:
        return Item(heading, heading + "_group", lambda _: Options(self, heading, names))

    def _item(self, name: str) -> Item:
        values: Sequence[object] = CHOICES.get(name, (False, True))
        if name in TICKS:
            values = [None] + list(range(TICKS[name][0], TICKS[name][1] + 1))
        elif name == "rotation":
            values = self.device.face.rotations
        item = self.setting(_LABELS.get(name, name.replace("_", " ")), name, values)
        game = self.game
        if game and (name in _KEPT_BY_A_GAME or (name == "hard_drop" and not game.state.up_drops)):
            item.about = "A change starts with the next game"
        return item
