"""Play in versus, and how it came out."""

from micropython import const

from ..core.events import LOCKED
from ..faces.page import RESULTS, Page
from ..keys import CCW, CW, DOWN, NEW
from ..session.round import ATTACK, ATTACKED, WIN
from .play import SetupPlay
from .screen import HOME, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..session.match import MatchRound
    from ..session.setup import Setup
    from .screen import Answer

_QUIET_US = const(6000)  # A quiet frame's work takes no longer.
_LOOK_FRAMES = const(75)  # The last look lasts this long.
_DEAF_FRAMES = const(35)  # Presses are then ignored this long.


class Versus(SetupPlay):
    round: "MatchRound"

    def draw(self) -> "Steps":
        self._sent, self._received = self.game.sent, self.round.received
        return super().draw()

    def update(self, keys: int, pressed: int) -> "Answer":
        device, game, view = self.device, self.game, self.view
        began = device.moment()
        placed, behind = game.placed, view.well.behind
        answer = SetupPlay.update(self, keys, pressed)  # super() would allocate.
        if game.sent != self._sent:
            self._sent = game.sent
            device.sound.cheer(ATTACK)
        if self.round.received != self._received:
            self._received = self.round.received
            device.sound.cheer(ATTACKED)
        # The rival's well is drawn only in a quiet frame.
        busy = behind or view.well.behind or game.placed != placed
        if not busy and device.since(began) <= _QUIET_US:
            view.opposition.update()
        return answer


class Outcome(Screen):
    """A last look at the wells, then the score."""

    kind = "outcome"

    def __init__(self, play: Versus) -> None:
        super().__init__(play.device)
        self.live = True
        self.game, self.round, self.view = play.game, play.round, play.view
        self._frames = 0

    def again(self) -> "Answer":
        """Go on to the next game."""
        raise NotImplementedError

    def kept_game(self) -> "Setup | None":
        """The next game, if the match can wait for it."""
        return None

    def leave(self) -> "Answer":
        return HOME

    def enter(self) -> "Steps":
        if not self.live:
            return
        device, view = self.device, self.view
        device.sound.hush()
        yield True
        self.problem = self.round.settle(device.store, self.kept_game())
        print(self.round.serial_line())
        yield True
        self.round.rival_events = LOCKED
        view.update(LOCKED)
        view.opposition.update()
        if self.round.verdict == 1:
            view.cheer(WIN)
            device.sound.cheer(WIN)
        else:
            device.sound.play("lose")

    def page(self) -> Page:
        played, key = self.round, self.device.play_key
        heading, note = played.words()
        is_over = played.ends_the_match()
        hints = self.hints((key or CW, "rematch" if is_over else "next game"))
        way_out = "title" if is_over or played.opponent == "cable" else "pause"
        hints += self.hints((CW, way_out)) if key else [("}", way_out)]
        page = Page(RESULTS, heading, played.score(), played.figures(), hints=hints)
        page.caption, page.note = "games", self.problem or note
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        self._frames += 1
        if self.live:
            self.view.update(0)
            self.view.opposition.update()
            if self._frames < _LOOK_FRAMES:
                return None
            self.live, self.view = False, None  # The page needs the room.
            return self
        key = self.device.play_key
        if self._frames < _LOOK_FRAMES + _DEAF_FRAMES:
            return None
        if pressed & (key or CW):
            return self.again()
        return self.leave() if pressed & (CW | CCW | NEW if key else DOWN) else None
