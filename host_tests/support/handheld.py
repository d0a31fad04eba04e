"""The virtual board, with what a test needs to play it and to read its screen.

with Handheld() as board:
    board.start_game("modern", pieces="T")
    board.tap("left")
    print(*board.well(), sep="\\n")
"""

import json
import re

from blocfall_tools.sim.virtual import VirtualBoard

FRAME_MS = 1000 / 60
BOOT_FRAMES = 32  # the stick's centre is measured for 30
_REDRAW_FRAMES = 14  # a whole screen takes ten frames of wire at the default clock
DPAD = {"BUTTON_LEFT": 2, "BUTTON_RIGHT": 3, "BUTTON_DOWN": 4, "BUTTON_UP": 5}
_OPENING_TICKS = 17
_ICONS = {"NEW:": "@", "CW:": "]", "CCW:": "["}
_NEGATIVE = str.maketrans("#.", ".#")


class Handheld(VirtualBoard):
    _last_game = None

    @property
    def scene(self):
        """The kind of screen that is showing: "title", "play", "pause" and so on."""
        return self.remote.kind()

    @property
    def game(self):
        """The game that the screen is about, or else the one that was made last."""
        return self.remote.game() or self._last_game

    @property
    def page(self):
        return self.app.screen.page()

    @property
    def device(self):
        return self.app.device

    def boot(self):
        """Switch on, unless it is on, and wait until the stick's centre has been measured."""
        self.frames(max(0, BOOT_FRAMES - self.frame_count))

    def deal(self, rules=None, seed=1, **arguments):
        """From now on, games are made with these of `Game`'s arguments."""
        self.boot()
        make = self.module("blocfall.core").Game

        def make_game(setup):
            choices = setup.arguments | {"level": None, "seed": seed} | arguments
            self._last_game = make(rules or setup.rules, **choices)
            return self._last_game

        self.remote.make_games_with(make_game)

    def start_game(self, rules=None, **arguments):
        """Tap NEW for a game with these arguments, and wait for its picture. Returns the game."""
        self.deal(rules, **arguments)
        self.tap("ccw" if self.settings.BUTTON_NEW is None else "new")
        self.until(lambda: self.ending or (self.scene == "play" and not self.app.working))
        self.until(lambda: self.ending or self.game.ticks >= _OPENING_TICKS)
        return self.game

    def resume(self):
        """Tap NEW on the pause screen, and wait until play has been counted in."""
        game = self.game
        ticks = game.ticks
        self.tap("new", frames=1)
        self.until(lambda: game.ticks > ticks)

    def settle(self):
        """Wait for any new screen to be drawn, and give the wire time for all of it."""
        self.until(lambda: not self.app.working)
        self.frames(_REDRAW_FRAMES)

    def until(self, condition, frames=3600):
        """Run until `condition()`, which must come within `frames`."""
        for _ in range(frames):
            if condition():
                return
            self.frames(1)
        raise AssertionError(f"still waiting after {frames} frames, at {self.scene}")

    def taps(self, *keys):
        """Tap each key in turn, as slowly as a person."""
        for key in keys:
            self.tap(key, frames=4)
            self.wait_for_screen()

    def wait_for_screen(self):
        """Run until the screen has come up, and has had every key."""
        self.until(lambda: self.ending or not self.app.busy)

    def record_keys(self):
        """A list that gains the key mask of each tick of the present game."""
        masks, tick = [], self.game.tick
        self.game.tick = lambda keys: masks.append(keys) or tick(keys)
        return masks

    def drawn(self):
        """What the firmware has drawn, in the form of `panel.picture()`."""
        return as_picture(self.device.display.pixels)

    @property
    def labels(self):
        """The lines of the list that is showing."""
        return [row[0] for row in self.page.rows]

    def go_to(self, label):
        """Go down the list to the line that ends with this label."""
        labels, chosen = self.labels, self.page.chosen
        endings = [each for each in labels if each.endswith(label)]
        assert endings, f"there is no line called {label} in {labels}"
        place = labels.index(label if label in labels else endings[0])
        self.taps(*["down"] * ((place - chosen) % len(labels)))

    def pick(self, label):
        self.go_to(label)
        self.taps("cw")

    def open(self, *labels):
        """From the title, open the menu and pick each of these lines in turn."""
        self.boot()
        self.taps("cw")
        for label in labels:
            self.pick(label)

    def shows(self, text):
        """Whether each word of `text` is on the panel in small capitals, plain or inverted."""
        screen = self.screen()
        negative = [row.translate(_NEGATIVE) for row in screen]
        words = (self.lettering(_ICONS.get(word, word)) for word in text.upper().split())
        return all(find(word, screen) or find(word, negative) for word in words)

    def calls_out(self, word):
        """Whether `word` is on the panel in a banner's large letters."""
        letters = [self.lettering(letter) for letter in word]
        rows = (
            ".".join("".join(2 * dot for dot in each) for each in row)
            for row in zip(*letters, strict=True)
        )
        return bool(find([row.translate(_NEGATIVE) for row in rows for _ in "12"], self.screen()))

    def lettering(self, text, large=False):
        """The picture of `text` in the firmware's font. Only digits can be large."""
        font = getattr(self.module("blocfall.faces.font"), "LARGE" if large else "SMALL")
        glyphs = [bytes(font.glyph(ord(c))) for c in text]
        rows = (
            "0".join(f"{glyph[2 + y]:08b}"[: glyph[0]] for glyph in glyphs)
            for y in range(glyphs[0][1])
        )
        return [row.replace("0", ".").replace("1", "#") for row in rows]

    def well(self):
        """The well as the panel shows it, top row first: "#" for a filled cell, else "."."""
        screen, rules = self.screen(), self.game.rules
        left, right, floor = _walls(screen)
        pitch = (right - left - 2) // rules.width
        size = max(pitch - 1, 2)
        top = floor - rules.height * pitch

        def cell(x, y):
            rows = [row[x : x + size] for row in screen[y : y + size]]
            ghost = size > 2 and set(rows[1:-1]) == {"#" + "." * (size - 2) + "#"}
            return "#" if "#" * size in rows[: size // 2] and not ghost else "."

        return [
            "".join(cell(x, y) for x in range(left + 2, right, pitch))
            for y in range(top, floor, pitch)
        ]


def as_picture(pixels):
    bits = f"{int.from_bytes(pixels, 'big'):08192b}".replace("0", ".").replace("1", "#")
    return [bits[start : start + 128] for start in range(0, len(bits), 128)]


def well_of(game):
    """What `Handheld.well` should read: the locked cells and the falling piece."""
    falling = game.piece()[1] if game.piece() else ()
    return [
        "".join("#" if mark != "." or (x, y) in falling else "." for x, mark in enumerate(row))
        for y, row in enumerate(game.rows())
    ]


def column_of(game):
    """Where the left edge of the falling piece is."""
    return min(x for x, _ in game.piece()[1])


def presses(masks, key):
    """How many times `key` goes down in these key masks."""
    return sum(bool(now & ~before & key) for before, now in zip([0, *masks], masks, strict=False))


def find(picture, screen):
    """Every (x, y) at which `picture` is in `screen`."""
    first = re.compile(f"(?={re.escape(picture[0])})")
    return [
        (match.start(), y)
        for y in range(len(screen) - len(picture) + 1)
        for match in first.finditer(screen[y])
        if all(screen[y + n].startswith(row, match.start()) for n, row in enumerate(picture))
    ]


def write_save(flash, name, **fields):
    """Put a version 1 file in the saves of a flash that is a folder."""
    (flash / "saves").mkdir(parents=True, exist_ok=True)
    (flash / "saves" / f"{name}.json").write_text(json.dumps({"version": 1} | fields))


def read_scores(flash):
    """The tables of every rule set's file."""
    files = (flash / "saves").glob("scores-*.json")
    return {k: v for file in files for k, v in json.loads(file.read_text())["tables"].items()}


def read_save(flash, name):
    return json.loads((flash / "saves" / f"{name}.json").read_text())


def _walls(screen):
    """The x of the well's two walls, which are the longest upright lines, and its floor's y."""
    lines = [
        (len(run[0]), x, run.end() - 1)
        for x, column in enumerate(zip(*screen, strict=True))
        for run in re.finditer("#+", "".join(column))
    ]
    longest = max(lines)[0]
    (_, left, floor), (_, right, _) = (line for line in lines if line[0] == longest)
    return left, right, floor
