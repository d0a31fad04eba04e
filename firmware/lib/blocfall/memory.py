"""Which programs are loaded, when garbage is collected, and the restart.

No program is unloaded, since that would leave the heap in pieces. See docs/code-tour.md.
"""

import gc
import sys

from micropython import const, opt_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A program's code and screens need this. Sources need twice as much.
_PROGRAM_KB = dict(  # noqa: C408
    home=9, menu=4, options=3, bot=35, cable=27, drills=27, demo=11, extras=9, service=14
)
# It also needs room to work in: half of what was free at first, within these limits. The greater
# leaves 16 KB in one piece, for the largest save.
_LEAST_WORKING_BYTES = const(30_000)
_MOST_WORKING_BYTES = const(39_000)

# A new object goes in the lowest gap that will hold it. Collecting after this much garbage, or a
# quarter of what is free, keeps the objects that last near the bottom of the heap, and the top in
# one piece. It takes about 25 ms.
_MAX_GARBAGE_BYTES = const(16_000)
_GAPS = const(400)  # That much garbage leaves no more small gaps than this.
_RESERVE_WORDS = const(256)


class Memory:
    def __init__(self, restart: "Callable[[], None]", is_compiled: bool) -> None:
        self.programs: list[str] = []  # These are loaded.
        self.restart, self._is_compiled = restart, is_compiled
        self._working_bytes = 0
        self._reserve = [None] * _RESERVE_WORDS

    def load(self, module: str) -> "Any":
        """Import a module. Collecting first makes it lie close to the last one."""
        self.collect()
        if not self._is_compiled:  # Compiling it will make garbage too.
            self.expect_garbage()
            if self._free + gc.mem_alloc() < 220_000:  # type: ignore[attr-defined]
                opt_level(3)  # A Pico W has no room for line numbers.
        return __import__("blocfall." + module, None, None, ("",))

    def has_room_for(self, program: str) -> bool:
        """Whether it may open now. It may if a restart would free nothing."""
        self.collect()
        if not self.programs:
            half = self._free // 2
            self._working_bytes = min(max(half, _LEAST_WORKING_BYTES), _MOST_WORKING_BYTES)
        code_kb = 0 if program in self.programs else _PROGRAM_KB[program]
        needed = self._working_bytes + code_kb * (1000 if self._is_compiled else 2000)
        return self._free >= needed or self.programs in ([], [program])

    def open(self, program: str) -> "Any":
        """Import a program, and return it."""
        if program not in self.programs:
            self.programs.append(program)  # Even a failed load leaves some of it behind.
        return __import__("blocfall.programs." + program, None, None, ("",))

    def unload(self, module: str) -> None:
        """Free a module or package that has done its work."""
        module = "blocfall." + module
        if module in sys.modules:
            package, name = module.rsplit(".", 1)
            delattr(sys.modules[package], name)
            for name in [name for name in sys.modules if name.startswith(module)]:
                del sys.modules[name]

    def collect(self) -> None:
        gc.collect()
        self._free: int = gc.mem_free()  # type: ignore[attr-defined]

    def expect_garbage(self) -> None:
        """Call it before a save is read, or a screen is made ready or drawn."""
        gc.threshold(min(self._free // 4, _MAX_GARBAGE_BYTES))

    def expect_no_garbage(self) -> None:
        """Call it as play begins.

        Play allocates nothing that lasts, but a call with many local variables borrows from the
        heap. That would count towards a collection, so those are switched off. It would also search
        every small gap in the heap each time, so those are filled.
        """
        gc.collect()
        gc.threshold(-1)
        for _ in range(_GAPS):
            object()

    def release_reserve(self) -> None:
        """Free 1 KB after an error, to save the game or say what happened."""
        self._reserve.clear()
        gc.collect()
