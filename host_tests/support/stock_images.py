"""Small images laid out as MicroPython's are, and readers for what `build` makes of them."""

import hashlib
import struct

from littlefs import LittleFS, UserContext

RP2040, RP2350, RP2350_RISCV, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57
XIP = 0x1000_0000
SECTOR = 4096
MEGABYTE = 1 << 20
BANNER = b"MicroPython v1.26.1 on 2025-09-11\0"
FILES_AT, FILES_BYTES = 0x3_1000, 0xD_0000  # as on no real board
ESP_CHIPS = {"esp32": 0, "esp32s2": 2, "esp32c3": 5, "esp32s3": 9}
ESP_ROWS = [("nvs", 1, 2, 0x9000, 0x6000), ("factory", 0, 0, 0x1_0000, 0x2_0000)]


def uf2_block(address, page, number, count, family, flags=0x2000):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, count, family)
    return (head + page).ljust(508, b"\0") + struct.pack("<I", 0x0AB16F30)


E10_BLOCK = uf2_block(0x10FF_FF00, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0, 2, ABSOLUTE, 0xA000)


def pico_program(banner=BANNER, files_bytes=FILES_BYTES, device=b"MicroPython\0"):
    """21 pages, so that it ends part way through a sector."""
    program = bytearray(bytes(range(256)) * 21)
    parts = {
        0x1D4: struct.pack("<5I", 0x7188EBF2, XIP + 0x400, XIP + 0x40C, 0, 0xE71AA390),
        0x400: struct.pack("<3I", 0x2000_0100, XIP + 0x500, XIP + 0x520),  # the first is in RAM
        0x500: struct.pack("<H2s3I", 7, b"MP", XIP + 0x600, XIP + 0x2_0000, 0x1_0000),
        0x520: struct.pack("<H2s3I", 7, b"MP", XIP + 0x610, XIP + FILES_AT, files_bytes),
        0x600: b"ROMFS\0",
        0x610: device,
        0x700: banner,
    }
    for at, part in parts.items():
        program[at : at + len(part)] = part
    return bytes(program)


def uf2(family=RP2040, **options):
    program = pico_program(**options)
    count = len(program) // 256
    blocks = [
        uf2_block(XIP + n * 256, program[n * 256 :][:256], n, count, family) for n in range(count)
    ]
    return (b"" if family == RP2040 else E10_BLOCK) + b"".join(blocks)


def drop(content, flash=None, family=RP2040):
    """The flash once the boot ROM has taken a UF2 file, if the file keeps to its rules."""
    flash = bytearray(flash or b"\xff" * 2 * MEGABYTE)
    if family != RP2040:
        assert content.startswith(E10_BLOCK)
        content = content[512:]
    for number in range(len(content) // 512):
        block = content[number * 512 :][:512]
        (address,) = struct.unpack_from("<I", block, 12)
        assert block == uf2_block(address, block[32:288], number, len(content) // 512, family)
        if number % 16 == 0:
            sector = address - XIP
            assert sector % SECTOR == 0
        at = address - XIP
        assert at == sector + number % 16 * 256
        flash[at : at + 256] = block[32:288]
    assert len(content) // 512 % 16 == 0
    return flash


def esp_program(chip, body):
    head = struct.pack("<4BIB3xH9xB", 0xE9, 1, 2, 0x20, 0, 0xEE, ESP_CHIPS[chip], 1)  # for 4 MB
    program = head + struct.pack("<2I", 0x3F40_0020, 64) + body.ljust(64, b"\0")
    program += bytes(16 - len(program) % 16)
    return program + hashlib.sha256(program).digest()


def esp_bin(chip="esp32", label="vfs", banner=BANNER):
    """With no `label` it has no partition for files, as from MicroPython 1.26."""
    listed = [*ESP_ROWS, (label, 1, 0x81, FILES_AT, FILES_BYTES)] if label else ESP_ROWS
    rows = b"".join(
        struct.pack("<2s2B2I20s", b"\xaa\x50", *row[1:], row[0].encode()) for row in listed
    )
    table = rows + b"\xeb\xeb".ljust(16, b"\xff") + hashlib.md5(rows).digest()
    boot = esp_program(chip, b"boot").ljust(0x7000 if chip == "esp32" else 0x8000, b"\xff")
    return boot + table.ljust(0x8000, b"\xff") + esp_program(chip, banner)


def partitions(flash):
    """Each one's address and size, by label, if the table passes the bootloader's check."""
    end = flash.index(b"\xeb\xeb".ljust(16, b"\xff"), 0x8000)
    assert flash[end + 16 : end + 64] == hashlib.md5(flash[0x8000:end]).digest() + b"\xff" * 32
    rows = struct.iter_unpack("<4x2I16s4x", flash[0x8000:end])
    return {label.rstrip(b"\0").decode(): (address, size) for address, size, label in rows}


def mount(flash, at=FILES_AT, size=FILES_BYTES):
    context = UserContext(buffer=bytearray(flash[at : at + size]))
    system = LittleFS(
        context, mount=False, block_size=SECTOR, block_count=size // SECTOR, prog_size=256
    )
    system.mount()
    return system


def files_in(flash, at=FILES_AT, size=FILES_BYTES):
    system, found = mount(flash, at, size), {}
    for folder, _, names in system.walk("/"):
        for name in names:
            with system.open(f"{folder}/{name}", "rb") as file:
                found[f"{folder}/{name}".lstrip("/")] = file.read()
    return found
