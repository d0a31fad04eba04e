"""What a board's flash should hold, as a table of paths and contents."""

import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import mpy_cross

from blocfall.boardfile.parts import DISPLAYS
from blocfall_tools import paths
from blocfall_tools.config.boards import BoardFile, checked_result
from blocfall_tools.errors import UserError
from blocfall_tools.packaging.compact import Bundling, Listing, compact

Files = dict[str, bytes]  # A path is from the flash's root, with forward slashes.

MAIN = "main.py"
BOARD = "board.py"
LIBRARY = "lib/blocfall"
CHECKED_BOARD = "assets/checked_board.txt"  # A compiled build has this under LIBRARY.
MAIN_MARK = b"# Blocfall"  # Every version of our main.py begins with this.

# These serve when there is no board to ask. A Pico 2's ARM cores run armv6m code too.
CHIP_ARCHES = {"rp2": "armv6m", "esp32": "xtensawin", "esp32s3": "xtensawin", "esp32c3": "rv32imc"}
STANDARD_BOARDS = {"rp2": "pico", "esp32": "esp32", "esp32s3": "esp32s3", "esp32c3": "esp32c3"}
BYTECODE = "bytecode"  # This is the architecture of a port that runs no machine code.
_OLDEST_MPY_CROSS = (1, 26)  # pyproject.toml asks for the same.
_PARSING = threading.Lock()  # CPython 3.11's parser can fail if two threads use it at once.

# Each module costs a board heap and time, so the compiled build has few. These are the public ones,
# and those that the firmware or a tool imports by a name in a string.
_BUNDLING = Bundling(
    named=frozenset(
        ["core.events", "keys", "launch", "switcher", "screens.play", "screens.versus", "remote"]
        + ["programs." + path.stem for path in paths.PACKAGE.glob("programs/*.py")]
        + ["drivers." + part.driver.split(".")[0] for part in DISPLAYS.values()]
        + ["faces." + part.face.split(".")[0] for part in DISPLAYS.values()]
        + ["faces." + part.face.split(".")[0] + "_game" for part in DISPLAYS.values()]
    ),
    bundles=(
        ("core",),
        ("launch", "faces.pane", "drivers.piezo"),
        ("switcher", "screens.device", "drivers.controls", "saves.settings"),
        ("screens.play", "faces.game_view", "faces.well_view", "faces.readouts"),
        ("faces.colour", "faces.palette"),
        ("programs.home",),
        ("screens.versus", "session.match", "faces.opposition"),
    ),
)

# The build makes these tables, by running their modules here with a stand-in for `micropython`.
_TABLES = (
    "core._shapes._CELLS",
    "faces.font._SMALL_SHEET",
    "faces.font._LARGE_SHEET",
    "faces.colour._SHEET",
    "sound._SOUNDS",
    "sound._ENDS",
    "sound._STARTS",
)
_MAKE_TABLES = """
import importlib, sys, types
same = lambda value: value
sys.modules["micropython"] = types.SimpleNamespace(const=same, native=same, viper=same)
sys.path.insert(0, sys.argv[1])
for module, _, name in (table.rpartition(".") for table in sys.argv[2:]):
    print(ascii(getattr(importlib.import_module("blocfall." + module), name)))
"""


def modules() -> list[str]:
    """The package's source files, by path from its own folder."""
    found = (path.relative_to(paths.PACKAGE) for path in paths.PACKAGE.rglob("*.py"))
    return sorted(path.as_posix() for path in found)


def assets() -> list[str]:
    """The fonts, tunes and texts that the firmware reads from flash, by the same kind of path."""
    return sorted(f"assets/{path.name}" for path in paths.PACKAGE.glob("assets/*.txt"))


def check_board(board: BoardFile, chip: str) -> None:
    """Refuse a board file that is not for the connected chip, and show a good one's warnings."""
    if chip != board.settings.CHIP:
        raise UserError(
            f"{board.path.name} is for an {board.settings.CHIP} chip, but this board has an "
            f"{chip}; flash with --board {STANDARD_BOARDS[chip]}, or with a file made from that one"
        )
    board.show_warnings()


def is_ours(path: str) -> bool:
    """Whether some version of the game could have put this file on a flash, under `LIBRARY`."""
    is_asset = path.startswith(f"{LIBRARY}/assets/") and path.endswith(".txt")
    return is_asset or (path.startswith(f"{LIBRARY}/") and path.endswith((".py", ".mpy", ".pyc")))


