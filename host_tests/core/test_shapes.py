"""The pieces as pictures: where they enter, how they turn, and the kicks."""

import random

import pytest

from blocfall.core import CCW, CW, DOWN, LEFT, RIGHT, RULE_SETS, UP, Game, Rules, rule_set
from blocfall.core.events import TURNED
from support.cases import do
from support.steering import bottom, cells_of, left, rest, top

# Successive clockwise turns, the entry state first.
RIGHT_HANDED = {
    "L": """....  ....  ....  ....
            ....  ##..  ..#.  .#..
            ###.  .#..  ###.  .#..
            #...  .#..  ....  .##.""",
    "J": """....  ....  ....  ....
            ....  .#..  #...  .##.
            ###.  .#..  ###.  .#..
            ..#.  ##..  ....  .#..""",
    "T": """....  ....  ....  ....
            ....  .#..  .#..  .#..
            ###.  ##..  ###.  .##.
            .#..  .#..  ....  .#..""",
    "I": """....  ..#.
            ....  ..#.
            ####  ..#.
            ....  ..#.""",
    "S": """....  ....
            ....  .#..
            .##.  .##.
            ##..  ..#.""",
    "Z": """....  ....
            ....  ..#.
            ##..  .##.
            .##.  .#..""",
    "O": """....
            .##.
            .##.
            ....""",
}
LEFT_HANDED = RIGHT_HANDED | {
    "I": """....  .#..
            ....  .#..
            ####  .#..
            ....  .#..""",
    "S": """....  ....
            ....  #...
            .##.  ##..
            ##..  .#..""",
    "Z": """....  ....
            ....  .#..
            ##..  ##..
            .##.  #...""",
    "O": """....
            ....
            .##.
            .##.""",
}
MODERN = {
    "I": ["....", "####", "....", "...."],
    "J": ["#..", "###", "..."],
    "L": ["..#", "###", "..."],
    "S": [".##", "##.", "..."],
    "Z": ["##.", ".##", "..."],
    "T": [".#.", "###", "..."],
    "O": [".##.", ".##."],
}
# For 0 to R, R to 2, 2 to L and L to 0, with x right and y up.
KICKS = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_KICKS = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
]


def four_states(name, letter):
    if name in ("modern", "rapid"):
        states = [MODERN[letter]]
        while len(states) < 4 and letter != "O":
            states.append(["".join(row) for row in zip(*reversed(states[-1]), strict=True)])
    else:
        picture = (LEFT_HANDED if name == "classic" else RIGHT_HANDED)[letter]
        states = list(zip(*(line.split() for line in picture.splitlines()), strict=True))
    return [cells_of(states[turn % len(states)]) for turn in range(4)]


def moved(cells, right, down):
    return {(x + right, y + down) for x, y in cells}


def cells(game):
    return set(game.piece()[1])


@pytest.mark.parametrize("name", [name for name in RULE_SETS if name != "calc"])
@pytest.mark.parametrize(("button", "way"), [("cw", 1), ("ccw", -1)])
def test_each_piece_turns_through_its_pictures(name, button, way):
    if name in ("pic", "scratch"):
        way = 1
    for letter in "LJIOZST":
        game = Game(name, pieces=letter)
        states = four_states(name, letter)
        x, y = (game.rules.width - 4) // 2, top(game) - min(y for _, y in states[0])
        x += name == "nes" and letter not in "IO"
        for turns in range(5):
            assert game.piece()[0] == letter
            assert cells(game) == moved(states[turns * way % 4], x, y)
            do(game, button)


def test_up_turns_clockwise_in_scratch():
    by_up, by_button = Game("scratch", pieces="L"), Game("scratch", pieces="L")
    by_up.tick(UP)
    by_button.tick(CW)
    assert by_up.piece() == by_button.piece()


@pytest.mark.parametrize("letter", "LJIZST")
@pytest.mark.parametrize(("button", "way"), [("cw", 1), ("ccw", -1)])
def test_calc_turns_a_piece_about_one_of_its_cells(letter, button, way):
    game = Game("calc", pieces=letter)
    states = []
    for _ in range(5):
        states.append(cells(game))
        do(game, button)

    def turned(state, pivot_x, pivot_y):
        return {(pivot_x - way * (y - pivot_y), pivot_y + way * (x - pivot_x)) for x, y in state}

    assert any([turned(state, *pivot) for state in states[:4]] == states[1:] for pivot in states[0])


