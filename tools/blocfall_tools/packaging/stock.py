"""Stock MicroPython: read from a file that the user gives, or downloaded once and kept."""

import contextlib
import http.client
import re
import ssl
import struct
import urllib.error
import urllib.request
from pathlib import Path
from typing import NamedTuple

import certifi
import click

from blocfall_tools import files, paths
from blocfall_tools.errors import UserError
from blocfall_tools.packaging import esp_bin, identity, uf2

Image = uf2.Uf2 | esp_bin.EspBin


class Release(NamedTuple):
    processor: str
    file: str


SITE = "https://micropython.org/resources/firmware"
RELEASES = {  # by model; the first for each processor runs on every board that has it
    "pico": Release("RP2040", "RPI_PICO-20241129-v1.24.1.uf2"),
    "pico-w": Release("RP2040", "RPI_PICO_W-20250415-v1.25.0.uf2"),
    "pico2": Release("RP2350", "RPI_PICO2-20250415-v1.25.0.uf2"),
    "pico2-w": Release("RP2350", "RPI_PICO2_W-20250415-v1.25.0.uf2"),
    "esp32": Release("ESP32", "ESP32_GENERIC-20241129-v1.24.1.bin"),
    "esp32s3": Release("ESP32-S3", "ESP32_GENERIC_S3-20250911-v1.26.1.bin"),
    "esp32c3": Release("ESP32-C3", "ESP32_GENERIC_C3-20250911-v1.26.1.bin"),
}
SILENCE_S = 30.0

_LARGEST_BYTES = 32 * 1024 * 1024
_CHUNK_BYTES = 64 * 1024
_BY_HAND = (
    "get your board's file from https://micropython.org/download and give it to --micropython"
)


def load(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return _parse(file.read(_LARGEST_BYTES))
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"cannot use {path}: {reason}; {_BY_HAND}") from error


def fetch(release: Release) -> Image:
    """The pinned release, from the cache if it is there and whole."""
    cached = paths.user_folder() / "micropython" / release.file
    with contextlib.suppress(OSError, ValueError):
        return _parse(cached.read_bytes(), release.processor)

    url = f"{SITE}/{release.file}"
    try:
        content = _download(url, f"Downloading {release.file}")
        image = _parse(content, release.processor)
    except (OSError, http.client.HTTPException) as error:
        raise UserError(
            f"cannot download {url}: {_why(error)}; check the network and try again, or {_BY_HAND}"
        ) from error
    except ValueError as error:
        raise UserError(f"cannot use {url}: {error}; try again, or {_BY_HAND}") from error
    files.cache(cached, content)
    return image


def _parse(content: bytes, processor: str | None = None) -> Image:
    """Raises ValueError with the reason."""
    image: Image
    try:
        if content.startswith(uf2.MAGIC):
            image = uf2.Uf2(content)
        elif content.startswith(esp_bin.MAGIC):
            image = esp_bin.EspBin(content)
        else:
            raise ValueError("it is not a .uf2 or .bin image")
    except struct.error:
        raise ValueError("it is cut short or damaged") from None
    if processor not in (None, image.processor):
        raise ValueError(f"it is for an {image.processor}, not an {processor}")
    if b"MicroPython" not in image.program:
        raise ValueError("it is not MicroPython")
    banner = re.search(rb"MicroPython v(\d{1,3})\.(\d{1,3})", image.program)
    if banner and tuple(map(int, banner.groups())) < identity.OLDEST:
        raise ValueError(f"{banner[0].decode()} is too old")
    return image


def _download(url: str, label: str) -> bytes:
    content = bytearray()
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # python.org's Python for macOS trusts no one.
    with urllib.request.urlopen(url, timeout=SILENCE_S, context=context) as response:
        size = response.length  # None if the server does not say
        chunks = iter(lambda: response.read(_CHUNK_BYTES), b"")
        length = None if size is None else -(-size // _CHUNK_BYTES)
        with click.progressbar(chunks, length=length, label=label) as bar:
            for chunk in bar:
                content += chunk
                if len(content) > _LARGEST_BYTES:
                    raise ValueError("it is too big to be MicroPython")
    if len(content) < (size or 0):
        raise http.client.IncompleteRead(b"")
    return bytes(content)


def _why(error: object) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return f"the server answered {error.code} {error.reason}"
    if isinstance(error, urllib.error.URLError):
        return _why(error.reason)
    if isinstance(error, http.client.HTTPException):
        return "the connection was cut"
    return getattr(error, "strerror", None) or str(error)
