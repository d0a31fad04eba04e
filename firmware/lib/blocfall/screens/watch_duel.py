"""A versus game that others play: a replay, or two bots. Only the host's tools load it."""

from .versus import view_maker
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..session.duel import Duel
    from . import Answer, Device


class WatchDuel(Watch):
    view: "Any"

    def __init__(self, device: "Device", duel: "Duel", opponent: str, wins: str) -> None:
        super().__init__(device, duel.game, duel.player, opponent.upper())
        self._seat = self._duel = duel
        self._wins = wins

    def make_view(self) -> "Any":
        device = self.device
        device.face.forget()
        view = view_maker(device)(device.face, self.game, device.settings, self._label)
        view.rival, view.wins = self._duel.rival, self._wins
        return view

    def update(self, keys: int, pressed: int) -> "Answer":
        answer = super().update(keys, pressed)
        self.view.opposition.update(self._duel.unseen)
        self._duel.unseen = 0
        return answer
