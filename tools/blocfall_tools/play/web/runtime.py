"""MicroPython's WebAssembly port: fetched once through npm, checked, and cached."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from blocfall_tools import files, paths
from blocfall_tools.errors import UserError, say

VERSION = "1.27.0"
PACKAGE = f"@micropython/micropython-webassembly-pyscript@{VERSION}"
# This checksum comes from `npm view PACKAGE dist.integrity`.
_SHA512 = "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA=="
# Some hosts do not know that .mjs is a script.
_NAMES = {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"}
_TIMEOUT_S = 180


def load() -> dict[str, bytes]:
    """The runtime's files, by their names in the site. Raises UserError."""
    with tarfile.open(fileobj=io.BytesIO(_archive())) as archive:
        found = {ours: archive.extractfile(f"package/{its}") for ours, its in _NAMES.items()}
        return {name: file.read() for name, file in found.items() if file}


def _archive() -> bytes:
    cached = paths.user_folder() / "micropython" / f"webassembly-{VERSION}.tgz"
    with suppress(OSError):
        if _is_pinned(content := cached.read_bytes()):
            return content
    content = _fetch()
    if not _is_pinned(content):
        raise UserError(
            f"what npm fetched is not {PACKAGE}, by its checksum; "
            "run `npm cache verify`, check npm's registry setting, and try again"
        )
    files.cache(cached, content)
    return content


def _is_pinned(content: bytes) -> bool:
    return hashlib.sha512(content).digest() == base64.b64decode(_SHA512)


def _fetch() -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(
            "the page needs npm, once, to fetch MicroPython for the browser; "
            "install Node.js, which includes npm, and try again"
        )
    say(f"Fetching MicroPython {VERSION} for the browser, with npm", err=True)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [npm, "pack", "--ignore-scripts", "--loglevel=error", PACKAGE],
                cwd=scratch,
                capture_output=True,
                errors="replace",
                timeout=_TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            reason = f"no answer in {_TIMEOUT_S} s"
        except OSError as error:
            reason = str(error.strerror)
        else:
            if archive := next(Path(scratch).glob("*.tgz"), None):
                return archive.read_bytes()
            reason = done.stderr.strip().partition("\n")[0] or "it gave no reason"
    raise UserError(f"npm could not fetch {PACKAGE} ({reason}); check the network, and try again")
