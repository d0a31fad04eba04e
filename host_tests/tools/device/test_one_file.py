"""`blocfall build` into one .uf2 or .bin file, and the download of MicroPython for it."""

import socket
import ssl
import subprocess
from pathlib import Path

import certifi
import pytest
import trustme

from blocfall_tools.config import boards
from blocfall_tools.packaging import image, stock
from support import stock_images as images
from support.stock_images import FILES_AT, FILES_BYTES, MEGABYTE, RP2040, RP2350

PICO_FILE = stock.RELEASES["pico"].file
PICO = images.uf2()
ESP32 = images.esp_bin()


@pytest.fixture
def build(blocfall, tmp_path, monkeypatch, small_game):
    """Builds in an empty folder, from `micropython` if it is given."""
    monkeypatch.chdir(tmp_path)

    def build(board, out, micropython=None, *more, fails=False):
        if micropython is not None:
            (tmp_path / "stock").write_bytes(micropython)
            more += ("--micropython", "stock")
        output = blocfall("build", "--board", board, "--out", out, *more, fails=fails)
        return output, (tmp_path / out).read_bytes() if (tmp_path / out).is_file() else None

    return build


def game_for(board, arch):
    return image.build(boards.load(board).source, arch)


@pytest.mark.parametrize(
    ("family", "arch"), [(RP2040, "armv6m"), (RP2350, "armv6m"), (images.RP2350_RISCV, "rv32imc")]
)
def test_a_uf2_holds_micropython_and_the_game_where_the_image_says(family, arch, build):
    output, built = build("pico", "new/Blocfall.UF2", images.uf2(family))
    flash = images.drop(built, family=family)
    assert flash.startswith(images.pico_program())
    assert images.files_in(flash) == game_for("pico", arch)
    assert "saved scores and settings included. To upgrade a board, use `blocfall flash`" in output


def test_the_whole_game_fits_a_pico_w(blocfall, tmp_path):
    size = 212 * images.SECTOR
    given, out = tmp_path / "stock.uf2", tmp_path / "game.uf2"
    given.write_bytes(images.uf2(files_bytes=size))
    blocfall("build", "--board", "pico", "--micropython", given, "--out", out)
    assert images.files_in(images.drop(out.read_bytes()), size=size) == game_for("pico", "armv6m")


def test_an_mpy_cross_of_another_format_gives_way_to_the_sources(build, monkeypatch):
    monkeypatch.setattr(image, "mpy_format", lambda: "7.0")
    output, built = build("pico", "game.uf2", PICO)
    assert "the sources are used" in output
    assert images.files_in(images.drop(built)) == game_for("pico", None)


def test_on_a_used_board_no_old_file_shows_through(build):
    _, built = build("pico", "game.uf2", PICO)
    flash = images.drop(built)
    system = images.mount(flash)
    for number in range(100):  # enough for each folder's second block to become the newer
        for folder in ("", "lib", "lib/blocfall"):
            with system.open(f"{folder}/old.txt", "w") as file:
                file.write(str(number))
    flash[FILES_AT : FILES_AT + FILES_BYTES] = system.context.buffer
    assert images.files_in(images.drop(built, flash)) == game_for("pico", "armv6m")


@pytest.mark.parametrize(
    ("board", "out", "given"),
    [("pico", "a.uf2", PICO), ("esp32", "a.bin", ESP32)],
    ids=["uf2", "bin"],
)
def test_an_earlier_build_serves_as_micropython(board, out, given, build):
    _, first = build(board, out, given)
    assert build(board, out, first)[1] == first


@pytest.mark.parametrize(
    ("chip", "address", "label", "place"),
    [
        ("esp32", 0x1000, "vfs", (FILES_AT, FILES_BYTES)),
        ("esp32s3", 0, "vfs", (FILES_AT, FILES_BYTES)),
        ("esp32c3", 0, None, (0x3_0000, 4 * MEGABYTE - 0x3_0000)),
    ],
)
def test_a_bin_holds_micropython_and_the_game(chip, address, label, place, build):
    given = images.esp_bin(chip, label)
    output, built = build(chip, "game.bin", given)
    assert f"esptool --chip {chip} write-flash {address:#x} game.bin" in output
    flash = (bytes(address) + built).ljust(4 * MEGABYTE, b"\x5a")
    before = bytes(address) + given
    assert flash[:0x8000] + flash[0x9000 : len(before)] == before[:0x8000] + before[0x9000:]
    assert images.partitions(flash) == images.partitions(before) | {"vfs": place}
    assert images.files_in(flash, *place) == game_for(chip, image.CHIP_ARCHES[chip])


