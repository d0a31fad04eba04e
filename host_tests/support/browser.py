"""The web page in real Chromium, with its screen's frames in the test's hands."""

import json
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall.core.bot import Bot
from blocfall_tools.play.web import server
from blocfall_tools.replay.recording import Replay

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CODES = {
    LEFT: "ArrowLeft",
    RIGHT: "ArrowRight",
    DOWN: "ArrowDown",
    UP: "Space",
    CW: "KeyX",
    CCW: "KeyZ",
    HOLD: "KeyC",
}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SEVEN = "#challenge=1&rules=modern&mode=marathon&seed=7&beat=50"

_FRAMES_BY_HAND = """
let waiting = [], now = 0;
window.requestAnimationFrame = (callback) => waiting.push(callback);
// The firmware shares out slow work by the clock, which must not depend on this computer's load.
if (!window.keepsRealTime) Date.now = () => 1e12 + Math.floor(now);
window.frames = (count, hz) => {
  for (let i = 0; i < count; i++) {
    now += 1000 / hz;
    try {
      for (const callback of waiting.splice(0)) callback(now + (i % 3) * 0.4);
    } catch (error) {
      reportError(error);
    }
  }
};
"""
_UNTIL = """([screen, words]) => {
  const said = document.getElementById("words");
  for (let i = 0; i < 900; i++) {
    if (document.body.dataset.screen === screen && said.textContent.includes(words)) return true;
    frames(1, 60);
  }
}"""
_REPLAY = """([steps, codes]) => {
  let held = 0;
  const times = [];
  for (const [ticks, keys] of steps) {
    for (const [bit, code] of codes) {
      const type = keys & bit ? "keydown" : "keyup";
      if ((keys ^ held) & bit) dispatchEvent(new KeyboardEvent(type, {code}));
    }
    held = keys;
    for (let i = 0; i < ticks; i++) {
      const start = performance.now();
      frames(1, 60);
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


@contextmanager
def chromium():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@contextmanager
def hosting(files):
    """Gives the address of a server for this table of files, which the test may change."""
    with server.listen(files, 0) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{serving.server_port}/"
        finally:
            serving.shutdown()


def with_settings(**settings):
    """A script that gives a new visitor these settings."""
    text = json.dumps({"version": 3} | settings)
    return f"localStorage['blocfall/saves/settings.json'] ??= '{text}';"


def bot_replay(seed, pieces):
    """A modern marathon: the bot places so many pieces, and the rest are dropped as they come."""
    game = Game("modern", seed=seed, buffered=True)
    bot, steps = Bot(game), []
    while not game.over:
        keys = bot.keys() if game.placed < pieces else UP * (game.ticks % 4 == 0)
        steps.append((1, keys))
        game.tick(keys)
    return Replay("modern", seed=seed, buffered=True, steps=tuple(steps))


class Tab:
    def __init__(self, context, address, by_hand=True):
        self.page = page = context.new_page()
        self.serial, self.errors = [], []
        page.on("console", lambda message: self.serial.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        if by_hand:
            page.add_init_script(_FRAMES_BY_HAND)
        page.goto(address)
        self.loaded()

    def loaded(self):
        self.page.wait_for_selector("body:not([data-screen=loading])", state="attached")

    def reload(self):
        self.page.reload()
        self.loaded()

    @property
    def screen(self):
        return self.page.get_attribute("body", "data-screen")

    @property
    def words(self):
        """The screen, as a screen reader has it."""
        return self.page.text_content("#words")

    def picture(self):
        """The canvas's width, and its dots as RGB numbers."""
        width, dots = self.page.evaluate("""() => {
          const canvas = document.querySelector("canvas"), {width, height} = canvas;
          const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
          return [width, new Uint32Array(data.buffer).join()];
        }""")
        return width, [int(dot) & 0xFFFFFF for dot in dots.split(",")]

    def frames(self, count, hz=60):
        self.page.evaluate("([count, hz]) => frames(count, hz)", [count, hz])

    def until(self, screen, words=""):
        found = self.page.evaluate(_UNTIL, [screen, words])
        assert found, (self.screen, self.words, self.serial, self.errors)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.frames(6 * len(keys))

    def start(self):
        self.page.keyboard.press("Enter")
        self.until("play")

    def pick(self, *labels):
        """Go down the list to each of these lines in turn, and press Enter on it."""
        for label in labels:
            for _ in range(12):
                if label in self.words.split(". ")[1]:
                    break
                self.keys("ArrowDown")
            else:
                raise AssertionError(f"there is no line called {label}")
            self.keys("Enter")
            self.frames(20)

    def resume(self):
        self.start()
        self.frames(70)  # the count

    def replay(self, steps):
        """Hold these keys for so many frames each. Returns the ms that each frame took."""
        return self.page.evaluate(_REPLAY, [list(map(list, steps)), [*map(list, CODES.items())]])

    def lose(self):
        self.replay([(1, UP), (5, 0)] * 30)
        self.until("results", "game over")
        self.frames(40)

    def hide(self):
        """Headless Chromium never hides a tab, so this tells the page that it has."""
        self.page.evaluate("""() => {
          Object.defineProperty(document, "hidden", {value: true, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
          delete document.hidden;
        }""")

    def saved(self, name):
        text = self.page.evaluate("(key) => localStorage[key]", f"blocfall/saves/{name}.json")
        return json.loads(text)

    def suspended(self):
        """The game, as the page keeps it when its tab is hidden."""
        self.hide()
        return Game.restore(json.loads(self.saved("suspended")["state"])["game"])
