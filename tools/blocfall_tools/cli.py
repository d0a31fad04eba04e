"""The `blocfall` command: finds its subcommands, and loads only the one that is asked for."""

import contextlib
import importlib
import pkgutil
from pathlib import Path

import click

from blocfall import __version__
from blocfall_tools import commands, paths
from blocfall_tools.errors import printable, say


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # Click's own messages may quote a file's name.
            message = error.format_message()
            if printable(message) == message:
                raise
            raise click.UsageError(printable(message), error.ctx) from error


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Blocfall", message="%(prog)s %(version)s")
def main() -> None:
    """Play Blocfall on this computer, or put it on a Pico or ESP32.

    With no parts, start with `blocfall play`. With a board plugged in, `blocfall flash`.
    """
    with contextlib.suppress(OSError):  # The folder may have gone, or be unreadable.
        if edit := paths.unused_edit(Path.cwd()):
            say(
                f"Warning: this blocfall has its own copy of the firmware, so {edit} is not used. "
                "At the top of this clone, run: uv tool install --force --editable '.[esp32]'",
                err=True,
            )
