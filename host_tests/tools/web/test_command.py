"""`blocfall web`: the runtime's cache, the folder that it writes, and its server."""

import _thread
import http.client
import re
import shutil
import signal
import webbrowser
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from blocfall_tools.cli import main
from blocfall_tools.errors import UserError
from blocfall_tools.play.web import runtime, server, site


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Leaves only this script on PATH, as npm."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (None, "install Node.js"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", r"ENOTFOUND\); check the network"),
        ("echo other > x.tgz", "checksum"),
    ],
)
def test_trouble_with_npm_names_its_fix_and_leaves_nothing(npm, tmp_path, script, advice):
    if script:
        npm(script)
    result = CliRunner().invoke(main, ["web", "--out", str(tmp_path / "site")])
    assert result.exit_code == 1 and re.search(advice, result.output)
    assert not (tmp_path / "site").exists() and not (tmp_path / "home").exists()


def test_the_cache_needs_no_npm_and_a_damaged_one_is_fetched_again(fetched, npm, user_folder):
    shutil.copytree(fetched, user_folder)
    whole = runtime.load()
    assert whole["micropython.wasm"].startswith(b"\0asm")
    [good], [cached] = fetched.rglob("*.tgz"), user_folder.rglob("*.tgz")
    cached.write_bytes(good.read_bytes()[:-1])
    npm(f"/bin/cp '{good}' .")
    assert runtime.load() == whole
    assert cached.read_bytes() == good.read_bytes()


def test_the_site_is_small_has_the_licence_and_names_no_other_host(built):
    assert sum(map(len, built.values())) < 1_000_000
    assert b"Damien P. George" in built["licences.txt"] and b"licences.txt" in built[site.INDEX]
    ours = [name for name in built if not name.startswith("micropython") and name != "icon.svg"]
    assert [name for name in ours if re.search(rb"https?://", built[name])] == []


def test_out_replaces_an_earlier_site_and_nothing_else(built, tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    (out / "style.css").write_text("mine")
    with pytest.raises(UserError, match=r"style\.css is not from an earlier"):
        site.write(built, out)
    with pytest.raises(UserError, match="is a file"):
        site.write(built, out / "style.css")
    (out / "style.css").rename(out / "mine.css")
    site.write(built | {"main.js": b"old"}, out)
    site.write(built, out)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == built | {"mine.css": b"mine"}


def test_a_busy_port_is_reported():
    with server.listen({}, 0) as first, pytest.raises(UserError, match="another --port"):
        assert first.socket.getsockname()[0] == "127.0.0.1"
        server.listen({}, first.server_port)


def test_it_opens_the_browser_and_serves_only_the_site(built, tmp_path, monkeypatch):
    def browse(address):
        try:
            for path in ("/?x", "/micropython.wasm", *outside):
                connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=10)
                connection.request("GET", path)
                with connection.getresponse() as answer:
                    answer.read()
                    answers.append(answer.status == 200 and answer.getheader("Content-Type"))
        finally:
            _thread.interrupt_main()  # Ctrl-C

    answers, outside = [], ("/secret.txt", "/../secret.txt", f"/{tmp_path}/secret.txt", "/site.py")
    (tmp_path / "secret.txt").write_text("not the site's")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(site, "build", lambda: built)
    monkeypatch.setattr(webbrowser, "open", browse)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    try:
        result = CliRunner().invoke(main, ["web", "--port", "0"])
    finally:
        signal.signal(signal.SIGINT, usual)
    assert result.exit_code == 0 and "http://127.0.0.1:" in result.output
    assert answers == ["text/html; charset=utf-8", "application/wasm"] + [False] * 4
