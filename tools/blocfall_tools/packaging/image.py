"""What a board's flash should hold, as a table of paths and contents."""

import importlib.metadata
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import mpy_cross

from blocfall.boardfile.parts import DISPLAYS
from blocfall_tools import paths
from blocfall_tools.config.boards import BoardFile, checked_result
from blocfall_tools.errors import UserError
from blocfall_tools.files import scratch_folder
from blocfall_tools.packaging.compact import Bundling, Listing, compact

Files = dict[str, bytes]  # A path is from the flash's root, with forward slashes.

MAIN = "main.py"
BOARD = "board.py"
LIBRARY = "lib/blocfall"
CHECKED_BOARD = "assets/checked_board.txt"  # A compiled build has this under LIBRARY.
# The LCD's driver is installed twice. The game's copy cannot clash with anyone else's st7920.py,
# which also comes before the public copy in a search.
GAME_DRIVER = "drivers/_st7920.py"  # This is under LIBRARY.
PUBLIC_DRIVER = "lib/st7920.mpy"
DRIVER_MARK = b"blocfall/st7920.py"  # The public copy gives this as its source's name.
_CODE = (".py", ".mpy", ".pyc", ".py.unused")  # The last is from stray_sources.py.
MAIN_MARK = b"# Blocfall"  # Every version of our main.py begins with this.

# These serve when there is no board to ask. A Pico 2's ARM cores run armv6m code too.
CHIP_ARCHES = {"rp2": "armv6m", "esp32": "xtensawin", "esp32s3": "xtensawin", "esp32c3": "rv32imc"}
STANDARD_BOARDS = {"rp2": "pico", "esp32": "esp32", "esp32s3": "esp32s3", "esp32c3": "esp32c3"}
BYTECODE = "bytecode"  # This is the architecture of a port that runs no machine code.
_OLDEST_MPY_CROSS = (1, 26)  # pyproject.toml asks for the same.
_STRAY_SOURCES = Path(__file__).with_name("stray_sources.py")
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
        ("launch", "faces.pane"),
        ("switcher", "screens.device", "drivers.controls", "saves.settings"),
        ("screens.play", "faces.game_view", "faces.well_view", "faces.readouts"),
        ("drivers.tft", "drivers.colour_canvas"),
        ("faces.colour", "faces.palette"),
        ("programs.home",),
        ("screens.versus", "session.match", "faces.opposition"),
    ),
    spare=("drivers._st7920.ST7920",),
)

# The build makes these tables, by running their modules here with a stand-in for `micropython`.
_TABLES = (
    "core._shapes.FAMILIES",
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


def sources() -> Files:
    """The modules and assets as they are written, by the same kind of path."""
    return _read(modules() + assets())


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
    return is_asset or (path.startswith(f"{LIBRARY}/") and path.endswith(_CODE))


def is_foreign_driver(content: bytes | None) -> bool:
    """Whether what is found at `PUBLIC_DRIVER` is someone else's."""
    return content is not None and DRIVER_MARK not in content


def build(board_source: str, arch: str | None, debug: bool = False) -> Files:
    """The whole flash: the package compiled for `arch`, or left as source if that is None.

    With `debug`, each module is compiled as it stands.
    """
    library = package(arch, debug)
    if arch:
        library[CHECKED_BOARD] = checked_result(board_source).encode()
    driver = paths.ST7920.read_bytes()
    public = {PUBLIC_DRIVER: _compile(driver, DRIVER_MARK.decode(), arch)} if arch else {}
    return {
        BOARD: board_source.encode(),
        **{f"{LIBRARY}/{name}": content for name, content in library.items()},
        **public,
        MAIN: paths.MAIN.read_bytes(),
    }


def package(arch: str | None, debug: bool = False) -> Files:
    """The part of a build that is the same for every board file, by path from `LIBRARY`."""
    if not arch:
        return sources()
    _refuse_old_mpy_cross()
    return (_compile_sources(arch) if debug else _compile_all(arch)) | _read(assets())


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
    places = {name: paths.ST7920 if name == GAME_DRIVER else paths.PACKAGE / name for name in names}
    return {name: path.read_bytes() for name, path in places.items()}


def _compile_sources(arch: str) -> Files:
    def compile_one(name: str, source: bytes) -> tuple[str, bytes]:
        return _as_mpy(name), _compile(source, f"/{LIBRARY}/{name}", arch)

    texts = _read(modules())
    with ThreadPoolExecutor() as pool:
        return dict(pool.map(compile_one, texts, texts.values()))


def _compile_all(arch: str) -> Files:
    listings = compacted(machine_code=arch != BYTECODE)
    lines = bool(os.environ.get("BLOCFALL_LINE_NUMBERS"))  # They take heap.

    def compile_one(name: str, listing: Listing) -> tuple[str, bytes]:
        # The name for tracebacks costs no heap if it is the path that the board holds anyway.
        shown = f"/{LIBRARY}/{_as_mpy(name)}"
        return _as_mpy(name), _compile(listing.text.encode(), shown, arch, lines)

    try:
        with ThreadPoolExecutor() as pool:
            return dict(pool.map(compile_one, listings, listings.values()))
    except UserError as error:
        raise UserError(in_the_source(error.message, listings)) from error


def _as_mpy(name: str) -> str:
    return name.removesuffix(".py") + ".mpy"


def _compile(text: bytes, shown: str, arch: str, lines: bool = True) -> bytes:
    with scratch_folder() as scratch:
        source, output = scratch / "module.py", scratch / "module.mpy"
        source.write_bytes(text)
        target = [] if arch == BYTECODE else [f"-march={arch}"]
        options = [*target, "-O0" if lines else "-O3", "-s", shown, "-o", str(output)]
        try:
            _mpy_cross(*options, str(source))
        except UserError as error:
            raise UserError(error.message.replace(str(source), shown)) from error
        return output.read_bytes()


@cache
def _compact(sources: tuple[tuple[str, bytes], ...], machine_code: bool) -> dict[str, Listing]:
    if not machine_code:  # This is the page's build. It has room, and imports private modules.
        return compact(dict(sources), machine_code=False)
    command = [sys.executable, "-IBc", _MAKE_TABLES, str(paths.PACKAGE.parent), *_TABLES]
    made = subprocess.run(command, capture_output=True, text=True, check=False)
    tables = dict(zip(_TABLES, made.stdout.splitlines(), strict=False))
    guarded = dict(sources)
    guarded["__init__.py"] = guarded.get("__init__.py", b"") + b"\n" + _STRAY_SOURCES.read_bytes()
    listings = compact(guarded, replace(_BUNDLING, tables=tables))  # It names a syntax error.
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
