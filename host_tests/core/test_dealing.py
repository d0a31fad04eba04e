"""Which pieces come, and what the previews show."""

from collections import Counter
from itertools import pairwise

import pytest

from blocfall.core import HOLD, RULE_SETS, Game, Rules
from support.cases import do
from support.steering import clear_pairs, settle

LETTERS = "LJIOZST"


def dealt(name, count, seed=1):
    """The first pieces of a game. Throwing each away deals the next without filling the well."""
    game = Game(Rules(name, like=name, hold="discard"), seed=seed)
    pieces = []
    for _ in range(count):
        pieces.append(game.piece())
        game.tick(HOLD)
        game.tick(0)
    return pieces


def letters(name, count, seed=1):
    return "".join(letter for letter, _ in dealt(name, count, seed))


def outline(piece):
    """A piece's letter and cells, wherever it is."""
    letter, cells = piece
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return letter, frozenset((x - left, y - top) for x, y in cells)


def percentages(sequence):
    return {item: 100 * count / len(sequence) for item, count in Counter(sequence).items()}


def test_uniform_dealing_favours_no_piece_and_has_no_memory():
    sequence = letters("standard", 10_000)
    assert percentages(sequence) == pytest.approx(dict.fromkeys(LETTERS, 100 / 7), abs=1)
    pairs = {(first, second): 100 / 49 for first in LETTERS for second in LETTERS}
    assert percentages(list(pairwise(sequence))) == pytest.approx(pairs, abs=0.5)


def test_neighbouring_seeds_deal_unrelated_games():
    openings = [letters("standard", 6, seed) for seed in range(200)]
    assert len(set(openings)) >= 198
    assert {opening[0] for opening in openings} == set(LETTERS)


def test_the_long_run_shares_of_classic():
    shares = {"L": 10.74} | dict.fromkeys("JIZ", 13.68) | dict.fromkeys("OST", 16.07)
    assert percentages(letters("classic", 30_000)) == pytest.approx(shares, abs=0.5)


def test_modern_deals_shuffled_bags_of_all_seven():
    sequence = letters("modern", 7 * 100)
    bags = [sequence[start : start + 7] for start in range(0, len(sequence), 7)]
    assert all(sorted(bag) == sorted(LETTERS) for bag in bags)
    assert len(set(bags)) > 95
    assert len({(place, letter) for bag in bags for place, letter in enumerate(bag)}) == 49


def test_pic_deals_by_the_tick_count():
    game = Game("pic", level=20)
    assert (game.piece()[0], game.previews()[0][0]) == ("L", "L")
    for _ in range(6):
        settle(game)
        assert game.previews()[0][0] == LETTERS[game.ticks % 7]


@pytest.mark.parametrize("name", RULE_SETS)
def test_only_original_and_trs80_deal_random_turns(name):
    outlines = {outline(piece) for piece in dealt(name, 300)}
    assert len(outlines) == (19 if name in ("original", "trs80") else 7)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_previews_show_the_pieces_to_come_in_their_turns(name):
    count = {"modern": 3, "rapid": 5, "matrix": 0, "calc": 0, "scratch": 0}.get(name, 1)
    game = Game(name, level=10)
    promised = []
    while not game.over:
        previews = [outline(piece) for piece in game.previews()]
        assert len(previews) == count
        if promised:
            assert [outline(game.piece()), *previews[:-1]] == promised
        promised = previews
        settle(game)


@pytest.mark.parametrize("name", RULE_SETS)
def test_given_pieces_come_first_and_unturned(name):
    game = Game(name, seed=3, pieces="TIL")
    for letter in "TIL":
        assert outline(game.piece()) == outline(Game(name, seed=4, pieces=letter).piece())
        assert game.piece()[0] == letter
        settle(game)


def test_a_whole_bag_follows_the_given_pieces():
    game = Game("modern", pieces="O" * 5)
    clear_pairs(game, 1)
    bag = ""
    for _ in range(7):
        bag += game.piece()[0]
        do(game, "drop")
    assert sorted(bag) == sorted(LETTERS)


def test_trs80_throws_a_piece_away_as_often_as_asked():
    game = Game("trs80", pieces="TIOS")
    do(game, "hold hold hold")
    assert (game.piece()[0], game.held(), game.placed, game.score) == ("S", None, 0, 0)


# A replay holds only a seed and keys. If these change, every saved replay plays a different game.


@pytest.mark.parametrize(
    ("name", "seed", "sequence"),
    [
        ("standard", 1, "JOLSJLSZILOTZZISJOIJLJZOTSLI"),
        ("standard", 0, "IOOLIZTJLJZIOSITOSIZZTTILLJL"),
        ("standard", -1, "JZJZJIZZIITJZSSJZJLJTZZZOLSZ"),
        ("standard", 2**40, "IOOTLTTJLOJLOSLIZIZOIIOOZJLL"),
        ("original", 1, "JLJSIOZIJILZTLJTIZITOIOLLIIT"),
        ("classic", 1, "LLSZILOTZSJOIJZOTSLIJOTZZIIT"),
        ("modern", 1, "JZSTLOIZOTIJLSTJOIZSLZOJTLSI"),
        ("modern", 123_456_789, "LZIJTSOZLSJTIOOIZLJTSLIZJOST"),
    ],
)
def test_a_seed_deals_the_same_pieces_for_ever(name, seed, sequence):
    assert letters(name, len(sequence), seed) == sequence


def test_a_seed_deals_the_same_turns_for_ever():
    assert dealt("original", 4) == [
        ("J", [(3, -1), (4, -1), (5, -1), (5, 0)]),
        ("L", [(3, -2), (4, -2), (4, -1), (4, 0)]),
        ("J", [(4, -2), (5, -2), (4, -1), (4, 0)]),
        ("S", [(4, -2), (4, -1), (5, -1), (5, 0)]),
    ]


def test_a_seed_draws_the_same_rubble_and_luck_for_ever():
    assert Game(mode="dig", start_rows=3).rows()[-3:] == ["#...##.##.", "##..#..#.#", "..#...####"]
    goals = [Game(seed=seed, mode="lucky").goal for seed in range(10)]
    assert goals == [3, 2, 1, 2, 3, 7, 7, 2, 1, 4]
