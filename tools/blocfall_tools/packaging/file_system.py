"""Lays files out as the littlefs that MicroPython mounts."""

from littlefs import LittleFS, LittleFSError, UserContext

from blocfall_tools.errors import UserError
from blocfall_tools.packaging.image import Files

BLOCK_BYTES = 4096
_STEP_BLOCKS = 16
_DISK_VERSION = 0x2_0000  # the oldest, which every MicroPython reads


def make(files: Files, size: int, page_bytes: int) -> bytes:
    """The start of a file system of `size` bytes. What follows it on the flash does not matter.

    All of it must be written, even blocks that look erased: a folder is a pair of blocks, of which
    littlefs believes the newer, and an earlier file system's block could pass for that.
    """
    blocks = size // BLOCK_BYTES
    least = sum(map(len, files.values())) // BLOCK_BYTES
    # littlefs scatters files over all the room that it has, so it starts small, and then grows.
    for first_blocks in [*range(least + _STEP_BLOCKS, blocks, _STEP_BLOCKS), blocks]:
        try:
            return _fill(files, first_blocks, blocks, page_bytes)
        except LittleFSError as error:
            if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
                raise
    raise UserError(
        f"the game does not fit in the {size // 1024} KB that this MicroPython has for files; "
        "use the standard MicroPython for your board"
    )


def _fill(files: Files, first_blocks: int, blocks: int, page_bytes: int) -> bytes:
    flash = bytearray(b"\xff" * BLOCK_BYTES * blocks)
    system = LittleFS(
        UserContext(buffer=flash),
        mount=False,
        block_size=BLOCK_BYTES,
        block_count=first_blocks,
        read_size=32,
        prog_size=page_bytes,
        cache_size=4 * page_bytes,  # as MicroPython sets it
        disk_version=_DISK_VERSION,
    )
    system.format()
    system.mount()
    for path, content in files.items():
        system.makedirs(path.rpartition("/")[0], exist_ok=True)
        with system.open(path, "wb") as file:
            file.write(content)
    system.fs_grow(blocks)
    system.unmount()
    return bytes(flash[: first_blocks * BLOCK_BYTES])
