"""The wiring table and diagram, and the copies of them in boards/ and docs/."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from blocfall.boardfile import check
from blocfall_tools import boards, paths
from blocfall_tools.cli import main
from blocfall_tools.wiring import diagram, plan

DOCS = paths.BOARDS.parent / "docs"
EACH_BOARD = pytest.mark.parametrize("name", boards.names())
WIRED = [name for name in boards.names() if not name.startswith("pico-lcd")]


def settings(name, **changes):
    return check(boards.load(name).values | changes, name)


def wiring(*arguments):
    return CliRunner().invoke(main, ["wiring", *map(str, arguments)], catch_exceptions=False)


def labels(svg):
    """Each piece of text, in the order drawn, with its height on the page."""
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return [("".join(text.itertext()).strip(), round(float(text.get("y")))) for text in texts]


def what_is_drawn(svg):
    """The words and the number of dots of each colour, which every schemdraw draws alike."""
    dots = ElementTree.fromstring(svg).findall(".//{*}circle")
    colours = Counter(re.search(r"fill:([#\w]+)", dot.get("style"))[1] for dot in dots)
    return [words for words, _ in labels(svg)], colours


def rows(board):
    return [tuple(re.split(r"  +", line)[-2:]) for line in plan.table(board)[1:]]


def test_the_pico_is_wired_by_its_physical_pins():
    assert set(rows(settings("pico"))) >= {
        ("1 GND", "GND, pin 38"),
        ("2 VCC", "5V (VBUS), pin 40"),
        ("4 RS", "GP17, pin 22"),
        ("5 R/W", "GP19, pin 25"),
        ("6 E", "GP18, pin 24"),
        ("15 PSB (measure first)", "GND, pin 38"),
        ("17 RST", "GP20, pin 26"),
        ("+5V (give it 3.3 V)", "3V3, pin 36"),
        ("VRx", "GP26, pin 31"),
        ("VRy", "GP27, pin 32"),
        ("SW", "GP22, pin 29"),
        ("one leg", "GP10, pin 14"),
        ("+", "GP15, pin 20"),
    }


def test_a_colour_panels_spare_pins_are_tied():
    wires = dict(rows(settings("pico-st7789", TFT_CS=None, TFT_BACKLIGHT=None)))
    assert (wires["CS, if it has one"], wires["BLK, BL or LED"]) == ("GND, pin 38", "3V3, pin 36")
    assert dict(rows(settings("esp32-st7789", TFT_RESET=None)))["RES or RST"] == "3V3"


def test_what_is_not_wired_to_a_pin():
    wires = dict(rows(settings("esp32c3")))
    assert (wires["17 RST"], wires["SW"], wires["VRx"]) == ("5V", "leave open", "GPIO0")
    assert "+" not in wires


@pytest.mark.parametrize("display", ["st7920", "sh1106", "ili9341"])
def test_the_diagram_puts_both_ends_of_each_wire_on_one_line(display):
    board = settings(
        "esp32-st7789" if display == "ili9341" else "esp32", DISPLAY=display, BUTTON_NEW=15
    )
    drawn = labels(diagram.svg(board))
    for leg, to in rows(board):
        heights = {y for words, y in drawn if words == leg}
        assert heights & {y for words, y in drawn if words in (to, f"to {to}")}, leg
    text = " ".join(words for words, _ in drawn)
    assert "Power the stick from 3.3 V" in text
    assert ("Before you ground PSB" in text) == (display == "st7920")


@EACH_BOARD
def test_a_board_files_header_is_its_wiring_table(name):
    board = boards.load(name)
    assert "".join(f"# {line}\n" for line in plan.table(board.settings)) in board.source


@pytest.mark.parametrize("name", WIRED)
def test_the_manuals_diagram_is_current(name, tmp_path):
    fresh, kept = tmp_path / "fresh.svg", DOCS / "wiring" / f"{name}.svg"
    assert wiring("--board", name, "--out", fresh).exit_code == 0
    mend = f"run: blocfall wiring --board {name} --out docs/wiring/{name}.svg"
    assert what_is_drawn(kept.read_bytes()) == what_is_drawn(fresh.read_bytes()), mend


@pytest.mark.parametrize("name", ["pico", "esp32", "esp32s3", "esp32c3"])
def test_the_manual_gives_each_boards_diagram_and_oled_pins(name):
    wires = dict(rows(settings(name, DISPLAY="ssd1306")))
    row = f"| `{name}` | [diagram](wiring/{name}.svg) | {wires['SCL or SCK']} | {wires['SDA']} |"
    assert row in (DOCS / "building.md").read_text("utf-8")


def test_the_command_prints_the_table_and_the_warnings():
    output = wiring("--board", "esp32").output
    assert re.search(r"6 E +GPIO18\n", output)
    assert "Before you ground PSB" in output
    assert "Power the stick from 3.3 V" in output


@pytest.mark.parametrize(
    ("out", "refusal"), [("a.png", "ends in .svg"), ("no/a.svg", "cannot write")]
)
def test_a_bad_place_for_the_diagram_gets_one_line(tmp_path, out, refusal):
    result = wiring("--board", "pico", "--out", tmp_path / out)
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert refusal in line
    assert not list(tmp_path.iterdir())
