"""The page in real Chromium, from the keys and fingers to the canvas and the browser's storage."""

import base64
import json

import pytest
from playwright.sync_api import expect

from blocfall.core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall.session.round import Round
from blocfall_tools.play.web import site
from blocfall_tools.sim import handheld, picture
from support.browser import PHONE, SEVEN, bot_replay, hosting


def left_edge(game):
    return min(x for x, _ in game.piece()[1])


def test_a_replay_ends_as_on_cpython_and_its_link_challenges_a_friend(visit):
    replay = bot_replay(seed=7, pieces=20)
    game = replay.result()
    assert game.lines
    tab = visit(SEVEN, permissions=["clipboard-read", "clipboard-write"])
    expect(tab.page.get_by_role("dialog")).to_contain_text("Can you beat 50")
    expect(tab.page.get_by_text("will wait for you")).to_be_hidden()
    tab.start()
    expect(tab.page.get_by_role("status")).to_have_text("To beat: 50")
    tab.replay(replay.steps)
    tab.until("results", "game over")
    assert tab.serial[-1] == Round(game, None).serial_line()
    assert tab.saved("scores-modern")["tables"]["modern/marathon"][0][4] == game.ticks
    assert f"you win. {game.score} against 50" in tab.words

    tab.page.get_by_role("button", name="Challenge a friend").click()
    expect(tab.page.locator("#notice")).to_contain_text("copied")
    friend = visit(at=tab.page.evaluate("navigator.clipboard.readText()"))
    friend.start()
    friend.reload()  # in the middle of it: there is no second invitation
    expect(friend.page.get_by_role("dialog")).to_be_hidden()
    expect(friend.page.get_by_role("status")).to_have_text(f"To beat: {game.score}")
    friend.start()
    friend.frames(60)
    friend.lose()
    assert "you lose" in friend.words
    friend.keys("n")
    friend.until("play")
    begun = [line for line in friend.serial if line.startswith("NEW GAME")]
    assert begun == ["NEW GAME rules=modern mode=marathon level=1 seed=7"] * 2


def test_a_bad_link_is_refused_in_plain_text_and_no_link_replaces_a_game_unasked(visit):
    tab = visit("#challenge=1&rules=<img src=x onerror=alert(1)>&mode=marathon&seed=1&beat=1")
    expect(tab.page.locator("#notice")).to_contain_text("names no rule set")
    assert tab.page.locator("img").count() == 1
    tab.start()
    tab.keys("Space")
    for bad, why in (("seed=7", "seed=-1"), "whole number"), (("&", "&level=999&"), "level must"):
        tab.page.goto(tab.page.url.partition("#")[0] + SEVEN.replace(*bad, 1))
        expect(tab.page.locator("#notice")).to_contain_text(why)
    tab.page.goto(tab.page.url.partition("#")[0] + SEVEN)
    expect(tab.page.get_by_text("will wait for you")).to_be_visible()
    tab.keys("Escape")
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    assert "#" not in tab.page.url
    assert tab.suspended().placed == 1


def test_keys_go_by_place_and_the_game_survives_a_change_of_face_and_a_reload(visit):
    tab = visit(SEVEN)
    tab.start()
    tab.keys("Space", "Shift", "ArrowLeft", "ArrowLeft")
    tab.page.evaluate("""() => {
      for (const type of ["keydown", "keyup"])
        dispatchEvent(new KeyboardEvent(type, {code: "KeyZ", key: "w"}));
    }""")
    tab.frames(2)
    expected = Game("modern", seed=7)
    for keys in (UP, HOLD, LEFT, LEFT, CCW):
        expected.tick(keys)
        expected.tick(0)
    assert tab.picture()[0] == 120
    tab.page.get_by_role("button", name="LCD").click()
    tab.until("play")
    assert tab.picture()[0] == 64
    tab.reload()
    assert (tab.screen, tab.picture()[0]) == ("pause", 64)
    game = tab.suspended()
    assert (game.placed, game.piece()) == (1, expected.piece())
    assert game.state.in_hold == expected.state.in_hold >= 0


