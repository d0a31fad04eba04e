"""`blocfall flash` on a Pico in BOOTSEL mode, and by real esptool on a blank ESP32."""

import errno
import os
import sys

import pytest

from blocfall_tools.config import boards
from blocfall_tools.device import bootsel, esp_loader
from blocfall_tools.packaging import image, stock
from support import stock_images as images
from support.serial_devices import BlankEsp32C3, Device

INFO = "UF2 Bootloader v3.0\r\nModel: Raspberry Pi\r\nBoard-ID: {}\r\n"
CP210X = 0x10C4
pytestmark = pytest.mark.usefixtures("small_game")


@pytest.fixture
def drive(tmp_path, monkeypatch, site):
    """Mounts a drive, where `system` would, below the test's folder."""
    site.files[stock.RELEASES["pico"].file] = images.uf2()
    site.files[stock.RELEASES["pico2"].file] = images.uf2(images.RP2350)

    def drive(folder="media/ada/RPI-RP2", board_id="RPI-RP2", system="linux"):
        places = [f"{tmp_path}/{place}" for place in bootsel.places(system)]
        monkeypatch.setattr(bootsel, "PLACES", places)
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "INFO_UF2.TXT").write_text(INFO.format(board_id))
        return tmp_path / folder / "blocfall.uf2"

    return drive


@pytest.fixture
def esp32(tmp_path, site, list_port, impatient):
    site.files[stock.RELEASES["esp32c3"].file] = images.esp_bin("esp32c3", label=None)
    with BlankEsp32C3(tmp_path) as board:
        list_port(board.port, CP210X)
        yield board


@pytest.mark.parametrize(
    ("system", "folder"),
    [
        ("linux", "media/ada/RPI-RP2"),
        ("linux", "run/media/ada/RPI-RP21"),
        ("darwin", "Volumes/RPI-RP2 1"),
        ("win32", "E:"),
    ],
)
def test_a_pico_gets_micropython_and_the_game(system, folder, drive, blocfall):
    dropped = drive(folder, system=system)
    output = blocfall("flash", answer="y\n")
    assert "saved scores and settings included. Install" in output
    assert "Copying" in output
    flash = images.drop(dropped.read_bytes())
    assert flash.startswith(images.pico_program())
    assert images.files_in(flash) == image.build(boards.load("pico").source, "armv6m")


def test_the_drive_says_that_it_is_a_pico_2(drive, blocfall):
    dropped = drive("media/ada/RP2350", "RP2350")
    assert "Install MicroPython and Blocfall?" not in blocfall("flash", "--yes")
    assert images.files_in(images.drop(dropped.read_bytes(), family=images.RP2350))


@pytest.mark.parametrize("answer", ["n\n", "\n", ""], ids=["no", "enter", "nobody there"])
def test_without_a_yes_nothing_is_written(answer, drive, blocfall):
    dropped = drive()
    assert "nothing was changed" in blocfall("flash", answer=answer, fails=True)
    assert not dropped.exists()


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--board", "esp32", "is for an esp32 chip"),
        ("--model", "pico2", "a pico2 has no RP2040"),
        ("--micropython", "pico2.uf2", "is for an RP2350, but this board has an RP2040"),
    ],
)
def test_what_is_for_another_chip_is_refused(
    option, value, message, drive, blocfall, tmp_path, monkeypatch
):
    dropped = drive()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pico2.uf2").write_bytes(images.uf2(images.RP2350))
    assert message in blocfall("flash", "--yes", option, value, fails=True)
    assert not dropped.exists()


def test_another_makers_drive_is_left_alone(drive, blocfall):
    drive("media/ada/FEATHERBOOT", "SAMD21G18A-Feather-v0")
    assert "no board found" in blocfall("flash", "--yes", fails=True)


def test_of_two_drives_the_port_option_picks_one(drive, blocfall):
    first, second = drive(), drive("media/ada/RPI-RP21")
    assert f"{first.parent}, {second.parent}; choose" in blocfall("flash", "--yes", fails=True)
    blocfall("flash", "--yes", "--port", second.parent)
    assert (first.exists(), second.exists()) == (False, True)


def test_another_serial_device_does_not_hide_the_drive(
    drive, blocfall, tmp_path, list_port, impatient
):
    dropped = drive()
    with Device(tmp_path) as other:
        list_port(other.port, CP210X)
        blocfall("flash", "--yes")
    assert dropped.exists()


def test_other_commands_say_that_the_pico_is_in_bootsel_mode(drive, blocfall):
    drive()
    assert "BOOTSEL mode; run plain `blocfall flash`" in blocfall("doctor", fails=True)


def test_a_drive_that_is_not_mounted(blocfall):
    bootsel.LABELS.mkdir()
    (bootsel.LABELS / "RP2350").touch()
    assert f"udisksctl mount -b {bootsel.LABELS}/RP2350" in blocfall("flash", fails=True)


@pytest.mark.parametrize("early", [False, True])
def test_the_drive_may_vanish_after_the_last_block_only(early, drive, blocfall, monkeypatch):
    dropped = drive()
    blocfall("flash", "--yes")
    gone_at = dropped.stat().st_size - early * 512

    def fsync(descriptor):
        if os.fstat(descriptor).st_size >= gone_at:
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fsync)
    assert ("replug the Pico" in blocfall("flash", "--yes", fails=early)) == early


def test_a_blank_esp32_gets_micropython_and_the_game(esp32, blocfall):
    output = blocfall("flash", answer="y\n")
    assert f"Found an ESP32-C3 on {esp32.port}" in output
    assert esp32.flash.startswith(images.esp_program("esp32c3", b"boot"))
    files = images.files_in(esp32.flash, *images.partitions(esp32.flash)["vfs"])
    assert files == image.build(boards.load("esp32c3").source, "rv32imc")


def test_an_esp32_is_not_written_to_without_a_yes_or_if_it_is_too_small(esp32, blocfall):
    assert "nothing was changed" in blocfall("flash", answer="n\n", fails=True)
    del esp32.flash[2 * images.MEGABYTE :]
    assert "needs 4 MB of flash, and the board has 2" in blocfall("flash", "--yes", fails=True)
    assert set(esp32.flash) == {0x5A}


def test_a_write_that_does_not_hold_is_reported(esp32, blocfall):
    esp32.worn_out = True
    assert "esptool could not write" in blocfall("flash", "--yes", fails=True)


def test_without_esptool_it_says_what_to_install(esp32, blocfall, monkeypatch):
    monkeypatch.setitem(sys.modules, "esptool", None)
    assert "pip install '.[esp32]'" in blocfall("flash", "--yes", fails=True)


def test_an_esp32_that_cannot_run_the_game(esp32, blocfall, monkeypatch):
    monkeypatch.setattr(esp_loader, "detect", lambda port: esp_loader.Chip("ESP32-S2", None))
    assert "does not run on an ESP32-S2" in blocfall("flash", "--yes", fails=True)
