"""What CONTROLS may name: an NES pad, a Wii controller, or a module of the builder's own."""

import subprocess
from types import SimpleNamespace

import pytest

from blocfall.keys import CCW, CW, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP
from blocfall_tools import paths
from blocfall_tools.sim.virtual import FirmwareCrash
from blocfall_tools.sim.virtual.controls import Controls
from blocfall_tools.sim.virtual.pads import NesPad, WiiController
from support.handheld import Handheld, column_of, presses, well_of

NO_PINS = dict.fromkeys(["STICK_X", "STICK_Y", "STICK_SWITCH", "BUTTON_CW", "BUTTON_CCW"])
NO_PINS["BUTTON_NEW"] = None
NES = NO_PINS | {"CONTROLS": "nes", "NES_CLOCK": 2, "NES_LATCH": 3, "NES_DATA": 4}
WII = NO_PINS | {"CONTROLS": "wii", "WII_SCL": 5, "WII_SDA": 4}
KEYS = {"left": LEFT, "right": RIGHT, "down": DOWN, "up": UP | FIRM, "cw": CW, "ccw": CCW}
KEYS |= {"new": NEW, "hold": HOLD}


def read_while_held(board, key):
    board.press(key)
    board.frames(1)
    keys = board.device.controls.read()
    board.release(key)
    board.frames(8)
    return keys


def play(board, start):
    board.deal()
    board.taps(start)
    board.until(lambda: board.scene == "play" and board.game.ticks > 20)
    return board.game


def plays(board, start):
    game = play(board, start)
    column = column_of(game)
    board.taps("left", "left", "right")
    assert column_of(game) == column - 1
    board.taps("up")
    board.frames(40)
    return game.placed == 1 and board.well() == well_of(game) and not board.panel.faults


def test_an_nes_pad_alone_plays_and_has_every_key():
    with Handheld(**NES) as board:
        assert plays(board, "new")
        assert {key: read_while_held(board, key) for key in KEYS} == KEYS
        assert not board.circuit.nes.faults


def test_an_nes_pad_that_is_unplugged_presses_nothing():
    with Handheld(**NES) as board:
        board.circuit.nes = None
        board.boot()
        assert (board.scene, board.device.controls.read()) == ("title", 0)


@pytest.mark.parametrize("display", ["st7920", "ssd1306"])
@pytest.mark.parametrize(("kind", "start"), [("nunchuk", "ccw"), ("classic", "new")])
def test_a_wii_controller_alone_plays_even_on_an_oleds_wires(display, kind, start):
    with Handheld(**WII, DISPLAY=display) as board:
        board.circuit.wii.plug(kind)
        assert plays(board, start)
        wanted = KEYS | ({"new": 0, "hold": 0} if kind == "nunchuk" else {})
        assert {key: read_while_held(board, key) for key in KEYS} == wanted
        assert not board.circuit.wii.faults


def test_a_classic_controllers_other_buttons():
    wanted = {"X": CW, "Y": CCW, "home": 0} | dict.fromkeys(["R", "ZL", "ZR", "-"], HOLD)
    with Handheld(**WII) as board:
        board.circuit.wii.plug("classic")
        board.boot()
        for button, key in wanted.items():
            board.circuit.wii.held = {button}
            assert board.device.controls.read() == key


@pytest.mark.parametrize(
    ("path", "moves"),
    [
        ([(0, 1.65)] * 5 + [(2.9, 1.65)] * 2, LEFT),  # It snaps back past the centre.
        (
            [(0, 1.65), (0.5, 0.5), (1.65, 0), (1.65, 0), (2.8, 0.5)] + [(3.3, 1.65)] * 6,
            LEFT | RIGHT,
        ),
        ([(0.2, 0.85)] * 9, LEFT),  # It sags by 30 degrees.
        ([(1.9, 1.4), (1.4, 1.9)] * 9, 0),
    ],
)
def test_a_nunchuks_stick_has_the_sticks_filters(path, moves):
    with Handheld(**WII) as board:
        masks = play(board, "ccw") and board.record_keys()
        for x, y in [*path, *[(1.65, 1.65)] * 9]:
            board.controls.stick.update(x=x, y=y)
            board.frames(1)
        counts = [presses(masks, key) for key in (LEFT, RIGHT, DOWN, UP)]
        assert counts == [bool(moves & key) for key in (LEFT, RIGHT, DOWN, UP)]


