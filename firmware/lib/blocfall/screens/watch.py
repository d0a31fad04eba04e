"""A game that someone else plays: the demo, or a replay. It is silent, and earns no score."""

from ..session import CHEERED, Seat
from ..session.result import Ending
from . import HOME, Screen
from .play import reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game
    from ..faces.game_view import GameView
    from ..interfaces import Player, Steps
    from . import Answer, Device


class Watch(Screen):
    live = True

    def __init__(self, device: "Device", game: "Game", player: "Player", label: str = "") -> None:
        super().__init__(device)
        self.game = game
        self.seat = Seat(game, player)
        self._label = label
        self._ending: Ending | None = None

    def enter(self) -> "Steps":
        self.view = self.make_view()
        yield from reveal(self.device, self.view)

    def make_view(self) -> "GameView":
        return self.device.face.game_view(self.game, self.device.settings, self._label)

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed:
            return self.next_game() if pressed & self.device.play_key else HOME
        if not self.game.over:
            events = self.seat.tick()
            self.view.update(events)
            if events & CHEERED and (cheers := self.seat.cheers(events)):
                self.view.cheer(cheers)
            return None
        self._ending = ending = self._ending or Ending(self.game)
        ending.frames += 1
        self.view.well.fill(ending.rows_filled())
        self.view.update(0)
        return HOME if ending.frames > ending.length else None
