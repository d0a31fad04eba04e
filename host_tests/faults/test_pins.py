"""Pins and panels that look right in a board file, and go wrong on a real chip."""

from dataclasses import replace

import pytest

from blocfall.boardfile.check import BoardError, check
from blocfall_tools.config import boards
from blocfall_tools.config.board_warnings import warnings_for
from blocfall_tools.sim.virtual import VirtualBoard
from blocfall_tools.sim.virtual.tft import Module, Tft, module_for
from support.handheld import Handheld, column_of


def warnings(name, **changes):
    return warnings_for(check(boards.load(name).values | changes, "mine.py"))


@pytest.mark.parametrize("name", boards.names())
def test_no_ready_board_gets_a_warning(name):
    assert warnings(name) == []


@pytest.mark.parametrize(
    ("name", "light"), [("pico", "LCD_BACKLIGHT"), ("pico-st7789", "TFT_BACKLIGHT")]
)
@pytest.mark.parametrize(
    ("piezo", "pin", "problem"),
    [(14, 15, "shares a PWM frequency"), (16, 1, "shares a PWM"), (0, 16, "is one PWM output")],
)
def test_a_piezo_and_a_backlight_on_one_pwm_are_both_named(name, light, piezo, pin, problem):
    no_cable = {"LINK_TX": None, "LINK_RX": None}
    [warning] = warnings(name, PIEZO=piezo, **{light: pin}, **no_cable)
    assert warning.startswith(f"mine.py: PIEZO = {piezo} {problem}")
    assert f"{light} = {pin}" in warning
    for better in warning.rpartition(": ")[2].split(", "):
        assert warnings(name, PIEZO=int(better), **{light: pin}, **no_cable) == []


def test_an_esp32_has_a_pwm_for_each_pin():
    assert warnings("esp32-st7789", PIEZO=12, FREE_PINS=12) == []


@pytest.mark.parametrize(("piezo", "light"), [(21, 5), (14, 15), (14, 13)])
def test_the_virtual_pico_shares_its_pwm_as_the_chip_does(piezo, light):
    with VirtualBoard("pico-lcd-1.14", PIEZO=piezo, TFT_BACKLIGHT=light, BUTTON_CW=3) as board:
        machine = board.module("machine")
        backlight = machine.PWM(machine.Pin(light), freq=5000, duty_u16=0xFFFF)
        machine.PWM(machine.Pin(piezo), freq=440, duty_u16=0).duty_u16(0x8000)
        assert round(board.panel.brightness, 1) == (0.5 if piezo == 21 else 1)
        backlight.freq(5000)
        assert board.tone_hz == (440 if light == 13 else 5000)


def test_buttons_that_close_to_3v3_would_stick_on_a_pico_2():
    [warning] = warnings("pico", BUTTONS_CLOSE_TO="3V3")
    assert all(words in warning for words in ("Pico 2", "wire them to GND", "8.2k or less"))
    assert warnings("esp32", BUTTONS_CLOSE_TO="3V3") == []


@pytest.mark.parametrize(("name", "pin", "other"), [("esp32c3", 20, 21), ("esp32s3", 44, 43)])
@pytest.mark.parametrize("ends", [("LINK_RX", "LINK_TX"), ("LINK_TX", "LINK_RX")])
def test_a_cable_on_the_consoles_pin_would_send_ctrl_c(name, pin, other, ends):
    [warning] = warnings(name, **dict(zip(ends, (pin, other), strict=True)), FREE_PINS=(pin, other))
    assert warning.startswith(f"mine.py: {ends[0]} = {pin} ")
    assert "the cable will send Ctrl-C" in warning


def test_so_might_any_other_signal_there():
    assert "Ctrl-C" in warnings("esp32c3", LCD_DATA=20)[0]
    assert "Ctrl-C" in warnings("esp32", BUTTON_NEW=3, FREE_PINS=3)[0]
    assert warnings("esp32c3", LINK_TX=21, LINK_RX=2, FREE_PINS=(2, 21)) == []


@pytest.mark.parametrize(
    ("changes", "trouble"),
    [
        ({"LINK_RX": 39}, "LINK_RX = 39 glitches low whenever the stick is read"),
        ({"BUTTON_NEW": 36, "PULLED_UP_PINS": 36}, "BUTTON_NEW = 36 glitches"),
        ({"LINK_RX": 37}, "LINK_RX = 37 has no pull-up"),
    ],
)
def test_an_esp32s_input_only_pins_are_warned_of(changes, trouble):
    [warning] = warnings("esp32-st7789", **changes)
    assert trouble in warning


