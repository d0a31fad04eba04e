"""`blocfall bench --port`, with real mpremote and real MicroPython."""

import json

from blocfall_tools.bench import report
from blocfall_tools.config import boards
from blocfall_tools.packaging import image


def test_a_board_plays_the_games_and_is_left_as_it_was(plug, game, blocfall):
    board = plug(game)
    printed = blocfall("bench", "--port", board.quick_port, "--rules", "modern", "--json")
    results = json.loads(printed)

    games = results["rule_sets"]["modern"]["games"]
    assert len(games) == 5
    for figures in games.values():
        assert figures["frames"] > 200
        assert 0 < figures["processor_ms"]["mean"] <= figures["frame_ms"]["mean"]
        assert figures["live_heap_bytes"] > 10_000
    assert "Pico" in next(report.on_a_board(results))
    assert "bot thinking" in list(report.on_a_board(results))[-1]
    assert board.files() == game
    board.start_a_game()


def test_a_board_without_the_game_is_told_to_flash(plug, blocfall):
    printed = blocfall("bench", "--port", plug().quick_port, fails=True)
    assert "run `blocfall flash`" in printed


def test_leds_are_measured_on_the_rule_sets_that_fit(plug, blocfall):
    port = plug(image.build(boards.load("pico-led").source, "x64")).quick_port
    printed = blocfall("bench", "--port", port, "--rules", "pic", "--rules", "matrix", "--json")
    assert list(json.loads(printed)["rule_sets"]) == ["matrix"]
    assert "no room for pic" in blocfall("bench", "--port", port, "--rules", "pic", fails=True)
