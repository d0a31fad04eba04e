"""The LED matrix, from the pins to the LEDs."""

import pytest
from click.testing import CliRunner
from PIL import Image

from blocfall.boardfile.check import BoardError, check
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.sim.virtual import FirmwareCrash
from blocfall_tools.sim.virtual.max7219 import DECODE, TEST, LedChain
from support.handheld import DPAD, Handheld, find, read_save, well_of, write_save

ONE = {}
TALL = {"LED_MODULES": 4, "RULES": "pic"}
WIDE = {"LED_MODULES": 4, "ROTATION": 0}
EACH_SHAPE = pytest.mark.parametrize("shape", [ONE, TALL, WIDE], ids=["one", "tall", "wide"])


def leds(**settings):
    return Handheld("pico-led", **settings)


def lettering(board, text):
    if len(board.screen()) == 8:
        return board.lettering(text)
    rows = []
    for letter in text:
        glyph = ["."] * 2 if letter == " " else board.lettering(letter)
        rows += [("." * ((7 - len(row)) // 2) + row).ljust(7, ".") for row in [*glyph, "."]]
    return rows[:-1]


def reads(board, text, seconds=20):
    """Whether the LEDs show this text, whole or scrolling by an LED at a time."""
    picture, screen = lettering(board, text.upper()), board.screen()
    if len(screen) == 8:
        width = len(screen[0])
        starts = range(max(len(picture[0]) - width, 0) + 1)
        views = [[row[x : x + width] for row in picture] for x in starts]
    else:
        starts = range(max(len(picture) - len(screen), 0) + 1)
        views = [picture[y : y + len(screen)] for y in starts]
    for _ in range(round(seconds * 60)):
        while views and find(views[0], board.screen()):
            del views[0]
        if not views:
            return True
        board.run(1000 / 60)
    return False


def well(board):
    rules = board.game.rules
    return [row[: rules.width] for row in board.screen()[-rules.height :]]


def offered(board):
    """The rule sets in the menu's list."""
    board.open("rules")
    names = set(board.labels)
    board.taps("ccw", "ccw")
    return names


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("wiring", range(1, 9))
def test_the_first_picture_is_exact_for_each_wiring_and_rotation(wiring, rotation):
    modules = 1 + (wiring + rotation // 90) % 4
    chain = LedChain(modules, wiring, seed=wiring, warm=False)
    with leds(panel=chain, LED_MODULES=modules, LED_WIRING=wiring, ROTATION=rotation) as board:
        board.frames(1)
        start = lettering(board, "BLOCFALL")
        screen = board.screen()
        assert find([row[: len(screen[0])] for row in start[: len(screen)]], screen)
        assert (chain.first_picture, chain.faults) == (chain.picture(), [])


def test_it_takes_over_from_another_program():
    with leds(panel=LedChain(4, warm=True), **WIDE) as board:
        board.frames(1)
        assert reads(board, "blocfall", 3)


@EACH_SHAPE
def test_a_game_is_shown_cell_for_cell(shape):
    with leds(**shape) as board:
        game = board.start_game()
        moves = iter(["left", "cw", "down", "right", "down", "right", "down"] * 200)
        while not game.over:
            assert well(board) == well_of(game) or game.state.flash
            board.tap(next(moves))
        assert game.placed > 2
        assert board.panel.faults == []


@pytest.mark.parametrize("modules", [3, 4])
def test_the_spare_rows_show_the_next_piece(modules):
    with leds(LED_MODULES=modules, RULES="pic") as board:
        board.start_game(pieces="OTI")
        assert find(["###.", ".#.."], board.screen()[:-16])
        board.press("down")
        board.until(lambda: board.game.placed)
        board.release("down")
        board.frames(20)
        assert find([".####."], board.screen()[:-16])
        assert not find(["###.", ".#.."], board.screen()[:-16])


@pytest.mark.parametrize(("flashing", "seen"), [(True, {0, 2}), (False, {0})])
def test_the_ghost_blinks_where_it_is_asked_for_unless_nothing_may(tmp_path, flashing, seen):
    write_save(tmp_path, "settings", ghost="on", flashing=flashing)
    with leds(flash=tmp_path) as board:
        board.start_game(pieces="O")
        floors = set()
        for _ in range(32):
            board.frames(1)
            floors.add(board.screen()[-1].count("#"))
        assert floors == seen


@EACH_SHAPE
def test_from_a_cleared_line_to_a_signed_score(shape, tmp_path):
    with leds(flash=tmp_path, **shape) as board:
        game = board.start_game(pieces="II" + "O" * 12)
        for placed, way in enumerate(("left", "right"), 1):
            board.taps(*[way] * 3)
            while game.placed < placed:
                board.tap("down")
            board.until(game.piece)
        board.frames(10)
        assert game.score == 1
        assert not shape or find(board.lettering("01"), board.screen())
        while not game.over:
            board.tap("down")
        board.until(lambda: not (board.app.screen.live or board.app.busy))
        assert reads(board, "1", 0.1)
        assert reads(board, "a new best!")
        board.taps("cw", "up")
        assert reads(board, "BAA" if shape else "B", 0.1)
        before = board.screen()
        board.taps("cw")
        assert board.screen() != before
        board.taps("cw", "cw")
        assert board.scene == "scores"
        assert reads(board, "1 BAA 1", 4)
    assert read_save(tmp_path, "settings")["initials"] == "BAA"


@EACH_SHAPE
def test_a_menu_answers_each_key_with_what_it_changed(shape):
    with leds(**shape) as board:
        board.boot()
        assert reads(board, "@ play", 8)
        board.taps("cw", "down")
        assert reads(board, "rules", 2)
        board.taps("up", "cw", "down")
        assert reads(board, "dig", 0.9)
        assert reads(board, "clear 25 lines over rubble, at one level")


@pytest.mark.parametrize(
    ("shape", "names"), [(ONE, {"matrix"}), (WIDE, {"matrix"}), (TALL, {"matrix", "pic"})]
)
def test_only_what_fits_is_offered(shape, names):
    with leds(**shape) as board:
        board.boot()
        assert offered(board) == names
        board.open("records", "high scores")
        tables = set()
        for _ in range(3):
            board.taps("right")
            tables.add(board.page.heading.strip("<> "))
        assert tables == names


def test_where_only_museum_sets_fit_the_title_steps_through_those():
    with leds(**TALL, **DPAD) as board:
        board.boot()
        seen = []
        for key in ("right", "right", "left"):
            board.taps(key)
            seen.append(board.labels[0])
        assert seen == ["matrix", "pic", "matrix"]
        board.open()
        assert board.labels == ["play", "rules", "records", "settings", "how to play"]


def test_how_to_play_tells_of_the_directions_and_the_buttons():
    with leds(**WIDE) as board:
        board.open("how to play")
        assert all(reads(board, text) for text in ("<> move", "} fall faster", "] turn right"))


def test_what_was_chosen_on_another_display_gives_way(tmp_path):
    write_save(tmp_path, "settings", rules="modern", rotation=0)
    with leds(flash=tmp_path, LED_MODULES=2) as board:
        board.boot()
        board.until(lambda: board.scene == "demo")
        assert (board.game.rules.name, len(board.screen())) == ("matrix", 16)


@pytest.mark.parametrize(("rules", "scene"), [("standard", "title"), ("matrix", "pause")])
def test_a_game_suspended_on_another_display_is_resumed_only_if_it_fits(rules, scene, tmp_path):
    with Handheld(flash=tmp_path) as lcd:
        lcd.start_game(rules)
        lcd.taps("new")
        lcd.frames(60)
    with leds(flash=tmp_path) as board:
        board.boot()
        board.wait_for_screen()
        assert board.scene == scene
    assert read_save(tmp_path, "suspended")


def test_the_count_can_be_read():
    with leds() as board:
        board.start_game()
        board.taps("new")
        board.tap("new")
        assert all(reads(board, digit, 2) for digit in "321")


def test_the_settings_turn_a_chain_only_end_for_end():
    with leds(**TALL) as board:
        board.open("settings", "screen", "rotation")
        assert reads(board, "270", 0.1)
        board.taps("cw")
        assert reads(board, "90", 0.1)


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"RULES": "modern"}, "'modern' needs 10x20 LEDs, .* has 8x8; choose 'matrix'$"),
        ({"RULES": "pic"}, "needs 8x15 .*; choose 'matrix', or stand 2 or more modules upright"),
        ({"RULES": "pic", **WIDE}, "has 32x8; .*ROTATION = 90"),
        ({"LED_MODULES": 5}, "a whole number from 1 to 4"),
    ],
)
def test_a_board_file_that_cannot_work_is_refused(changes, refusal):
    with pytest.raises(BoardError, match=refusal):
        check(boards.load("pico-led").values | changes, "mine.py")


