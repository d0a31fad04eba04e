"""A game that is restored goes on exactly, and a damaged snapshot does no harm."""

import copy
import json
import random
import subprocess
from pathlib import Path

import pytest

from blocfall.core import CW, DOWN, LEFT, MODES, RULE_SETS, UP, Game, Rules, events
from blocfall.core.bot import Bot
from blocfall_tools import paths
from support import twins
from support.cases import do
from support.random_games import Chance, mashing
from support.random_rules import FIELD_NAMES, any_definition
from support.steering import place, shaft, until
from support.twins import handled_game, play_on, shown, step, through_json

TESTS = Path(__file__).parents[1]
DAMAGED = "^the snapshot is damaged: "


def check_relay(game, player, chance):
    """A twin that is made anew from its own snapshot, again and again, keeps up with the game."""
    twin = through_json(game)
    for keys in player:
        happened = step(game, keys)
        assert step(twin, keys) == happened
        if happened & ~(events.FELL | events.PUSHED) or not chance.below(12):
            twin = through_json(twin)
            assert shown(twin) == shown(game)
        if game.over:
            break
    assert twin.snapshot() == game.snapshot()


@pytest.mark.parametrize("name", RULE_SETS)
def test_it_is_exact_at_any_tick_of_any_mode(name):
    for number, mode in enumerate(MODES):
        chance = Chance(RULE_SETS.index(name) * 100 + number)
        check_relay(handled_game(chance, name, mode), mashing(chance, 300), chance)


@pytest.mark.parametrize("name", ["classic", "modern", "calc"])
def test_it_is_exact_in_a_game_that_is_played_well(name):
    game = Game(name, level=9, down_speed=0)
    bot = Bot(game)
    check_relay(game, (bot.keys() for _ in range(1500)), Chance(1))
    assert game.lines > 3


def test_it_is_exact_under_rules_of_your_own():
    for seed in range(40):
        chance, rules = Chance(seed), any_definition(random.Random(seed))
        game = handled_game(chance, rules, chance.choice(MODES))
        check_relay(game, mashing(chance, 120), chance)
        again = through_json(game).rules
        assert all(getattr(again, name) == getattr(rules, name) for name in [*FIELD_NAMES, "name"])


def test_rules_of_your_own_may_have_a_built_in_name():
    rules = through_json(Game(Rules("standard", like="modern", width=8))).rules
    assert (rules.name, rules.width, rules.hold) == ("standard", 8, "swap")


def test_a_spin_and_a_back_to_back_are_remembered_through_the_flash():
    slot = ["####......", "###...###.", "####.####."]
    game = Game("modern", pieces="IIT", field=[*slot, *["#########."] * 4])
    place(game, 9, "cw")
    place(game, 9, "cw")
    do(game, "cw floor cw")
    game = through_json(game)
    game.tick(UP)
    game = through_json(game)
    until(game, events.CLEARED)
    assert game.bonus == events.SPIN | events.BACK_TO_BACK


def test_it_is_plain_data_that_shares_nothing_with_the_game():
    repeat = [5, 1]
    game = Game(Rules("own", gravity=(9, 8)), repeat=repeat, pieces="TT")
    game.tick(LEFT | 1024)
    data = game.snapshot()
    assert data == json.loads(json.dumps(data))
    twin, before = Game.restore(data), copy.deepcopy(data)
    for value in (repeat, *data.values()):
        if isinstance(value, list):
            value.clear()
    assert game.snapshot() == twin.snapshot() == before


def on_micropython(micropython, code):
    """What the code prints, with `twins` at hand."""
    return subprocess.check_output(
        [
            micropython,
            "-X",
            "heapsize=16M",
            "-c",
            f"import json; from support import twins; {code}",
        ],
        env={"MICROPYPATH": f"{paths.PACKAGE.parent}:{TESTS}"},
    )


def test_cpython_and_micropython_read_each_other(micropython, tmp_path):
    ours, file = twins.handovers(RULE_SETS, MODES), tmp_path / "ours.json"
    file.write_text(json.dumps(ours))
    taken_over, theirs = (
        json.loads(on_micropython(micropython, f"import sys; json.dump({call}, sys.stdout)"))
        for call in (
            f"twins.take_over(json.load(open({str(file)!r})))",
            f"twins.handovers({RULE_SETS}, {MODES})",
        )
    )
    assert taken_over == twins.take_over(theirs) == [rest for _, _, rest in ours]
    assert [json.loads(text) for text, _, _ in theirs] == [json.loads(text) for text, _, _ in ours]


def test_the_sample_of_version_1_goes_on_as_it_did():
    game = Game.restore(json.loads((TESTS / "data" / "snapshot-v1.json").read_text()))
    assert (game.rules.name, game.rules.width, game.mode) == ("narrow", 8, "sprint")
    assert (game.score, game.lines, game.placed, game.ticks, game.held()[0]) == (
        2580,
        5,
        14,
        526,
        "T",
    )
    for keys in mashing(Chance(1), 2000):
        game.tick(keys)
    assert (game.score, game.lines, game.placed, game.ticks, game.over) == (3021, 6, 25, 864, True)


def test_the_samples_of_the_later_modes_go_on_as_they_did():
    ends = []
    for data in json.loads((TESTS / "data" / "snapshot-v1-modes.json").read_text()):
        game = Game.restore(data)
        game.undo()
        for keys in mashing(Chance(1), 300):
            game.tick(keys)
        ends.append((game.mode, game.score, game.placed, game.rows()[-1]))
    assert ends == [
        ("race", 218, 19, "####.#####"),
        ("survival", 1386, 22, ".#########"),
        ("practice", 1030, 24, "OOTLLL...I"),
        ("versus", 1117, 20, "##.#######"),
    ]


