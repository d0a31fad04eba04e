"""The check that a board file passes on the host, and again at each start."""

import json
import os
import subprocess

import pytest

from blocfall.boardfile import advice
from blocfall.boardfile.check import BoardError, check, names
from blocfall.core import MODES, RULE_SETS, rule_set
from blocfall_tools import paths
from blocfall_tools.config import boards
from blocfall_tools.config.board_warnings import warnings_for

GONE = "(line removed)"
OLED = {"DISPLAY": "ssd1306"}
WII = {"CONTROLS": "wii", "WII_SCL": 5, "WII_SDA": 4}
NES = {"CONTROLS": "nes", "NES_CLOCK": 14, "NES_LATCH": 19}

# The board, what the builder changed, and how the refusal goes on after the file's name.
REFUSALS = [
    ("esp32", {"BUTTON_CW": 34, "STICK_X": 36}, "BUTTON_CW = 34 has no pull-up, .*pin: 14, 19, 25"),
    ("esp32", {"STICK_SWITCH": 39}, "STICK_SWITCH = 39 has no pull-up"),
    ("esp32", {"PIEZO": 36}, "PIEZO = 36 is an input only"),
    ("esp32", {"STICK_X": 4}, "STICK_X = 4 .*no usable ADC; .*pin: 34, 36, 37, 38, 39$"),
    ("pico", {"STICK_Y": 5}, "STICK_Y = 5 .*no usable ADC; move it to a free pin: 27, 28$"),
    ("esp32s3", {"STICK_Y": 14}, "STICK_Y = 14 .*no usable ADC"),
    ("esp32c3", {"STICK_Y": 5}, "STICK_Y = 5 .*no usable ADC"),
    ("pico", {"PIEZO": 10}, "BUTTON_CW = 10 is also the pin of PIEZO; move it to a free pin: 2,"),
    ("pico", {**OLED, "PIEZO": 4}, "OLED_SDA = 4 is also the pin of PIEZO"),
    ("esp32c3", {"PIEZO": 10}, "LCD_CS = 10 is also the pin of PIEZO; .*risk.*: 2, 8, 9, 21$"),
    ("pico", {"STICK_X": 1, "PIEZO": 26, "LCD_CS": 28}, "STICK_X = 1 .*free one.*: 26, 27, 28$"),
    ("pico-st7789", {"TFT_CS": None, "TFT_RESET": None}, "TFT_RESET = None is needed .* no CS"),
    ("pico-st7789", {"TFT_Y_OFFSET": 80}, "TFT_Y_OFFSET = 80 .*a whole number from 0 to 0"),
    ("pico-lcd-1.14", {"TFT_Y_OFFSET": 0}, "TFT_Y_OFFSET = 0 .*a whole number from 1 to 104"),
    ("pico-st7789", {"TFT_SIZE": "135x240"}, "TFT_SIZE = '135x240' .*'240x135', .*'320x240'"),
    ("pico-st7789", {"TFT_INVERT": 1}, "TFT_INVERT = 1 is not allowed; set it to True or False"),
    ("pico", {"PIEZO": 25}, "PIEZO = 25 is used inside the Pico"),
    ("pico", {"PIEZO": 40}, "PIEZO = 40 is not allowed; set it to a GPIO number from 0 to 29"),
    ("pico", {"PIEZO": -1}, "PIEZO = -1 is not allowed"),
    ("esp32", {"PIEZO": 24}, "PIEZO = 24 does not exist"),
    ("esp32", {"PIEZO": 1}, "PIEZO = 1 is the serial console"),
    *[
        (name, {"PIEZO": pin}, f"PIEZO = {pin} is kept for the module's flash")
        for name, pins in {
            "esp32": (6, 11, 16, 17),
            "esp32s3": (26, 37),
            "esp32c3": (12, 17),
        }.items()
        for pin in pins
    ],
    ("esp32s3", {"PIEZO": 19}, "PIEZO = 19 carries USB"),
    ("esp32c3", {"PIEZO": 18}, "PIEZO = 18 carries USB"),
    ("pico", {"LCD_CLOCK": 3}, "LCD_CLOCK = 3 .* when LCD_SPI = 0; .*pin: 2, 6, 18$"),
    ("pico", {"LCD_DATA": 2}, "LCD_DATA = 2 .* when LCD_SPI = 0; .*pin: 3, 7, 19$"),
    ("pico", {"LCD_SPI": 1}, "LCD_CLOCK = 18 .* when LCD_SPI = 1; .*pin: 14\n.*LCD_DATA = 19"),
    ("pico", {**OLED, "OLED_SCL": 7}, "OLED_SCL = 7 .* when OLED_I2C = 0"),
    ("esp32c3", {"LCD_SPI": 2}, "LCD_SPI = 2 is not allowed; set it to 1$"),
    ("pico", {"BUTON_CW": 1, "BUTTON_CW": GONE}, r"BUTON_CW = 1 .*; did you mean BUTTON_CW\?"),
    ("pico", {"lcd_hz": 50_000}, r"lcd_hz = 50000 is not a setting; did you mean LCD_HZ\?"),
    ("pico", {"WIFI_NAME": "x"}, "WIFI_NAME = 'x' is not supported; remove that line$"),
    ("pico", {"BUTTON_START": 1}, "BUTTON_START = 1 is not supported; .*one of .*BUTTON_NEW, "),
    ("pico", {"BUTTON_A": 1}, "BUTTON_A = 1 is not supported"),
    ("pico", {"LCD_BL": 1}, "LCD_BL = 1 is not supported; .*one of LCD_BACKLIGHT, "),
    ("pico", {"DISPLAY": "ssd1309"}, "DISPLAY = 'ssd1309' is not supported; set it to [^?]*$"),
    ("pico", {"DISPLAY": "st7796"}, "DISPLAY = 'st7796' is not supported"),
    ("pico-st7789", {"DISPLAY": "st7735"}, "TFT_SIZE = '240x240' .*set it to '160x128'$"),
    ("pico-st7789", {"TFT_SIZE": "160x128"}, "TFT_SIZE = '160x128' is not allowed"),
    ("pico-st7789", {"TFT_SIZE": "320x170", "TFT_Y_OFFSET": 5}, "TFT_Y_OFFSET = 5 .* 6 to 64$"),
    ("pico", {"BACKLIGHT_ON": 0}, "BACKLIGHT_ON = 0 is not allowed; set it to 'high' or 'low'$"),
    *[
        ("pico", {"CONTROLS": name}, "CONTROLS = .* is not allowed; give 'nes', 'wii' or the name")
        for name in ("my_pad.py", "../pad", "my pad", "", "2pad", "pâd", 5, True, ["nes"])
    ],
    ("esp32-cyd", {"WII_SDA": GONE}, "WII_SDA is missing; .*$"),
    ("esp32-cyd", {"STICK_X": 35}, "STICK_Y is missing; .*$"),
    ("pico", {**WII, "WII_SCL": 7}, "WII_SCL = 7 .* when WII_I2C = 0; .*pin: 5, 9, 13, 21$"),
    ("pico-oled", {**WII, "WII_SCL": 9}, "WII_I2C is the OLED's bus too, .* the other bus$"),
    ("pico-oled", {**WII, "WII_I2C": 1}, "OLED_SCL = 5 is also the pin of WII_SCL"),
    ("esp32", {**NES, "NES_DATA": 36}, "NES_DATA = 36 has no pull-up, .*PULLED_UP_PINS = 36$"),
    ("esp32", {"PULLED_UP_PINS": "36"}, "PULLED_UP_PINS = '36' is not allowed; give GPIO"),
    ("esp32", {"PIEZO": 36, "PULLED_UP_PINS": 36}, "PIEZO = 36 is an input only"),
    (
        "esp32",
        {"BUTTON_CW": 36, "PULLED_UP_PINS": 36, "BUTTONS_CLOSE_TO": "3V3"},
        "BUTTON_CW = 36 is pulled up, so closing it to 3V3 changes nothing",
    ),
    ("pico", {"CHIP": "esp32s2"}, "CHIP = 'esp32s2' is not supported"),
    ("esp32", {"PIEZO": 16, "FREE_PINS": 17}, "PIEZO = 16 is kept .*, add FREE_PINS = 16$"),
    ("esp32", {"PIEZO": 24, "FREE_PINS": 24}, r"PIEZO = 24 does not exist; .*, \d+$"),
    ("esp32", {"BUTTON_CW": 36, "FREE_PINS": 36}, "BUTTON_CW = 36 has no pull-up"),
    ("esp32", {"FREE_PINS": "16"}, "FREE_PINS = '16' is not allowed; give GPIO numbers"),
    ("esp32", {"FREE_PINS": [16, 40]}, r"FREE_PINS = \[16, 40\] is not allowed"),
    ("pico", {"STICK_SWITCH": 15}, "STICK_SWITCH = 15 is also the pin of PIEZO"),
    ("pico", {"BUTTON_NEW": 22, "BUTTON_CW": 22}, "BUTTON_CW = 22 is also the pin of BUTTON_NEW"),
    ("pico", {"BUTTON_NEW": 22, "BUTTONS_CLOSE_TO": "3V3"}, "STICK_SWITCH = 22 is also the pin"),
    ("pico", {"CHIP": GONE}, "CHIP is missing; add a line that sets it to 'esp32', .* or 'rp2'"),
    ("pico", {"BUTTON_CW": GONE}, "BUTTON_CW is missing; add a line"),
    ("pico", {"LCD_CS": GONE}, "LCD_CS is missing"),
    ("pico", {**OLED, "OLED_SDA": GONE}, "OLED_SDA is missing"),
    ("pico", {"BUTTON_CW": None}, "BUTTON_CW = None is not allowed"),
    ("pico", {"BUTTON_DOWN": 2}, "BUTTON_LEFT is missing; add a line"),
    ("pico", {"PIEZO": "GPIO15"}, "PIEZO = 'GPIO15' is not allowed; write PIEZO = 15,"),
    ("pico", {"PIEZO": "gp 7"}, "PIEZO = 'gp 7' is not allowed; write PIEZO = 7,"),
    ("pico", {"BUTTON_LABELS": "A B"}, "BUTTON_LABELS = 'A B' is not allowed; give four words"),
    ("pico", {"BUTTONS_CLOSE_TO": "5V"}, "BUTTONS_CLOSE_TO = '5V' .*'GND' or '3V3'"),
    ("pico", {"BUTTON_NEW": "12"}, "BUTTON_NEW = '12' is not allowed; .*with no quotes"),
    ("pico", {"PIEZO": "None"}, "PIEZO = 'None' is not allowed; .* or None, with no quotes"),
    ("pico", {"BUTTON_NEW": True}, "BUTTON_NEW = True is not allowed"),
    ("pico", {"LCD_HZ": 2.5}, "LCD_HZ = 2.5 is not allowed; set it to a whole number"),
    ("pico", {"LCD_HZ": 49_999}, "LCD_HZ = 49999 .* from 50000 to 1000000"),
    ("pico", {"LCD_HZ": 1_000_001}, "LCD_HZ = 1000001 is not allowed"),
    ("pico", {"ROTATION": 45}, "ROTATION = 45 is not allowed; set it to 0, 90, 180 or 270"),
    ("pico", {"OLED_ADDRESS": 0x78}, r"OLED_ADDRESS = 120 .*0x3C \(printed as 0x78\)"),
    ("pico", {"DISPLAY": "SSD1306"}, r"DISPLAY = 'SSD1306' .*did you mean 'ssd1306'\?"),
    ("pico", {"RULES": "modren"}, r"RULES = 'modren' .*did you mean 'modern'\?"),
    ("pico", {"MODE": "zen"}, "MODE = 'zen' is not allowed; set it to 'marathon', 'dig',"),
    ("pico", {"RULES": "original", "LEVEL": 21}, "LEVEL = 21 .* from 0 to 20"),
]


