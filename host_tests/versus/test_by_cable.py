"""Two whole handhelds, from NEW to the end of a match."""

from support.handheld import find, read_save
from support.linked import Linked

MODERN = ("pico", {"RULES": "modern"})
READY_FOR_A_QUAD = {"pieces": "I", "field": ["#########."] * 5}


def lose(pair, side):
    """Drop pieces until the well is full, and wait until the result can be left."""
    while pair.boards[side].scene == "play":
        pair.tap("up", side)
    pair.until(lambda board: board.scene == "outcome" and not board.app.screen.live)
    pair.run(40)


def test_a_match_between_two_chips_is_won_by_the_first_to_two(tmp_path):
    with Linked(("pico", {"RULES": "modern", "flash": tmp_path}), ("esp32", {})) as pair:
        one, other = pair.boards
        seeds = set()
        for loser, score in ((1, "1:0"), (0, "1:1"), (1, "2:1")):
            first = 0 if score == "1:0" else 1
            pair.tap("new", first)
            pair.run(40)
            assert pair.boards[first].shows("waiting")
            assert score == "1:0" or one.shows("other player is ready")
            pair.tap("new", 1 - first)
            pair.until_playing()
            assert one.serial[-1] == other.serial[-1] and "rules=modern" in one.serial[-1]
            seeds.add(one.serial[-1])
            lose(pair, loser)
            assert pair.boards[loser].shows("you lose") and pair.boards[1 - loser].shows("you win")
            assert (one.page.text, other.page.text) == (score, score[::-1])
        assert len(seeds) == 3
        assert one.shows("win the match rematch") and other.shows("lose the match")
        assert read_save(tmp_path, "wins") == {"version": 1, "cable": [1, 0, 2, 1]}
        pair.start()
        assert find(one.lettering("0:0"), one.screen())


def test_twins_start_together_and_an_attack_crosses():
    with Linked(MODERN, MODERN) as pair:
        pair.boards[0].deal(**READY_FOR_A_QUAD)
        pair.start()
        one, other = pair.boards
        for key in ["cw"] + ["right"] * 4 + ["up"]:
            pair.tap(key, 0)
        pair.run(60)
        assert (one.game.sent, other.game.incoming) == (4, 4)
        pair.tap("up", 1)
        assert [row.count("#") for row in other.game.rows()[-4:]] == [9] * 4
        pair.run(30)
        floor = "".join(2 * cell for cell in other.game.rows()[-1])
        assert find([f"#{floor}#"] * 8 + ["#" * 22], one.screen()), "it is not in the miniature"


def test_a_pause_and_a_pulled_cable_stop_both_and_both_count_in():
    with Linked().start() as pair:
        pair.tap("new", 0)
        pair.run(25)
        assert all(board.shows("paused") for board in pair.boards)
        pair.tap("new", 1)
        pair.until_playing()

        pair.cable.pull()
        pair.run(60)
        assert all(board.shows("cable out plug it in") for board in pair.boards)
        ticks = [board.game.ticks for board in pair.boards]
        pair.boards[0].app.sleep_after = 30
        pair.run(60)
        assert pair.boards[0].shows("cable out")
        pair.cable.plug()
        pair.until(lambda board: board.scene == "play")
        pair.run(40)
        assert [board.game.ticks for board in pair.boards] == ticks
        pair.until_playing()
        assert not any(board.flash_writes for board in pair.boards)


def test_a_restart_gets_a_message_and_new_starts_afresh():
    with Linked().start() as pair:
        pair.restart(1)
        pair.run(20)
        assert pair.boards[0].shows("other board restarted?")
        pair.tap("new", 1)
        pair.run(60)
        assert pair.boards[0].shows("has restarted, so the match is off")
        pair.tap("new", 0)
        pair.until_playing()


def test_a_game_that_is_called_off_in_mid_play_goes_quiet_and_is_counted(tmp_path):
    with Linked(("pico", {"RULES": "modern", "flash": tmp_path}), MODERN).start() as pair:
        pair.tap("up", 0)
        pair.boards[1].device.link.leave()  # as if the pause before its quit had gone unheard
        pair.run(40)
        assert pair.scenes[0] == "lobby"
        for _ in range(60):
            pair.run(1)
            assert not pair.boards[0].tone_hz
    assert read_save(tmp_path, "totals")["pieces"] == 1


def test_a_board_that_waits_can_back_out_and_one_that_quits_says_so():
    with Linked() as pair:
        pair.tap("new", 0)
        pair.run(80)
        assert pair.boards[0].shows("waiting no answer")
        pair.tap("cw", 0)
        pair.run(60)
        assert pair.scenes == ["title", "title"] and pair.boards[0].device.link is None
        pair.start()
        for key in ("new", "down", "cw"):
            pair.tap(key, 1)
            pair.run(20)
        pair.run(20)
        assert pair.scenes[1] == "title" and pair.boards[0].shows("has left the match")


def test_rules_that_the_other_board_lacks_are_named_on_both():
    with Linked(MODERN) as pair:
        pair.boards[1].device.catalogue.names.remove("modern")
        for side in (0, 1):
            pair.tap("new", side)
            pair.run(70)
        assert pair.boards[0].shows("other board lacks the rules modern.")
        assert pair.boards[1].shows("modern, which this board lacks")


def test_another_version_is_named_on_both():
    with Linked() as pair:
        pair.boards[1].module("blocfall.session.link").PROTOCOL = 2
        pair.tap("new", 0, 1)
        pair.run(60)
        assert all(board.shows("another version") for board in pair.boards)


def test_a_cable_game_loads_no_bot():
    with Linked().start() as pair:
        assert not [name for name in pair.boards[0].sandbox.modules if "bot" in name]


def test_quitting_does_not_claim_to_lose_the_match():
    with Linked(MODERN, MODERN) as pair:
        pair.start()
        lose(pair, 1)
        pair.start()
        pair.tap("new", 1)
        pair.until(lambda board: board.scene == "pause" and not board.app.busy)
        pair.tap("down", 1)
        pair.run(10)
        assert pair.boards[1].page.note == "End this game, and go to the title"
