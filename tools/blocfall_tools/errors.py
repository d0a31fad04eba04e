"""The one kind of failure that the user is expected to mend."""

import click


class UserError(click.ClickException):
    """Shown as one line with no traceback, and a non-zero exit. Name the cause, then the mend."""
