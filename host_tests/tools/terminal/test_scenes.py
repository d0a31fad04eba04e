"""What the terminal game shows, frame by frame, with no terminal."""

import re

import pytest

from blocfall.core import CCW, CW, HOLD, LEFT, MODES, RULE_SETS, mode_named
from blocfall.core.bot import Bot
from blocfall.saves import totals
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall.session.setup import Setup
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.terminal.presses import Holds, Taps
from blocfall_tools.play.terminal.scenes import Play, Watch
from blocfall_tools.replay.recording import Recorder, Replay
from support.handheld import read_scores, write_save

QUAD = {"pieces": "IT", "field": ["#####.####"] * 4}


@pytest.fixture
def start(user_folder):
    def start(setup=None, make_game=Setup.game, presses=None, keys=None, **choices):
        def make(chosen):
            if chosen.restored:
                return make_game(chosen)
            return make_game(Setup(chosen.rules, **chosen.arguments | {"seed": 1} | (setup or {})))

        settings = Settings(Store(str(user_folder / "saves")), **choices)
        return Play(settings, Keymap(keys), make, presses or Taps())

    return start


def text(scene):
    picture = scene.picture()
    assert all(0 <= y < picture.height and 0 <= x < picture.width for y, x in picture.cells)
    assert picture.width <= 80
    assert picture.height <= 24
    return "\n".join(
        "".join(picture.cells.get((y, x), " ")[0] for x in range(picture.width))
        for y in range(picture.height)
    )


def run(scene, frames, *names):
    for name in names:
        scene.press(name)
    for _ in range(frames):
        scene.frame()
    return text(scene)


def lose(scene):
    """Tap Down, slowly enough that it is not taken for a held key."""
    while not scene.game.over:
        if scene.game.ticks % 8 == 0:
            scene.press("down")
        scene.frame()


def well(shown):
    return re.findall("│(.*)│", shown)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_game_fits_80x24_from_start_to_end(start, rules):
    for mode in (name for name in MODES if mode_named(name).ranked_by != "none"):
        scene = start(rules=rules, mode=mode, level=99)
        shown, rule_set = text(scene), scene.game.rules
        assert [len(row) for row in well(shown)] == [2 * rule_set.width] * rule_set.height
        assert ("NEXT" in shown) == bool(rule_set.previews)
        assert ("HOLD" in shown) == (rule_set.hold == "swap")
        assert ("_|" in shown) == rule_set.grid
        lose(scene)
        assert (f"{mode} lost" in text(scene)) == (mode not in ("marathon", "survival"))


def test_previews_hold_and_ghost_are_drawn(start):
    scene = start({"pieces": "OITTT"}, rules="modern")
    shown = run(scene, 2, "c")
    assert shown.count("[]") == 4 * (1 + 1 + 3)
    assert well(shown)[-1] == " . . .:::::::: . . ."
    assert [line[:4] for line in shown.splitlines()[3:6]] == ["HOLD", "[][]", "[][]"]


@pytest.mark.parametrize(("rules", "ghost"), [("modern", "off"), ("standard", "on")])
def test_the_ghost_setting_overrides_the_rule_set(start, rules, ghost):
    assert ("::" in text(start(rules=rules, ghost=ghost))) == (ghost == "on")


def test_swapped_turns_are_honoured(start):
    for swap_turns, key in ((False, CW), (True, CCW)):
        recorder = Recorder()
        run(start(make_game=recorder, swap_turns=swap_turns), 1, "x")
        assert recorder.replay.steps == ((1, key),)


@pytest.mark.parametrize(("flashing", "lit"), [(True, [4, 0, 0]), (False, [4, 4, 0])])
def test_full_rows_flash_unless_that_is_switched_off(start, flashing, lit):
    scene = start(QUAD, rules="modern", flashing=flashing)
    stages = [run(scene, 6, "x", "space"), run(scene, 12), run(scene, 12)]
    assert [well(shown).count("=" * 20) for shown in stages] == lit


def test_bonuses_are_called_out_for_a_while(start):
    scene = start(QUAD, rules="modern")
    assert re.search("ALL CLEAR.*\nQUAD", run(scene, 40, "x", "space"))
    assert "QUAD" not in run(scene, 120)


def test_a_goal_is_shown_and_then_won(start):
    scene = start(rules="modern", mode="lucky")
    assert f"0/{scene.game.goal}" in text(scene)
    bot = Bot(scene.game)
    while not scene.game.over:
        scene.game.tick(bot.keys())
    assert re.search("YOU WIN(?s:.*)lucky won", text(scene))


