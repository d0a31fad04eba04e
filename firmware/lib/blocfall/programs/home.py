"""The title, and solo play."""

from ..screens.play import SetupPlay
from ..screens.scores import GameOver
from ..screens.title import Title
from ..session.result import Best, Result
from ..session.round import Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..faces.game_view import GameView
    from ..screens.device import Device
    from ..screens.screen import Answer, Request
    from ..session.round import Player


def first_screen(device: "Device", request: "Request") -> "Answer":
    if request.setup:
        return Solo(device, request.setup).first_screen()
    return Title(device)


class Solo(SetupPlay):
    def make_round(self, player: "Player") -> Round:
        game, store = self.game, self.device.store
        played = Round(game, player)
        if game.splits:
            from ..session.sprint import Sprint

            played = Sprint(game, player, store)
        best = Best(store, game.rules, game.mode)
        self._best = best.text
        if 0 < best.score < game.score:
            self.label, self._best = "BEST", ""
        else:
            played.score_to_beat = best.score
        return played

    def make_view(self) -> "GameView":
        view: GameView = super().make_view()
        view.best, view.gap = self._best, self.round.gap
        return view

    def finish(self) -> "Answer":
        return GameOver(self)

    def save(self) -> str:
        """Memory may have run out between the end of the game and its results."""
        return GameOver(self).save() if self.game and self.game.over else super().save()

    def give_up(self) -> None:
        """The game keeps its score, under the last initials."""
        Result(self.game).record(self.device.settings)
