"""The benchmark, and the two counts that it guards: allocation and wire bytes."""

import json
import shutil

import pytest
from click.testing import CliRunner

from blocfall.core import RULE_SETS, Game, events
from blocfall_tools.bench import core_alone, figures, games, latency, measure, report
from blocfall_tools.bench.wire import wire_of
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.sim.unixport.plans import Plan, plan

MOST_WIRE_BYTES = 80
wire = wire_of(boards.load("pico").settings)


@pytest.fixture(autouse=True)
def a_short_core_run(monkeypatch):
    monkeypatch.setattr(core_alone, "SHORT_TICKS", 200)


def hide(monkeypatch, program):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == program else which(name))


def bench(*arguments):
    result = CliRunner().invoke(main, ["bench", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("name", ["standard", "modern"])
def test_play_allocates_nothing_and_keeps_the_wire_light(micropython, monkeypatch, name):
    hide(monkeypatch, "valgrind")
    results = json.loads(bench("--rules", name, "--json"))
    found = results["rule_sets"][name]

    assert [game["allocated_bytes"] for game in found["games"].values()] == [0] * 6
    for play in (found["play"], found["games"]["ordinary play"]):
        assert 0 < play["floor"]["wire_bytes"]["mean"] <= play["wire_bytes"]["mean"]
        assert play["wire_bytes"]["mean"] <= MOST_WIRE_BYTES
        for key in ("first_pixel_worst_ms", "settled_median_ms"):
            assert play["floor"][key] <= play[key] < play["baseline"][key]
    assert found["play"]["processor_ms"] is None
    changes = results["screens"]["changes"]
    assert len(changes) == 8
    for change in changes.values():
        assert 0 < change["floor_wire_bytes"] <= change["wire_bytes"]
        assert 16_000 <= change["largest_free_bytes"] <= change["free_bytes"]
    assert changes["the menu's cursor"]["wire_bytes"] < changes["title to menu"]["wire_bytes"]
    in_versus = results["screens"]["versus"]
    assert 16_000 <= in_versus["largest_free_bytes"] < changes["new game"]["free_bytes"]
    assert "Skipped: processor time" in list(report.on_this_computer(results))[-1]


@pytest.mark.parametrize(
    ("board", "line", "screen_bytes"),
    [
        ("pico-lcd-1.14", "", 11 + 240 * 135 * 2),
        ("esp32-st7789", "DISPLAY = 'ili9341'\nTFT_SIZE = '320x240'", 11 + 320 * 240 * 2),
        ("pico", "DISPLAY = 'sh1106'", 8 * (8 + 128)),
        ("pico-led-4", "", 4 * 8 * 2),
    ],
)
def test_every_display_is_measured_and_allocates_nothing(
    micropython, monkeypatch, tmp_path, board, line, screen_bytes
):
    hide(monkeypatch, "valgrind")
    monkeypatch.setattr(games, "plans", lambda name: {"short": plan(240, rules=name, seed=1)})
    (tmp_path / "mine.py").write_text(boards.load(board).source + line)
    results = json.loads(bench("--rules", "pic", "--board", str(tmp_path / "mine.py"), "--json"))
    play = results["rule_sets"]["pic"]["play"]
    assert "out_of_memory" not in results["screens"]
    assert play["allocated_bytes"] == 0
    assert 0 < play["floor"]["wire_bytes"]["mean"] < play["wire_bytes"]["mean"] < screen_bytes / 4
    assert play["baseline"]["wire_bytes"]["mean"] == screen_bytes
    assert play["floor"]["settled_median_ms"] <= play["settled_median_ms"]


def test_a_frame_that_allocates_is_weighed(micropython):
    paused = plan(20)
    paused.keys[-1] = 128  # NEW, which makes the pause screen in place of a tick
    paused.outcome[0] -= 1
    (game,) = measure.play([paused])
    *before, last = [frame.allocated_bytes for frame in game.frames]
    assert (sum(before), last > 100) == (0, True)


def test_without_micropython_only_the_core_is_measured(monkeypatch):
    hide(monkeypatch, "micropython")
    printed = bench("--rules", "pic")
    assert "ticks a second" in printed
    assert "Skipped: all but the core, because there is no micropython" in printed


def test_instructions_are_counted_for_the_right_frames(micropython):
    valgrind = shutil.which("valgrind") or pytest.skip("needs valgrind on PATH")
    played = measure.play([plan(50, tap_ticks=1, rules="modern")])
    measure.count(played, valgrind)
    kinds = figures.by_kind(played)
    worst = max(played[0].frames, key=lambda frame: frame.processor_ms)

    assert (
        0 < 2 * kinds["quiet"]["processor_ms"]["mean"] < kinds["hard drop"]["processor_ms"]["mean"]
    )
    assert worst.wire_bytes
    assert played[0].redraw_ms > worst.processor_ms


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_hard_moments_are_in_the_games(name):
    _, quad, top, ghost, _ = games.plans(name).values()
    game = Game(**quad.arguments)
    first_clear = next(game.lines for keys in quad.keys if game.tick(keys) & events.CLEARED)
    assert first_clear == 4
    assert top.arguments["level"] == game.rules.levels[1]
    assert top.outcome[3] > 0
    assert any(tick & events.DROPPED for tick in ghost.events) == (game.rules.up == "drop")


@pytest.mark.parametrize(
    ("words", "least"),
    [([], 0), ([3], 10), ([3, 4], 14), ([3, 5], 18), ([3, 6], 20), ([15, 16], 20)],
)
def test_the_floor(words, least):
    assert wire.floor_bytes(words) == least


def test_the_baseline_sends_a_whole_screen_at_its_floor():
    assert wire.screen_bytes == wire.floor_bytes(list(range(512))) == 2240


def test_a_tap_is_timed_to_the_last_change_before_a_still_frame():
    blank, moved = (bytes(32),), (b"\x01".ljust(32, b"\0"),)
    changes = [[1, 9], [22], [], [61], [81]]
    frames = [
        measure.Frame(tick, tick * 20, 0, times, moved if tick else blank, moved, 0, 2)
        for tick, times in enumerate(changes)
    ]
    (tap,) = latency.answers(measure.Played(Plan({}, taps=[0, 4]), wire, frames))
    assert (tap["measured"].first_ms, tap["measured"].settled_ms) == (3, 24)
    assert tap["floor"].settled_ms == 0.5
    assert latency.worst_first_ms([tap["measured"]]) == pytest.approx(3 + 1000 / 60)
    assert latency.median_settled_ms([tap["measured"]]) == pytest.approx(24 + 500 / 60)


def test_a_longer_game_holds_no_more_than_a_few_bigger_numbers(monkeypatch):
    monkeypatch.setattr(core_alone, "SHORT_TICKS", 2000)
    core = core_alone.measure("standard")
    assert core["long"]["ticks"] == 10 * core["short"]["ticks"] == 20_000
    assert core["long"]["peak_bytes"] - core["short"]["peak_bytes"] < 512
