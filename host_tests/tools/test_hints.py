"""At a keyboard, every hint on every screen works by the key that it names."""

import pytest

from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.keyboard import Keyboard
from lab.soak.run import screens
from support.handheld import DPAD, Handheld

ARROWS = {"<": ["left"], "}": ["down"], "{}": ["up", "down"]}
DRILL = "m, drills, stacking, first fit"

# The way to each screen, by keys and lines; and the kind of screen that each of its hints leads to.
PICK = {"play": "play", "pick": "ready", "back": "menu"}
HINTS = {
    "title": ("", {"play": "play", "menu": "menu"}),
    "menu": ("m", {"play": "play", "pick": "modes", "back": "title"}),
    "modes": ("m, play", PICK),
    "ready": ("m, versus", PICK | {"pick": "play"}),
    "rules": ("m, rules", PICK | {"pick": "modes"}),
    "records": ("m, records", {"pick": "scores", "back": "menu"}),
    "scores": ("m, records, high scores", {"mode": "scores", "play": "play", "back": "records"}),
    "totals": ("m, records, totals", {"back": "records"}),
    "wins": ("m, records, versus wins", {"back": "records"}),
    "settings": ("m, settings", {"pick": "settings", "back": "menu"}),
    "reset": ("m, settings, defaults", {"reset": "defaults", "back": "settings"}),
    "defaults": ("m, settings, defaults, enter", {"go on": "title"}),
    "self-test": ("m, settings, self-test", {"exit": "settings"}),
    "how": ("m, how to play", {"play": "play", "more": "how"}),
    "how, the aim": ("m, how to play, enter", {"play": "play", "done": "menu"}),
    "seed": ("m, play, practice, choose seed", {"next": "seed", "play": "play"}),
    "groups": ("m, drills", {"pick": "list", "back": "menu"}),
    "list": ("m, drills, stacking", {"pick": "page", "back": "groups"}),
    "page": (DRILL, {"start": "play", "show me": "play", "back": "list"}),
    "pause, in a drill": (DRILL + ", enter, p", {"resume": "play", "pick": "play"}),
    "pause": ("enter, p", {"resume": "play", "pick": "play"}),
    "results": ("enter, lose", {"again": "play", "sign it": "initials", "practice": "play"}),
    "initials": ("enter, lose, enter", {"next": "initials", "play again": "play"}),
    "outcome": ("m, versus, start, lose", {"next game": "play", "pause": "pause"}),
    "lobby": ("m, versus, against, start", {"title": "title"}),
}


class Typist(Handheld):
    def __init__(self):
        super().__init__(**DPAD, BUTTON_HOLD=9, RULES="modern")
        self.keyboard = Keyboard(Keymap())
        self.boot()
        self.keyboard.connect(self)

    def wait(self, frames):
        for _ in range(frames):
            self.keyboard.frame()
        while self.app.busy:
            self.keyboard.frame()

    def type(self, key, frames=2):
        self.keyboard.press(key)
        self.wait(frames)
        self.keyboard.release(key)
        self.wait(2)

    def follow(self, way):
        for step in filter(None, way.split(", ")):
            if step == "lose":
                while self.scene == "play":
                    self.type("space")
                self.wait(120)
            elif step in ("m", "p", "enter", "space"):
                self.type(step)
            else:
                while not self.labels[self.page.chosen].endswith(step):
                    self.type("down")
                self.type("enter")

    def keys_named(self, name):
        keymap = self.keyboard.keymap
        keys = [key for key in self.keyboard.meanings() if keymap.label(key) == name]
        return ARROWS.get(name, keys)


def test_no_kind_of_screen_is_left_out():
    with_no_hints_here = {"loading", "play", "demo", "stick"}
    assert {kind for kind in screens() if " " not in kind} - with_no_hints_here <= set(HINTS)


@pytest.mark.parametrize("screen", HINTS)
def test_every_hint_works(screen):
    way, leads_to = HINTS[screen]
    for does, then in leads_to.items():
        with Typist() as board:
            board.follow(way)
            names = {what: name for name, what in board.page.hints}
            assert (board.scene, list(names)) == (screen.split(",")[0], list(leads_to))
            keys = board.keys_named(names[does].removeprefix("hold "))
            assert keys, f"there is no key called {names[does]}"
            for key in keys:
                before = vars(board.page)
                board.type(key, 70 if names[does].startswith("hold ") else 2)
                assert board.scene == then, does
                assert board.app.screen.live or vars(board.page) != before, does


def test_how_to_play_names_the_keys_of_play():
    with Typist() as board:
        board.follow("m, how to play")
        said = [board.page.text] + [" ".join(row) for row in board.page.rows]
        assert said == ["Space: drop", "X turn right", "Z turn left", "P pause", "C hold"]


def test_p_pauses_a_drill_and_resumes_it():
    with Typist() as board:
        board.follow("m, drills, stacking, steps, enter, space")
        game = board.game
        for scene in ("pause", "play"):
            board.type("p")
            assert (board.scene, board.game, game.placed) == (scene, game, 1)