def edited(name, changes):
    values = boards.load(name).values | changes
    return {setting: value for setting, value in values.items() if value != GONE}


def checked(name, **changes):
    return check(edited(name, changes), "mine.py")


@pytest.mark.parametrize(("name", "changes", "refusal"), REFUSALS)
def test_a_refusal_names_the_file_the_setting_and_the_fix(name, changes, refusal):
    with pytest.raises(BoardError, match=rf"^mine\.py: (?=.*; \w){refusal}"):
        checked(name, **changes)


def test_real_micropython_refuses_in_the_same_words(micropython):
    script = """
import json, sys
from blocfall.boardfile.check import BoardError, check
import pico
print(check(pico.__dict__, "board.py").LCD_CS)
for values in json.load(sys.stdin):
    try:
        check(values, "mine.py")
    except BoardError as error:
        print(error)
"""
    files = [edited(name, changes) for name, changes, _ in REFUSALS]
    expected = ["17"]
    for values in files:
        with pytest.raises(BoardError) as refusal:
            check(values, "mine.py")
        expected += str(refusal.value).splitlines()
    output = subprocess.check_output(
        [micropython, "-c", script],
        input=json.dumps(files),
        env=os.environ | {"MICROPYPATH": f"{paths.PACKAGE.parent}:{paths.BOARDS}"},
        text=True,
    )
    assert output.splitlines() == expected


