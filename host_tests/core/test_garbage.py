"""The modes with rows of one hole: race, survival and versus."""

from itertools import accumulate, groupby, pairwise

import pytest

from blocfall.core import DOWN, MODES, RULE_SETS, UP, Game, Rules, mode_named, rule_set
from blocfall.core.bot import Bot
from blocfall.core.events import CLEARED, ENDED, ENTERED, FLASHED, LOCKED, RISEN, SENT
from support.cases import do
from support.steering import bottom, place, rest, settle, shaft, until, when
from support.twins import through_json

WEIGHTLESS = Rules("weightless", like="modern", gravity=(1_000_000,), gravity_unit=1)


def holes(game):
    """The hole of each row of garbage, from the top down."""
    return [row.index(".") for row in game.rows() if row.count("#") == len(row) - 1 and "." in row]


def runs(game):
    return [len(list(run)) for _, run in groupby(holes(game))]


def test_what_a_front_end_needs_to_know_of_each_mode():
    def having(field):
        return [name for name in MODES if getattr(mode_named(name), field)]

    assert having("clock") == ["sprint", "ultra", "race", "survival"]
    assert (having("opponent"), having("can_undo")) == (["versus"], ["practice"])
    assert [mode_named(name).ranked_by for name in MODES[5:]] == [
        "time",
        "endurance",
        "none",
        "none",
    ]


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_race_starts_on_rows_whose_holes_never_line_up(name):
    wanted = 4 if name == "matrix" else 10
    games = [Game(name, seed, mode="race") for seed in range(20)]
    assert all(game.rows_left == wanted and runs(game) == [1] * wanted for game in games)
    assert {hole for game in games for hole in holes(game)} == set(range(games[0].rules.width))


@pytest.mark.parametrize("name", ["standard", "modern", "calc"])
@pytest.mark.parametrize("field_rows", [0, 2])
def test_a_race_is_won_when_its_last_row_goes_and_other_lines_do_not_count(name, field_rows):
    rules = Rules("tall", like=name, height=22)
    game = Game(rules, mode="race", field=["L.".ljust(rules.width, "L")] * field_rows)
    bot = Bot(game)
    while not game.over:
        assert game.rows_left > 0
        if game.tick(bot.keys()) & CLEARED:
            game = through_json(game)
            bot = Bot(game)
            assert game.rows_left == sum("#" in row for row in game.rows())
    assert (game.won, game.rows_left) == (True, 0)
    assert game.lines > 10


def test_lines_under_the_last_row_of_a_race_do_not_win_it():
    data = Game("modern", mode="race", pieces="I", field=shaft(4)).snapshot()
    game = Game.restore({**data, "rows_left": 1, "well": shaft(4)[:1] * 5, "landing": 13})
    place(game, 0, "cw")
    assert (game.lines, game.rows_left, game.over) == (4, 1, False)


def test_survival_rises_after_four_seconds_and_then_two_percent_sooner_each_time():
    game = Game(WEIGHTLESS, mode="survival")
    wanted = list(accumulate(round(240 * 0.98**n) for n in range(12)))
    assert when(game, RISEN, 0, wanted[-1]) == wanted
    assert runs(game) == [1] * 12


def test_a_rising_row_moves_the_landing_and_lifts_only_a_piece_that_it_meets():
    high, low = (Game(WEIGHTLESS, mode="survival", pieces="O", down_speed=0) for _ in range(2))
    cells = high.piece()
    until(high, RISEN)
    assert (high.piece(), max(y for _, y in high.ghost())) == (cells, 18)
    when(low, RISEN, 0, 230)
    until(low, RISEN, DOWN)
    assert (bottom(low), low.piece()[1]) == (18, low.ghost())
    assert until(low, LOCKED) == 21  # its lock delay runs on


def test_a_lifted_piece_that_steps_off_its_ledge_gets_a_fresh_lock_delay():
    rules = Rules("slow", like="standard", gravity=(10_000,), down_locks=False)
    game = Game(rules, mode="survival", pieces="O", field=["#####....."], down_speed=0)
    when(game, RISEN, 0, 230)
    until(game, RISEN, DOWN)
    do(game, "right")
    game.tick(DOWN)
    assert (bottom(game), until(game, LOCKED)) == (16, 20)


def test_a_row_that_is_due_in_a_flash_waits_for_the_clear():
    game = Game(WEIGHTLESS, mode="survival", pieces="I", field=["###....###"])
    when(game, RISEN, 0, 230)
    until(game, FLASHED, UP)
    assert when(game, RISEN, 0, 23) == []
    assert game.tick(0) & (CLEARED | RISEN) == CLEARED | RISEN
    assert (game.lines, runs(game), game.incoming) == (1, [1], 0)
    assert until(game, RISEN) + 255 == 240 + 235


@pytest.mark.parametrize(
    "rules",
    [*RULE_SETS, Rules("afloat", like="modern", gravity=(10**6,), lock_delay=0)],
    ids=lambda rules: getattr(rules, "name", rules),
)
def test_survival_ends_in_a_top_out(rules):
    game = Game(rules, mode="survival")
    assert len(when(game, ENDED, 0, 6000)) == 1
    assert not game.won


def versus(rules="modern", **more):
    return Game(rules, mode="versus", **more)