def test_ultra_counts_down(start):
    scene = start(mode="ultra")
    assert re.search("Time left +2:00", run(scene, 60 + 59))
    assert re.search("Time left +1:59", run(scene, 1))


def test_the_scrolling_ending(start):
    scene = start(rules="pic")
    lose(scene)
    assert "GAME OVER - GAME" in well(text(scene))
    assert "ME OVER - GAME O" in well(run(scene, 30))


def test_the_filling_ending(start):
    scene = start(rules="matrix")
    lose(scene)
    assert [well(run(scene, 8)).count("[]" * 8) for _ in range(8)] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "GAME OVER" in run(scene, 8)


@pytest.mark.parametrize(("rules", "level"), [("trs80", 2), ("standard", 0)])
def test_the_level_keys_work_where_the_rule_set_has_them(start, rules, level):
    scene = start(rules=rules)
    assert ("1 0" in run(scene, 1, "1", "1", "1", "0")) == bool(level)
    assert scene.game.level == level


def test_pause_stops_the_game_hides_it_and_lets_go_of_the_keys(start):
    scene = start(rules="modern", presses=Holds())
    before = text(scene)
    assert "[]" not in run(scene, 100, "left", "p", "right")
    assert run(scene, 60 + 30, "p") == before


def test_giving_up_a_game_takes_two_presses(start):
    scene = start()
    first = scene.game
    assert "PAUSED" in run(scene, 1, "n")
    assert scene.game is first
    assert "PAUSED" not in run(scene, 1, "n")
    assert scene.game is not first


def test_a_score_that_cannot_be_saved_is_said_to_be_so(start, user_folder):
    user_folder.write_text("a file, where the folder should be")
    scene = start(rules="calc")
    lose(scene)
    assert "Not saved" in text(scene)
    assert "in the way" in " ".join(line[:16].strip() for line in text(scene).splitlines())
    assert "initials" not in run(scene, 1, "i")


def test_a_file_that_is_set_aside_is_named_once(start, user_folder):
    (user_folder / "saves").mkdir(parents=True)
    (user_folder / "saves/scores-modern.json").write_text('{"version": 1,}')
    scene = start(rules="modern")
    assert "scores-modern.json is bad JSON" in text(scene)
    run(scene, 1, "enter")
    lose(scene)
    assert "JSON" not in text(scene) + run(scene, 1, "n")


def test_a_replay_stops_where_its_keys_end():
    scene = Watch(Replay(steps=((70, 0),)))
    assert "PAUSED" in run(scene, 100, "p")
    assert "END OF REPLAY" not in run(scene, 69, "p")
    assert re.search("0:01(?s:.*)END OF REPLAY", run(scene, 600))


def test_a_replay_is_stepped_and_sped_up():
    scene = Watch(Replay(steps=((600, 0),)))
    assert re.search("0:00(?s:.*)PAUSED", run(scene, 100, *["right"] * 59))
    assert "0:01" in run(scene, 100, "right")
    assert re.search("0:05(?s:.*)4x", run(scene, 60, "up", "up", "space"))


@pytest.mark.parametrize("typed", ["zxc", "yxc", "wxc", "ячс", "ζχψ"])
def test_row_27_the_keys_in_the_places_of_z_x_and_c_work(start, typed):
    recorder = Recorder()
    run(start(make_game=recorder, rules="modern"), 6, *typed)
    assert [keys for _, keys in recorder.replay.steps if keys] == [CCW, CW, HOLD]


def test_the_players_own_keys_play_and_are_shown(start):
    recorder = Recorder()
    scene = start(make_game=recorder, keys={"left": ["a"], "turn": ["w"]})
    assert re.search("A Right +move(?s:.*)W +turn", run(scene, 8, "left", "a", "x", "w"))
    assert [keys for _, keys in recorder.replay.steps if keys] == [LEFT, CW]


def test_practice_has_an_undo_key(start):
    scene = start(rules="modern", mode="practice")
    before = run(scene, 1)
    assert re.search("U +undo", before)
    assert re.search("Pieces +1", run(scene, 10, "space"))
    assert run(scene, 1, "u") == before


def test_a_new_piece_is_shown_whole(start):
    shown = text(start({"pieces": "O"}, rules="modern"))
    assert [line[18:40].count("[]") for line in shown.splitlines()[:3]] == [2, 2, 0]


def test_a_sprint_is_counted_in_and_a_held_direction_then_acts_at_once(start):
    recorder = Recorder()
    scene = start(make_game=recorder, presses=Holds(), mode="sprint")
    counts = [re.findall(r"\d", "".join(well(run(scene, n, "left")))) for n in (1, 20, 20, 19)]
    assert (counts, scene.game.ticks) == ([["3"], ["2"], ["1"], []], 0)
    run(scene, 1)
    assert recorder.replay.steps == ((1, LEFT),)


