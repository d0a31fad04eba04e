"""What the tools tell the user: messages, and failures that the user can fix."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


def printable(text: str) -> str:
    """The text with "?" for each control character but newline, and for each lone surrogate."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def say(text: str = "", *, err: bool = False) -> None:
    """Print a line, which may quote a file or a board, without passing on its escape codes."""
    click.echo(printable(text), err=err)  # noqa: TID251


class UserError(click.ClickException):
    """Shown as one line with no traceback, and a non-zero exit. Name the cause, then the fix."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write this file into a UserError."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write '{path}': {error.strerror}; choose another place") from error
