"""A short soak, and proof that it sees each kind of trouble."""

import pytest

from blocfall_tools.errors import UserError
from blocfall_tools.sim.unixport import board
from lab.soak import run

SHORT_HOURS = 0.3
ROOMY_BYTES = round(264_000 * board.SIZE_HERE)  # Every program fits at once.

pytestmark = pytest.mark.usefixtures("micropython")

TROUBLES = {
    "ZeroDivisionError": "if frames == 500: 1 // 0",
    "is not what the firmware drew": "if frames == 30: launch.app.device.display.pixels[0] = 0x55",
    "is not a fresh drawing": "if frames == 20: launch.app.device.display.canvas.fill(0, 40, 2, 2)",
    "rules were broken": "if frames == 500: machine.SPI(0, baudrate=200_000).write(b'x')",
    "the display did not sleep": "launch.app.device.display.sleep = int",
}


def spoil(monkeypatch, statement):
    """Do this as well, before every frame."""
    spoiler = f"""
import machine
from blocfall import launch
frames, kept, on_frame = 0, None, machine.on_frame
def spoil():
    global frames, kept
    if launch.app:
        frames += 1
        {statement}
    on_frame()
machine.on_frame = spoil
"""
    compiled = board._compiled

    def build(*arguments):
        files = compiled(*arguments)
        return files | {"main.py": spoiler.encode() + files["main.py"]}

    monkeypatch.setattr(board, "_compiled", build)


def test_a_short_soak_finds_16_kb_free_in_every_screen_of_a_pico_w():
    seen = run.soak(SHORT_HOURS, seed=1, heap_bytes=run.PICO_W_BYTES)
    assert not seen.failures, "\n".join(seen.failures)
    assert {"title", "play", "demo", "initials", "bot play", "cable pause", "asleep"} < set(
        seen.visits
    )
    assert seen.redrawn > 100
    assert seen.resumed > 0


@pytest.mark.parametrize(("name", "left_out"), [("pico", []), ("pico-st7789", ["demo"])])
def test_the_smallest_heap_never_runs_out(name, left_out):
    seen = run.soak(0.4, seed=1, board_name=name)  # Its restarts leave less time to weigh the heap.
    assert not seen.failures, "\n".join(seen.failures)
    assert seen.left_out == left_out


def test_a_heap_that_runs_out_is_a_failure(monkeypatch):
    spoil(monkeypatch, "if launch.app.has_had_input and not frames % 900: bytearray(200_000)")
    assert "too little memory" in run.soak(SHORT_HOURS, seed=1).failures[0]


def test_the_soak_goes_on_after_a_soft_restart(monkeypatch):
    spoil(monkeypatch, "if frames == 500: machine.soft_reset()")
    seen = run.soak(0.01, seed=1, heap_bytes=ROOMY_BYTES)
    assert seen.restarts >= 2
    assert seen.simulated_s >= 36


@pytest.mark.parametrize("complaint", TROUBLES)
def test_trouble_is_seen(monkeypatch, complaint):
    spoil(monkeypatch, TROUBLES[complaint])
    assert complaint in run.soak(SHORT_HOURS, seed=1, heap_bytes=ROOMY_BYTES).failures[0]


def test_a_colour_panel_is_compared_too(monkeypatch):
    spoil(monkeypatch, "if frames == 600: launch.app.device.display.canvas.fill(0, 40, 2, 2, 5)")
    seen = run.soak(SHORT_HOURS, seed=1, heap_bytes=ROOMY_BYTES, board_name="pico-st7789")
    assert seen.quiet_moments > 5
    assert "is not a fresh drawing" in seen.failures[0]
    assert seen.failures[0].partition("\n")[2].count("X") == 4


def test_a_board_that_cannot_show_every_screen_is_refused():
    with pytest.raises(UserError, match="soak a board that has a stick"):
        run.soak(SHORT_HOURS, seed=1, board_name="pico-dpad")


def test_a_screen_that_is_never_reached_is_a_failure():
    assert "stick was never shown" in run.soak(0.001, seed=1).failures


def test_a_leak_is_seen(monkeypatch):
    spoil(monkeypatch, "if not frames % 300: kept = [kept]")
    seen = run.soak(SHORT_HOURS, seed=1, heap_bytes=2 * ROOMY_BYTES, power_cuts=False)
    assert "the live heap grew" in seen.failures[-1]