def test_a_key_that_is_held_at_power_on_is_seen():
    with Handheld(**WII) as board:
        board.circuit.wii.plug("classic")
        board.press("new")
        board.boot()
        assert board.scene == "self-test"


@pytest.mark.parametrize("kind", [None, "guitar"])
def test_the_title_asks_for_a_missing_wii_controller_and_goes_on_with_one(kind):
    with Handheld(**WII) as board:
        board.circuit.wii.plug(kind)
        board.boot()
        board.settle()
        assert board.shows("no wii controller")
        board.circuit.wii.plug("nunchuk")
        board.frames(60)
        assert not board.shows("wii")
        assert plays(board, "ccw")
        assert not board.circuit.wii.faults


@pytest.mark.parametrize(("frames_out", "scene"), [(0, "play"), (20, "pause")])
def test_a_wii_controller_that_is_pulled_out_moves_nothing_and_comes_back(frames_out, scene):
    with Handheld(**WII) as board:
        masks = play(board, "ccw") and board.record_keys()
        board.circuit.wii.plug(None)
        board.frames(frames_out)
        board.circuit.wii.plug("nunchuk")
        board.frames(40)
        assert (board.scene, any(masks)) == (scene, False)
        assert read_while_held(board, "left") == LEFT
        assert not board.circuit.wii.faults


def test_a_wii_controller_that_is_pulled_out_beside_a_stick_pauses_too():
    with Handheld(CONTROLS="wii", WII_SCL=5, WII_SDA=4) as board:
        board.start_game()
        board.circuit.wii.plug(None)
        board.frames(60)
        assert board.scene == "pause"


def test_the_models_report_haste():
    nes, wii = NesPad(Controls()), WiiController(Controls())
    nes.set_latch(0, 1)
    nes.set_latch(0.5, 0)
    wii.receive(0, b"\xf0\x55")
    wii.receive(9000, b"\xfb\x00")
    wii.receive(40_000, b"\x00")
    assert wii.send(40_100, 6) == b"\xff" * 6
    assert (len(nes.faults), len(wii.faults)) == (1, 2)


LOCKED = """
import micropython, sys
class Pin:
    IN = OUT = PULL_UP = 1
    def __init__(self, *how, **more): pass
    def value(self, level=None): return step & 1
class I2C:
    def __init__(self, *how, **more): pass
    def writeto(self, address, data): self.asked = data[0]
    def readfrom_into(self, address, answer):
        for at in range(6):
            answer[at] = 1 if self.asked else (step >> 4) * (at * 34 + 37) + at & 255
        if self.asked:
            answer[5] = sys.argv[2] == "classic"
class Board:
    CONTROLS = sys.argv[1]
    NES_CLOCK = NES_LATCH = NES_DATA = WII_I2C = WII_SCL = WII_SDA = 0
    class display: bus = "spi"
sys.modules["machine"] = sys.modules[__name__] = __import__(__name__)
from blocfall.drivers.pads import WithPad
step = seen = 0
read = WithPad(Board, [], 0).read
micropython.heap_lock()
for step in range(2000):
    seen |= read()
micropython.heap_unlock()
print(seen)
"""


@pytest.mark.parametrize(
    ("name", "kind"), [("nes", ""), ("wii", "nunchuk"), ("wii", "classic"), ("mine", "")]
)
def test_reading_allocates_nothing(micropython, tmp_path, name, kind):
    add(tmp_path, mine="def read():\n    return 255\n")
    printed = subprocess.check_output(
        [micropython, "-c", LOCKED, name, kind],
        cwd=tmp_path,
        env={"MICROPYPATH": str(paths.PACKAGE.parent)},
    )
    assert int(printed) == 511 - (NEW | HOLD) * (kind == "nunchuk")


def add(flash, **modules):
    (flash / "own/controls").mkdir(parents=True)
    for name, source in modules.items():
        (flash / f"own/controls/{name}.py").write_text(source)


