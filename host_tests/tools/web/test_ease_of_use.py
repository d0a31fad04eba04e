"""The page fits its screen, says what its controls do, and lets them work."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from blocfall.core import Game
from support.browser import PHONE, SEVEN, with_settings

# For each size of screen: the least width of the picture, and of a control.
TOUCH = {
    (320, 568): (260, 44),
    (430, 932): (400, 44),
    (568, 320): (220, 44),
    (820, 1180): (600, 70),
}
DESKTOP = {(1366, 625): 430, (1920, 1080): 720, (940, 945): 460, (1280, 550): 360}


def boxes(tab, selector):
    script = "(all) => all.map((each) => each.getBoundingClientRect())"
    return [box for box in tab.page.eval_on_selector_all(selector, script) if box["width"]]


def gap(a, b):
    return max(
        a["left"] - b["right"],
        b["left"] - a["right"],
        a["top"] - b["bottom"],
        b["top"] - a["bottom"],
    )


def resize(tab, width, height):
    """Returns the picture's width, once all that shows is on the screen and clear of the rest."""
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # waits for the layout
    parts = boxes(tab, "canvas, .pad, #faces, #mute, #keys li, #notice, h1 span, #licences")
    for box in parts:
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height
    assert min(gap(*pair) for pair in itertools.combinations(parts, 2)) > -1
    return boxes(tab, "canvas")[0]["width"]


def legend(tab):
    lines = tab.page.eval_on_selector_all(
        "#keys li",
        """(all) => all.map((line) =>
          [line.lastChild.data, [...line.querySelectorAll("kbd")].map((it) => it.textContent)])""",
    )
    return [f"{' '.join(keys)}: {does}" for does, keys in lines]


def test_the_game_and_the_controls_take_the_room_of_a_phone_or_a_tablet(visit):
    tab = visit(**PHONE)
    for size, (picture, control) in TOUCH.items():
        assert resize(tab, *size) >= picture, size
        controls = boxes(tab, ".pad button")
        assert min(min(box["width"], box["height"]) for box in controls) >= control
        assert min(gap(boxes(tab, "#licences")[0], box) for box in controls) >= 40
    with tab.page.context.expect_page():
        tab.page.click("#licences")
    tab.page.tap("[data-button=new]")
    tab.until("play")
    expect(tab.page.locator("#licences")).to_be_hidden()
    said = tab.page.locator(".pad small").all_inner_texts()
    assert said == ["Hard drop", "Soft drop", "HOLD", "Pause", "Turn back", "Turn"]


def test_the_game_takes_the_room_of_a_desktop_beside_its_keys(visit):
    tab = visit()
    tab.start()
    for size, picture in DESKTOP.items():
        assert resize(tab, *size) >= picture, size
        assert len(boxes(tab, "#keys li")) == 9


@pytest.mark.parametrize(
    ("settings", "named", "left_out"),
    [
        ({"mode": "practice"}, ["U Bksp: Undo", "C Shift: Hold", "F2: Colour or LCD"], ""),
        ({"rules": "classic"}, ["Z: Turn back", "N P Esc Enter: Pause"], "Hold|Hard|Undo"),
        ({"rules": "trs80"}, ["C Shift: Skip"], "Hold"),
        ({"rules": "scratch"}, ["Z: Turn"], "Turn back|Space"),
        ({"hard_drop": False, "swap_turns": True}, ["Z: Turn"], "Space"),
    ],
)
def test_the_legend_has_the_keys_that_work_in_this_game(visit, settings, named, left_out):
    tab = visit(script=with_settings(**settings))
    tab.start()
    lines = legend(tab)
    assert set(named) <= set(lines)
    assert not (left_out and re.search(left_out, " ".join(lines)))
    tab.keys("p")
    tab.until("pause")
    assert "N: New game" in legend(tab)


def test_a_notice_covers_nothing_and_goes_when_play_begins(visit):
    tab = visit("#challenge=9", **PHONE)
    expect(tab.page.locator("#notice")).to_be_visible()
    resize(tab, 320, 568)
    tab.start()
    expect(tab.page.locator("#notice")).to_be_hidden()


def test_a_thumb_slides_from_the_centre_of_the_d_pad(visit):
    tab = visit(SEVEN, **PHONE)
    tab.start()
    touch = tab.page.context.new_cdp_session(tab.page)
    [pad], seen = boxes(tab, "#dpad"), []
    for kind, x, y in (("Start", 3, 3), ("Move", 1, 3), ("Move", 3, 3), ("Move", 3, 1)):
        at = {"x": pad["x"] + pad["width"] * x / 6, "y": pad["y"] + pad["height"] * y / 6}
        touch.send("Input.dispatchTouchEvent", {"type": "touch" + kind, "touchPoints": [at]})
        tab.frames(3)
        seen.append([each.get_attribute("data-button") for each in tab.page.locator(".down").all()])
    assert seen == [[], ["left"], [], []]


def test_space_is_the_games_again_after_a_tab_to_the_display_switch(visit):
    tab = visit()
    tab.start()
    tab.keys("Tab", "ArrowLeft", "Space")
    tab.page.focus("[data-face=lcd]")
    tab.keys("Enter")
    tab.frames(70)  # the count
    tab.keys("Space")
    assert (tab.picture()[0], tab.suspended().placed) == (64, 2)


def test_pedals_that_rest_at_one_end_press_nothing_until_they_have_been_centred(visit):
    tab = visit(
        SEVEN,
        script="""window.pad = {index: 0, axes: [-1, -1], buttons: []};
        navigator.getGamepads = () => [pad];""",
    )
    tab.start()
    tab.frames(20)
    assert tab.page.locator(".down").count() == 0
    for axes in ([0, -1], [1, -1]):
        tab.page.evaluate("(axes) => pad.axes = axes", axes)
        tab.frames(2)
    game, twin = tab.suspended(), Game("modern", seed=7)
    assert (game.placed, game.state.falling.x) == (0, twin.state.falling.x + 1)


def test_initials_and_a_seed_are_typed_and_erased(visit):
    tab = visit()
    tab.start()
    tab.lose()
    tab.keys("d", "a", "n")  # The player has not waited to be asked.
    tab.until("initials", "D. A. N. Type")
    tab.keys("Backspace", "Backspace")
    tab.until("initials", "D. -. -")
    tab.keys("Backspace", "Backspace", "n", "e", "d", "Escape")
    tab.until("title")
    assert tab.saved("scores-modern")["tables"]["modern/marathon"][0][0] == "NED"

    tab.keys("m")
    tab.pick("play", "practice", "choose seed")
    tab.keys("4", "a", "9", "Backspace", "2", "Numpad7")
    tab.start()
    assert tab.serial[-1].endswith("mode=practice level=1 seed=427")


def test_no_menu_speaks_of_a_part_that_a_browser_lacks(visit):
    def read_list():
        for _ in range(8):
            said.append(tab.words)
            tab.keys("ArrowDown")

    tab, said = visit(), []
    tab.keys("m")
    tab.until("menu")
    read_list()
    for way in (["versus"], ["records", "versus wins"], ["settings", "screen"]):
        for label in way:
            tab.pick(label)
            said.append(tab.words)
            if label != "versus wins":
                read_list()
        tab.keys(*["Escape"] * len(way))
    tab.pick("settings", "defaults")
    said.append(tab.words)
    tab.keys("Enter")
    tab.until("menu", "Scores are kept")
    assert "bot 5" in " ".join(said)
    lacking = r"piezo|stick|flash\b|cable|self-test|battery"
    assert [words for words in [*said, tab.words] if re.search(lacking, words)] == []
