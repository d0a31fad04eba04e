"""The menus, the settings and the demo."""

import pytest

from blocfall.core import MODES, RULE_SETS, mode_named, rule_set
from support.handheld import DPAD, Handheld, read_save, read_scores, write_save

MUSEUM = list(RULE_SETS[4:9])
MAIN = [name for name in RULE_SETS if name not in MUSEUM]


def test_the_menu_has_seven_lines_and_each_leads_there_and_back():
    lines = {
        "play": "modes",
        "versus": "ready",
        "drills": "groups",
        "rules": "rules",
        "records": "records",
        "settings": "settings",
        "how to play": "how",
    }
    with Handheld() as board:
        board.open()
        board.settle()
        assert board.labels == list(lines) and board.shows(" ".join(lines))
        for label, scene in lines.items():
            board.pick(label)
            assert board.scene == scene
            board.taps("ccw")
            assert board.labels[board.page.chosen] == label


@pytest.mark.parametrize("rotation", [0, 90])
def test_every_rule_set_and_mode_is_offered_and_described(rotation):
    def described(names, find):
        for name in names:
            board.go_to(name)
            board.settle()
            assert board.shows(f"{name} {find(name).about}")

    with Handheld(ROTATION=rotation) as board:
        board.open("play")
        assert board.labels == [name for name in MODES if name != "versus"]
        described(board.labels, mode_named)
        board.taps("ccw")
        board.pick("rules")
        assert board.labels == [*MAIN, "museum"]
        described(MAIN, rule_set)
        board.pick("museum")
        assert board.labels == MUSEUM
        described(MUSEUM, rule_set)


def test_modes_and_rule_sets_are_listed_with_the_players_bests(tmp_path):
    def bests():
        board.settle()
        found = {label: best.rstrip("`~\\") for label, best in board.page.rows if best}
        assert board.shows(" ".join(found.values()))
        return found

    tables = {
        "standard/marathon": [["ADA", 1200, 9, 1, 600], ["BOB", 40, 1, 0, 600]],
        "standard/sprint": [["ADA", 7000, 40, 4, 5400]],
        "modern/marathon": [["ADA", 345, 2, 1, 600]],
        f"{MUSEUM[0]}/marathon": [["ADA", 78, 2, 1, 600]],
    }
    write_save(tmp_path, "scores", tables=tables)
    with Handheld(flash=tmp_path) as board:
        board.open("play")
        assert bests() == {"marathon": "1200", "sprint": "1:30"}
        board.taps("ccw")
        board.pick("rules")
        assert bests() == {"standard": "1200", "modern": "345"}
        board.pick("museum")
        assert bests() == {MUSEUM[0]: "78"}
        board.taps("ccw")
        board.pick("modern")
        assert (board.scene, bests()) == ("modes", {"marathon": "345"})


def test_left_and_right_on_the_title_skip_the_museum():
    def step(key):
        board.taps(key)
        return board.labels[0]

    with Handheld(**DPAD) as board:
        board.boot()
        assert [step("right") for _ in MAIN] == MAIN[1:] + MAIN[:1]
        assert [step("left") for _ in MAIN] == MAIN[::-1]
        board.open("rules", "museum", MUSEUM[1])
        board.taps("ccw", "ccw")
        assert (board.scene, board.labels[0]) == ("title", MUSEUM[1])
        assert [step("right") for _ in range(len(MAIN) + 1)] == MAIN + MAIN[:1]


@pytest.mark.parametrize(
    ("path", "game"),
    [(("play", "ultra"), ("standard", "ultra")), (("rules", "modern"), ("modern", "marathon"))],
)
def test_new_in_a_list_plays_the_line_that_is_chosen(path, game):
    with Handheld() as board:
        board.open(path[0])
        board.go_to(path[1])
        board.taps("new")
        assert (board.game.rules.name, board.game.mode) == game