def test_a_board_file_with_no_rules_plays_matrix():
    values = dict(boards.load("pico-led").values)
    del values["RULES"]
    assert check(values, "mine.py").RULES == "matrix"


def test_a_refusal_scrolls_after_main_has_ended():
    with leds(RULES="standard") as board:
        board.frames(1)
        assert board.ending == "returned"
        assert reads(board, "cannot start", 5)
        assert reads(board, "board.py: RULES = 'standard' needs 10x18 LEDs")


@pytest.mark.parametrize(
    ("error", "words"), [(KeyError(7), "KeyError: 7"), (MemoryError(), "Your saves are safe")]
)
@pytest.mark.parametrize("chip", ["pico", "esp32"])
def test_a_crash_scrolls_again_and_again(chip, error, words):
    pins = boards.load(chip).settings
    wires = {f"LED_{pin}": getattr(pins, f"LCD_{pin}") for pin in ("SPI", "CLOCK", "DATA", "CS")}
    with Handheld(chip, DISPLAY="max7219", **wires, **WIDE) as board:
        board.start_game()
        board.device.display.sleep()

        def fail(keys):
            raise error

        board.game.tick = fail
        board.device.store.save = lambda *_: False  # It cannot restart without its note.
        with pytest.raises(FirmwareCrash):
            board.frames(2)
        assert reads(board, words)
        assert reads(board, words)


