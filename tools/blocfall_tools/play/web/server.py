"""Serves the site from memory, to this computer only."""

from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from blocfall_tools.errors import UserError
from blocfall_tools.play.web.site import INDEX, Site

LOOPBACK = "127.0.0.1"
# `mimetypes` is not used, because on Windows it takes wrong types from the registry.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def listen(site: Site, port: int) -> ThreadingHTTPServer:
    """Port 0 is any free one. Raises UserError."""
    try:
        return ThreadingHTTPServer((LOOPBACK, port), partial(_Handler, site))
    except OSError as error:
        raise UserError(
            f"cannot serve on port {port}: {error.strerror}; stop what is using it, or choose "
            "another --port (the browser keeps separate saves for each)"
        ) from error


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, site: Site, *arguments: Any) -> None:
        self._site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        self.wfile.write(self._begin())

    def do_HEAD(self) -> None:
        self._begin()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _begin(self) -> bytes:
        """Send the headers, and return the body."""
        name = self.path.partition("?")[0].removeprefix("/") or INDEX
        if name not in self._site:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        kind = _TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(self._site[name])))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return self._site[name]
