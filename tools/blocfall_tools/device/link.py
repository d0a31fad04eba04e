"""One session with a board: one run of mpremote, which makes calls to `onboard.py` there."""

import contextlib
import dataclasses
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from blocfall_tools.device import ports, wake
from blocfall_tools.errors import UserError
from blocfall_tools.files import scratch_folder
from blocfall_tools.packaging import identity

Answer = list[str]  # the lines that a call printed

GREETING_WAIT_S = 3.0  # If mpremote has not reached the REPL by then, `wake` tries.
RESTART_WAIT_S = 10.0
SILENCE_S = 60.0  # mpremote itself would wait for ever on a board that has hung
_SLOWEST_FACTOR = 30  # A call may also take this many times as long as the slowest so far.

_ONBOARD = Path(__file__).with_name("onboard.py")
_END = "-- blocfall: done --"
_TRACEBACK = "Traceback (most recent call last):"


class BoardFailure(UserError):
    """A call raised an exception on the board."""

    def __init__(self, exception: str) -> None:
        super().__init__(f"the board failed ({exception}); run this again")
        self.exception = exception


class _Silent(Exception):
    """mpremote stopped, or waited too long, before an answer was whole."""


def call(function: str, *arguments: object) -> str:
    """The code for a call to a function of `onboard.py`."""
    return f"{function}({', '.join(map(ascii, arguments))})"


def exception_in(answer: Answer) -> str | None:
    """The last line of the traceback that the answer ends with, if it does."""
    return answer[-1] if _TRACEBACK in answer else None


def session(
    port: str,
    calls: Sequence[str],
    *,
    reset: bool,
    on_answer: Callable[[], None] = lambda: None,
) -> tuple[identity.Identity, list[Answer]]:
    """Stop whatever the board runs and make the calls.

    It is started again afterwards with `reset`, and also if it is turned down or a call fails.
    """
    greeting = _ONBOARD.read_text(encoding="utf-8") + call("identify")
    for woken in (False, True):
        boot_loops = woken and _wake(port)
        try:
            with (
                restart_if_refused(port),
                _mpremote(port, [greeting, *calls], reset=reset, resume=woken) as lines,
            ):
                try:
                    greeted = _answer(lines, SILENCE_S if woken else GREETING_WAIT_S)
                except _Silent:
                    if woken:
                        raise
                    continue
                board = dataclasses.replace(identity.parse(greeted[-1]), boot_loops=boot_loops)
                answers, slowest_s = [], 0.0
                for _ in calls:
                    asked_at = time.monotonic()
                    answers.append(_answer(lines, max(SILENCE_S, _SLOWEST_FACTOR * slowest_s)))
                    slowest_s = max(slowest_s, time.monotonic() - asked_at)
                    on_answer()
                _wait_for_exit(lines, SILENCE_S)
                return board, answers
        except _Silent:
            break
    raise UserError(f"lost the board on {port} part way; replug it and run this again")


def restart(port: str) -> None:
    """Reset a board that a session has left stopped, if it still answers."""
    with _mpremote(port, [], reset=True, resume=True) as lines:
        _wait_for_exit(lines, RESTART_WAIT_S)


@contextlib.contextmanager
def restart_if_refused(port: str) -> Iterator[None]:
    """Restart the stopped board if the work inside raises UserError."""
    try:
        yield
    except UserError:
        restart(port)
        raise


def _wake(port: str) -> bool:
    """Leave the board in a fresh raw REPL. Gives whether its boot.py had to be stopped."""
    outcome = wake.wake(port)
    if outcome is wake.Outcome.SILENT:
        raise ports.why_silent(port)
    return outcome is wake.Outcome.READY_BUT_BOOT_LOOPS


def _wait_for_exit(lines: "queue.Queue[str | None]", wait_s: float) -> None:
    # A reset takes the port away, which mpremote may report as a failure of its own.
    with contextlib.suppress(_Silent, BoardFailure):
        _answer(lines, wait_s)


def _answer(lines: "queue.Queue[str | None]", wait_s: float) -> Answer:
    answer: Answer = []
    with contextlib.suppress(queue.Empty):
        while (line := lines.get(timeout=wait_s)) is not None:
            if line == _END:
                return answer
            if line:
                answer.append(line)
    if exception := exception_in(answer):
        raise BoardFailure(exception)
    raise _Silent


@contextlib.contextmanager
def _mpremote(
    port: str, scripts: Sequence[str], *, reset: bool, resume: bool
) -> "Iterator[queue.Queue[str | None]]":
    """Run the scripts, after a soft reset unless `resume`. Gives what they print, then None."""
    with scratch_folder() as scratch:
        command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}"]
        command += ["resume"] if resume else []
        for number, script in enumerate(scripts):
            Path(scratch, f"{number}.py").write_bytes(f"{script}\nprint({_END!r})".encode())
            command += ["run", f"{number}.py"]
        with subprocess.Popen(
            [*command, "reset"] if reset else command,
            cwd=scratch,  # No file of the user's can shadow a Python module there.
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            errors="replace",
        ) as process:
            lines: queue.Queue[str | None] = queue.Queue()
            reader = threading.Thread(target=_read_lines, args=(process, lines))
            reader.start()
            try:
                yield lines
            finally:
                process.kill()
                reader.join()


def _read_lines(process: "subprocess.Popen[str]", lines: "queue.Queue[str | None]") -> None:
    for line in process.stdout or ():
        lines.put(line.strip())
    lines.put(None)