@pytest.mark.parametrize("upset", ["supply", "noise"])
def test_the_picture_comes_back_within_a_second(upset):
    with leds(**TALL) as board:
        game = board.start_game()
        if upset == "supply":
            board.panel.lose_supply(board.clock.now_us, 100_000)
        else:
            board.panel.chips[0].update({TEST: 1, DECODE: 0xFF})
        board.frames(60)
        assert (well(board), board.panel.faults) == (well_of(game), [])
        assert board.panel.brightness == 15 / 32


def test_sleep_and_brightness_outlast_the_refresh():
    with leds() as board:
        board.boot()
        display, levels = board.device.display, []
        for level in range(1, 6):
            display.dim(level)
            board.frames(40)
            levels.append(board.panel.brightness)
        assert levels == sorted(set(levels))
        display.dim(2)
        display.sleep()
        board.frames(40)
        assert "#" not in "".join(board.screen())
        display.wake()
        assert "#" in "".join(board.screen())
        assert board.panel.brightness == levels[1]


def test_an_idle_menu_goes_dark_and_wakes_as_bright_as_it_was_set():
    with leds() as board:
        board.open("settings", "screen", "brightness")
        board.app.sleep_after = 60
        board.run(2000)
        assert board.panel.brightness == 0
        board.press("cw")
        board.run(100)
        assert board.panel.brightness == 1 / 32


@pytest.mark.parametrize("wiring", [1, 2, 6, 7])
def test_the_self_test_shows_the_modules_own_wiring_and_no_other(wiring):
    with leds(panel=LedChain(2, wiring), LED_MODULES=2, LED_WIRING=4) as board:
        board.press("new")
        board.frames(40)
        board.release("new")
        board.frames(40)
        proper = []
        for _ in range(8):
            screen = board.screen()
            if (screen[7], screen[15]) == ("#.......", "#.#....."):
                proper += [n for n in range(1, 9) if find(board.lettering(str(n)), screen[:7])]
            board.frames(90)
        assert proper == [wiring]


def test_the_self_test_shows_the_buttons_and_the_stick():
    with leds(**WIDE) as board:
        board.open("settings", "self-test")
        board.press("ccw")
        assert reads(board, "ccw", 0.5)
        board.release("ccw")
        board.press("left")
        board.frames(35)  # two readings, as the first may still have caught the button
        assert [x for x, _ in find(["##", "##"], board.screen())] == [0]
        board.release("left")
        assert reads(board, "stick ok", 20)


def test_record_draws_leds_and_refuses_what_does_not_fit(tmp_path):
    command = ["record", "--demo", "--seconds", "1", "--board", "pico-led", f"{tmp_path}/a.gif"]
    assert CliRunner().invoke(main, command).exit_code == 0
    with Image.open(tmp_path / "a.gif") as image:
        assert image.size == (216, 216)
        assert (255, 48, 32) in {colour for _, colour in image.convert("RGB").getcolors()}
    for refused in (command, ["play", "--board", "pico-led"]):
        assert "needs 10x20 LEDs" in CliRunner().invoke(main, [*refused, "--rules=modern"]).output


@pytest.mark.parametrize("asked", [{"MODE": "versus"}, {"RULES": "mine"}], ids=" ".join)
def test_the_defaults_are_a_game_that_the_leds_can_show(tmp_path, asked):
    """The board file asks for a mode that is not offered, or for a rule set that is damaged."""
    (tmp_path / "own" / "rules").mkdir(parents=True)
    if "RULES" in asked:
        (tmp_path / "own" / "rules" / "mine.json").write_text("{")
    with leds(flash=tmp_path, **asked) as board:
        board.press("ccw")
        board.tap("cw", frames=40)
        board.release("ccw")
        if board.scene == "notice":
            board.taps("cw")
        assert board.scene == "defaults"
        board.taps("new")
        assert board.serial[-1].startswith("NEW GAME rules=matrix mode=marathon")