def build(board_source: str, arch: str | None) -> Files:
    """The whole flash: the package compiled for `arch`, or left as source if that is None."""
    library = package(arch)
    if arch:
        library[CHECKED_BOARD] = checked_result(board_source).encode()
    return {
        BOARD: board_source.encode(),
        **{f"{LIBRARY}/{name}": content for name, content in library.items()},
        MAIN: paths.MAIN.read_bytes(),
    }


def package(arch: str | None) -> Files:
    """The part of a build that is the same for every board file, by path from `LIBRARY`."""
    if arch:
        _refuse_old_mpy_cross()
    return (_compile_all(arch) if arch else _read(modules())) | _read(assets())


def compacted(machine_code: bool = True) -> dict[str, Listing]:
    """What is compiled: fewer modules than the source has, with fewer names."""
    with _PARSING:
        return _compact(tuple(_read(modules()).items()), machine_code)


def in_the_source(traceback: str, listings: dict[str, Listing]) -> str:
    """The same text, with each place in a compiled module given as its source's file and line."""

    def place(found: re.Match[str]) -> str:
        listing = listings.get(found[1] + ".py")
        origin = listing and listing.origin(int(found[2]))
        return f'"firmware/{LIBRARY}/{origin[0]}", line {origin[1]}' if origin else found[0]

    return re.sub(rf'"/{LIBRARY}/([\w/]+)\.mpy", line (\d+)', place, traceback)


def mpy_format() -> str:
    """The .mpy format that the installed mpy-cross writes, such as "6.3"."""
    return str(re.findall(r"mpy v([\d.]+)", _mpy_cross("--version"))[0])


def _refuse_old_mpy_cross() -> None:
    version = importlib.metadata.version("mpy-cross")
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_MPY_CROSS:
        raise UserError(
            f"mpy-cross {version} is too old, and writes code that crashes an ESP32-C3; "
            "run `pip install --upgrade mpy-cross`, or install Blocfall again"
        )


def _read(names: list[str]) -> Files:
    return {name: (paths.PACKAGE / name).read_bytes() for name in names}


def _compile_all(arch: str) -> Files:
    listings = compacted(machine_code=arch != BYTECODE)
    try:
        with ThreadPoolExecutor() as pool:
            return dict(pool.map(partial(_compile, arch=arch), listings, listings.values()))
    except UserError as error:
        raise UserError(in_the_source(error.message, listings)) from error


def _compile(name: str, listing: Listing, arch: str) -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        source.write_bytes(listing.text.encode())
        compiled = name.removesuffix(".py") + ".mpy"
        # The name for tracebacks costs no heap if it is the path that the board holds anyway.
        shown = f"/{LIBRARY}/{compiled}"
        target = [] if arch == BYTECODE else [f"-march={arch}"]
        lines = [] if os.environ.get("BLOCFALL_LINE_NUMBERS") else ["-O3"]  # They take heap.
        _mpy_cross(*target, *lines, "-s", shown, "-o", str(output), str(source))
        return compiled, output.read_bytes()


@cache
def _compact(sources: tuple[tuple[str, bytes], ...], machine_code: bool) -> dict[str, Listing]:
    if not machine_code:  # This is the page's build. It has room, and imports private modules.
        return compact(dict(sources), machine_code=False)
    command = [sys.executable, "-IBc", _MAKE_TABLES, str(paths.PACKAGE.parent), *_TABLES]
    made = subprocess.run(command, capture_output=True, text=True, check=False)
    tables = dict(zip(_TABLES, made.stdout.splitlines(), strict=False))
    listings = compact(dict(sources), replace(_BUNDLING, tables=tables))  # It names a syntax error.
    if made.returncode:
        raise UserError(f"cannot build the firmware's tables: {made.stderr.splitlines()[-1]}")
    return listings


def _mpy_cross(*arguments: str) -> str:
    try:
        process = mpy_cross.run(
            *arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        )
    except OSError as error:
        raise UserError(
            f"mpy-cross will not run here: {error.strerror}; install Blocfall again"
        ) from error
    output: str = process.communicate()[0]
    if process.returncode:
        reason = " ".join(output.split()).removeprefix("Traceback (most recent call last): ")
        raise UserError(f"mpy-cross could not compile the firmware: {reason}")
    return output
