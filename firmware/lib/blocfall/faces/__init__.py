"""How a page or a game looks on a kind of display. A face knows no keys and no pins. Private."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# The styles of a page, and what each makes of the page's text and rows.
LIST = 0  # perhaps a score, in digits; and rows of a label and a value, of which one is chosen
MESSAGE = 1  # a paragraph
TITLE = 2  # the version; and rows that describe the next game. `chosen` counts its animation
RESULTS = 3  # the figure that counts, in digits; and rows of other figures
INITIALS = 4  # a line; and a row for each letter, of which one is chosen
SCORES = 5  # the mode; and rows of a name, a figure, a level and lines. One may be chosen
PROMPT = 6  # a word or two, as large as may be
SELF_TEST = 7  # the buttons' names, with a bit of `chosen` for each that is down; and readings


class Page:
    """All that a screen has to say, with no pixels. `note` explains, and `hints` name the keys."""

    def __init__(
        self,
        style: int,
        heading: str,
        text: str = "",
        rows: "Sequence[tuple[str, ...]]" = (),
        chosen: int = -1,
        note: str = "",
        hints: "Sequence[str]" = (),
    ) -> None:
        self.style = style
        self.heading = heading
        self.text = text
        self.rows = rows
        self.chosen = chosen
        self.note = note
        self.hints = hints