def test_a_restored_game_of_any_mode_allocates_nothing(micropython):
    code = f"import micropython; print(twins.play_locked(micropython, {RULE_SETS}, {MODES}))"
    wanted = events.RISEN | events.WIPED | events.CLEARED | events.HELD | events.ENDED
    assert int(on_micropython(micropython, code)) & wanted == wanted


def stopped_games():
    """Snapshots in play, in a flash and after the end, and in each mode."""
    flashing = Game(Rules("own", like="modern", previews=2), pieces="I", field=shaft(4))
    for keys in (CW, *[LEFT, 0] * 5, UP):
        flashing.tick(keys)
    assert flashing.state.flash
    lost = Game("classic")
    while not lost.over:
        lost.tick(DOWN if lost.ticks % 9 else 0)
    games = [flashing, lost]
    for number, mode in enumerate(MODES):
        games.append(handled_game(Chance(number), RULE_SETS[(number + 2) % 9], mode))
        play_on(games[-1], number, 60 if number < 5 else 200)
    return [game.snapshot() for game in games]


def spots(data):
    """Every place in the data, as its container and its key."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from spots(data[key])


@pytest.mark.parametrize("data", [None, 1, "{}", [], ["version"], {}, {"version": True}], ids=repr)
def test_what_is_no_snapshot_is_refused(data):
    with pytest.raises(ValueError, match=DAMAGED):
        Game.restore(data)


def test_a_later_version_asks_for_an_upgrade():
    with pytest.raises(ValueError, match="upgrade"):
        Game.restore({**Game().snapshot(), "version": 99})


def test_every_key_is_needed_and_every_type_is_checked():
    for data in stopped_games():
        for key in data:
            with pytest.raises(ValueError, match=DAMAGED):
                Game.restore({name: value for name, value in data.items() if name != key})
        for holder, key in spots(data):
            good = holder[key]
            for holder[key] in (1.0, [[None]]):
                with pytest.raises(ValueError, match=DAMAGED):
                    Game.restore(data)
            holder[key] = good


@pytest.mark.parametrize(
    "damage",
    [
        {"x": -1},
        {"x": 8},
        {"y": 19},
        {"y": -9},
        {"landing": 3},
        {"level": 0},
        {"start_level": -5},
        {"score": -1},
        {"score": 2**70},
        {"sunk": -1001},
        {"sunk": 60000},
        {"ticks": 7200},
        {"live": False},
        {"won": True},
        {"flash": 1},
        {"spin": 1},
        {"bag": [0] * 7},
        {"queue": [0]},
        {"well": ["#" * 10]},
        {"well": ["#########x"]},
        {"well": ["...###...."] * 22},
        {"well": ["#" * 10] * 5, "flash": 1, "wait": 1, "live": False},
        {"rules": {"name": "own", "like": "modern", "fields": {"name": "twice"}}},
    ],
    ids=str,
)
def test_an_impossible_game_is_refused(damage):
    data = Game("modern", pieces="T", mode="ultra").snapshot()
    with pytest.raises(ValueError, match=DAMAGED):
        Game.restore({**data, **damage})


@pytest.mark.parametrize(
    ("mode", "damage"),
    [
        ("race", {"holes": [10, 1, 1, 1]}),
        ("race", {"rows_left": 0}),
        ("race", {"under": 11}),
        ("survival", {"alarm": 0}),
        ("survival", {"gap": 10**9}),
        ("versus", {"attacks": [1, 0, 1]}),
        ("versus", {"attacks": [1] * 33}),
        ("practice", {"sunk": -1}),
        ("practice", {"over": True, "live": False}),
        ("practice", {"records": []}),
        ("practice", {"old_well": ["#" * 10]}),
    ],
    ids=str,
)
def test_an_impossible_game_of_a_later_mode_is_refused(mode, damage):
    with pytest.raises(ValueError, match=DAMAGED):
        Game.restore({**Game("modern", mode=mode).snapshot(), **damage})


def test_every_number_that_undo_would_bring_back_is_checked():
    game = Game("modern", mode="practice")
    game.tick(UP)
    data = game.snapshot()
    record = data["records"][0]
    for at, good in enumerate(record):
        record[at] = -50
        with pytest.raises(ValueError, match=DAMAGED):
            Game.restore(data)
        record[at] = good


def damage_at_random(data, chance):
    for _ in range(chance.choice((1, 1, 2, 4))):
        holder, key = chance.choice(list(spots(data)))
        old = holder[key]
        if type(old) is bool:
            holder[key] = not old
        elif type(old) is int:
            holder[key] = chance.choice((old + 1, old - 1, -old, 0, chance.randint(-9, 30), 999))
        elif type(old) is str:
            holder[key] = chance.choice(("#" * len(old), "." * len(old), old[::-1], *MODES))
        else:
            holder[key] = chance.choice((None, [], {}, old and type(old) is list and old * 2))


def test_whatever_restores_can_be_played_and_put_down_again(rounds=600):
    chance = random.Random(1)
    sound, restored = stopped_games(), 0
    for seed in range(rounds):
        data = copy.deepcopy(chance.choice(sound))
        damage_at_random(data, chance)
        try:
            game = Game.restore(data)
        except ValueError:
            continue
        restored += 1
        play_on(game, seed, 100)
        assert shown(through_json(game)) == shown(game)
    assert rounds / 10 < restored < rounds
