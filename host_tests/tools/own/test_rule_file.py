"""A rule set's TOML file, from the commands that take one."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from blocfall.core import RULE_SETS, Game, Rules, rule_set
from blocfall.core.bot import Bot
from blocfall.saves.scores import key
from blocfall_tools.cli import main
from blocfall_tools.config import added, boards
from blocfall_tools.replay import replay_file
from support.random_rules import FIELD_NAMES
from support.window import play, sit, start_game, tap, wait

__all__ = ["sit"]

ROOT = Path(__file__).parents[3]
NARROW = 'like = "modern"\nwidth = 8\nabout = "A narrow well"\n'


@pytest.fixture(autouse=True)
def narrow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write("narrow.toml", NARROW)


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return Path(name)


def blocfall(*words, fails=False):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == int(fails), result.output
    return result.output


def fields_of(rules):
    return {field: getattr(rules, field) for field in FIELD_NAMES}


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_built_in_rule_set_passes_the_same_check(name):
    fields = fields_of(rule_set(name))
    lines = (f"{k} = {json.dumps('none' if v is None else v)}\n" for k, v in fields.items())
    write("copy.toml", "".join(lines))
    assert fields_of(added.choose("copy.toml")[0]) == fields


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/examples/*.toml")), ids=lambda p: p.name)
def test_an_example_can_be_added(path):
    assert blocfall("rules", "--add", path).startswith("Added the ")


@pytest.mark.parametrize("name", ["narrow", "instant"])
def test_an_example_can_be_played(name):
    game = Game(added.choose(str(ROOT / f"docs/examples/{name}.toml"))[0], level=9)
    bot = Bot(game)
    while not game.over and game.lines < 4:
        game.tick(bot.keys())
    assert not game.over


def test_the_manual_shows_a_real_file_and_a_real_error():
    manual = (ROOT / "docs/new-rule-set.md").read_text("utf-8")
    write("narrow.toml", re.search("```toml\n(.*?)```", manual, re.S)[1].replace("8", "40"))
    assert blocfall("play", "--rules", "narrow.toml", fails=True) in manual


@pytest.mark.parametrize(
    "line, told",
    [
        ("widht = 8", "no field .widht.; did you mean width"),
        ("zzz = 8", "use about, bonuses"),
        ("mro = 8", "no field"),
        ('name = "x"', "named by its file name"),
        ("[rules]", "no section"),
        ('width = "8"', "8 to 12, with no quotes"),
        ("width = 8.5", "whole number from 8 to 12, not 8.5"),
        ("ghost = 1", "true or false, not 1"),
        ('hold = "yes"', "one of discard, none, swap"),
        ("hold = [1]", "one of discard"),
        ("repeat = 5", 'in square brackets, or "none"'),
        ("levels = [9, 1]", "the lowest, then the highest"),
        ("gravity = []", "one or more"),
        (f"gravity = {[1] * 101}", "at most 100"),
        ("about = 1989-01-01", "text in quotes"),
        (f'about = "{"x" * 101}"', "shorten it"),
        ('about = "Café ✅"', "cannot show '✅'"),
        ('shapes = "pivoted"', "set bonuses = false"),
        ('Like = "modern"', "set twice"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_names_the_file_the_line_and_what_is_allowed(line, told, user_folder):
    write("bad.toml", f'like = "modern"\n\n{line}\n')
    output = blocfall("rules", "--add", "narrow.toml", "--add", "bad.toml", fails=True)
    assert re.fullmatch(f"Error: bad.toml, line 3: .*{told}.*\n", output)
    assert not user_folder.exists()


def test_like_must_be_built_in():
    write("bad.toml", 'like = "narrow"')
    assert "line 1: like must be one of standard" in blocfall("rules", "--add", "bad.toml", fails=1)


@pytest.mark.parametrize(
    "file, name",
    [
        ("Narrow.TOML", "narrow"),
        ("My Café (2).toml", "my-cafe-2"),
        ("a_b.toml.txt", "a_b"),
        ("узкий.toml", "uzkiy"),
    ],
)
def test_it_is_named_by_its_file(file, name):
    assert blocfall("rules", "--add", write(file, NARROW)) == f"Added the rule set {name}\n"
    assert blocfall("rules", "--remove", file) == f"Removed the rule set {name}\n"


@pytest.mark.parametrize("name", ["Modern", "x" * 25, "---"])
def test_a_name_that_cannot_be_used_is_refused(name):
    assert "rename it" in blocfall("rules", "--add", write(f"{name}.toml", NARROW), fails=True)


@pytest.mark.parametrize("name", ["nes", "rapid"])
def test_a_file_takes_the_place_of_a_later_built_in_rule_set(name, user_folder):
    write(f"{name}.toml", f'like = "{name}"\nwidth = 8\n')
    write("mine.py", boards.load("pico").source + f'RULES = "{name}"\n')
    assert boards.rules_of(boards.load("mine.py")).width == 8
    blocfall("rules", "--add", f"{name}.toml")
    mine = added.choose(name)[0]
    assert (mine.width, mine.engine) == (8, rule_set(name).engine)
    assert key(mine) != key(rule_set(name))
    blocfall("rules", "--remove", name)
    assert added.choose(name)[0].built_in


def test_a_file_like_nes_is_told_which_fields_it_may_change():
    told = blocfall("rules", "--add", write("x.toml", 'like = "nes"\n\nlock_delay = 9'), fails=True)
    assert re.search("x.toml, line 3: lock_delay must stay .* only about, dealing", told)


def test_two_files_cannot_share_a_name():
    write("Narrow.toml.txt", NARROW)
    both = ["--add", "narrow.toml", "--add", "Narrow.toml.txt"]
    assert "are both the rule set narrow" in blocfall("rules", *both, fails=True)


def test_adding_listing_and_removing(user_folder):
    assert "give --rules narrow.toml" in blocfall("play", "--rules", "narrow", fails=True)
    blocfall("rules", "--add", "narrow.toml")
    (user_folder / "own/rules/cut.json").write_text('{"version": 1, "wi')
    assert re.search("cut +cannot be used.*\n +narrow +8x20 .*A narrow well", blocfall("rules"))
    assert "choose from cut, narrow" in blocfall("rules", "--remove", "wide", fails=True)
    assert "built in" in blocfall("rules", "--remove", "modern", fails=True)
    blocfall("rules", "--remove", "narrow", "--remove", "cut")
    assert "Your own" not in blocfall("rules")


def test_the_stored_sample_opens_and_its_scores_keep_their_place():
    flash = {"own/rules/narrow.json": (ROOT / "host_tests/data/rules-v1.json").read_bytes()}
    rules = added.rule_sets(flash)["narrow"]
    assert (rules.width, rules.hold, rules.repeat, rules.gravity) == (8, "swap", None, (30, 20))
    assert key(rules) == "narrow.8e472d12"


def test_every_field_but_about_changes_where_scores_are_kept():
    usual = key(rules := Rules("mine"))
    for field, value in fields_of(rules).items():
        setattr(rules, field, "changed")
        assert (key(rules) == usual) == (field == "about"), field
        setattr(rules, field, value)


def test_a_game_and_its_replay_outlive_the_file(sit, narrow, user_folder):
    def begin():
        yield from start_game()
        tap("space")
        yield from wait(30)

    def go_on():
        for key_name in ("return", "return", "space"):  # the notice, the pause, a drop
            tap(key_name)
            yield from wait(100)

    sit(begin())
    play("--rules", "narrow.toml")
    narrow.unlink()
    blocfall("rules", "--remove", "narrow")
    sit(go_on())
    play()
    game = replay_file.load(user_folder / "replays/last.json").result()
    assert (game.rules.name, game.rules.width, game.placed) == ("narrow", 8, 2)


def test_the_bot_is_recorded_under_a_file_and_nothing_is_kept(user_folder):
    demo = ["record", "--demo", "--seconds", "0.1", "--rules"]
    blocfall(*demo, "narrow.toml", "narrow.png")
    blocfall(*demo, "modern", "modern.png")
    assert Path("narrow.png").read_bytes() != Path("modern.png").read_bytes()
    assert not user_folder.exists()


def test_a_well_that_the_leds_cannot_show_is_not_added(user_folder):
    for command in (["play", "--rules"], ["build", "--out", "out", "--add"]):
        assert "needs 8x20 LEDs" in blocfall(*command, "narrow.toml", "--board=pico-led", fails=1)
    assert not user_folder.exists() and not Path("out").exists()


def test_a_board_file_may_name_one_that_is_beside_it(narrow):
    write("mine.py", boards.load("pico").source + '\nRULES = "narrow"\nLEVEL = 20\n')
    assert "is usable" in blocfall("board", "check", "mine.py")
    blocfall("record", "--demo", "--seconds", "0.1", "--board", "mine.py", "out.png")
    assert "with --add" in blocfall("build", "--board", "mine.py", "--out", "out", fails=True)
    write(narrow, NARROW + "levels = [1, 5]")
    assert "from 1 to 5" in blocfall("board", "check", "mine.py", fails=True)


def test_a_drill_may_share_a_rule_sets_name(user_folder):
    Path("drills").mkdir()
    drill = write("drills/narrow.toml", (ROOT / "docs/examples/side-door.toml").read_text())
    blocfall("rules", "--add", drill, "--add", "narrow.toml")
    assert re.search("narrow +a drill", blocfall("rules"))
    assert "--drill" in blocfall("play", "--rules", drill, fails=True)
    assert "rules/narrow or drills/narrow" in blocfall("rules", "--remove", "narrow", fails=True)
    assert blocfall("rules", "--remove", "drills/narrow") == "Removed the drill narrow\n"
    assert list(added.read(user_folder)) == ["own/rules/narrow.json"]
