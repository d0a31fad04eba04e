"""The one kind of failure that the user is expected to fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


class UserError(click.ClickException):
    """Shown as one line with no traceback, and a non-zero exit. Name the cause, then the fix."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Round the writing of a file that the user has named."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot write '{path}': {error.strerror}; choose another place") from error