def test_the_calc_o_stays_put():
    game = Game("calc", pieces="O")
    for button in ["cw", "cw", "ccw"]:
        do(game, button)
        assert cells(game) == cells_of(["##", "##"], 5, -1)


@pytest.mark.parametrize("letter", "LJIOZST")
def test_where_pieces_enter(letter):
    for name in ["original", "trs80", "pic", "matrix", "calc", "scratch"]:
        game = Game(name, pieces=letter)
        assert bottom(game) == 0
        right_gap = game.rules.width - 1 - max(x for x, _ in cells(game))
        assert abs(left(game) - right_gap) <= 1
    assert top(Game("standard", pieces=letter)) == 0
    for name in ["classic", "modern"]:
        assert cells(Game(name, pieces=letter)) == moved(four_states(name, letter)[0], 3, -1)


@pytest.mark.parametrize("name", ["original", "standard", "modern"])
def test_an_entering_piece_falls_only_where_it_is_free(name):
    game = Game(name, pieces="O", field=["....#....."] * rule_set(name).height)
    assert bottom(game) == -1


@pytest.mark.parametrize("name", sorted(set(RULE_SETS) - {"modern", "rapid", "scratch"}))
def test_without_kicks_a_turn_into_the_wall_fails(name):
    game = Game(name, pieces="I")
    do(game, "cw" + " left" * 6)
    upright = cells(game)
    assert not game.tick(CW) & TURNED
    assert cells(game) == upright


@pytest.mark.parametrize(
    ("letter", "moves", "x"),
    [("I", " left" * 5, 0), ("I", " right" * 4, 6), ("T", " right" * 5, 7)],
)
def test_scratch_pushes_a_turning_piece_in_from_the_wall(letter, moves, x):
    game = Game("scratch", pieces=letter)
    do(game, "cw" + moves)
    assert game.tick(CW) & TURNED
    assert left(game) == x


@pytest.mark.parametrize(("row", "moves"), [("...#......", " left" * 5), ("......#...", "")])
def test_scratch_cancels_a_turn_that_overlaps_and_only_walls_push(row, moves):
    game = Game("scratch", pieces="I", field=[row] * 4)
    do(game, "cw" + moves)
    rest(game)
    upright = cells(game)
    assert not game.tick(CW) & TURNED
    assert cells(game) == upright


def first_kick_that_fits(letter, state, way, in_place, locked):
    """The offset's number and the cells that the piece then has, or None."""
    table = I_KICKS if letter == "I" else KICKS
    for number, (right, up) in enumerate(table[state if way > 0 else (state - 1) % 4]):
        there = moved(in_place, way * right, -way * up)
        if all(0 <= x < 10 and y < 20 for x, y in there) and not there & locked:
            return number, there
    return None


@pytest.mark.parametrize("letters", ["I", "JLSTZ"])
def test_modern_takes_the_first_offset_that_fits(letters):
    """Pieces wander among scattered cells until every offset of every turn has been taken."""
    adrift = Rules("adrift", like="modern", gravity=(1_000_000,), lock_delay=1000)
    chance = random.Random(1)
    untaken = {(state, way, number) for state in range(4) for way in (1, -1) for number in range(5)}
    for _ in range(2000):
        letter = chance.choice(letters)
        states = four_states("modern", letter)
        field = ["".join(chance.choices(".#", (5, 1), k=10)) for _ in range(18)]
        game, locked, state = Game(adrift, pieces=letter, field=field), cells_of(field, 0, 2), 0
        for key in chance.choices([CW, CCW, LEFT, RIGHT, DOWN], k=60):
            before = cells(game)
            game.tick(key)
            game.tick(0)
            if key in (CW, CCW):
                way = 1 if key == CW else -1
                (x, y), (box_x, box_y) = min(before), min(states[state])
                in_place = moved(states[(state + way) % 4], x - box_x, y - box_y)
                kick = first_kick_that_fits(letter, state, way, in_place, locked)
                assert cells(game) == (kick[1] if kick else before)
                if kick:
                    untaken.discard((state, way, kick[0]))
                    state = (state + way) % 4
        if not untaken:
            break
    assert not untaken
