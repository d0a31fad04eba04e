"""A connected board's high scores."""

from blocfall.saves.scores import FILE
from blocfall_tools.device import copies, link, score_file, transfer
from blocfall_tools.device.score_file import Tables
from blocfall_tools.errors import UserError

_PATH = f"saves/{FILE}.json"


def fetch(port: str) -> Tables:
    content = transfer.survey(port, read=[_PATH], reset=True).contents.get(_PATH)
    if content is None:
        return {}
    try:
        return score_file.decode(content, strict=False)
    except ValueError as error:
        copies.keep(_PATH, content)
        raise UserError(
            f"cannot read the board's scores: {_PATH} {error}; --restore would replace them"
        ) from error


def restore(port: str, tables: Tables) -> None:
    content = score_file.encode(tables)
    present = transfer.survey(port, read=[_PATH]).contents.get(_PATH, content)
    if present != content:
        with link.restart_if_refused(port):
            copies.keep(_PATH, present)
    transfer.install(port, {_PATH: content})
