"""The end of a game, and the high scores."""

import pytest

from support.handheld import Handheld, read_save, read_scores, write_save


@pytest.fixture
def board(tmp_path):
    with Handheld(flash=tmp_path) as board:
        yield board
        assert not board.panel.faults


def lose(board, rules="modern", **arguments):
    game = board.start_game(rules, **arguments)
    while not game.over:
        board.tap("up" if rules == "modern" else "down", frames=1 if rules == "modern" else 20)
    return game


def names(flash):
    return [entry[0] for entry in read_scores(flash)["modern/marathon"]]


def test_it_shows_the_figures_and_ignores_frantic_presses(board):
    game = lose(board)
    board.taps(*["cw", "left", "ccw", "down", "cw"] * 2)
    assert board.scene == "results"
    assert board.shows(f"game over lines level time pieces {game.placed}")


@pytest.mark.parametrize("keys", [(), ("cw",)], ids=["at game over", "in the initials"])
def test_new_keeps_the_score_under_the_last_initials_and_plays(board, tmp_path, keys):
    write_save(tmp_path, "settings", initials="ZOE")
    game = lose(board)
    board.frames(110)
    board.taps(*keys, "new")
    assert board.scene == "play"
    entry = ["ZOE", game.score, game.lines, game.level, game.ticks]
    assert read_scores(tmp_path) == {"modern/marathon": [entry]}


def test_initials_are_signed_shown_and_offered_next_time(board, tmp_path):
    write_save(tmp_path, "settings", rules="modern")
    lose(board)
    board.frames(100)
    board.taps("cw", "up", "cw", "up", "up", "right", "down", "cw")
    board.settle()
    assert board.scene == "scores"
    assert board.shows("BC-")
    lose(board)
    board.wait_for_screen()
    assert names(tmp_path) == ["BC-", "BC-"]


def test_a_game_with_no_points_leads_to_the_title(board, tmp_path):
    lose(board, "matrix")
    board.frames(200)
    board.taps("cw")
    assert board.scene == "title"
    assert not (tmp_path / "saves" / "scores.json").exists()


def test_a_goal_is_said_to_be_won_or_lost(board):
    lose(board, mode="sprint")
    board.frames(80)
    assert board.shows("game over 0/40 sprint lost")
    board.frames(20)
    game = board.start_game("modern", mode="lucky", pieces="II", field=["#########."] * 8)
    while not game.over:
        board.taps("cw", "right", "right", "right", "right", "up")
        board.frames(30)
    board.frames(80)
    assert board.shows("you win")


def test_matrix_fills_its_well_row_by_row(board):
    lose(board, "matrix")
    full_rows = []
    while not full_rows or full_rows[-1] < 8:
        well = board.well()
        full_rows.append(
            len(well) - max((y + 1 for y, row in enumerate(well) if "." in row), default=0)
        )
        board.frames(1)
    assert full_rows == sorted(full_rows)
    assert set(range(5, 9)) <= set(full_rows)


def test_the_message_scrolls_under_pic(board):
    lose(board, "pic")
    board.frames(80)
    headings = set()
    for _ in range(12):
        before = board.screen()[:9]
        board.until(lambda before=before: board.screen()[:9] != before, 20)
        board.frames(5)
        headings.add(tuple(board.screen()[:9]))
    assert len(headings) == 12


def start_signing(board):
    lose(board)
    board.frames(110)
    board.taps("cw", "up", "cw", "up", "up")
    assert (board.scene, board.labels) == ("initials", ["B", "C", "A"])


def test_initials_that_were_never_confirmed_outlast_a_power_cut(board, tmp_path):
    start_signing(board)
    board.frames(60)
    assert names(tmp_path) == ["BCA"]
    assert read_save(tmp_path, "settings")["initials"] == "BCA"


def test_back_keeps_the_initials_and_leads_to_the_title(board, tmp_path):
    start_signing(board)
    board.taps("ccw", "ccw")
    assert (board.scene, names(tmp_path)) == ("title", ["BCA"])


@pytest.mark.parametrize("keys", [(), ("cw",) * 4], ids=["the results", "the table"])
def test_back_leads_to_the_title_from_either_side_of_the_initials(board, tmp_path, keys):
    lose(board)
    board.frames(110)
    board.taps(*keys, "ccw")
    assert (board.scene, names(tmp_path)) == ("title", ["AAA"])


@pytest.mark.parametrize(("line", "scene"), [("quit", "title"), ("restart", "play")])
def test_a_game_that_is_given_up_keeps_its_score(board, tmp_path, line, scene):
    write_save(tmp_path, "settings", initials="ZOE")
    game = board.start_game("modern")
    board.taps("up", "new")
    board.pick(line)
    entry = ["ZOE", game.score, game.lines, game.level, game.ticks]
    assert (board.scene, read_scores(tmp_path)) == (scene, {"modern/marathon": [entry]})


def test_holding_new_for_a_while_shows_a_bar_and_loses_nothing(board, tmp_path):
    game = board.start_game("modern")
    board.taps("up")
    board.press("new")
    board.run(900)
    early = board.page.note.count("|")
    board.run(300)
    assert 0 < early < board.page.note.count("|")
    assert board.shows("hold for a new game " + "|" * early)
    board.release("new")
    board.run(1000)
    assert (board.scene, board.game, read_scores(tmp_path)) == ("pause", game, {})
    assert not board.shows("hold for") and board.shows("modern marathon")


def test_holding_new_for_longer_starts_the_next_game_at_once(board, tmp_path):
    game = board.start_game("modern")
    board.taps("up")
    board.press("new")
    board.run(1800)
    board.release("new")
    board.until(lambda: board.game is not game and board.game.ticks, 30)
    assert board.scene == "play"
    assert read_scores(tmp_path)["modern/marathon"][0][1] == game.score
