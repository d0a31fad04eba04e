"""What every versus game shares: play beside a rival, the result, and the record of wins."""

from micropython import const

from ..core.events import LOCKED
from ..faces import RESULTS, Page
from ..keys import CCW, CW, DOWN, NEW
from ..session import ATTACK, ATTACKED, WIN
from ..session.match import OPPONENTS, records
from ..session.result import Result, clock, put_away
from . import ANY_KEY, BACK, HOME, REDRAW, Screen
from .play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..faces.game_view import GameView
    from ..interfaces import Steps
    from ..session import Setup
    from ..session.match import Match
    from . import Answer, Device

_USUAL_US = const(3000)  # of a frame, which a whole flush leaves
_TICKS = const(0x3FFFFFFF)  # the fast clock wraps
_LOOK_FRAMES = const(75)  # at both wells, when the game is over
_DEAF_FRAMES = const(35)  # after that, so that a frantic press skips nothing


def view_maker(device: "Device") -> "Any":
    """Call it as a match is opened too, so that a board learns then if the code does not fit."""
    return __import__("blocfall." + device.face.for_versus, None, None, ("view",)).view


class Versus(Play):
    """A subclass makes `rival`, and a seat with a `verdict`, `received` and `unseen`."""

    rival: "Any"
    seat: "Any"
    view: "Any"

    def __init__(self, device: "Device", setup: "Setup", match: "Match") -> None:
        super().__init__(device, setup)
        self.match = match

    def make_view(self, label: str) -> "GameView":
        device, match = self.device, self.match
        device.face.forget()
        view = view_maker(device)(device.face, self.game, device.settings, match.opponent.upper())
        view.rival, view.wins = self.rival, match.score()
        self._sent, self._received = self.game.sent, self.seat.received
        return view  # type: ignore[no-any-return]

    def update(self, keys: int, pressed: int) -> "Answer":
        game, seat, view = self.game, self.seat, self.view
        began = self.device.moment()
        placed, behind = game.placed, view.well.behind
        answer = super().update(keys, pressed)
        if seat.verdict is not None:
            return self.outcome()
        if game.sent != self._sent:
            self._sent = game.sent
            self.device.sound.cheer(ATTACK)
        if seat.received != self._received:
            self._received = seat.received
            self.device.sound.cheer(ATTACKED)
        # The player's own well comes first.
        if not (
            behind or view.well.behind or game.placed != placed or self._late(began) > _USUAL_US
        ):
            view.opposition.update(seat.unseen)
            seat.unseen = 0
        # Two games leave less of the frame for the wire.
        self.device.display.late_us = self._late(began)
        return answer

    def _late(self, began: int) -> int:
        return (self.device.moment() - began & _TICKS) - _USUAL_US

    def game_over(self) -> "Answer":
        return None  # not until there is a verdict

    def outcome(self) -> "Outcome":
        return Outcome(self)

    def again(self) -> "Answer":
        """Go on to the next game."""
        raise NotImplementedError


class Outcome(Screen):
    """It is live for a last look at the wells, and then shows the score of the match."""

    def __init__(self, play: Versus) -> None:
        super().__init__(play.device)
        self.live = True
        self.versus, self.game = play, play.game
        self._frames = 0

    def enter(self) -> "Steps":
        if not self.live:
            return
        device, play, game = self.device, self.versus, self.game
        device.sound.hush()
        yield True
        verdict = play.seat.verdict
        self.problem = "" if play.match.settle(verdict, device.store) else device.store.problem
        # A player who topped out later than the other has still won.
        print(
            Result(game).serial_line().split(" won=")[0],
            f"won={'yes' if verdict > 0 else 'no'} result={('draw', 'win', 'loss')[verdict]}",
            f"sent={game.sent} received={play.seat.received} match={play.match.score()}",
        )
        yield True
        put_away(device.store, game)
        yield True
        play.view.update(LOCKED)
        play.view.opposition.update(LOCKED)
        if verdict > 0:
            play.view.cheer(WIN)
            device.sound.cheer(WIN)
        else:
            device.sound.play("lose")

    def page(self) -> Page:
        play, match, key = self.versus, self.versus.match, self.device.play_key
        heading, note = match.words(play.seat.verdict)
        rows = [
            ("rows sent", str(self.game.sent)),
            ("received", str(play.seat.received)),
            ("time", clock(self.game.ticks)),
            ("against", match.opponent),
            ("matches", "{}:{}".format(*match.record)),
        ]
        hints = self.hints((key or CW, "rematch" if match.over() else "next game"))
        hints += self.hints((CW, "title")) if key else ["down: title"]
        return Page(RESULTS, heading, match.score(), rows, note=self.problem or note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        self._frames += 1
        if self.live:
            self.versus.view.update(0)
            self.versus.view.opposition.update(0)
            self.live = self._frames < _LOOK_FRAMES
            return None if self.live else REDRAW
        key = self.device.play_key
        if self._frames < _LOOK_FRAMES + _DEAF_FRAMES:
            return None
        if pressed & (key or CW):
            self.versus.match.go_on()
            return self.versus.again()
        return HOME if pressed & (CW | CCW | NEW if key else DOWN) else None


class Wins(Screen):
    def page(self) -> Page:
        counts = records(self.device.store)
        return Page(
            RESULTS,
            "wins",
            "{}:{}".format(*(sum(each[side] for each in counts) for side in (0, 1))),
            [(name, "{}:{}".format(*each)) for name, each in zip(OPPONENTS, counts)],
            note="Matches won and lost",
            hints=self.hints((self.device.back_key, "back")),
        )

    def update(self, keys: int, pressed: int) -> "Answer":
        return BACK if pressed & ANY_KEY else None
