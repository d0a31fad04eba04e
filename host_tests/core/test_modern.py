"""The hold and the bonuses of `modern`."""

import pytest

from blocfall.core import HOLD, UP, Game
from blocfall.core.events import BACK_TO_BACK, COMBO, EMPTY_WELL, MINI_SPIN, QUAD, SPIN
from support.cases import do
from support.steering import cells_of, place, settle

INTO_SLOT = "cw left left floor cw"
UNDER_LEDGE = "floor left left cw"
AT_WALL = "left left left floor cw"
SLOT = """##..######
          #...######
          ##.#######"""
FOUR_ROWS = ["#########."] * 4
LEFTOVER = [".#########"]  # under the rest, so that the well is never empty

# Each: the field, the T's moves, the lines cleared, the bonus and the points.
SPINS = {
    "full, no line": ("##........ #...#####. ##.######.", INTO_SLOT, 0, SPIN, 400),
    "full single": ("##........ #...###### ##.######.", INTO_SLOT, 1, SPIN, 800),
    "full double": (SLOT, INTO_SLOT, 2, SPIN, 1200),
    "full triple": (
        """##........
           #.........
           #.########
           #..#######
           #.########""",
        UNDER_LEDGE,
        3,
        SPIN,
        1600,
    ),
    "the fifth offset makes a mini full": (
        """##........
           #.........
           #.########
           #..#######
           #..#######""",
        UNDER_LEDGE,
        2,
        SPIN,
        1200,
    ),
    "mini, no line": (".########.", AT_WALL, 0, MINI_SPIN, 100),
    "mini single, by the wall": (".#########", AT_WALL, 1, MINI_SPIN, 200),
    "mini single, by the floor": (
        """..########
           ...#######""",
        "cw left left left left floor ccw",
        1,
        MINI_SPIN,
        200,
    ),
    "mini double": (
        """##........
           ..........
           #.........
           #..#######
           #.########""",
        "cw cw floor left left left ccw",
        2,
        MINI_SPIN,
        400,
    ),
    "none if its last move was a fall": (SLOT, "left left cw floor", 1, 0, 100),
    "none if its last move was a shift": (
        """#.........
           ..........
           ###.......""",
        "cw floor ccw left left left",
        0,
        0,
        0,
    ),
    "none with two corners": ("#...###### ##.####### #########.", INTO_SLOT, 2, 0, 300),
}


@pytest.mark.parametrize("case", SPINS)
@pytest.mark.parametrize("level", [1, 2])
def test_spins(case, level):
    field, moves, lines, bonus, points = SPINS[case]
    game = Game("modern", level=level, pieces="T", field=field.split())
    do(game, moves)
    assert (settle(game), game.lines, game.bonus) == (points * level, lines, bonus)


def test_a_hard_drop_of_no_rows_keeps_the_spin():
    game = Game("modern", pieces="T", field=SLOT.split())
    do(game, INTO_SLOT + " drop")
    assert (settle(game), game.bonus) == (1200, SPIN)


def test_only_a_t_spins():
    game = Game("modern", pieces="O", field=["####..####", "####..###."])
    do(game, "floor cw")
    assert (settle(game), game.bonus) == (100, 0)


@pytest.mark.parametrize("level", [1, 3])
def test_back_to_back_quads_outlast_a_piece_that_clears_nothing(level):
    game = Game("modern", level=level, pieces="IOI", field=FOUR_ROWS * 2 + LEFTOVER)
    assert (place(game, 9, "cw"), game.bonus) == (800 * level, QUAD)
    assert (place(game, 0), game.bonus, game.combo) == (0, 0, 0)
    assert (place(game, 9, "cw"), game.bonus) == (1200 * level, QUAD | BACK_TO_BACK)


def test_a_spin_after_a_quad_is_back_to_back_and_the_combo_is_not_multiplied():
    game = Game("modern", pieces="IT", field=FOUR_ROWS + SLOT.split())
    place(game, 9, "cw")
    do(game, INTO_SLOT)
    assert (settle(game), game.bonus) == (1800 + 50, SPIN | BACK_TO_BACK | COMBO)


def test_a_spin_that_clears_nothing_does_not_start_back_to_back():
    game = Game("modern", pieces="TI", field=[".########.", *FOUR_ROWS, *LEFTOVER])
    do(game, AT_WALL)
    assert (settle(game), game.bonus) == (100, MINI_SPIN)
    assert (place(game, 9, "cw"), game.bonus) == (800, QUAD)


@pytest.mark.parametrize("level", [1, 3])
def test_a_plain_clear_ends_back_to_back_but_adds_to_the_combo(level):
    field = [*FOUR_ROWS, "....######", *LEFTOVER * 4, "#########."]
    game = Game("modern", level=level, pieces="III", field=field)
    assert (place(game, 9, "cw"), game.combo) == (800 * level, 1)
    assert (place(game, 0), game.combo, game.bonus) == ((100 + 50) * level, 2, COMBO)
    assert (place(game, 0, "cw"), game.combo, game.bonus) == ((800 + 100) * level, 3, QUAD | COMBO)


@pytest.mark.parametrize(
    ("letter", "turns", "x", "field", "points"),
    [
        ("I", "", 6, ["######...."], 100 + 800),
        ("O", "", 8, ["########.."] * 2, 300 + 1200),
        ("L", "ccw", 8, ["########..", "#########.", "#########."], 500 + 1800),
        ("I", "cw", 9, FOUR_ROWS, 800 + 2000),
    ],
)
def test_the_empty_well(letter, turns, x, field, points):
    game = Game("modern", level=2, pieces=letter, field=field)
    assert place(game, x, turns) == 2 * points
    assert game.bonus & EMPTY_WELL


def test_other_rule_sets_have_no_bonuses():
    game = Game("standard", pieces="II", field=FOUR_ROWS * 2)
    assert [place(game, 9, "cw"), place(game, 9, "cw")] == [1200, 1200]
    assert (game.bonus, game.combo) == (0, 0)


def test_the_first_hold_brings_the_next_piece():
    game = Game("modern", pieces="TIOSZ")
    assert game.held() is None
    do(game, "cw hold")
    letter, cells = game.held()
    assert (letter, set(cells)) == ("T", cells_of([".#.", "###"]))
    assert game.piece()[0] == "I"
    assert [letter for letter, _ in game.previews()] == ["O", "S", "Z"]


def test_hold_works_once_a_piece_and_gives_it_back_unturned_at_the_top():
    game = Game("modern", pieces="TIO")
    entered = game.piece()
    do(game, "cw left floor hold")
    assert game.tick(HOLD) == 0
    game.tick(UP)
    previews = game.previews()
    do(game, "hold")
    assert (game.piece(), game.held()[0], game.previews()) == (entered, "O", previews)
    assert game.tick(HOLD) == 0