def about_to_clear(lines, rules="modern"):
    """An upright I at the left wall clears these lines, and leaves the well far from empty."""
    width = rule_set(rules).width
    return versus(rules, pieces="IO", field=[*shaft(lines, width), "#" * (width - 1) + "."])


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "matrix"])
@pytest.mark.parametrize(("lines", "rows"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_the_attack_of_a_plain_clear(name, lines, rows):
    game = about_to_clear(lines, name)
    do(game, "cw" + " left" * 7)
    while not (happened := game.tick(game.ticks % 2 * DOWN)) & CLEARED:
        pass
    assert (game.lines, game.sent, bool(happened & SENT)) == (lines, rows, rows > 0)


@pytest.mark.parametrize(
    ("field", "moves", "lines", "rows"),
    [
        (["####......", "###...###.", "####.#####"], "cw floor cw", 1, 2),
        (["####......", "###...####", "####.#####"], "cw floor cw", 2, 4),
        ([".#########"], "left left left floor cw", 1, 0),
    ],
)
def test_the_attack_of_a_spin(field, moves, lines, rows):
    game = versus(pieces="T", field=field)
    do(game, moves)
    settle(game)
    assert (game.lines, game.sent) == (lines, rows)
    assert game.bonus


@pytest.mark.parametrize(
    ("name", "sent"), [("modern", [4, 9, 15, 25]), ("standard", [4, 8, 12, 16])]
)
def test_back_to_back_combo_and_an_empty_well_count_only_with_bonuses(name, sent):
    game = versus(Rules("tall", like=name, height=22), pieces="IIII", field=shaft(4) * 4)
    assert [place(game, 0, "cw") and game.sent for _ in range(4)] == sent


def test_the_attack_of_each_clear_in_a_row():
    game = versus(pieces="I" * 15, field=["###....###"] * 16)
    sent = [0] + [place(game, 3) and game.sent for _ in range(15)]
    assert [b - a for a, b in pairwise(sent)] == [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]


@pytest.mark.parametrize(
    ("attacks", "sent", "risen"), [([1], 3, []), ([3, 1], 0, []), ([3, 2, 3], 0, [1, 3])]
)
def test_an_attack_cancels_the_oldest_rows_first_and_nothing_rises_on_a_clear(attacks, sent, risen):
    game = versus(pieces="IO", field=["." * 9 + "#", *shaft(4)])
    for rows in attacks:
        game.receive(rows)
    place(game, 0, "cw")
    assert (game.sent, game.incoming, runs(game)) == (sent, sum(risen), [])
    place(game, 4)
    assert (game.incoming, runs(game)) == (0, risen)


@pytest.mark.parametrize("name", RULE_SETS)
def test_rows_rise_at_the_lock_and_only_so_many_at_once(name):
    game = versus(name, pieces="OO")
    most = {"matrix": 4, "pic": 7}.get(name, 8)
    game.receive(20)
    rest(game)
    assert runs(game) == []
    while not (happened := game.tick(0)) & LOCKED:
        pass
    assert happened & RISEN
    assert (runs(game), game.incoming) == ([most], 20 - most)
    assert game.rows()[-most - 1].count("O") == 2


def test_an_attack_keeps_its_hole_when_it_rises_in_two_parts():
    game = versus(pieces="II")
    game.receive(10)
    game.receive(2)
    do(game, "drop")
    game = through_json(game)
    do(game, "drop")
    assert runs(game) == [10, 2]


def test_rows_received_never_change_the_pieces():
    calm, attacked = versus(seed=5), Game("modern", seed=5, mode="versus")
    for x in (0, 6, 3, 0, 6, 3, 0, 6):
        attacked.receive(1)
        place(calm, x)
        place(attacked, x)
    assert attacked.previews() == calm.previews()
    assert len(holes(attacked)) == 8


@pytest.mark.parametrize(("stack", "lost"), [(20, False), (21, True)])
def test_a_cell_pushed_out_of_the_hidden_rows_loses(stack, lost):
    game = versus(pieces="OOO", field=["#........."] * (stack - 1))
    game.receive(1)
    do(game, "drop")
    game.receive(8)
    assert game.tick(UP) & (RISEN | ENDED | ENTERED) == RISEN | (ENDED if lost else ENTERED)
    assert (game.over, game.won, game.incoming) == (lost, False, 0)


def test_no_row_is_lost_however_many_attacks_come():
    game = versus()
    for _ in range(1000):
        game.receive(1)
        game.receive(0)
    assert len(str(game.snapshot())) < 1500
    do(game, "drop")
    assert (runs(game), through_json(game).incoming) == ([1] * 8, 992)
    game.receive(10**40)
    assert through_json(game).incoming == 999_999_999


@pytest.mark.parametrize("rows", [-1, 1.0, "1", None, True])
def test_an_attack_must_be_a_count(rows):
    with pytest.raises(ValueError, match="rows must be a whole number from 0"):
        versus().receive(rows)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "versus"])
def test_only_versus_has_an_opponent(mode):
    game = Game(mode=mode)
    for call in (game.win, lambda: game.receive(1)):
        with pytest.raises(ValueError, match="use the mode versus"):
            call()
    assert (game.incoming, game.sent, game.over) == (0, 0, False)


def test_a_win_ends_the_game_even_in_a_flash_but_never_undoes_a_loss():
    game = versus(pieces="I", field=["###....###"])
    game.tick(UP)
    assert game.win() & ENDED
    assert (game.won, game.lines, game.piece(), game.tick(0), game.win()) == (True, 1, None, 0, 0)
    assert through_json(game).won
    lost = versus()
    while not lost.over:
        do(lost, "drop")
    assert (lost.win(), lost.won) == (0, False)


def test_the_level_keys_do_not_work_against_an_opponent():
    assert not versus("trs80", level=5).change_level(-1)
