"""The static site, as a table of file names and contents; and its writing into a folder."""

import base64
import hashlib
import json
from pathlib import Path

from blocfall_tools import files
from blocfall_tools.errors import UserError, writing
from blocfall_tools.packaging import image
from blocfall_tools.play.web import runtime

Site = dict[str, bytes]

INDEX = "index.html"
_WORKER = "offline.js"
_MARK = b'<meta name="generator" content="Blocfall">'
_HERE = Path(__file__).parent
_TOOLS = _HERE.parents[1]
_SHARED = ("play/keyboard.py", "play/key_words.py", "play/sharing.py", "config/keymap.py")


def build() -> Site:
    """Raises UserError."""
    site = runtime.load() | {path.name: path.read_bytes() for path in _HERE.glob("page/[!.]*")}
    site["firmware.json"] = _bundle()
    return stamped(site)


def stamped(site: Site) -> Site:
    """The same, with a service worker that has the hash of each other file."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(site[name]).digest()).decode()
        for name in sorted(set(site) - {_WORKER})
    }
    version = hashlib.sha256(repr(hashes).encode()).hexdigest()[:16]
    facts = json.dumps({"version": version, "files": hashes})
    worker = (_HERE / "page" / _WORKER).read_bytes()
    return site | {_WORKER: f"const SITE = {facts};\n".encode() + worker}


def write(site: Site, folder: Path) -> None:
    """Replaces an earlier site, and nothing else. Raises UserError."""
    with writing(folder):
        if folder.is_file():
            raise UserError(f"{folder} is a file; give --out a folder")
        if not ((folder / INDEX).is_file() and _MARK in (folder / INDEX).read_bytes()):
            for name in sorted(site):
                if (folder / name).exists():
                    raise UserError(
                        f"{folder / name} is not from an earlier `blocfall web`; "
                        "move it, or choose another --out"
                    )
        folder.mkdir(parents=True, exist_ok=True)
        files.write_all({folder / name: content for name, content in site.items()})


def _bundle() -> bytes:
    """MicroPython's /lib in one download: the compiled firmware, and the rig as source."""
    library = {
        f"/{image.LIBRARY}/{name}": code for name, code in image.package(image.BYTECODE).items()
    }
    for path in (*(_TOOLS / name for name in _SHARED), *_HERE.glob("rig/*.py")):
        library[f"/lib/{path.relative_to(_TOOLS.parent).as_posix()}"] = path.read_bytes()
    encoded = {path: base64.b64encode(content).decode() for path, content in library.items()}
    return json.dumps(encoded, sort_keys=True).encode()