MOUNT_AS_AN_ESP32_DOES = f"""
import vfs
flash = bytearray(open("flash", "rb").read())
class Partition:
    def readblocks(self, block, buffer, offset):
        buffer[:] = memoryview(flash)[block * 4096 + offset :][: len(buffer)]
    def writeblocks(self, block, buffer, offset):
        flash[block * 4096 + offset : block * 4096 + offset + len(buffer)] = buffer
    def ioctl(self, operation, _):
        return {{4: {FILES_BYTES} // 4096, 5: 4096}}.get(operation, 0)
vfs.mount(Partition(), "/board")
with open("/board/more", "wb") as file:
    for _ in range(150):
        file.write(bytes(4096))
print(open("/board/board.py").read(), end="")
"""


def test_micropython_mounts_the_files_and_can_use_the_rest_of_the_room(
    build, micropython, tmp_path
):
    _, built = build("esp32", "game.bin", ESP32)
    assert len(built) < FILES_AT + 150 * 4096
    (tmp_path / "flash").write_bytes(built[FILES_AT - 0x1000 :].ljust(FILES_BYTES, b"\x5a"))
    command = [micropython, "-X", "heapsize=4M", "-c", MOUNT_AS_AN_ESP32_DOES]
    assert subprocess.check_output(command, text=True) == boards.load("esp32").source


def test_a_partition_table_may_have_been_built_with_no_md5(build):
    at = ESP32.index(b"\xeb\xeb\xff")
    without = ESP32[:at] + b"\xff" * 32 + ESP32[at + 32 :]
    assert build("esp32", "a.bin", without)[1] == build("esp32", "b.bin", ESP32)[1]


BAD_IMAGES = {
    "an ESP32's for a Pico": ("pico", ESP32, "is for an ESP32, but pico has an rp2"),
    "a Pico's for an ESP32": ("esp32", PICO, "is for an RP2040, but esp32 has"),
    "another ESP32's": ("esp32s3", images.esp_bin("esp32c3"), "is for an ESP32-C3, but"),
    "an ESP32-S2's": ("esp32", images.esp_bin("esp32s2"), "a chip that Blocfall does not run on"),
    "a SAMD21's": ("pico", images.uf2(0x68ED2B88), "a chip that Blocfall does not run on"),
    "empty": ("pico", b"", "not a .uf2 or .bin image"),
    "a web page": ("pico", b"<!doctype html>", "not a .uf2 or .bin image"),
    "cut in a block": ("pico", PICO[:-100], "cut short"),
    "cut between blocks": ("pico", PICO[:-512], "cut short"),
    "a cut .bin": ("esp32", ESP32[:-40], "cut short"),
    "a spoilt .bin": ("esp32", ESP32.replace(b"2025", b"2026"), "damaged"),
    "a changed partition": ("esp32", ESP32.replace(b"nvs", b"nvt"), "partition table is damaged"),
    "a lost partition": ("esp32", ESP32.replace(b"\xaaP\1\2", b"\0P\1\2"), "table is damaged"),
    "a lost MD5": ("esp32", ESP32.replace(b"\xeb\xeb\xff", b"\0\0\xff"), "table is damaged"),
    "an .app-bin": ("esp32", images.esp_program("esp32", images.BANNER), "no partition table"),
    "another Pico program": ("pico", images.uf2(device=b"Other\0"), "not MicroPython"),
    "another ESP32 program": ("esp32", images.esp_bin(banner=b"Blink"), "not MicroPython"),
    "old": ("pico", images.uf2(banner=b"MicroPython v1.9.4"), "MicroPython v1.9 is too old"),
    "FAT": ("esp32", images.esp_bin(label="ffat"), "keeps its files in FAT"),
    "tiny": ("pico", images.uf2(files_bytes=4 * 4096), "does not fit in the 16 KB"),
}


@pytest.mark.parametrize("case", BAD_IMAGES)
def test_a_bad_image_is_refused_and_the_earlier_build_stays(case, build, tmp_path):
    board, given, message = BAD_IMAGES[case]
    out = "game.uf2" if board == "pico" else "game.bin"
    (tmp_path / out).write_bytes(b"earlier")
    output, built = build(board, out, given, fails=True)
    assert message in output
    assert built == b"earlier"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--board pico --out game.bin", "pico takes a .uf2 file"),
        ("--board esp32 --out game.uf2", "esp32 takes a .bin file"),
        ("--board pico --out folder --micropython stock.uf2", "pico takes a .uf2 file"),
        ("--board pico --out game.uf2 --micropython absent", "cannot use absent: No such file"),
        ("--board pico --out stock.uf2 --micropython stock.uf2", "would overwrite stock.uf2"),
        ("--board pico --out game.uf2 --micropython stock.uf2 --model pico2", "has an RP2350"),
        ("--board esp32 --out game.bin --model pico2", "--model is for Picos"),
    ],
)
def test_options_that_do_not_agree_write_nothing(arguments, message, build, blocfall, tmp_path):
    (tmp_path / "stock.uf2").write_bytes(PICO)
    before = set(tmp_path.iterdir())
    assert message in blocfall("build", *arguments.split(), fails=True)
    assert set(tmp_path.iterdir()) == before
    assert (tmp_path / "stock.uf2").read_bytes() == PICO


