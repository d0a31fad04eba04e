"""Gives back the heap that a module's code takes. The next import loads it again."""

import sys


def unload(name: str) -> None:
    """Forget this module or package. What is still in use lives until it is dropped."""
    if name not in sys.modules:
        return
    for loaded in list(sys.modules):
        if loaded == name or loaded.startswith(name + "."):
            del sys.modules[loaded]
    parent, _, child = name.rpartition(".")
    delattr(sys.modules[parent], child)
