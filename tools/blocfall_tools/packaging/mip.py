"""The package.json that `mpremote mip install` reads.

After adding or removing a firmware file, run `python -m blocfall_tools.packaging.mip`.
"""

import json

from blocfall import __version__
from blocfall_tools import paths
from blocfall_tools.packaging import image

PATH = paths.MAIN.parents[1] / "package.json"


def text() -> str:
    # mip installs under /lib, and main.py belongs one level up. It goes last, so that a first
    # install that is cut short starts nothing.
    names = image.modules() + image.assets()
    sources = {name: f"firmware/{image.LIBRARY}/{name}" for name in names}
    sources[image.GAME_DRIVER] = "firmware/lib/st7920.py"
    urls = [[f"blocfall/{name}", source] for name, source in sources.items()]
    urls.append([f"../{image.MAIN}", f"firmware/{image.MAIN}"])
    rows = ",\n".join(f"    {json.dumps(url)}" for url in urls)
    return f'{{\n  "version": "{__version__}",\n  "urls": [\n{rows}\n  ]\n}}\n'


if __name__ == "__main__":
    PATH.write_bytes(text().encode())