@pytest.mark.parametrize(("buffered", "held"), [("on", True), ("off", False)])
def test_a_hold_tapped_during_a_clear_is_buffered(start, buffered, held):
    scene = start(QUAD, rules="modern", buffered=buffered)
    run(scene, 6, "x", "space")
    run(scene, 60, "c")
    assert bool(scene.game.held()) == held


def test_das_arr_and_the_soft_drop_speed_are_honoured(start):
    scene = start({"pieces": "O"}, presses=Holds(), rules="modern", das=3, arr=0, soft_drop=0)
    run(scene, 4, "left")
    assert well(run(scene, 2, "down"))[-1].startswith("[][] .")


def test_the_best_is_shown_and_passing_it_is_called_out_with_the_level(start, user_folder):
    (user_folder / "saves").mkdir(parents=True)
    tables = '{"version": 1, "tables": {"modern/marathon": [["ADA", 500, 1, 1, 60]]}}'
    (user_folder / "saves/scores-modern.json").write_text(tables)
    scene = start({"pieces": "III", "field": ["#####.####"] * 12}, rules="modern")
    assert re.search("Best +500", text(scene))
    shown = [run(scene, 50, "x", "space") for _ in range(3)]
    assert ["NEW BEST" in each for each in shown] == [True, False, False]
    assert ["LEVEL 2" in each for each in shown] == [False, False, True]


def test_the_results_lead_with_what_is_ranked_and_every_game_adds_to_the_totals(start, user_folder):
    scene = start(rules="modern", mode="survival")
    run(scene, 70)
    run(scene, 5, "space")
    run(scene, 1, "n", "n")
    lose(scene)
    labels = re.findall(r"^([A-Z][A-Za-z/ ]+?) +\d", text(scene), re.MULTILINE)
    assert labels[0] == "Time"
    assert labels[-3:] == ["Pieces/sec", "In quads", "Long bar gap"]
    assert re.search("Games +2", text(scene))
    assert totals.load_totals(Store(str(user_folder / "saves")))[1] == scene.game.placed + 1


def test_a_notice_comes_before_the_game(start, user_folder):
    (user_folder / "saves").mkdir(parents=True)
    (user_folder / "saves/suspended.json").write_text('{"version": 1}')
    scene = start()
    assert "suspended.json is damaged" in run(scene, 30, "x")
    assert "BLOCFALL" in run(scene, 1, "enter")
    assert scene.game.ticks == 1


def test_a_game_that_cannot_be_suspended_is_said_to_be_so(start, user_folder):
    user_folder.write_text("a file, where the folder should be")
    assert "Not saved" in run(start(), 1, "p")


def test_the_pause_says_what_n_will_do_and_the_game_keeps_its_score(start, user_folder):
    scene = start(rules="modern")
    game = scene.game
    assert "N ends this" not in run(scene, 5, "space")
    assert "N ends this" in run(scene, 1, "n")
    run(scene, 1, "n")
    assert scene.game is not game
    assert [entry[:2] for entry in read_scores(user_folder)["modern/marathon"]] == [
        ["AAA", game.score]
    ]


def test_nes_shows_the_share_of_lines_in_quads_and_the_drought(start):
    scene = start({"pieces": "ITT", "field": ["#####.####"] * 4}, rules="nes", level=19)
    shown = run(scene, 170, "x")
    assert re.search(r"In quads +100%.*\n *Drought +1\b", shown)
    assert "Drought" not in text(start(rules="classic"))


def test_a_sprint_shows_five_previews_its_gap_to_the_best_and_then_the_next_medal(
    start, user_folder
):
    entry = ["ADA", 1, 40, 5, 36_000]
    write_save(user_folder, "scores-rapid", version=2, tables={"rapid/sprint": [entry]})
    setup = {"pieces": "IOOOOO", "field": ["###....###"]}
    scene = start(setup, rules="rapid", mode="sprint")
    scene.game.lines = 9
    assert sum(line.split("│")[-1].count("[][]") for line in text(scene).splitlines()[1:]) == 10
    run(scene, 60)
    shown = run(scene, 2, "space")
    assert "AHEAD" in shown and re.search(r"Against it +-99.9", shown)
    lose(scene)
    assert "Bronze takes" in text(scene)


def test_each_letter_of_the_initials_is_kept_as_it_is_typed(start, user_folder):
    scene = start(rules="modern")
    lose(scene)
    run(scene, 1, "i", "k")
    assert read_scores(user_folder)["modern/marathon"][0][0] == "K--"