def test_a_button_with_a_pull_up_of_its_own_works_on_an_input_only_pin():
    dpad = {"BUTTON_LEFT": 34, "BUTTON_RIGHT": 35, "BUTTON_DOWN": 36}
    with Handheld("esp32", **dpad, PULLED_UP_PINS=(34, 35, 36)) as board:
        game = board.start_game()
        column = column_of(game)
        board.frames(30)
        board.taps("left")
        assert column_of(game) == column - 1


@pytest.mark.parametrize("wrong", [{"TFT_CLOCK": 19}, {"TFT_DATA": 19}, {"TFT_SPI": 1}])
def test_an_esp32_goes_over_26_mhz_only_on_its_own_spi_pins(wrong):
    wrong |= {"LINK_TX": None, "LINK_RX": None}
    with pytest.raises(BoardError, match=r"TFT_HZ = 40000000 is over the 26\.7 MHz .*restarting"):
        warnings("esp32-st7789", TFT_HZ=40_000_000, **wrong)
    assert "rounded down" in warnings("esp32-st7789", TFT_HZ=30_000_000, **wrong)[0]
    assert warnings("esp32-st7789", TFT_HZ=26_000_000, **wrong) == []
    assert warnings("esp32-st7789", TFT_HZ=40_000_000) == []
    assert warnings("esp32-cyd", TFT_HZ=40_000_000) == []


def test_the_virtual_esp32_refuses_that_too():
    with VirtualBoard("esp32") as board:
        machine = board.module("machine")
        machine.SPI(2, 40_000_000, sck=machine.Pin(18), mosi=machine.Pin(23))
        with pytest.raises(OSError, match=r"26\.7 MHz"):
            machine.SPI(2, 40_000_000, sck=machine.Pin(19), mosi=machine.Pin(23))


@pytest.mark.parametrize(
    ("name", "light"), [("pico", "LCD_BACKLIGHT"), ("pico-st7789", "TFT_BACKLIGHT")]
)
def test_a_backlight_that_is_on_when_low_is_dark_then_full_dimmed_and_asleep(name, light):
    with Handheld(name, **{light: 13}, BACKLIGHT_ON="low") as board:
        duties, set_light = [], board.circuit.light
        board.circuit.light = lambda pin, duty: (
            pin == 13 and duties.append(round(duty, 2)),
            set_light(pin, duty),
        )
        board.boot()
        assert (duties[0], duties[-1]) == (1, 0)
        board.open("settings", "screen", "brightness")
        board.taps("left", "left")
        assert duties[-1] == 0.5
        board.app.sleep_after = 10
        board.frames(20)
        assert duties[-1] == 1
        board.app.sleep_after = 1000
        board.taps("cw")
        board.frames(8)
        assert duties[-1] == 0.5
        assert not board.panel.faults


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("said", "module"),
    [
        ({"TFT_SIZE": "280x240"}, Module(size=(280, 240), offset=(20, 0))),
        ({"TFT_SIZE": "240x240"}, Module(size=(280, 240), offset=(20, 0))),
        ({"TFT_SIZE": "240x135"}, Module(size=(320, 240))),
        (
            {"TFT_SIZE": "160x128", "DISPLAY": "st7735"},
            Module("st7735", (160, 128), (1, 2), inverted=False, memory=(162, 132)),
        ),
    ],
)
def test_no_random_memory_shows_even_if_the_size_is_wrong(said, module, rotation):
    with Handheld("pico-st7789", panel=Tft(module), ROTATION=rotation, **said) as board:
        board.frames(1)
        assert 4 < len(board.panel.first_picture.getcolors(1 << 16)) <= 16
        assert not board.panel.faults


def test_a_280x240_panel_starts_at_20():
    board = check(boards.load("pico-st7789").values | {"TFT_SIZE": "280x240"}, "mine.py")
    assert module_for(board) == replace(Module(), size=(280, 240), offset=(20, 0))


def test_the_keys_are_read_while_a_colour_panel_wakes():
    with Handheld("pico-lcd-1.3") as board:
        board.boot()
        board.app.sleep_after = 10
        board.frames(30)
        board.app.sleep_after = 1000
        board.press("left")
        board.frames(2)
        board.release("left")
        for _ in range(12):
            before = board.now_ms
            board.frames(1)
            assert board.now_ms - before < 18
        assert board.panel.brightness == 1
        assert not board.panel.faults
