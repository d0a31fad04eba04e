"""What the page's script calls: the board, with the window's keys and a link's challenge."""

import gc
import json

from blocfall.faces.page import PROMPT, RESULTS, Page
from blocfall.keys import NEW
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play import key_words
from blocfall_tools.play.keyboard import BUTTON_NAMES, Keyboard
from blocfall_tools.play.sharing import Follower
from blocfall_tools.play.web.rig import challenge, machine, wording
from blocfall_tools.play.web.rig.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from blocfall.core import Game
    from blocfall.remote import Remote
    from blocfall.session.setup import Setup

_COLLECT_FRAMES = 300  # This port collects only between calls, and only if it is asked to.
_PRINTED = {"cw": "A", "ccw": "B", "new": "START", "hold": "HOLD"}
# A hint names the first of these that will do.
_KEYS_TO_NAME = ("Enter", "Esc", "P", "N", "X", "Z", "C", "Space")


class Handheld:
    """`page` has a `screen`, a `storage`, `sound(hz, level)`, `describe(text)`, `report(json)`."""

    def __init__(self, page: "Any", face: str, by_touch: bool) -> None:
        self._page, self._face = page, face
        self._board = Board(page)
        self._offered: challenge.Challenge | None = None  # This is the latest link's.
        self._accepted: challenge.Challenge | None = None
        self._playing: tuple[Setup, Game] | None = None  # This is the latest game.
        self._against: challenge.Challenge | None = None  # That game is a try at this.
        self._reported: object = None  # The page was last told of this screen.
        self._frames = 0
        self._switch_on(by_touch)

    def show(self, face: str) -> None:
        """Go on with the same screen, on this display."""
        self._face = face
        self._board.change_display(face)

    def press(self, key: str, text: str = "") -> None:
        """`key` is named as in `keymap`, or is "pad:" and a button of the handheld."""
        self._keyboard.press(key, text)

    def release(self, key: str) -> None:
        self._keyboard.release(key)

    def pause(self) -> None:
        self._keyboard.pause()

    def frame(self) -> str:
        """Returns the buttons that were down."""
        self._frames += 1
        if not self._frames % _COLLECT_FRAMES:
            gc.collect()
        try:
            self._follower.before_frame(self._keyboard.has_keys_waiting)
            down = self._keyboard.frame()
        except machine.Reset:
            self._switch_on(self._keyboard.by_pad)
            return ""
        self._report()
        return " ".join(down)

    def suspend(self) -> None:
        """Suspend any game and save the settings now, since no more frames may come."""
        self._follower.suspend()
        self._report()

    def offer(self, link: str) -> str:
        """Read the end of an address. Returns, as JSON, its problem or what to invite to."""
        if not challenge.is_link(link):
            return "{}"
        try:
            self._offered = offered = challenge.parse(link)
        except ValueError as error:
            return json.dumps({"problem": str(error)})
        is_saved = not self._follower.suspend()
        unfinished = self._playing and not self._playing[1].over
        facts: dict[str, object] = {"target": offered.target(), "same": offered.same_pieces}
        facts["game"] = f"{offered.rules} {offered.mode}, level {offered.level}"
        if self._playing and unfinished and offered.is_played_by(*self._playing):
            self._take_up(offered)
            self._against, self._reported, facts = offered, None, {"begun": True}
        elif unfinished:
            facts["unfinished"] = "waits" if is_saved else "lost"
        self._report()
        return json.dumps(facts)

    def accept(self) -> None:
        """Play the challenge. A suspended game waits until the player is back at the title."""
        assert self._offered
        self._follower.suspend()
        self._follower.slots.let_go()
        self._take_up(self._offered)
        self._remote.switch_to(self._offered.setup(self._remote.device.settings))

    def _take_up(self, accepted: challenge.Challenge) -> None:
        self._accepted = accepted
        challenge.remember(self._remote.device.store, accepted)

    def _switch_on(self, by_pad: bool) -> None:
        board: Any = self._board
        board.switch_on(self._face)
        remote: Remote = board.remote
        self._remote, self._follower = remote, Follower(remote)
        self._playing = self._against = None
        self._keyboard = Keyboard(Keymap())
        self._keyboard.by_pad = by_pad
        self._keyboard.connect(board)
        remote.name_buttons(self._label)
        remote.make_games_with(self._make_game)
        remote.choose_games_with(self._again)
        remote.watch_pages(self._finish_page)
        remote.settle()
        self.suspend()  # This finds a game that waits in another file than the first.

    def _make_game(self, setup: "Setup") -> "Game":
        game, accepted = setup.game(), self._accepted
        if not (accepted and accepted.is_played_by(setup, game)):
            accepted = challenge.recall(self._remote.device.store, setup, game)
        self._playing, self._against = (setup, game), accepted
        return game

    def _again(self, usual: "Setup") -> "Setup":
        """After a try at a challenge, "again" is another, unless it is at another game's scores."""
        wanted, settings = self._against, self._remote.device.settings
        if not wanted:
            return usual
        is_its_own = (settings.rules, settings.mode) == (wanted.rules, wanted.mode)
        return wanted.setup(settings) if is_its_own or self._remote.kind() != "scores" else usual

    def _finish_page(self, page: Page) -> None:
        wanted, game = self._against, self._remote.game()
        if page.style == RESULTS and game and wanted and wanted.same_pieces:
            page.style, page.heading, page.caption, page.rows = PROMPT, "game over", "", ()
            page.text, figures = wanted.verdict(game)
            page.note = page.note if page.note.startswith("Not saved") else figures
        # The LCD has no room for all of this beside "START".
        page.hints = [(key, does.replace("play again", "again")) for key, does in page.hints]
        wording.leave_out_the_hardware(page)
        self._page.describe(wording.in_words(page))

    def _report(self) -> None:
        """Tell the page of each new screen, once it is drawn."""
        remote, keyboard = self._remote, self._keyboard
        if remote.app.working or remote.app.screen is self._reported:
            return
        self._reported = remote.app.screen
        if keyboard.kind == "title":
            self._playing = self._against = None
        facts: dict[str, object] = {"screen": keyboard.kind}
        facts["buttons"] = key_words.words(keyboard, remote)
        facts["keys"] = [  # A page cannot be quit, and Tab is the browser's.
            (labels, does)
            for meaning, labels, does in key_words.legend(keyboard, remote)
            if meaning != "quit" and labels != ["Tab"]
        ]
        if keyboard.kind == "demo":
            facts["status"] = f"Demo: press {self._label(NEW)} to play"
        if self._playing:
            setup, game = self._playing
            if game.over and (own := challenge.set_by(setup, game)):
                facts["link"], facts["result"] = own.link(), own.target()
            if self._against and not game.over:
                aim = "To beat: " if self._against.same_pieces else "Your friend had "
                facts["status"] = aim + self._against.target()
        self._page.report(json.dumps(facts))

    def _label(self, button: int) -> str:
        """The firmware's hints name a key, or one of the page's buttons if those are in use."""
        keys = [] if self._keyboard.by_pad else self._keyboard.labels_for_hint(button)
        printed = _PRINTED.get(BUTTON_NAMES.get(button, ""), "")
        return next((key for key in _KEYS_TO_NAME if key in keys), printed)
