"""Which code is on the heap, and whether more will fit: see "Memory" in docs/code-tour.md."""

import gc
import sys

from micropython import const

from .screens import optional

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .drivers.storage import Store
    from .interfaces import Steps

# Loaded once, in this order, and kept: MicroPython never moves an object, so code that came and
# went in the player's order would leave the heap in pieces.
_EVERYDAY = (
    "sound",
    "session.suspend",
    "session.result",
    "faces.well_view",
    "faces.game_view",
    "screens.lists",
    "screens.play",
)
# These follow, unless the board has restarted to make room for versus, which does without them.
_SOLO = ("saves.scores", "screens.scores", "screens.options", "screens.menus")
_VERSUS = ("bot", "cable", "resume")
# In KB. MicroPython puts each object in the lowest gap, so collecting often keeps all of them near
# the bottom of the heap, and its top in one piece. But a collection takes 25 ms.
_MOST_GARBAGE = const(16)
_LEAST_GARBAGE = const(4)
_SPARE = const(20)  # that garbage should not reach
_HEADROOM = const(36)  # that a part should leave in one piece, for a game and to spare
# Where no restart can find that, three pieces of this size will do. The largest object is a saved
# match, and an ESP32's heap is in pieces from the start.
_LEAST_PIECE = const(4)
_GAPS = const(25)  # blocks left empty among the live objects, at most, for each KB of garbage
_RESTART_FILE = "restart"


class Loader:
    """A part is named as its function in `screens.optional` is; or "resume", for a saved match."""

    kb = 1000  # bytes; more on the unix port, whose objects are larger

    def __init__(self, store: "Store", restart: "Callable[[], None]", reserve: list[None]) -> None:
        self.restart = restart
        self.parts: list[str] = []  # the optional ones that are loaded
        self.lean = False  # _SOLO is not loaded
        self.cramped = False  # the board must restart in place of going back to the title
        self._store = store
        self._reserve = reserve
        self._garbage = _MOST_GARBAGE // 2
        self._modules = 1000  # how many there are, once the everyday ones are loaded

    def wish(self, first: str) -> str:
        """The part that the board restarted to open; or else `first`."""
        store = self._store
        wish = store.load(_RESTART_FILE, 1)
        if wish:
            store.remove(_RESTART_FILE)
            optional.too_big = wish.get("too_big")
            if optional.too_big and optional.too_big != "demo":
                store.notices.append("This board has too little memory for that")
        first = str(wish.get("open", first))  # NEW may still be held
        self.lean = self.cramped = first in _VERSUS
        return first

    def everyday(self, for_the_face: tuple[str, ...]) -> "Steps":
        for name in _EVERYDAY + for_the_face + (() if self.lean else _SOLO):
            gc.collect()
            __import__("blocfall." + name)
            yield True
        self._modules = len(sys.modules)

    def has_extras(self) -> bool:
        """Whether a part's code, or a mode's, has been loaded since the everyday modules."""
        return len(sys.modules) > self._modules

    def collect(self) -> None:
        """It also finds how much garbage the screens can afford."""
        gc.collect()
        free: int = gc.mem_free() // self.kb  # type: ignore[attr-defined]
        self._garbage = min(max((free - _SPARE) // 2, _LEAST_GARBAGE), _MOST_GARBAGE)

    def collect_for_screens(self) -> None:
        gc.threshold(self._garbage * self.kb)

    def collect_for_loading(self) -> None:
        gc.threshold(_LEAST_GARBAGE * self.kb)

    def collect_for_play(self) -> None:
        """Play leaves no garbage, but a call with many locals borrows heap. That would count
        towards the threshold; and it searches from the lowest gap, so the gaps are filled."""
        gc.threshold(-1)
        for _ in range(_GAPS * self._garbage):
            object()

    def check_room(self, part: str) -> None:
        """Call it once a part is loaded. Raises MemoryError if it should not go on."""
        if part in self.parts:
            return
        try:
            bytearray(_HEADROOM * self.kb)
        except MemoryError:
            if self._can_make_room(part):
                raise
            if part != "demo":  # which would have the title restart for ever
                self.cramped = True
                self._reserve.clear()  # if it runs out now, the part has a game or a page to free
            [bytearray(_LEAST_PIECE * self.kb) for _ in range(3)]
        self.parts.append(part)
        self.collect()

    def start_afresh(self, part: str) -> None:
        """Restart into this part; or, if it can never fit, into a notice that says so."""
        if self._can_make_room(part):
            self._restart_with("open", part)
            return
        if part == "resume":
            self._store.set_aside("suspended", "is too big for this board")
        self._restart_with("too_big", part)

    def drop_the_last(self) -> None:
        """Memory has run out later on. Without what was loaded last, there is room again."""
        self._restart_with("too_big", self.parts[-1] if self.parts else "mode")

    def _can_make_room(self, part: str) -> bool:
        """A restart leaves out the other optional parts; and, for versus, _SOLO."""
        return bool(self.parts) or (part in _VERSUS and not self.lean)

    def _restart_with(self, wish: str, part: str) -> None:
        """It returns only if the wish cannot be saved."""
        if self._store.save(_RESTART_FILE, 1, {wish: part}):
            self.restart()
