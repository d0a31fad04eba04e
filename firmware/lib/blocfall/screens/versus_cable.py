"""A match by cable: waiting for the other player, play, and the pause that both share."""

from ..core.events import LOCKED
from ..faces import MESSAGE, Page
from ..keys import CCW, CW
from ..session import Seat, Setup
from ..session.link import Link
from ..session.match import Match
from ..session.result import put_away
from . import BACK, HOME, REDRAW, Screen, help_for
from .play import Pause
from .versus import Outcome, Versus, view_maker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game, Rules
    from ..interfaces import Player, Steps
    from . import Answer, Device
    from .lists import Item


def _say(topic: str) -> str:
    return help_for("link_" + topic)


class Lobby(Screen):
    """It waits for the other player before each game, and says what went wrong."""

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        view_maker(device)
        Setup(mode="versus").game()  # which loads the core's part
        self._port = device.link_port()
        self._meet()

    def again(self, rules: "Rules", level: int) -> "Lobby":
        self.link.offer(rules, level, self.device.moment())
        return self

    def page(self) -> Page:
        link, device = self.link, self.device
        self._shown = link.trouble or link.broken
        hints = self.hints((CW, "title"))
        if link.trouble:
            text = _say(link.trouble).format(link.rules_name)
            hints = self.hints((device.play_key, "try again")) + hints
            return Page(MESSAGE, "cable", text, hints=hints)
        note = _say("silent") if link.broken else ""
        return Page(MESSAGE, "waiting", _say("waiting"), note=note, hints=hints)

    def update(self, keys: int, pressed: int) -> "Answer":
        link, device = self.link, self.device
        if pressed & (CW | CCW) & ~device.play_key:
            link.leave()
            return HOME
        if link.trouble and pressed & device.play_key:
            self._meet()
            return REDRAW
        if link.terms and not link.trouble:
            rules, level, seed = link.terms
            arguments = dict(device.settings.game_arguments(rules), level=level, seed=seed)
            return CablePlay(self, Setup(rules, **arguments), level)
        return REDRAW if (link.trouble or link.broken) != self._shown else None

    def _meet(self) -> None:
        device, settings = self.device, self.device.settings
        self.match = Match("cable")
        self.link = device.link = Link(self._port, self._find, device.moment())
        self.again(settings.rule_set(), settings.game_arguments()["level"])

    def _find(self, name: str) -> "Rules | None":
        return self.device.catalogue.find(name) if name in self.device.rule_sets() else None


class _Far:
    """The other board's game, as much as a `WellView` reads of one. Its piece is in its cells."""

    live = flash = over = False

    def __init__(self, rules: "Rules", cells: bytearray) -> None:
        self.rules, self.cells = rules, cells
        self.state = self.well = self.falling = self


class _LinkedSeat(Seat):
    def __init__(self, game: "Game", player: "Player", link: Link) -> None:
        super().__init__(game, player)
        self._link = link
        self.unseen = 0
        self.verdict, self.received = link.verdict, link.received

    def tick(self) -> int:
        link = self._link
        self.verdict, self.received = link.verdict, link.received
        if link.fresh:
            link.fresh, self.unseen = False, LOCKED
        return self.game.tick(self.player.keys()) if link.may_play else 0


class CablePlay(Versus):
    def __init__(self, lobby: Lobby, setup: Setup, level: int) -> None:
        super().__init__(lobby.device, setup, lobby.match)
        self.lobby, self.link, self._level = lobby, lobby.link, level

    def begin(self) -> "Steps":
        yield from super().begin()
        self.link.begin(self.game)
        self.rival = _Far(self.game.rules, self.link.cells)

    def make_seat(self, player: "Player") -> Seat:
        return _LinkedSeat(self.game, player, self.link)

    def update(self, keys: int, pressed: int) -> "Answer":
        link = self.link
        if link.verdict is None:
            if link.trouble:
                self.device.sound.hush()
                put_away(self.device.store, self.game)
                return self.lobby
            if link.paused or link.broken:
                return CablePause(self.device, self)
        return super().update(keys, pressed)

    def pause(self) -> Pause:
        self.link.pause(True)
        return CablePause(self.device, self)

    def outcome(self) -> Outcome:
        return CableOutcome(self)

    def again(self) -> "Answer":
        return self.lobby.again(self.game.rules, self._level)


class CablePause(Pause):
    """It lasts while either player has paused, or the cable is out. Nothing is saved."""

    play: CablePlay
    _broken = False

    def items(self) -> "list[Item]":
        link, items = self.play.link, super().items()
        self._restart_in, self._broken = 0, link.broken
        self.heading = "cable out" if link.broken else "paused"
        items = [items[0], items[-1]]
        items[0].act = lambda _: self.new_pressed()
        if link.broken:
            items[0].about = items[1].about = _say("out")
        return items

    def new_pressed(self) -> "Answer":
        self.play.link.pause(False)
        return None

    def give_up(self, then: "Answer") -> "Answer":
        self.play.link.leave()
        return super().give_up(then)

    def update(self, keys: int, pressed: int) -> "Answer":
        link = self.play.link
        if link.verdict is None and link.trouble:
            return super().give_up(self.play.lobby)
        if link.verdict is not None or not (link.paused or link.broken):
            return BACK
        return super().update(keys, pressed) or (REDRAW if link.broken != self._broken else None)

    def _save(self) -> None:
        pass


class CableOutcome(Outcome):
    versus: CablePlay
    _shown = ""

    def page(self) -> Page:
        page = super().page()
        self._shown = self._news()
        if self._shown and not self.problem:
            page.note = _say(self._shown)
        return page

    def update(self, keys: int, pressed: int) -> "Answer":
        answer = super().update(keys, pressed)
        if answer is HOME:
            self.versus.link.leave()
        return answer or (REDRAW if not self.live and self._news() != self._shown else None)

    def _news(self) -> str:
        link = self.versus.link
        if self.versus.match.over():
            return ""
        if link.echoed and not link.verdict:
            return "echo"
        return "gone" if link.trouble else "invited" if link.invited else ""