def test_the_choices_start_a_game_and_outlast_a_power_cycle(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.open("rules", "classic", "dig")
        board.taps("down", "left", "down", "right")
        board.pick("start")
        first = board.game
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("new")
        for game in (first, board.game):
            assert (game.rules.name, game.mode, game.level) == ("classic", "dig", 20)
            assert sum("#" in row for row in game.rows()) == 6


def test_choices_that_the_next_rule_set_cannot_take_are_brought_within_it(tmp_path):
    write_save(tmp_path, "settings", rules="matrix", mode="dig", start_rows=10, level=99)
    with Handheld(flash=tmp_path) as board:
        board.boot()
        board.taps("new")
        assert (board.game.level, sum("#" in row for row in board.game.rows())) == (20, 4)


def test_the_board_file_chooses_the_first_game():
    with Handheld(RULES="modern", MODE="ultra", LEVEL=7) as board:
        board.boot()
        board.taps("new")
        assert (board.game.rules.name, board.game.mode, board.game.level) == ("modern", "ultra", 7)


@pytest.mark.parametrize("rotation", [0, 90])
def test_every_setting_can_be_changed_and_is_saved(tmp_path, rotation):
    with Handheld(flash=tmp_path, ROTATION=rotation) as board:
        board.open("settings")
        for group in ("sound", "screen", "buttons", "timing"):
            board.pick(group)
            for label in board.labels[::-1]:  # The tune is hidden once the music is off.
                board.go_to(label)
                board.taps("right")
            board.taps("ccw")
        assert board.app.device.display.canvas.rotation == rotation + 90
    assert read_save(tmp_path, "settings") == {
        "version": 3,
        "tune": "A",
        "volume": 1,
        "das": 1,
        "arr": 0,
        "soft_drop": 0,
        "buffered": "on",
        "sound": False,
        "music": False,
        "ghost": "on",
        "flashing": False,
        "hard_drop": False,
        "swap_turns": True,
        "rotation": rotation + 90,
    }


@pytest.mark.parametrize("way", ["menu", "both turn buttons at power-on"])
def test_the_defaults_come_back_and_the_scores_stay(tmp_path, way):
    tables = {"standard/marathon": [["ABC", 40, 1, 0, 600]]}
    write_save(tmp_path, "scores", tables=tables)
    write_save(tmp_path, "settings", rotation=180, music=False)
    write_save(tmp_path, "stick", invert_x=True, swap=way != "menu")
    with Handheld(flash=tmp_path) as board:
        if way == "menu":
            board.open("settings", "defaults")
            board.taps("cw")
        else:
            board.press("cw")
            board.press("ccw")
        board.frames(40)
        assert board.shows("reset. scores")
        assert board.app.device.display.canvas.rotation == 90
    assert read_save(tmp_path, "settings") == {"version": 3}
    assert read_save(tmp_path, "stick") == {"version": 1}
    assert read_scores(tmp_path) == tables


def test_a_held_direction_repeats():
    with Handheld() as board:
        board.open("play", "marathon")
        board.go_to("level")
        board.tap("right", frames=60)
        board.taps("new")
        assert board.game.level == 7


@pytest.mark.parametrize(("key", "then"), [("left", "title"), ("ccw", "title"), ("new", "play")])
def test_the_demo_starts_after_20_idle_seconds_and_any_input_ends_it(key, then):
    with Handheld() as board:
        board.frames(20 * 60 - 2)
        assert board.scene == "title"
        board.frames(300)
        assert board.game.placed
        assert board.shows("BOT")
        board.taps(key)
        assert board.scene == then


def test_the_demo_is_silent_and_earns_no_score():
    with Handheld(RULES="matrix") as board:
        board.boot()
        board.until(lambda: board.scene == "demo")
        game = board.game
        game.score, tick = 50, game.tick
        game.tick = lambda keys: tick(0)
        board.until(lambda: board.scene == "title" or board.tone_hz)
        assert game.over
        assert (board.scene, board.serial, list(board.flash_writes)) == ("title", [], [])


def test_a_choice_is_saved_even_if_the_menu_is_never_left(tmp_path):
    with Handheld(flash=tmp_path) as board:
        board.open("play", "marathon", "level")
        board.taps("right")
        assert not board.flash_writes
        board.frames(120)
    assert read_save(tmp_path, "settings")["level"] == 2


def test_a_choice_that_cannot_be_saved_is_said_so(tmp_path):
    (tmp_path / "saves").write_text("a file, where the folder should be")
    with Handheld(flash=tmp_path) as board:
        board.open("play", "marathon", "level")
        board.frames(140)
        assert board.shows("not saved:")


def test_new_on_practice_last_practises():
    with Handheld(**DPAD) as board:
        board.start_game()
        board.taps("new")
        board.pick("quit")
        board.open("play")
        board.go_to("practice last")
        board.taps("new")
        assert board.game.mode == "practice"


@pytest.mark.parametrize(
    ("rules", "swap", "wiring", "said"),
    [
        ("pic", False, {}, ["turn", "turn"]),
        ("modern", True, {"BUTTON_CCW": None}, ["turn left", "pause"]),
        ("modern", False, {}, ["turn right", "turn left"]),
    ],
)
def test_how_to_play_says_which_way_each_button_turns(tmp_path, rules, swap, wiring, said):
    write_save(tmp_path, "settings", rules=rules, swap_turns=swap)
    with Handheld(flash=tmp_path, **DPAD | wiring) as board:
        board.open("how to play")
        assert [does for _, does in board.page.rows[:2]] == said


def test_a_hard_drop_that_the_paused_game_cannot_take_up_says_so(tmp_path):
    write_save(tmp_path, "settings", hard_drop=False)
    with Handheld(flash=tmp_path, **DPAD) as board:
        board.boot()
        board.taps("new", "new")
        board.pick("settings")
        board.pick("buttons")
        board.pick("hard drop")
        assert board.page.note == "A change starts with the next game"


def test_the_self_test_goes_back_to_the_settings():
    with Handheld(**DPAD) as board:
        board.open("settings", "self-test")
        board.tap("ccw", 70)
        board.settle()
        assert board.scene == "settings"


def test_a_survival_game_that_is_quit_before_its_first_piece_is_no_record(tmp_path):
    with Handheld(flash=tmp_path, MODE="survival", **DPAD) as board:
        board.boot()
        board.taps("new", "new")
        board.pick("quit")
    assert read_scores(tmp_path) == {}
