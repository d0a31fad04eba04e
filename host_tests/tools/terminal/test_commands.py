from pathlib import Path

from click.testing import CliRunner

from blocfall.core import MODES, RULE_SETS
from blocfall_tools.cli import main
from blocfall_tools.play import window

SAMPLE = str(Path(__file__).parents[2] / "data" / "replay-v1.json")


def blocfall(*arguments):
    return CliRunner().invoke(main, arguments)


def test_rules_gives_a_line_to_each_rule_set_and_mode():
    lines = blocfall("rules").output.splitlines()
    assert [line.split()[0] for line in lines] == ["Rule", *RULE_SETS, "Modes:", *MODES]
    assert max(map(len, lines)) < 80


def test_play_says_when_there_is_no_terminal():
    result = blocfall("play", "--terminal")
    assert result.exit_code == 1
    assert "not a terminal" in result.output


def test_replay_prefers_the_window(monkeypatch):
    shown = []
    monkeypatch.setattr(window, "has_display", lambda: True)
    monkeypatch.setattr(window, "show_replay", shown.append)
    assert blocfall("replay", SAMPLE).output == ""
    assert [replay.rules for replay in shown] == ["trs80"]


def test_replay_with_nowhere_to_show_it_prints_the_result(monkeypatch):
    monkeypatch.setattr(window, "has_display", lambda: False)
    assert blocfall("replay", SAMPLE).output == (
        "trs80 sprint, lost: score 420, lines 2, level 6, pieces 15, time 0:48\n"
    )


def test_replay_refuses_a_missing_file_in_one_line():
    result = blocfall("replay", "no-such-file")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "cannot read no-such-file" in result.output
