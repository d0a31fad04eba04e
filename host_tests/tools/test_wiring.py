"""The wiring table and diagram, and the copies of them in boards/ and docs/."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from blocfall.boardfile.check import check
from blocfall_tools import paths
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.config.wiring import diagram, extras, plan

DOCS = paths.BOARDS.parent / "docs"
EACH_BOARD = pytest.mark.parametrize("name", boards.names())
WIRED = [name for name in boards.names() if not name.startswith(("pico-lcd", "picosystem"))]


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
        ("+, through 330 ohms", "GP15, pin 20"),
    }


def test_a_reprap_controller_is_wired_by_exp1_with_no_psb_or_pot():
    said = wiring("--board", "pico-reprap").output
    assert re.findall(r"EXP1 pin (\d+) .*  (\w+)", said) == [
        ("3", "GP19"),
        ("4", "GP17"),
        ("5", "GP18"),
        ("9", "GND"),
        ("10", "5V"),
    ]
    assert not re.search("PSB|pot", said)


def test_a_colour_panels_spare_pins_are_tied():
    wires = dict(rows(settings("pico-st7789", TFT_CS=None, TFT_BACKLIGHT=None)))
    assert (wires["CS, if it has one"], wires["BLK, BL or LED"]) == ("GND, pin 38", "3V3, pin 36")
    assert dict(rows(settings("esp32-st7789", TFT_RESET=None)))["RES or RST"] == "3V3"


def test_what_is_not_wired_to_a_pin():
    wires = dict(rows(settings("esp32c3")))
    assert (wires["17 RST"], wires["SW"], wires["VRx"]) == ("5V", "leave open", "GPIO0")
    assert "+, through 330 ohms" not in wires


@pytest.mark.parametrize("display", ["st7920", "sh1106", "ili9341"])
def test_the_diagram_puts_both_ends_of_each_wire_on_one_line(display):
    board = settings(
        "esp32-st7789" if display == "ili9341" else "esp32", DISPLAY=display, BUTTON_NEW=15
    )
    drawn = labels(diagram.svg(extras.build(board)))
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
    fix = f"run: blocfall wiring --board {name} --out docs/wiring/{name}.svg"
    assert what_is_drawn(kept.read_bytes()) == what_is_drawn(fresh.read_bytes()), fix


@pytest.mark.parametrize("name", ["pico", "pico-oled", "pico-dpad", "esp32", "esp32s3", "esp32c3"])
def test_the_manual_gives_each_boards_diagram(name):
    row = rf"\| `{name}` \|.*\(wiring/{name}\.svg\)"
    assert re.search(row, (DOCS / "building.md").read_text("utf-8"))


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


def printed(*arguments):
    """Where each (part, leg) of the command's table goes."""
    lines = wiring("--board", *arguments).output.split("\n\n")[0].splitlines()
    found, part = {}, ""
    for line in lines[1:]:
        title, leg, to = re.split(r"  +", line)
        part = title or part
        found[part, leg] = to
    return found


def board_file(tmp_path, lines):
    (tmp_path / "mine.py").write_text(boards.load("pico").source + lines, "utf-8")
    return tmp_path / "mine.py"


def test_new_on_the_sticks_click_is_wired_to_sw_and_needs_no_button(tmp_path):
    wires = printed(board_file(tmp_path, "BUTTON_NEW = 22"))
    assert wires["Stick", "SW (the NEW button)"] == "GP22, pin 29"
    assert "NEW button" not in {part for part, _ in wires}
    assert "set STICK_SWITCH to" in " ".join(wiring("--board", "esp32c3").output.split())


def test_optional_pins_and_one_that_a_pico_lacks(tmp_path):
    file = board_file(tmp_path, "LCD_BACKLIGHT = 29\nFREE_PINS = 29")
    wires = printed(file, "--out", tmp_path / "a.svg")
    assert wires["NPN, such as 2N2222", "base, through 1k"] == "GP29"
    assert wires["ST7920 LCD", "20 BLK (backlight -)"] == "NPN's collector"
    assert ("RST or RES", "GP9, pin 12") in rows(settings("pico-oled", OLED_RESET=9))


def test_every_signal_passes_through_the_level_shifter():
    wires, shifter = printed("esp32c3", "--level-shifter"), "74AHCT125 shifter"
    assert wires["ST7920 LCD", "6 E"] == "shifter pin 8"
    assert (wires[shifter, "9 3A"], wires[shifter, "8 3Y"]) == ("GPIO6", "display's 6 E")
    assert (wires[shifter, "12 4A"], wires[shifter, "11 4Y"]) == ("GND", "leave open")
    assert not any("GPIO" in to for (part, _), to in wires.items() if part == "ST7920 LCD")
    assert "runs on 3.3 V" in wiring("--board", "pico-oled", "--level-shifter").output


@pytest.mark.parametrize(("name", "boosted"), [("pico", True), ("pico-dpad", False)])
def test_on_a_battery_nothing_hangs_on_usb(name, boosted):
    wires = printed(name, "--battery", *["--level-shifter"] * boosted)
    assert not any("VBUS" in to for to in wires.values())
    assert wires["1N5817 diode", "banded end"] == "VSYS, pin 39"
    assert (("5 V boost converter", "OUT") in wires) == boosted


@pytest.mark.parametrize("extra", ["battery", "level-shifter"])
def test_the_manuals_other_diagrams_are_current(extra, tmp_path):
    fresh, kept = tmp_path / "fresh.svg", DOCS / "wiring" / f"pico-{extra}.svg"
    wiring("--board", "pico", f"--{extra}", "--out", fresh)
    fix = f"run: blocfall wiring --board pico --{extra} --out docs/wiring/{kept.name}"
    assert what_is_drawn(kept.read_bytes()) == what_is_drawn(fresh.read_bytes()), fix


def test_an_s3s_builder_is_told_of_the_in_out_pads():
    assert "IN-OUT" in wiring("--board", "esp32s3").output