def test_the_smallest_board_file_gets_these_defaults_for_ever():
    pins = {"STICK_X": 26, "STICK_Y": 27, "BUTTON_CW": 0, "BUTTON_CCW": 1, "BUTTON_NEW": 2}
    given = {"CHIP": "rp2", "LCD_SPI": 0, "LCD_CLOCK": 18, "LCD_DATA": 19, "LCD_CS": 17, **pins}
    board = check(given, "mine.py")
    assert {name for name in vars(board) if name.isupper()} == names()
    left_out = (
        name for name in names() if name not in given and not name.startswith(("TFT_", "LED_"))
    )
    assert {name: getattr(board, name) for name in left_out} == {
        **dict.fromkeys(["LCD_RESET", "OLED_SCL", "OLED_SDA", "STICK_SWITCH", "PIEZO", "LEVEL"]),
        **dict.fromkeys(f"BUTTON_{key}" for key in ("LEFT", "RIGHT", "UP", "DOWN", "HOLD")),
        **dict.fromkeys(["LCD_BACKLIGHT", "OLED_RESET"]),
        **dict.fromkeys(["LINK_TX", "LINK_RX"]),
        **dict.fromkeys(["CONTROLS", "WII_SCL", "WII_SDA", "NES_CLOCK", "NES_LATCH", "NES_DATA"]),
        "WII_I2C": 0,
        "PULLED_UP_PINS": (),
        "BACKLIGHT_ON": "high",
        "OPPONENT": "bot",
        "FREE_PINS": (),
        "BUTTON_LABELS": "CW CCW NEW HOLD",
        "BUTTONS_CLOSE_TO": "GND",
        "DISPLAY": "st7920",
        "ROTATION": 90,
        "LCD_HZ": 200_000,
        "LCD_MODULE": "plain",
        "OLED_I2C": 0,
        "OLED_ADDRESS": 0x3C,
        "OLED_HZ": 400_000,
        "ADC_FULL_SCALE_MV": 3300,
        "RULES": "standard",
        "MODE": "marathon",
    }
    assert checked("esp32c3", ADC_FULL_SCALE_MV=GONE).ADC_FULL_SCALE_MV == 2500


