"""A flash for the virtual board that holds a real littlefs, laid out as on a Pico."""

import errno
import io
import os
from contextlib import contextmanager, suppress

from littlefs import LittleFS, LittleFSError
from littlefs.context import UserContext

_BLOCK_BYTES = 4096
_BLOCKS = 12
_PAGE_BYTES = 256


class _Chip(UserContext):
    """Keeps what a power cut would leave, before each write or erase and half way through it."""

    def __init__(self, image):
        super().__init__(len(image))
        self.buffer[:] = image
        self.cuts = []

    def prog(self, config, block, offset, data):
        self._change(block * _BLOCK_BYTES + offset, data)
        return 0

    def erase(self, config, block):
        self._change(block * _BLOCK_BYTES, b"\xff" * _BLOCK_BYTES)
        return 0

    def _change(self, at, data):
        for length in (0, len(data) // 2):
            self.buffer[at : at + length] = data[:length]
            self.cuts.append(bytes(self.buffer))
        self.buffer[at : at + len(data)] = data


@contextmanager
def _as_os_error():
    try:
        yield
    except FileNotFoundError as error:  # it comes with no number
        raise OSError(errno.ENOENT) from error
    except LittleFSError as error:
        raise OSError(-error.code, os.strerror(-error.code)) from error


class _Draft(io.StringIO):
    """A file that is open for writing. littlefs commits nothing of one until it is closed."""

    def __init__(self, file):
        super().__init__()
        self._file = file

    def close(self):
        text = self.getvalue()
        super().close()
        with _as_os_error(), self._file as file:
            file.write(text.encode())


class LittleFlash:
    """Formats a blank chip, or mounts `image`. Each of `cuts` is an image too."""

    def __init__(self, image=None):
        self._chip = _Chip(image or b"\xff" * _BLOCK_BYTES * _BLOCKS)
        self.files = LittleFS(
            self._chip,
            mount=False,
            block_size=_BLOCK_BYTES,
            block_count=_BLOCKS,
            read_size=32,
            prog_size=_PAGE_BYTES,
            cache_size=4 * _PAGE_BYTES,
        )
        if image is None:
            self.files.format()
        self.files.mount()
        self.cuts = self._chip.cuts

    @property
    def image(self):
        return bytes(self._chip.buffer)

    def fill(self):
        """Leave no block free."""
        for number in range(_BLOCKS):
            with suppress(OSError), self.open(f"/ballast{number}", "w") as file:
                file.write("x" * (_BLOCK_BYTES // 2))

    def open(self, path, mode):
        with _as_os_error():
            if mode == "w":
                return _Draft(self.files.open(path, "wb", buffering=0))
            return self.files.open(path, mode)

    def rename(self, old, new):
        with _as_os_error():
            self.files.rename(old, new)

    def remove(self, path):
        with _as_os_error():
            self.files.remove(path)

    def mkdir(self, path):
        with _as_os_error():
            self.files.mkdir(path)

    def stat(self, path):
        with _as_os_error():
            return (0, 0, 0, 0, 0, 0, self.files.stat(path).size, 0, 0, 0)

    def listdir(self, path):
        with _as_os_error():
            return self.files.listdir(path)
