"""A screen for a versus game that others play: a replay, or two bots. A board never shows it."""

from typing import Any

from blocfall.session.duel import Duel
from blocfall_tools.sim.virtual import VirtualBoard


def watch_duel(board: VirtualBoard, duel: Duel, opponent: str, wins: str) -> Any:
    """Each virtual board loads the firmware for itself, so the class is made for that board."""
    device = board.app.device
    watch: Any = board.module("blocfall.screens.watch").Watch
    make = board.module("blocfall.screens.versus").view_maker(device)

    class WatchDuel(watch):  # type: ignore[misc]
        def make_view(self) -> Any:
            device.face.forget()
            view = make(device.face, duel.game, device.settings, opponent.upper())
            view.rival, view.wins = duel.rival, wins
            return view

        def update(self, keys: int, pressed: int) -> Any:
            answer = super().update(keys, pressed)
            self.view.opposition.update(duel.unseen)
            duel.unseen = 0
            return answer

    screen = WatchDuel(device, duel.game, duel.player)
    screen.seat = duel
    return screen