def test_a_folder_that_is_named_like_a_file_is_still_filled(build, tmp_path):
    (tmp_path / "game.uf2").mkdir()
    assert "remove it to get one file" in build("pico", "game.uf2")[0]
    assert (tmp_path / "game.uf2/main.py").exists()
    assert "game.uf2 is a folder; remove it" in build("pico", "game.uf2", PICO, fails=True)[0]


def test_micropython_is_downloaded_once(build, site):
    site.files[PICO_FILE] = PICO
    output, built = build("pico", "game.uf2")
    assert f"Downloading {PICO_FILE}" in output
    assert "--model pico2" in output
    assert built == build("pico", "again.uf2")[1] == build("pico", "given.uf2", PICO)[1]
    assert site.requests == [PICO_FILE]


@pytest.mark.parametrize("trusted", [True, False])
def test_a_python_with_no_certificates_uses_certifis(trusted, build, site, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    accept = site.get_request

    def accept_securely():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    site.get_request, site.files[PICO_FILE] = accept_securely, PICO
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "cacert.pem")
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "cacert.pem"))
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    monkeypatch.setattr(stock, "SITE", stock.SITE.replace("http", "https"))
    output, built = build("pico", "game.uf2", fails=not trusted)
    assert built if trusted else "certificate verify failed" in output


def test_a_debug_build_goes_into_one_file_too(build, small_game):
    assert b"drivers/fast.mpy" in build("pico", "game.uf2", PICO)[1]
    assert b"drivers/fast.py" in build("pico", "game.uf2", PICO, "--debug")[1]


def test_the_model_or_the_board_picks_the_download(build, site):
    site.files[stock.RELEASES["pico2-w"].file] = images.uf2(RP2350)
    site.files[stock.RELEASES["esp32s3"].file] = images.esp_bin("esp32s3")
    assert "(RP2350)" in build("pico", "game.uf2", None, "--model", "pico2-w")[0]
    assert "(ESP32-S3)" in build("esp32s3", "game.bin")[0]


@pytest.mark.parametrize(
    ("served", "claimed_bytes", "message"),
    [
        (PICO[:1024], len(PICO), "the connection was cut"),
        (PICO[:1024], None, "cut short"),
        (b"<html>Log in to the Wi-Fi</html>", None, "not a .uf2 or .bin image"),
        (images.uf2(RP2350), None, "is for an RP2350, not an RP2040"),
        (None, None, "the server answered 404"),
    ],
    ids=["cut", "cut with no length", "a page", "another chip", "missing"],
)
def test_a_bad_download_is_not_kept(served, claimed_bytes, message, build, site, user_folder):
    site.files[PICO_FILE], site.claimed_bytes = served, claimed_bytes
    output, built = build("pico", "game.uf2", fails=True)
    assert message in output
    assert "--micropython" in output
    assert built is None
    assert not user_folder.exists()


@pytest.mark.parametrize(("listens", "message"), [(False, "refused"), (True, "timed out")])
def test_no_network(listens, message, build, site, monkeypatch):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listens:
            dead.listen()
            monkeypatch.setattr(stock, "SILENCE_S", 0.05)
        monkeypatch.setattr(stock, "SITE", f"http://127.0.0.1:{dead.getsockname()[1]}")
        assert f"{message}; check the network" in build("pico", "game.uf2", fails=True)[0]


def test_a_damaged_cache_is_downloaded_again(build, site, user_folder):
    site.files[PICO_FILE] = PICO
    build("pico", "game.uf2")
    (user_folder / "micropython" / PICO_FILE).write_bytes(PICO[:512])
    build("pico", "game.uf2")
    assert (user_folder / "micropython" / PICO_FILE).read_bytes() == PICO


def test_with_nowhere_to_keep_the_download_it_still_builds(build, site, user_folder):
    site.files[PICO_FILE] = PICO
    user_folder.write_text("a file, where the folder should be")
    output, built = build("pico", "game.uf2")
    assert "Warning: cannot keep it" in output
    assert built


def test_the_manual_lists_each_download():
    manual = (Path(__file__).parents[3] / "docs/flashing.md").read_text(encoding="utf-8")
    assert [release for release in stock.RELEASES.values() if release.file not in manual] == []
