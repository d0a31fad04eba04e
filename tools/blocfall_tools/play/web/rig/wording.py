"""The firmware's pages as they should read in a browser, and to a screen reader."""

from blocfall.faces.page import LIST, Page

# A browser has no cable, stick or flash.
_REWORDED = (
    (", or a friend by cable", ""),
    (" and the stick set-up", ""),
    (" and stick", ""),
    ("the flash is full", "the browser's storage is full"),
    (". blocfall flash may convert it", ""),
)
_ARROWS = {"<": "left", "}": "down", "{}": "up and down"}  # The fonts draw these as arrows.


def leave_out_the_hardware(page: Page) -> None:
    for old, new in _REWORDED:
        page.text, page.note = page.text.replace(old, new), page.note.replace(old, new)
    if page.heading == "wins":
        page.rows = [row for row in page.rows if row[0] != "cable"]


def in_words(page: Page) -> str:
    """A page as a screen reader should say it. Of a list, it gives the chosen row."""
    rows = page.rows[page.chosen :][:1] if page.style == LIST else page.rows
    lines = (
        [page.heading, page.caption, page.text]
        + [" ".join(row).strip() for row in rows]
        + [page.note]
    )
    hints = [f"{_ARROWS.get(key, key)}: {does}" if key else does for key, does in page.hints]
    return ". ".join(line for line in lines + hints if line)
