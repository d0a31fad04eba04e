"""Boards to flash. No test here sees this computer's serial ports or drives, or the network."""

import functools
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner
from serial.tools.list_ports_common import ListPortInfo

from blocfall_tools import paths
from blocfall_tools.cli import main
from blocfall_tools.config import boards
from blocfall_tools.device import bootsel, link, ports, wake
from blocfall_tools.packaging import image, stock
from support.bridge import PATIENCE_S, Board
from support.toy_package import use_package

RASPBERRY_PI = 0x2E8A
compile_all = image._compile_all


@functools.cache
def compile_once(package, arch):
    return compile_all(arch)


@pytest.fixture(autouse=True)
def usb(monkeypatch, tmp_path):
    """The list of serial ports that the tools see."""
    listing = []
    monkeypatch.setattr(ports, "comports", lambda: listing)
    monkeypatch.setattr(ports, "LOOKS", 1)
    monkeypatch.setattr(bootsel, "PLACES", [])
    monkeypatch.setattr(bootsel, "LABELS", tmp_path / "labels")
    monkeypatch.setattr(stock, "SITE", (tmp_path / "no site").as_uri())
    monkeypatch.setattr(link, "GREETING_WAIT_S", PATIENCE_S)
    return listing


@pytest.fixture
def list_port(usb):
    def list_port(port, vendor=RASPBERRY_PI):
        listed = ListPortInfo(port, skip_link_detection=True)
        listed.vid, listed.description = vendor, "Board in FS mode"
        usb.append(listed)

    return list_port


@pytest.fixture
def impatient(usb, monkeypatch):
    """For a board that will never answer."""
    monkeypatch.setattr(link, "GREETING_WAIT_S", 0.1)
    monkeypatch.setattr(wake, "QUIET_S", 0.2)


@pytest.fixture
def plug(micropython, tmp_path, list_port, monkeypatch):
    """Plugs in a new `Board`."""
    monkeypatch.setattr(image, "_compile_all", lambda arch: compile_once(paths.PACKAGE, arch))
    plugged = []

    def plug(files=None, **options):
        board = Board(micropython, tmp_path / f"board{len(plugged)}", files, **options)
        board.plug_in()
        plugged.append(board)
        list_port(board.port)
        return board

    yield plug
    for board in plugged:
        board.unplug()


@pytest.fixture
def small_game(tmp_path, monkeypatch):
    """One module of machine code in place of the firmware, for tests that never run it."""
    package = tmp_path / "small_game"
    (package / "drivers").mkdir(parents=True)
    (package / "drivers/fast.py").write_text("@micropython.viper\ndef one() -> int:\n    return 1")
    use_package(monkeypatch, package)


class _Download(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        content = self.server.files.get(self.path[1:])
        self.send_response(200 if content else 404)
        if content and (claimed := getattr(self.server, "claimed_bytes", len(content))):
            self.send_header("Content-Length", str(claimed))
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def site(usb, monkeypatch):
    """A local server in micropython.org's place. It has `files`, and lists its `requests`."""
    with HTTPServer(("127.0.0.1", 0), _Download) as server:
        server.files, server.requests = {}, []
        monkeypatch.setattr(stock, "SITE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def game(plug):
    """The flash of a Pico that is up to date."""
    return image.build(boards.load("pico").source, "x64")


@pytest.fixture
def blocfall():
    """Runs the command and gives its output. If it `fails`, it must say why in one last line."""

    def run(*arguments, fails=False, answer=None):
        words = list(map(str, arguments))
        result = CliRunner().invoke(main, words, input=answer, catch_exceptions=False)
        assert result.exit_code == int(fails), result.output
        if fails:
            assert result.output.splitlines()[-1].startswith("Error: ")
        return result.output

    return run
