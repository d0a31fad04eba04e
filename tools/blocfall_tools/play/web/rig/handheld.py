"""What the page's script calls: the board, with the window's keys and a link's challenge."""

import gc
import json

from blocfall.faces import LIST, Page
from blocfall.keys import BUTTONS
from blocfall.screens import BACK
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.keyboard import PAD, Keyboard
from blocfall_tools.play.web.rig import challenge, machine
from blocfall_tools.play.web.rig.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from blocfall.core import Game
    from blocfall.session import Setup

_COLLECT_FRAMES = 300  # this port collects only between calls, and grows its heap if not asked to
_BUTTON_NAMES = ("cw", "ccw", "new", "hold")
_PRINTED = ("A", "B", "START", "HOLD")
_KEYS_TO_NAME = ("Enter", "Esc", "P", "N", "X", "Z", "C")  # the first that will do is shown


class Handheld:
    """`page` has a `screen`, a `storage`, `sound(hz)`, `describe(text)` and `report(json)`."""

    def __init__(self, page: "Any", by_touch: bool) -> None:
        self._page = page
        self._board = Board(page)
        self._labels = _Labels(by_touch)
        self._face = ""
        self._challenge: challenge.Challenge | None = None
        self._playing: tuple[Setup, Game] | None = None  # the latest game
        self._reported: object = None  # the screen
        self._frames = 0

    def show(self, face: str) -> bool:
        """Switch on with this face, in the same game. False if that cannot be saved."""
        app = self._board.app
        playing = app and hasattr(app.screen, "pause")
        if app and not self.put_down() and hasattr(app.screen, "game"):
            return False
        self._switch_on(face)
        if playing and hasattr(self._board.app.screen, "play"):
            self._board.app.follow(BACK)
        return True

    def press(self, key: str, text: str = "") -> None:
        """`key` is named as in `keymap`, or is "pad:" and a button of the handheld."""
        self._labels.by_pad = key.startswith(PAD)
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

    def put_down(self) -> bool:
        """Suspend any game and save the settings now: no more frames may come. False on failure."""
        board, app = self._board, self._board.app
        board.settle()
        if hasattr(app.screen, "pause"):
            app.follow(app.screen.pause())
        elif hasattr(app.screen, "play"):  # paused already, but another tab may have saved since
            app.follow(None)
        board.settle()
        self._report()
        return bool(app.device.settings.save()) and not app.screen.problem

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
            self.put_down()
            app = self._board.app
            setup = self._challenge.setup(app.device.settings)
            app.follow(getattr(app.screen, "give_up", lambda then: then)(setup))

    def _switch_on(self, face: str) -> None:
        board: Any = self._board
        board.switch_on(face)
        self._face, self._playing, device = face, None, board.app.device
        self._keyboard = self._labels.keyboard = Keyboard(Keymap())  # with no key held
        self._keyboard.connect(board)
        device.labels, device.make_game = self._labels, self._make_game
        draw = device.face.show

        def show(page: Page) -> "Any":
            self._page.describe(_in_words(page))
            return draw(page)

        device.face.show = show
        board.settle()
        self._report()

    def _make_game(self, setup: "Setup") -> "Game":
        self._playing = setup, setup.game()
        return self._playing[1]

    def _report(self) -> None:
        """Tell the page of each new screen, once it is drawn."""
        app = self._board.app
        if app.working or app.screen is self._reported:
            return
        self._reported = screen = app.screen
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
                if hasattr(screen, "game") or kind == "initials":  # "again" is the same again
                    screen.next_game = lambda: self._again(type(screen).next_game(screen))
        self._page.report(json.dumps(facts))

    def _again(self, usual: "Setup") -> "Setup":
        return self._challenge.setup(self._board.app.device.settings) if self._challenge else usual


class _Labels:
    """The names in the firmware's hints: of keys, or of the page's buttons if those are in use."""

    keyboard: Keyboard

    def __init__(self, by_pad: bool) -> None:
        self.by_pad = by_pad

    def __getitem__(self, button: int) -> str:
        at = BUTTONS.index(button)
        keys = [] if self.by_pad else self.keyboard.labels(_BUTTON_NAMES[at])
        return next((key for key in _KEYS_TO_NAME if key in keys), _PRINTED[at])

    def get(self, button: int, default: str) -> str:
        return self[button] if button in BUTTONS else default


def _in_words(page: Page) -> str:
    """For a screen reader. Of a list, it gives the chosen row."""
    rows = page.rows[page.chosen :][:1] if page.style == LIST else page.rows
    lines = [page.heading, page.text] + [" ".join(row).strip() for row in rows] + [page.note]
    return ". ".join(line for line in lines + list(page.hints) if line)
