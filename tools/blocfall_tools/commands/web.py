"""`blocfall web`: the game in a browser."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from blocfall_tools.errors import say


@click.command()
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Write a static site into this folder, and serve nothing.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    metavar="N",
    help="The port to serve on. The browser keeps separate saves for each.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def command(out: Path | None, port: int, no_browser: bool) -> None:
    """Play the handheld's firmware in a browser, or write a site that does.

    The first run needs npm, to fetch MicroPython for the browser. The page is served to this
    computer only. For a phone or a friend, put the folder from --out on any web host.
    """
    from blocfall_tools.play.web import server, site

    built = site.build()
    if out:
        site.write(built, out)
        say(f"Wrote the site in {out}: {sum(map(len, built.values())) // 1000} KB")
        return
    with server.listen(built, port) as serving, suppress(KeyboardInterrupt):
        address = f"http://{server.LOOPBACK}:{serving.server_port}/"
        say(f"Blocfall is at {address} (Ctrl-C stops it)")
        if not no_browser:  # Opening a browser may block until the browser is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serving.serve_forever()
