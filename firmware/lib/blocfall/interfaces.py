"""The joints between the parts, for the reader and for mypy. A board never loads this."""

from collections.abc import Iterator
from typing import Any, Protocol

from .core import Game, Rules
from .faces import Page
from .faces.game_view import GameView
from .saves.settings import Settings

Steps = Iterator[bool]  # slow work, a few ms at a time. True ends the frame


class Canvas(Protocol):
    """Inks are small numbers, and 0 is the background. No method allocates."""

    width: int
    height: int
    rotation: int

    def turn(self, rotation: int) -> None: ...
    def clear(self) -> None: ...
    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None: ...
    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None: ...
    def tiles(self, tiles: Any, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool: ...


class Display(Protocol):
    late_us: int  # set it, and the next flush may be shorter by as much

    @property
    def canvas(self) -> Canvas: ...

    def start(self) -> None:
        """Show the whole canvas, whatever state the panel was left in. It blocks."""

    def flush(self) -> bool:
        """Send a frame's share of the changes. True if some are left over."""

    def heal(self) -> None:
        """Undo what noise on the wires may have done. What takes long is left to `flush`."""

    def sleep(self) -> None:
        """Go dark, and draw little current. Nothing else is called until `wake`."""

    def wake(self) -> None:
        """Show the picture again, now or within the next few flushes."""

    def dim(self, level: int) -> None:
        """Set the brightness, from 1 to 5. A panel that cannot be dimmed does nothing."""


class Face(Protocol):
    for_versus: str  # the module whose `view` makes its versus screen, if it offers that

    @property
    def for_play(self) -> tuple[str, ...]:
        """Its modules that the title can do without."""

    def show(self, page: Page) -> Steps:
        """Draw what differs from the last page. Text wraps or is clipped."""

    @property
    def rotations(self) -> tuple[int, ...]:
        """Those that the player may choose."""

    def offers(self, rules: Rules, mode: Any) -> bool:
        """Whether it can show a game of this rule set, in this mode from `mode_named`."""

    def forget(self) -> None:
        """Have the next page drawn whole."""

    def game_view(self, game: Game, settings: Settings, label: str = "") -> GameView:
        """The play screen, with nothing drawn yet. Its `WellView` can go in any box."""


class Readout(Protocol):
    def show(self, value: int) -> bool:
        """True if it had to draw."""


class Word(Protocol):
    def fits(self, text: bytes) -> bool: ...
    def write(self, text: bytes) -> None: ...


class Port(Protocol):
    """The calls of a UART that the cable makes. None waits, or allocates."""

    def any(self) -> int: ...
    def readinto(self, buffer: bytearray, count: int) -> int | None: ...
    def write(self, buffer: bytearray, count: int) -> int | None: ...


class Player(Protocol):
    """A person, the bot or a replay."""

    def keys(self) -> int: ...
