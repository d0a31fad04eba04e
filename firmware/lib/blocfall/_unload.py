"""Gives back the heap that a module's code takes. The next import loads it again."""

import gc
import sys


def unload(*names: str) -> None:
    """Forget these modules or packages. What is still in use lives until it is dropped."""
    for loaded in list(sys.modules):
        parent, _, child = loaded.rpartition(".")
        if loaded in names:
            delattr(sys.modules[parent], child)
        if loaded in names or parent in names:
            del sys.modules[loaded]
    # What comes next will now fill the gaps, which keeps the rest of the heap in one piece.
    gc.collect()
