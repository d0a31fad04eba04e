"""The emulated Pico's runner, as far as it goes with no MicroPython image."""

import shutil
import struct

import pytest
from click.testing import CliRunner

from blocfall.core import MODES, RULE_SETS
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError
from lab.pico import script, table
from lab.pico.__main__ import main
from lab.pico.board import Pico
from lab.pico.figures import Span, longest_deaf_ms
from support import stock_images

# This Thumb program follows the list of (address, value) that comes after it. It stores each value;
# but where the address is 0, it counts the value down, at 24 ns a step, and then reads the pins.
FOLLOW = struct.pack(
    "<12H",
    *(0xA405, 0x23D0, 0x061B),  # r4 = the list; r3 = the pins' registers
    *(0xCC03, 0x2800, 0xD001, 0x6001, 0xE7FA),  # Take a pair, and store it.
    *(0x3901, 0xD1FD, 0x6858, 0xE7F6),  # Count down, and read.
)
SPI_CONTROL, SPI_DATA, SPI_DIVIDER = 0x4003C000, 0x4003C008, 0x4003C010
SET_UP_SPI = [(SPI_DIVIDER, 250), (SPI_CONTROL, 2 << 8 | 7)]  # 167 kHz
SELECT_THE_LCD = [(0x40014004 + 8 * 17, 5), (0xD0000024, 1 << 17), (0xD0000014, 1 << 17)]


@pytest.fixture
def npm():
    if not shutil.which("npm"):
        pytest.skip("needs npm on PATH")


def wait(ms):
    return 0, round(ms * 1e6 / 24)


def pico(*pairs, board="pico"):
    program = FOLLOW + b"".join(struct.pack("<II", *pair) for pair in (*pairs, wait(60_000)))
    return Pico(boards.load(board), program)


def test_frames_are_timed_by_their_readings_until_the_program_stops(npm):
    with pico(wait(5), wait(1), wait(16), wait(20)) as board:
        for _ in range(3):
            board.frame()
        assert [round(time_us / 1000) for time_us in board.frames_us] == [5, 22, 42]
        board.power_cycle()
        script.follow(board, "wait 10; press left cw; wait 20; release")
        assert len(board.frames_us) == 2


def test_the_wire_reaches_the_strict_model_of_the_display(npm):
    command = [(SPI_DATA, byte) for byte in (0xF8, 0x30, 0x00)]
    with pico(*SET_UP_SPI, *SELECT_THE_LCD, wait(50), *command) as board:
        board.wait(60)
    with (
        pico(*SET_UP_SPI, *SELECT_THE_LCD, wait(30), *command) as board,
        pytest.raises(UserError, match=r"broke the display's rules.* 40 ms"),
    ):
        board.wait(60)


def test_a_board_or_a_step_that_it_cannot_take_is_named():
    with pytest.raises(UserError, match="pico-oled is not a Pico with a display on SPI"):
        pico(board="pico-oled")
    with pytest.raises(UserError, match="cannot do 'tap start'"):
        script.follow(None, "tap start")


def test_an_image_for_another_chip_is_refused(tmp_path):
    (tmp_path / "esp.bin").write_bytes(stock_images.esp_bin("esp32"))
    result = CliRunner().invoke(main, ["--micropython", str(tmp_path / "esp.bin"), "table"])
    assert "give one for a Pico or a Pico W" in result.output


def test_the_figures_of_a_span():
    span = Span(frames_us=[0, 16_000, 35_000, 50_000], asleep_us=40_000)
    assert (span.hz(), span.longest_frame_ms(), span.awake_percent()) == (60, 19, 20)
    # The picture changes for 10 ms after the press is read, and then again after a long quiet.
    span.changes_us = [15_000, 18_000, 26_000, 49_000]
    assert span.settled_ms([16_000]) == pytest.approx(10 + 16.667 / 2)
    assert span.settled_ms([50_000]) is None


def test_only_a_gap_with_a_flash_write_in_it_is_excused():
    assert longest_deaf_ms([0, 30_000, 130_000, 170_000], [60_000]) == 40


def test_a_figure_is_bold_if_it_misses_its_target_as_it_is_shown():
    figures = [table.Figure(value, "{:.1f}", 18, 16) for value in (18.04, 18.06, 15.9, None)]
    assert list(map(str, figures)) == ["18.0", "**18.1**", "**15.9**", ""]


@pytest.mark.parametrize("display", ["LCD", "colour"])
def test_the_table_has_every_rule_set_and_mode(display):
    cases = [case for case in table.cases() if case.display == display]
    assert {case.rules for case in cases} == set(RULE_SETS)
    assert {case.mode for case in cases} == set(MODES)