def test_both_faces_show_what_a_real_panel_does_in_each_rotation(visit):
    def on_a_board(name, rotation, **settings):
        settings |= {"ROTATION": rotation, "RULES": "modern", "BUTTON_LABELS": "A B START HOLD"}
        with handheld.switched_on(name, **settings) as board:
            board.frames(1)
            return handheld.whole_screen(board)

    tab = visit(**PHONE)
    screen = on_a_board("pico-lcd-1.3", 90, TFT_SIZE="320x240").convert("RGB")
    width, dots = tab.picture()
    for at, dot in enumerate(dots):
        theirs = screen.getpixel((at % width * 2, at // width * 2))
        assert max(abs(a - b) for a, b in zip(dot.to_bytes(3, "little"), theirs, strict=True)) < 8

    for rotation in (0, 90, 180, 270):
        settings = json.dumps({"version": 2, "rotation": rotation})
        tab.page.evaluate("(text) => localStorage['blocfall/saves/settings.json'] = text", settings)
        tab.page.evaluate("localStorage['blocfall/face'] = 'lcd'")
        tab.reload()
        clear = int.from_bytes(bytes(picture.BACKLIGHT), "little")
        shown = "".join("." if dot == clear else "#" for dot in tab.picture()[1])
        assert shown == "".join(on_a_board("pico", rotation))


def test_sixty_ticks_a_second_on_any_screen_and_none_while_hidden(visit):
    tab = visit()
    tab.start()
    ticks = 0
    for hz in (60, 120, 144, 30):
        tab.frames(2 * hz, hz)
        before, ticks = ticks, tab.suspended().ticks
        assert abs(ticks - before - 120) <= 1, hz
        tab.frames(30)
        assert (tab.screen, tab.suspended().ticks) == ("pause", ticks)
        tab.start()
        tab.frames(60)  # the count


def test_fingers_work_together_and_never_scroll_or_zoom(visit):
    tab = visit(SEVEN, **PHONE)
    touch = tab.page.context.new_cdp_session(tab.page)

    def box(name):
        return tab.page.locator(f"[data-button={name}]").bounding_box()

    def at(name, finger=0):
        x, y, width, height = box(name).values()
        return {"x": x + width / 2, "y": y + height / 2, "id": finger}

    def send(kind, *points, frames=2):
        touch.send("Input.dispatchTouchEvent", {"type": "touch" + kind, "touchPoints": [*points]})
        tab.frames(frames)

    def down():
        return tab.page.eval_on_selector_all(".down", "(all) => all.map((b) => b.dataset.button)")

    send("Start", at("new"))
    send("End")
    tab.until("play")
    send("Start", at("right"))
    send("Move", at("up"))
    send("Move", at("left"))
    send("Start", at("left"), at("cw", 1), frames=40)
    assert down() == ["left", "cw"]
    send("End")
    assert down() == []
    game, twin = tab.suspended(), Game("modern", seed=7)
    assert (game.placed, left_edge(game)) == (0, 0)
    assert game.state.falling.turn != twin.state.falling.turn

    for step, kind in enumerate(["Start"] + ["Move"] * 5):  # a pinch, on the screen
        send(
            kind, *({"x": 180 + way * 25 * (step + 1), "y": 200, "id": way + 1} for way in (-1, 1))
        )
    send("End")
    tab.page.screenshot()  # waits until any zoom has been drawn
    view = "[visualViewport.scale, visualViewport.pageTop, visualViewport.pageLeft]"
    assert tab.page.evaluate(view) == [1, 0, 0]
    for width, height in ((360, 640), (640, 320), (320, 500)):
        tab.page.set_viewport_size({"width": width, "height": height})
        boxes = tab.page.eval_on_selector_all(
            ".pad button, #faces button", "(all) => all.map((b) => b.getBoundingClientRect())"
        )
        assert len(boxes) == 10
        for each in boxes:
            assert min(each["width"], each["height"]) >= 44
            assert 0 <= each["left"] < each["right"] <= width
            assert 0 <= each["top"] < each["bottom"] <= height


def test_a_gamepad_plays_and_every_control_can_be_reached_by_tab(visit):
    tab = visit(
        script="""window.pad = {index: 0, axes: [0, 0], buttons: []};
        navigator.getGamepads = () => [null, pad];"""
    )
    tab.page.evaluate("pad.buttons[9] = {pressed: true}")
    tab.until("play")
    tab.page.evaluate("pad.buttons = []; pad.axes = [-0.9, -0.6]")
    tab.frames(40)
    game = tab.suspended()
    assert (game.placed, left_edge(game)) == (0, 0)

    reached = []
    while "Start, or pause" not in reached:
        tab.page.keyboard.press("Tab")
        focused = tab.page.locator(":focus")
        expect(focused).to_have_css("outline-style", "solid")
        reached.append(focused.get_attribute("aria-label") or focused.text_content())
    assert reached[:2] == ["LCD", "Colour"] and len(reached) == 9
    tab.keys("Enter")
    tab.until("play")


def test_two_tabs_keep_each_others_scores_and_settings_survive(visit):
    first = visit()
    second = visit(beside=first)
    for tab in (first, second):
        tab.start()
    for tab in (first, second):
        tab.lose()
    first.keys("Enter")
    first.until("initials")
    first.keys("b", "o", "b", "Enter")
    first.until("menu", "BOB")
    assert "AAA" in first.words
    first.reload()
    first.keys("ArrowRight")
    title = first.words
    first.reload()
    assert first.words == title and "modern" not in title
    assert len(first.saved("scores-modern")["tables"]["modern/marathon"]) == 2


def test_with_storage_blocked_it_plays_and_says_so(visit):
    tab = visit(
        script="""Object.defineProperty(window, "localStorage", {
          get() { throw new DOMException("denied", "SecurityError"); }});"""
    )
    expect(tab.page.locator("#notice")).to_contain_text("blocks storage")
    tab.start()
    tab.keys("F2")
    tab.until("play")
    tab.frames(60)
    tab.lose()
    assert "A new best!" in tab.words


def test_with_storage_full_the_game_is_not_lost_to_a_change_of_face(visit):
    tab = visit()
    tab.start()
    tab.page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; n++)
        try { localStorage[n] = "x".repeat(size); } catch { size >>= 1; }
    }""")
    tab.keys("Space", "F2")
    assert (tab.screen, tab.picture()[0]) == ("play", 64)
    tab.keys("p")
    tab.until("pause", "Not saved: the browser's storage is full")

    tab.page.goto(tab.page.url + SEVEN)
    expect(tab.page.get_by_text("replaces your unfinished game")).to_be_visible()
    tab.page.evaluate("document.activeElement.blur()")
    tab.keys("Enter")
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    assert tab.screen == "pause"


def test_the_demo_versus_and_drills_load_and_a_restart_or_a_crash_is_handled(visit, built):
    library = json.loads(built["firmware.json"])
    path = "/lib/blocfall_tools/play/web/rig/machine.py"
    trouble = b"""
