"""What a link may carry. The page runs this same module."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blocfall.core import UP
from blocfall.saves.settings import Settings
from blocfall.saves.store import Store
from blocfall.session.setup import Setup
from blocfall_tools.play.web.rig import challenge

DATA = Path(__file__).parents[2] / "data"
SAMPLE, CHECKED = ((DATA / f"challenge-v{n}.txt").read_text().strip() for n in (1, 2))


@pytest.mark.parametrize("sample", [SAMPLE, CHECKED])
def test_each_sample_gives_its_game_with_the_players_own_handling(tmp_path, sample):
    settings = Settings(Store(str(tmp_path)))
    settings.rules, settings.level, settings.das, settings.arr = "modern", 9, 5, 1
    wanted = challenge.parse(sample + "&added=by-a-chat-program")
    setup = wanted.setup(settings)
    twin = Setup("standard", mode="dig", level=3, start_rows=4, seed=20261225).game()
    assert (setup.game().rows(), setup.game().piece()) == (twin.rows(), twin.piece())
    assert (setup.game().level, setup.arguments["repeat"]) == (3, (5, 1))
    assert (wanted.link(), wanted.target()) == (CHECKED, "4200")


@pytest.mark.parametrize("sample", [SAMPLE, CHECKED])
@pytest.mark.parametrize("tail", [".", "),", "!", "%22.", "#top", "%23top", ".#top"])
def test_what_follows_a_link_in_a_sentence_is_ignored(sample, tail):
    assert challenge.parse(sample + tail).link() == CHECKED


def test_a_new_link_that_is_cut_or_has_lost_any_letter_is_refused():
    for at in range(len(CHECKED)):
        for damaged in (CHECKED[:at], CHECKED[:at] + CHECKED[at + 1 :]):
            with pytest.raises(ValueError):
                challenge.parse(damaged)
    with pytest.raises(ValueError, match="lost or changed"):
        challenge.parse(CHECKED.replace("challenge=2", "challenge=1"))


def test_the_sample_of_accepted_challenges_is_recalled_for_its_game_alone(tmp_path):
    shutil.copy(DATA / "challenges-v1.json", tmp_path / "challenges.json")
    store = Store(str(tmp_path))
    challenge.remember(store, challenge.Challenge("modern", "marathon", 1, None, None, 600))
    ours = challenge.parse(SAMPLE).setup(Settings(store))
    other = Setup("modern", **ours.arguments)
    assert challenge.recall(store, ours, ours.game()).target() == "4200"
    assert challenge.recall(store, other, other.game()) is None


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("challenge=1", "challenge=3", "another version"),
        ("standard", "__class__", "no rule set"),
        ("dig", "practice", "no mode"),
        ("dig", "versus", "no mode"),
        ("dig", "sprint", "start_rows is for the mode dig"),
        ("level=3", "level=99", "level must be"),
        ("rows=4", "rows=11", "must be 0 to 10"),
        ("seed=20261225", "seed=1e9", "seed is missing, or is not"),
        ("seed=20261225", "seed=" + "9" * 11, "seed is missing, or is not"),
        ("&beat=4200", "", "beat is missing"),
        ("beat=4200", "beat=1&beat=2", "twice"),
        ("4200", "4200&" + "x" * 300, "too long"),
    ],
)
def test_a_bad_link_says_what_is_wrong(old, new, why):
    with pytest.raises(ValueError, match=why):
        challenge.parse(SAMPLE.replace(old, new))


@given(st.integers(0, len(SAMPLE)), st.integers(0, 4), st.text("09&=-_ <%a٣²", max_size=4))
def test_a_damaged_link_is_refused_or_gives_a_good_one(at, cut, text):
    try:
        link = challenge.parse(SAMPLE[:at] + text + SAMPLE[at + cut :]).link()
    except ValueError:
        return
    assert challenge.parse(link).link() == link


@pytest.mark.parametrize(
    ("mode", "won", "ticks", "verdict"),
    [
        ("sprint", True, 599, "you win"),
        ("sprint", True, 600, "a tie"),
        ("sprint", True, 601, "you lose"),
        ("sprint", False, 5, "you lose"),
        ("survival", False, 601, "you win"),
        ("survival", False, 599, "you lose"),
    ],
)
def test_a_time_is_beaten_as_its_mode_ranks_it(mode, won, ticks, verdict):
    game = Setup("modern", mode=mode).game()
    game.won, game.ticks = won, ticks
    assert challenge.Challenge("modern", mode, 1, None, None, 600).verdict(game)[0] == verdict


@pytest.mark.parametrize(("mode", "offered"), [("marathon", 1), ("survival", 1), ("sprint", 0)])
def test_a_lost_game_sets_a_challenge_only_if_it_has_a_result(mode, offered):
    setup = Setup("modern", mode=mode, seed=3, level=2)
    game = setup.game()
    while not game.over:
        game.tick(UP * (game.ticks % 2))
    made = challenge.set_by(setup, game)
    assert bool(made) == offered
    assert not made or challenge.parse(made.link()).is_played_by(setup, game)
