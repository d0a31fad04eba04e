"""Runs `blocfall` on a real pty, with pyte as the terminal at its other end."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

_PATIENCE_SECONDS = 30
_QUERY = re.compile(rb"\x1b\[(?:6n|\?u|\?1004\$p)")
_KITTY_ANSWERS = {b"\x1b[?u": "\x1b[?0u", b"\x1b[?1004$p": "\x1b[?1004;2$y"}
_UNKNOWN_TO_PYTE = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[[=>?][0-9;]*(?:u|q|\$p)")


class PtyTerminal:
    def __init__(self, *arguments, kitty=False, **environment):
        self.screen = pyte.Screen(80, 24)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._answers = {b"\x1b[6n": "\x1b[1;1R", **(_KITTY_ANSWERS if kitty else {})}
        self._near, self._far = os.openpty()
        self.resize(80, 24)
        self._modes = termios.tcgetattr(self._far)
        plain = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": "", "DISPLAY": ""}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "blocfall_tools", *arguments],
            stdin=self._far,
            stdout=self._far,
            stderr=self._far,
            env=os.environ | plain | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._near is not None:
            os.close(self._near)
            os.close(self._far)
            self._near = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self._near, keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._near, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, self.text
            self._read()

    def expect(self, pattern):
        self.until(lambda: re.search(pattern, self.text))

    def finish(self):
        """The exit status, once the command has ended and left the terminal as it was."""
        self.until(lambda: self.process.poll() is not None)
        self._read()
        assert termios.tcgetattr(self._far) == self._modes
        assert not self.screen.cursor.hidden
        assert self.output.count(b"\x1b[?1049h") == self.output.count(b"\x1b[?1049l") > 0
        assert b"Traceback" not in self.output
        return self.process.returncode

    def _read(self):
        """Take all that is being written, so that the screen never holds half a frame."""
        data = b""
        while select.select([self._near], [], [], 0.005 if data else 0.05)[0]:
            data += os.read(self._near, 65536)
        self.output += data
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
        self.send("".join(self._answers.get(query, "") for query in _QUERY.findall(data)))
