"""Runs on the board, not here: the compact build adds this to the end of `blocfall/__init__.py`.

That build merges modules and changes names. So a source that is copied among them would be ignored,
or be imported in place of a whole bundle. It is renamed before either can happen, and the player is
told. When all the sources are copied, `__init__.py` is one of them, and this does not run.
"""

# ruff: noqa: F821 (The last line deletes two names, to free their heap.)

import os

from micropython import const

_FOLDER = const(0x4000)


def _set_aside(folder: str) -> None:
    global notice
    for entry in list(os.ilistdir(folder)):  # type: ignore[attr-defined]
        name = entry[0]
        if entry[1] == _FOLDER and name != "assets":
            _set_aside(folder + name + "/")
        elif name.endswith(".py"):
            os.rename(folder + name, folder + name + ".unused")
            notice = name + " is not used. It needs blocfall flash --debug"
            print(notice)


notice = ""
_set_aside(__file__[: __file__.rindex("__init__")])
del _set_aside, os