def _value(pin, usual=Pin.value):
    if {2, 3} <= closed:
        soft_reset()
    if {4, 6} <= closed:
        raise IndexError("on purpose")
    return usual(pin)
Pin.value = _value
"""
    library[path] = base64.b64encode(base64.b64decode(library[path]) + trouble).decode()
    with hosting(built | {"firmware.json": json.dumps(library).encode()}) as address:
        versus = (
            'localStorage[\'blocfall/saves/settings.json\'] = \'{"version":2,"mode":"versus"}\''
        )
        tab = visit(at=address, script=versus)
        tab.frames(20 * 60)
        tab.until("demo")
        expect(tab.page.get_by_role("status")).to_have_text("Demo: press Enter to play")
        tab.keys("Escape")
        tab.until("title")
        tab.keys("x")
        tab.until("menu")
        tab.pick("drills")
        tab.keys("Enter", "Enter", "Enter")
        tab.until("play")
        tab.replay([(2, LEFT | RIGHT), (1, 0)])
        tab.until("title")
        tab.start()
        tab.frames(120)
        assert tab.suspended().mode == "versus"
        tab.start()
        tab.replay([(2, DOWN | CW)])
        expect(tab.page.locator("#crash")).to_contain_text("IndexError: on purpose")
        with tab.page.expect_navigation():
            tab.page.keyboard.press("Enter")
        tab.loaded()
        assert tab.screen == "pause"


def test_it_runs_by_itself_sounds_after_a_press_works_offline_and_takes_a_new_version(visit, built):
    files = dict(built)
    listening = """window.tones = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (hz, when) {
      tones.push(hz);
      return set.call(this, hz, when);
    };
    window.gains = [];
    const target = AudioParam.prototype.setTargetAtTime;
    AudioParam.prototype.setTargetAtTime = function (gain, ...rest) {
      gains.push(gain);
      return target.call(this, gain, ...rest);
    };
    localStorage["blocfall/saves/settings.json"] = '{"version":3,"volume":4}';
    window.AudioContext = class extends AudioContext {
      constructor() { super(); window.audio = this; }
    };"""
    until = """async (code) => {
      const holds = {
        sounding: () => tones.length > 2 && audio.state === "running",
        kept: () => navigator.serviceWorker.controller,
      }[code];
      for (let i = 0; i < 1000 && !holds(); i++) await new Promise((go) => setTimeout(go, 20));
      if (!holds()) throw new Error(`not ${code}`);
    }"""
    with hosting(files) as address:
        tab = visit(at=address, script=listening, by_hand=False, service_workers="allow")
        page = tab.page
        page.evaluate(until, "kept")
        assert page.evaluate("window.audio") is None
        asked = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
        assert asked and all(name.startswith(address) for name in asked)

        newer = built[site.INDEX].replace(b"<title>Blocfall", b"<title>Newer")
        files.update(site.stamped(built | {site.INDEX: newer}))
        page.reload()
        expect(page).to_have_title("Newer", timeout=30_000)
        assert len(page.evaluate("caches.keys()")) == 1
    page.context.set_offline(True)
    page.goto(address + "?from=a-friend" + SEVEN)
    page.get_by_role("button", name="Play it").click()
    page.wait_for_selector("[data-screen=play]")
    page.evaluate(until, "sounding")
    assert max(page.evaluate("gains")) == pytest.approx(0.02, rel=0.01)  # half of the loudest

    page.get_by_role("button", name="Mute").click()
    page.reload()
    page.wait_for_selector("[data-screen=pause]")
    page.keyboard.press("Enter")
    page.evaluate(until, "sounding")
    assert max(page.evaluate("gains")) == 0
