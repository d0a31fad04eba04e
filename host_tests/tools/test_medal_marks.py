import pytest

from blocfall_tools import paths
from lab import medals


@pytest.mark.parametrize(
    ("figures", "ranked_by", "marks"),
    [
        ([5999, 6000, 29_000], "score", ["5000", "6000", "25000"]),
        ([310, 305, 300], "score", ["300", "400", "500"]),
        ([60 * 250, 60 * 100, 60 * 57], "time", ["4:30", "1:45", "1:00"]),
        ([60 * 47, 60 * 47, 60 * 100], "endurance", ["0:45", "0:50", "1:30"]),
    ],
)
def test_marks_are_rounded_in_the_players_favour_but_each_is_harder(figures, ranked_by, marks):
    assert medals.marks(figures, ranked_by) == marks


def test_the_shipped_marks_are_those_of_the_bot_as_it_plays_today():
    shipped = (paths.PACKAGE / "assets/medals.txt").read_text().splitlines()
    assert medals.line("modern", "survival", 41) in shipped
