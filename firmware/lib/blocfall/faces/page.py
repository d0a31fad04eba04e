"""What a screen hands to a face."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    Hint = tuple[str, str]  # A hint is the name of a key, and what that key does.

    class Canvas(Protocol):
        """A face draws on this. Inks are small numbers, and 0 is the background.

        No method allocates.
        """

        width: int
        height: int
        rotation: int

        def turn(self, rotation: int) -> None: ...
        def clear(self) -> None: ...
        def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None: ...
        def stamp(
            self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0
        ) -> None: ...
        def tiles(
            self, tiles: Any, wanted: bytearray, shown: bytearray, grid: bytearray
        ) -> bool: ...


# These are the styles of a page. Each says what it makes of the page's text and rows.
LIST = 0  # The text may be a score. A row is a label and a value, and one row is chosen.
MESSAGE = 1  # The text is a paragraph.
TITLE = 2  # The text is the version, the rows describe the next game, and `chosen` animates it.
RESULTS = 3  # The text is the figure that counts, in digits. The rows are other figures.
INITIALS = 4  # The text is a line. There is a row for each letter, and one is chosen.
SCORES = 5  # The text is the mode. A row is a name, a figure, a level and lines; one may be chosen.
PROMPT = 6  # The text is a word or two, drawn as large as may be.
SELF_TEST = 7  # The rows are the stick's readings. The page has `buttons` and `stick` too.
CONTROLS = 8  # The text is what Up does. A row is a button's label, and what that button does.


class Page:
    """All that a screen has to say, with no pixels. `note` explains, and `hints` name the keys."""

    arrows = False  # Left and Right change the rule set: a title's first row, or a table's heading.
    caption = ""  # This says what the figure of a RESULTS page is.
    picture: "Sequence[str]" = ()  # A MESSAGE may show a well with these rows.
    buttons: "Sequence[tuple[str, bool]]" = ()  # Each is a name, and whether that button is down.
    stick: tuple[int, int] | None = None  # A stick that works is here, in percent.

    def __init__(
        self,
        style: int,
        heading: str,
        text: str = "",
        rows: "Sequence[tuple[str, ...]]" = (),
        chosen: int = -1,
        note: str = "",
        hints: "Sequence[Hint]" = (),
    ) -> None:
        self.style = style
        self.heading = heading
        self.text = text
        self.rows = rows
        self.chosen = chosen
        self.note = note
        self.hints = hints

    def hint_lines(self) -> list[str]:
        return [(key_text(key) + " " + does).strip() for key, does in self.hints]

    def with_arrows(self, text: str) -> str:
        """The text between two arrows, if the page has them."""
        return f"< {text[:1].upper()}{text[1:]} >" if self.arrows else text

    def title_lines(self) -> list[str]:
        return [self.with_arrows(self.rows[0][0])] + [row[0] for row in self.rows[1:]]


def key_text(key: str) -> str:
    """A hint has a colon after a key's name, and none after an icon."""
    return key + ":" if key.strip("[]@<>{}") else key
