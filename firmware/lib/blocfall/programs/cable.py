"""A match by cable: waiting for the other player, play, and the pause that both share."""

from ..core.events import LOCKED
from ..faces.page import MESSAGE, Page
from ..keys import CCW, CW
from ..screens.play import Pause
from ..screens.screen import HOME, Screen, help_for
from ..screens.versus import Outcome, Versus
from ..session.link import Link
from ..session.match import MatchRound
from ..session.setup import Setup, retire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game, Rules
    from ..screens.device import Device
    from ..screens.lists import Item
    from ..screens.screen import Answer, Request
    from ..session.round import Player


def first_screen(device: "Device", request: "Request") -> "Answer":
    assert request.setup
    return Lobby(device, request.setup) if device.has_cable else HOME


def _message(topic: str) -> str:
    return help_for("link_" + topic)


class Lobby(Screen):
    """It waits for the other player before each game, and says what went wrong.

    This board offers the game of `setup`, but the other board's offer may be the one that is taken.
    """

    kind = "lobby"

    def __init__(self, device: "Device", setup: Setup) -> None:
        super().__init__(device)
        self._port, self._first = device.link_port(), setup
        self._connect()

    def offer(self, setup: Setup) -> "Lobby":
        game = setup.game()
        self._wins = setup.wins
        self.link.offer(game.rules, game.level, setup.seed)
        return self

    def page(self) -> Page:
        link, device = self.link, self.device
        self._shown = link.trouble or link.broken
        hints = self.hints((CW, "title"))
        if link.trouble:
            text = _message(link.trouble).format(link.rules_name)
            hints = self.hints((device.play_key, "try again")) + hints
            return Page(MESSAGE, "cable", text, hints=hints)
        note = _message("silent") if link.broken else ""
        return Page(MESSAGE, "waiting", _message("waiting"), note=note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        link, device = self.link, self.device
        if pressed & (CW | CCW) & ~device.play_key:
            link.leave()
            return HOME
        if link.trouble and pressed & device.play_key:
            self._first.seed = device.moment()
            self._connect()
            return self
        if link.terms and not link.trouble:
            rules, level, seed = link.terms
            arguments = device.settings.game_arguments(rules, "versus")
            setup = Setup(rules, **dict(arguments, level=level, seed=seed))
            setup.opponent, setup.wins = "cable", self._wins
            return CablePlay(self, setup)
        return self if (link.trouble or link.broken) != self._shown else None

    def _connect(self) -> None:
        self.link = self.device.link = Link(self._port, self._find, self.device.moment())
        self.offer(self._first)

    def _find(self, name: str) -> "Rules | None":
        catalogue = self.device.catalogue
        return catalogue.find(name) if name in catalogue.names else None


class _FarGame:
    """The other board's game, as much as a `WellView` reads of one. Its piece is in its cells."""

    live = flash = over = False

    def __init__(self, rules: "Rules", cells: bytearray) -> None:
        self.rules, self.cells = rules, cells
        self.state = self.well = self.falling = self


class CableRound(MatchRound):
    def __init__(self, game: "Game", player: "Player", setup: Setup, link: Link) -> None:
        super().__init__(game, player, setup, _FarGame(game.rules, link.cells))
        self._link = link
        self.verdict, self.received = link.verdict, link.received

    def advance(self, keys: int) -> int:
        link = self._link
        self.verdict, self.received = link.verdict, link.received
        if link.fresh:
            link.fresh, self.rival_events = False, LOCKED
        return self.game.tick(keys) if link.may_play else 0


class CablePlay(Versus):
    def __init__(self, lobby: Lobby, setup: Setup) -> None:
        super().__init__(lobby.device, setup)
        self.lobby, self.link = lobby, lobby.link

    def begin(self) -> "Steps":
        if not self.game:
            yield from super().begin()
            self.link.begin(self.game)

    def make_round(self, player: "Player") -> CableRound:
        return CableRound(self.game, player, self.setup, self.link)

    def update(self, keys: int, pressed: int) -> "Answer":
        link = self.link
        if link.verdict is None:
            if link.trouble:
                self.device.sound.hush()
                retire(self.device.store, self.game)
                return self.lobby
            if link.paused or link.broken:
                return CablePause(self, False)
        return Versus.update(self, keys, pressed)  # super() would allocate.

    def pause(self) -> Screen:
        self.link.pause(True)
        return CablePause(self, False)

    def save(self) -> str:
        """A game by cable cannot go on later."""
        return ""

    def finish(self) -> "Answer":
        return CableOutcome(self)


class CablePause(Pause):
    """It lasts while either player has paused, or the cable is out."""

    back: CablePlay
    _broken = False

    def items(self) -> "list[Item]":
        link, items = self.back.link, super().items()
        self._held_steps, self._broken = -1, link.broken
        self.heading = "cable out" if link.broken else "paused"
        items = [items[0], items[-1]]
        items[1].topic = "quit"  # It forfeits nothing.
        if link.broken:
            items[0].about = items[1].about = _message("out")
        return items

    def new_pressed(self) -> "Answer":
        self.back.link.pause(False)
        return None

    def give_up(self, then: "Answer") -> "Answer":
        self.back.link.leave()
        return super().give_up(then)

    def update(self, keys: int, pressed: int) -> "Answer":
        link = self.back.link
        if link.verdict is None and link.trouble:
            return super().give_up(self.back.lobby)
        if link.verdict is not None or not (link.paused or link.broken):
            return self.back
        return super().update(keys, pressed) or (self if link.broken != self._broken else None)


class CableOutcome(Outcome):
    _shown = ""

    def __init__(self, play: CablePlay) -> None:
        super().__init__(play)
        self._lobby, self._link, self._level = play.lobby, play.link, play.setup.arguments["level"]

    def again(self) -> "Answer":
        setup = self.round.next_setup(self.device.settings, self.device.moment())
        setup.arguments["level"] = self._level
        return self._lobby.offer(setup)

    def leave(self) -> "Answer":
        self._link.leave()
        return HOME

    def page(self) -> Page:
        page = super().page()
        self._shown = self._news()
        if self._shown and not self.problem:
            page.note = _message(self._shown)
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        answer = super().update(keys, pressed)
        return answer or (self if not self.live and self._news() != self._shown else None)

    def _news(self) -> str:
        link = self._link
        if self.round.ends_the_match():
            return ""
        if link.echoed and not link.verdict:
            return "echo"
        return "gone" if link.trouble else "invited" if link.invited else ""
