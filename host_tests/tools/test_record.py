"""`blocfall record`, and the pictures behind it. Pixels are compared, never encoded files."""

import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from blocfall.core import DOWN, LEFT, UP
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.replay import gif, replay_file
from blocfall_tools.replay import recording as replay
from blocfall_tools.sim import picture


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(line):
    return CliRunner().invoke(main, ["record", *line.split()], catch_exceptions=False)


def dots(image, scale):
    """Reads rows of `#` and `.` back from a picture."""
    grey, border = image.convert("L"), picture.BORDER_DOTS * scale
    columns = range(border, image.width - border, scale)
    rows = range(border, image.height - border, scale)
    return ["".join(".#"[grey.getpixel((x, y)) < 128] for x in columns) for y in rows]


def stills(path, scale=1):
    with Image.open(path) as image:
        return [(dots(f, scale), f.info.get("duration")) for f in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("scale", [1, 2, 5])
def test_a_picture_keeps_every_dot(scale):
    rows = ["#..#.", ".##..", "....#"]
    assert dots(picture.render(rows, scale), scale) == rows


def test_a_gif_keeps_each_picture_and_its_time(tmp_path):
    a, b, c = ["#..", "..."], ["#..", ".#."], ["...", ".##"]
    (tmp_path / "x.gif").write_bytes(gif.encode([a] * 6 + [b] * 60 + [c] * 12 + [a] * 6, 60, 3))
    assert stills("x.gif", 3) == [(a, 100), (b, 1000), (c, 200), (a, 100)]


def test_the_demo_lasts_as_asked_and_a_png_is_its_last_picture(user_folder):
    for name in ("a.gif", "a.png"):
        assert record(f"--demo --seconds 2 --rules modern --scale 1 {name}").exit_code == 0
    frames = stills("a.gif")
    assert len(frames) > 10
    assert sum(duration for _, duration in frames) == pytest.approx(2000, abs=20)
    assert frames[-1][0] == stills("a.png")[0][0]
    assert not user_folder.exists()


def test_the_picture_depends_on_the_game_and_not_on_the_chip():
    def shot(options):
        record(f"--demo --seconds 1 --scale 1 {options} a.png")
        return stills("a.png")

    assert shot("--seed 5") == shot("--seed 5 --board esp32c3") != shot("--seed 6")


def test_a_board_file_turns_the_picture_and_may_set_a_fast_clock(tmp_path):
    lines = boards.load("pico").source.splitlines()
    pins = "\n".join(line for line in lines if not line.startswith(("ROTATION", "LCD_HZ")))
    for hz in (200_000, 500_000):
        (tmp_path / "mine.py").write_text(f"{pins}\nROTATION = 0\nLCD_HZ = {hz}\n")
        record(f"--demo --seconds 0.02 --scale 1 --board mine.py {hz}.png")
    assert stills("200000.png") == stills("500000.png")
    assert len(stills("200000.png")[0][0]) == 64


def test_a_replay_that_was_cut_short_ends_with_its_keys():
    replay_file.save(replay.Replay(steps=((30, 0), (30, LEFT), (30, DOWN))), "r.json")
    record("--scale 1 r.json a.gif")
    assert sum(duration for _, duration in stills("a.gif")) == pytest.approx(1500, abs=40)


def test_a_lost_game_ends_on_its_well_and_not_on_the_title():
    lost = replay.Replay("modern", steps=((1, UP), (9, 0)) * 30)
    assert lost.result().over
    replay_file.save(lost, "r.json")
    record("--scale 1 r.json end.png")
    record("--scale 1 --seconds 0.01 r.json start.png")
    [(start, _)], [(end, _)] = stills("start.png"), stills("end.png")
    assert end != start
    wall = start[-1].index("#")  # where the floor begins
    assert [row[wall] for row in end[40:]] == [row[wall] for row in start[40:]] == ["#"] * 88


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a.gif", "say what to record"),
        ("--demo r.json a.gif", "say what to record"),
        ("--demo a.jpg", ".gif or .png"),
        ("--demo nowhere/a.gif", "no folder"),
        ("--demo --seconds 0 a.gif", "--seconds must be"),
        ("--demo --seconds nan a.gif", "--seconds must be"),
        ("--demo --rules x a.gif", "standard"),
        ("--demo --board x a.gif", "pico"),
        ("missing.json a.gif", "cannot read"),
        ("--seed 2 r.json a.gif", "its own rules"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(tmp_path, line, words):
    result = record(line)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert words in result.output
    assert not list(tmp_path.iterdir())


def test_a_colour_gif_ends_on_the_very_colours_of_the_png():
    for name in ("a.gif", "a.png"):
        assert record(f"--demo --seconds 3 --board pico-lcd-1.14 --scale 2 {name}").exit_code == 0
    with Image.open("a.gif") as moving, Image.open("a.png") as last:
        moving.seek(moving.n_frames - 1)
        assert moving.n_frames > 10
        assert moving.convert("RGB").tobytes() == last.tobytes()
        assert last.size == (2 * (240 + 8), 2 * (135 + 8))
        assert 8 < len(last.getcolors()) <= 17