SETTABLE = """\
from blocfall.keys import CW, HOLD, LEFT, RIGHT
down = 0
def read():
    return down
"""


def test_a_module_alone_plays_and_its_up_drops(tmp_path):
    add(tmp_path, mine=SETTABLE)
    with Handheld(flash=tmp_path, **NO_PINS, CONTROLS="mine") as board:
        board.boot()
        mine = board.module("mine")
        board.press = lambda key: setattr(mine, "down", KEYS[key] & ~FIRM)
        board.release = lambda key: setattr(mine, "down", 0)
        assert plays(board, "new")


def test_a_module_beside_pins_has_only_the_keys_that_it_names(tmp_path):
    add(tmp_path, mine=SETTABLE + "KEYS = HOLD\n")
    with Handheld(flash=tmp_path, CONTROLS="mine", BUTTON_NEW=None, STICK_SWITCH=None) as board:
        assert plays(board, "ccw")
        board.module("mine").down = HOLD | NEW
        assert board.device.controls.present == CW | CCW | HOLD
        assert read_while_held(board, "cw") == CW | HOLD


@pytest.mark.parametrize(
    ("modules", "words"),
    [
        ({}, "mine.py is missing"),
        ({"mine": "\nimport nothing"}, "mine.py, line 2: ImportError:"),
        ({"mine": "\n\ndef read(:"}, "mine.py, line 3: SyntaxError:"),
        ({"mine": "import sys\nsys.exit()"}, "mine.py, line 2: SystemExit:"),
        ({"mine": "def read():\n    return 1 // 0"}, "mine.py, line 2: ZeroDivision"),
        ({"mine": "from bus import read", "bus": "def read():\n\n    [][0]"}, "bus.py, line 3:"),
        ({"mine": "def read():\n    pass"}, "mine.py: gave None"),
        ({"mine": "def reed():\n    return 0"}, "mine.py has no function"),
        ({"mine": SETTABLE + "KEYS = (LEFT, CW)"}, "mine.py: KEYS must be keys"),
        ({"mine": SETTABLE + "KEYS = LEFT | RIGHT | CW"}, "mine.py: DOWN needed"),
    ],
)
def test_the_screen_names_a_module_that_fails_and_the_line(tmp_path, modules, words):
    add(tmp_path, **modules)
    with Handheld(flash=tmp_path, **NO_PINS, CONTROLS="mine") as board:
        with pytest.raises(FirmwareCrash):
            board.frames(1)
        assert board.shows(words)


def test_a_module_that_fails_in_play_costs_no_game(tmp_path):
    add(tmp_path, mine=SETTABLE)
    with Handheld(flash=tmp_path, CONTROLS="mine") as board:
        board.start_game()
        del board.module("mine").down
        with pytest.raises(FirmwareCrash):
            board.frames(2)
        assert board.shows("mine.py, line 4:")
    with Handheld(flash=tmp_path, CONTROLS="mine") as board:
        board.boot()
        assert board.scene == "pause"


def test_the_manuals_module_plays(tmp_path):
    page = (paths.BOARDS.parent / "docs/controls.md").read_text("utf-8")
    add(tmp_path, my_pad=page.split("```py\n")[1].split("```")[0])
    with Handheld(flash=tmp_path, **NO_PINS, CONTROLS="my_pad") as board:

        def send(time_us, count):
            wired = enumerate(["left", "right", "down", "up", "cw", "ccw"])
            return bytes([255 - sum(board.controls.is_down(key, 0) << bit for bit, key in wired)])

        board.circuit.devices_on = lambda *pins: {0x20: SimpleNamespace(send=send)}
        assert plays(board, "ccw")


def test_a_dpad_needs_no_up():
    with Handheld("pico-dpad", BUTTON_UP=None) as board:
        board.open("settings", "buttons")
        assert "hard drop" not in board.labels
        board.taps("ccw", "ccw")
        board.pick("how to play")
        assert board.page.text == ""
        game = board.start_game()
        column = column_of(game)
        board.taps("left")
        assert column_of(game) == column - 1


def test_a_board_with_no_controls_setting_loads_none_of_this():
    with Handheld() as board:
        board.start_game()
        assert "blocfall.drivers.pads" not in board.sandbox.modules
