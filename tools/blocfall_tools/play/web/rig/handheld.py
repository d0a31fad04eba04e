"""What the page's script calls: the board, with the window's keys and a link's challenge."""

import gc
import json

from blocfall.faces.page import LIST, Page
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.keyboard import BUTTON_NAMES, PAD, Keyboard
from blocfall_tools.play.web.rig import challenge, machine
from blocfall_tools.play.web.rig.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from blocfall.core import Game
    from blocfall.remote import Remote
    from blocfall.session.setup import Setup

_COLLECT_FRAMES = 300  # This port collects only between calls, and only if it is asked to.
_PRINTED = {"cw": "A", "ccw": "B", "new": "START", "hold": "HOLD"}
_ARROWS = {"<": "left", "}": "down", "{}": "up and down"}  # The fonts draw these as arrows.
_KEYS_TO_NAME = (
    "Enter",
    "Esc",
    "P",
    "N",
    "X",
    "Z",
    "C",
    "Space",
)  # The first that will do is shown.


class Handheld:
    """`page` has a `screen`, a `storage`, `sound(hz, level)`, `describe(text)`, `report(json)`."""

    def __init__(self, page: "Any", by_touch: bool) -> None:
        self._page = page
        self._board = Board(page)
        self._by_pad = by_touch
        self._face = ""
        self._challenge: challenge.Challenge | None = None
        self._playing: tuple[Setup, Game] | None = None  # This is the latest game.
        self._reported: object = None  # The page was last told of this screen.
        self._frames = 0

    def show(self, face: str) -> bool:
        """Switch on with this face, in the same game. False if that cannot be saved."""
        if self._face:
            self._board.remote.change_display(lambda: self._switch_on(face))
        else:
            self._switch_on(face)
        return self._face == face

    def press(self, key: str, text: str = "") -> None:
        """`key` is named as in `keymap`, or is "pad:" and a button of the handheld."""
        self._by_pad = key.startswith(PAD)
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
            down = self._keyboard.frame()
        except machine.Reset:
            self._switch_on(self._face)
            return ""
        self._report()
        return " ".join(down)

    def suspend(self) -> None:
        """Suspend any game and save the settings now, since no more frames may come."""
        self._board.remote.suspend()
        self._report()

    def offer(self, link: str) -> str:
        """Take the challenge of a link, or none. Returns what is wrong with it, if anything."""
        self._challenge, self._reported, problem = None, None, ""
        try:
            self._challenge = challenge.parse(link) if link else None
        except ValueError as error:
            problem = str(error)
        self._report()
        return problem

    def accept(self) -> None:
        """Play the challenge, in place of any other game."""
        if self._challenge:
            self.suspend()
            remote = self._board.remote
            remote.start(self._challenge.setup(remote.device.settings))

    def _switch_on(self, face: str) -> "Remote":
        board: Any = self._board
        board.switch_on(face)
        remote: Remote = board.remote
        self._face, self._playing = face, None
        self._keyboard = Keyboard(Keymap())  # A new one has no key held.
        self._keyboard.connect(board)
        remote.name_buttons(self._label)
        remote.make_games_with(self._make_game)
        remote.choose_games_with(self._again)
        remote.watch_pages(lambda page: self._page.describe(_in_words(page)))
        remote.settle()
        self._report()
        return remote

    def _make_game(self, setup: "Setup") -> "Game":
        self._playing = setup, setup.game()
        return self._playing[1]

    def _report(self) -> None:
        """Tell the page of each new screen, once it is drawn."""
        app = self._board.remote.app
        if app.working or app.screen is self._reported:
            return
        self._reported = app.screen
        kind, wanted = self._keyboard.kind, self._challenge
        if kind == "title":
            self._playing = None
        facts: dict[str, object] = {"screen": kind}
        if wanted:
            facts["challenge"] = f"{wanted.rules} {wanted.mode}, level {wanted.level}"
            facts["target"] = wanted.target()
        if self._playing:
            setup, game = self._playing
            facts["unfinished"] = not game.over
            if game.over and (own := challenge.set_by(setup, game)):
                facts["link"], facts["result"] = own.link(), own.target()
            if wanted and wanted.is_played_by(setup, game):
                facts["progress"] = (
                    wanted.verdict(game) if game.over else "To beat: " + wanted.target()
                )
        self._page.report(json.dumps(facts))

    def _again(self, usual: "Setup") -> "Setup":
        """After a try at the challenge, "again" is another try."""
        wanted = self._challenge
        if wanted and self._playing and wanted.is_played_by(*self._playing):
            return wanted.setup(self._board.remote.device.settings)
        return usual

    def _label(self, button: int) -> str:
        """The firmware's hints name a key, or one of the page's buttons if those are in use."""
        keys = [] if self._by_pad else self._keyboard.labels_for_hint(button)
        printed = _PRINTED.get(BUTTON_NAMES.get(button, ""), "")
        return next((key for key in _KEYS_TO_NAME if key in keys), printed)


def _in_words(page: Page) -> str:
    """A page as a screen reader should say it. Of a list, it gives the chosen row."""
    rows = page.rows[page.chosen :][:1] if page.style == LIST else page.rows
    lines = (
        [page.heading, page.caption, page.text]
        + [" ".join(row).strip() for row in rows]
        + [page.note]
    )
    hints = [f"{_ARROWS.get(key, key)}: {does}" if key else does for key, does in page.hints]
    return ". ".join(line for line in lines + hints if line)