@pytest.mark.parametrize("display", ["st7920", "ssd1306", "sh1106"])
@pytest.mark.parametrize("name", ["pico", "esp32", "esp32s3", "esp32c3"])
def test_changing_display_alone_is_enough(name, display):
    board = checked(name, DISPLAY=display)
    assert (board.DISPLAY, warnings_for(board)) == (display, [])


@pytest.mark.parametrize(
    ("display", "defaults"),
    [
        ("st7789", [24_000_000, "240x240", True, False, False, 0]),
        ("st7735", [12_000_000, "160x128", False, False, False, 0]),
        ("ili9341", [10_000_000, "320x240", False, True, True, 0]),
    ],
)
def test_a_colour_panels_defaults(display, defaults):
    board = checked("pico-st7789", DISPLAY=display, TFT_SIZE=GONE, ROTATION=GONE)
    settings = ("TFT_HZ", "TFT_SIZE", "TFT_INVERT", "TFT_BGR", "TFT_MIRROR", "ROTATION")
    assert [getattr(board, name) for name in settings] == defaults
    assert checked("pico-lcd-1.14").tft_area[:4] == (40, 53, 240, 135)


def test_only_the_chosen_display_needs_pins_or_holds_them():
    assert checked("pico", PIEZO=4, OLED_SCL=GONE).PIEZO == 4
    board = checked("pico", DISPLAY="sh1106", PIEZO=18, BUTTON_CW=16, LCD_CS=GONE, LCD_SPI=GONE)
    assert (board.PIEZO, board.BUTTON_CW) == (18, 16)


@pytest.mark.parametrize(
    ("name", "pins"),
    [("esp32", (0, 2, 5, 12, 15)), ("esp32s3", (0, 3, 45, 46)), ("esp32c3", (8, 9))],
)
def test_a_strapping_pin_is_only_a_warning(name, pins):
    for pin in pins:
        [warning] = warnings_for(checked(name, BUTTON_NEW=pin))
        assert warning.startswith(f"mine.py: BUTTON_NEW = {pin} is a strapping pin")


@pytest.mark.parametrize(("hz", "count"), [(50_000, 0), (500_000, 0), (500_001, 1), (1_000_000, 1)])
def test_a_fast_lcd_clock_is_only_a_warning(hz, count):
    assert len(warnings_for(checked("pico", LCD_HZ=hz))) == count


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_game_that_the_core_plays_can_be_chosen(rules):
    lowest, highest = rule_set(rules).levels
    for mode in MODES:
        for level in (None, lowest, highest):
            board = checked("pico", RULES=rules, MODE=mode, LEVEL=level)
            assert (rules, mode, level) == (board.RULES, board.MODE, board.LEVEL)
    for level in (lowest - 1, highest + 1):
        with pytest.raises(BoardError, match=f"from {lowest} to {highest}"):
            checked("pico", RULES=rules, LEVEL=level)


def test_an_s3_is_warned_of_a_clock_that_it_cannot_make():
    [warning] = warnings_for(checked("esp32s3", LCD_HZ=50_000))
    assert "slower than an ESP32-S3's SPI can go" in warning
    assert warnings_for(checked("esp32s3", LCD_HZ=80_000)) == []


def test_a_pin_that_is_called_free_gets_no_warning():
    assert warnings_for(checked("esp32", BUTTON_NEW=5, FREE_PINS=5)) == []


def test_a_superscript_is_no_pin_number():
    assert (advice.pin_number("GP²"), advice.pin_number("GP2")) == ("", "2")
