"""The virtual board's clock, sandbox and flash, each under a tiny main.py."""

import sys
import textwrap
import threading
from contextlib import ExitStack

import pytest

from blocfall.boardfile import parts
from blocfall_tools.errors import UserError
from blocfall_tools.sim.virtual import TICKS_WRAP_US, FirmwareCrash, PowerCut, VirtualBoard

LOOP = """
    import time
    try:
        while True:
            print(time.ticks_ms())
            time.sleep_us(10_000)
    finally:
        print("tidied")
"""


@pytest.fixture
def boot(tmp_path):
    """Makes a board whose main.py is the given text."""
    with ExitStack() as stack:

        def make(source, **options):
            main = tmp_path / "main.py"
            main.write_text(textwrap.dedent(source))
            return stack.enter_context(VirtualBoard(main=main, **options))

        yield make


def test_run_stops_on_the_dot_and_frames_at_a_frames_end(boot):
    board = boot(LOOP)
    board.run(25)
    assert (board.now_ms, board.frame_count, board.serial) == (25, 2, ["0", "10", "20"])
    board.frames(2)
    assert (round(board.now_ms), board.serial[3:], board.ending) == (40, ["30"], None)


def test_a_stall_passes_with_no_frame(boot):
    board = boot(LOOP)
    board.frames(1)
    board.stall(300)
    board.frames(1)
    assert board.serial == ["0", "310"]


def test_ticks_wrap(boot):
    board = boot(LOOP, uptime_us=TICKS_WRAP_US - 15_000)
    board.frames(3)
    assert list(map(int, board.serial)) == [2**30 - 15, 2**30 - 5, 5]
    time = board.module("time")
    assert time.ticks_us() == pytest.approx(15_000, abs=50)
    assert (time.ticks_diff(5, 2**30 - 5), time.ticks_diff(2**30 - 5, 5)) == (10, -10)
    assert time.ticks_add(2**30 - 5, 10) == 5


def test_a_drivers_sleep_does_not_end_a_frame(boot, tmp_path):
    drivers = tmp_path / "blocfall" / "drivers"
    drivers.mkdir(parents=True)
    for folder in (drivers, drivers.parent):
        (folder / "__init__.py").touch()
    (drivers / "slow.py").write_text("import time\ntime.sleep_us(100)")
    board = boot("from blocfall.drivers import slow", package=drivers.parent)
    board.run(1)
    assert (board.ending, board.frame_count) == ("returned", 0)


def test_ctrl_c(boot):
    board = boot(LOOP)
    board.run(15)
    board.interrupt()
    assert (board.ending, board.serial[-1]) == ("interrupted", "tidied")


@pytest.mark.parametrize(
    ("error", "ending"), [(KeyboardInterrupt, "interrupted"), (PowerCut, "power cut")]
)
def test_the_hook_can_raise_at_any_call(boot, error, ending):
    board = boot(LOOP)
    calls = []

    def hook(name):
        calls.append(name)
        if len(calls) == 3:
            raise error

    board.circuit.on_call = hook
    board.frames(10)
    assert (board.ending, calls) == (ending, ["time.ticks", "time.sleep", "time.ticks"])


@pytest.mark.parametrize(
    "source",
    ["1 / 0", "import sys\ntry:\n 1 / 0\nexcept Exception as error:\n sys.print_exception(error)"],
)
def test_a_crash_surfaces_even_if_main_catches_it(boot, source):
    board = boot(source)
    with pytest.raises(FirmwareCrash, match="ZeroDivisionError"):
        board.frames(1)
    assert board.ending == "crashed"


def test_firmware_that_makes_no_frames_fails_and_does_not_hang(boot):
    with pytest.raises(FirmwareCrash, match="stopped making frames"):
        boot("import blocfall, time\nwhile True: time.sleep_ms(1000)").frames(1)


def test_leaving_ends_the_thread(boot):
    before = threading.active_count()
    with boot(LOOP) as board:
        board.frames(1)
    assert (threading.active_count(), board.ending) == (before, "power cut")


@pytest.mark.parametrize("name", ["typing", "dataclasses", "enum", "blocfall_tools", "blocfall.x"])
def test_what_micropython_lacks_cannot_be_imported(boot, name):
    with pytest.raises(FirmwareCrash, match="no module named"):
        boot(f"import {name}").frames(1)


def test_each_boot_has_its_own_modules_and_can_unload_them(boot):
    board = boot("""
        import sys
        first = __import__("blocfall.boardfile", None, None, ("check",))
        del sys.modules["blocfall.boardfile"]
        import blocfall.boardfile
        print(blocfall.boardfile is first, blocfall.boardfile.__name__, sys.platform)
    """)
    board.frames(1)
    assert board.serial == ["False blocfall.boardfile rp2"]
    packages = [board.module("blocfall"), boot("").module("blocfall"), sys.modules["blocfall"]]
    assert len(set(packages)) == 3
    assert not {"board", "machine", "micropython"} & set(sys.modules)


def test_settings_are_added_to_the_board_file_even_if_wrong(boot):
    board = boot(
        "exec(open('board.py', 'rb').read()); print(LCD_HZ, TYPO)", LCD_HZ=50_000, TYPO="x"
    )
    board.frames(1)
    assert board.serial == ["50000 x"]


@pytest.mark.parametrize(
    ("degrees", "seen"),
    [(0, ["ab", "cd"]), (90, ["ca", "db"]), (180, ["dc", "ba"]), (270, ["bd", "ac"])],
)
def test_the_screen_is_the_panel_turned_clockwise(boot, degrees, seen):
    board = boot("", ROTATION=degrees)
    board.panel.picture = lambda: ["ab", "cd"]
    assert board.screen() == seen


def test_files_stay_in_the_flash_and_writes_are_logged(boot, tmp_path):
    flash = tmp_path / "flash"
    board = boot(
        """
        import os
        os.mkdir("saves")
        for path, text in (("saves/a", "old"), ("/../saves/b", "new")):
            with open(path, "w") as file:
                file.write(text)
        os.rename("saves/b", "/saves/a")
        with open("saves/a") as file:
            print(file.read(), os.stat("saves/a")[6])
        """,
        flash=flash,
    )
    board.frames(1)
    assert board.serial == ["new 3"]
    assert [path.name for path in flash.rglob("*")] == ["saves", "a"]
    assert [(round(w.time_us / 1000), w.action, w.path) for w in board.flash_writes] == [
        (0, "mkdir", "/saves"),
        (45, "open", "/saves/a"),
        (90, "open", "/saves/b"),
        (135, "rename", "/saves/a"),
    ]


def test_a_display_with_a_row_and_no_model_says_where_to_add_one(monkeypatch):
    monkeypatch.setitem(parts.DISPLAYS, "twin", parts.DISPLAYS["ssd1306"])
    with pytest.raises(UserError, match=r"no model of a twin display.*virtual/panels\.py"):
        VirtualBoard(DISPLAY="twin")
