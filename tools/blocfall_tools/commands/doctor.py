"""`blocfall doctor`: what is wrong with a connected board."""

import click

from blocfall_tools.commands import _options
from blocfall_tools.errors import UserError, say


@click.command()
@_options.port
def command(port: str | None) -> None:
    """Test a connected board, and say what to fix.

    Leave the stick and the buttons alone while it runs. This ends any game in play.
    """
    from blocfall_tools.device import doctor, ports

    report = doctor.examine(ports.choose(port))
    say(f"Found {report.identity}")
    for finding in report.findings:
        say(f"{'FAULT' if finding.fault else 'ok':<7}{finding.text}")
    if report.advice:
        say(f"\n{report.advice}")
    if any(finding.fault for finding in report.findings):
        raise UserError("fix each fault above, then run `blocfall doctor` again")
