"""Every well, with every mix of things around it, in both shapes of screen."""

import itertools

import pytest

from blocfall.core import Rules
from support.handheld import Handheld

SURROUNDINGS = [
    {"previews": previews, "hold": hold, "random_turn": turned}
    for previews in range(4)
    for hold, turned in itertools.product(("none", "swap"), (False, True))
]


@pytest.fixture(scope="module")
def board():
    with Handheld() as board:
        yield board


def boxes(layout, rules, timed, width_of, upright, headroom):
    """(x, y, width, height) of each part, at its widest."""
    x, y = layout.well
    top = 2 if upright else 0
    rows = rules.height + headroom
    assert width_of("QUAD") <= layout.note_width
    level, lines = ("LV", "LN") if upright else ("LEVEL", "LINES")
    parts = {
        "well": (x - 2, y - top, rules.width * layout.pitch + 3, rows * layout.pitch + top + 1),
        "score": (*layout.score, 35, 7),
        "level": (*layout.level, width_of(level + "20") + 2, 5),
        "lines": (*layout.lines, width_of(lines + ("999" if timed else "9999")) + 2, 5),
        "note": (*layout.note, layout.note_width, 5),
    }
    if layout.tower:
        parts["level"] = (*layout.level, width_of(level), 11)
    if timed:
        parts["clock"] = (*layout.clock, width_of("99:59"), 5)
    for index, (x, y, pitch, size, rows) in enumerate(layout.previews):
        parts[f"preview {index}"] = (x, y, 3 * pitch + size, (rows - 1) * pitch + size)
    if rules.hold == "swap":
        x, y, pitch, size, _ = layout.hold
        edge = 0 if layout.tower else 2  # In the tower, the box shares a side with the well.
        parts["hold"] = (x - edge, y - edge, 3 * pitch + size + 2 * edge, pitch + size + 2 * edge)
    return parts


def touch(a, b):
    return all(a[n] <= b[n] + b[n + 2] and b[n] <= a[n] + a[n + 2] for n in (0, 1))


@pytest.mark.parametrize("upright", [True, False])
@pytest.mark.parametrize("width", range(8, 13))
def test_nothing_touches_or_is_cut_off(board, width, upright):
    make = board.module("blocfall.faces.mono_game").Layout
    font = board.module("blocfall.faces.font").SMALL

    def width_of(text):
        return font.measure(text.encode())

    screen = (64, 128) if upright else (128, 64)
    cases = itertools.product(range(8, 23), SURROUNDINGS, (False, True), (0, 1, 2))
    for height, fields, timed, headroom in cases:
        rules = Rules("any", like="modern", width=width, height=height, **fields)
        layout = make(rules, upright, timed, headroom)
        parts, case = (
            boxes(layout, rules, timed, width_of, upright, headroom),
            (height, fields, timed, headroom),
        )
        assert len(layout.previews) == rules.previews
        assert layout.pitch >= (4 - (height + headroom > 23) if upright else 2), case
        for name, box in parts.items():
            assert all(0 <= box[n] <= screen[n] - box[n + 2] for n in (0, 1)), (name, case)
        for a, b in itertools.combinations(parts, 2):
            assert not touch(parts[a], parts[b]), (a, b, case)


@pytest.mark.parametrize(("rules", "pitch"), [("standard", 6), ("modern", 5), ("calc", 5)])
def test_upright_cells_are_as_large_as_the_screen_allows(board, rules, pitch):
    make = board.module("blocfall.faces.mono_game").Layout
    assert make(Rules(rules, like=rules), True, False, int(rules == "modern")).pitch == pitch


@pytest.mark.parametrize("rotation", [0, 90])
def test_every_drill_has_room_for_its_goals_and_its_verdict(rotation):
    goals = [(b"PIECES", 12, lambda: 10), (b"HEIGHT", -10, lambda: 11), (b"COMBO", 4, lambda: 3)]
    with Handheld(ROTATION=rotation) as board:
        board.start_game()
        core, device = board.module("blocfall.core"), board.device
        board.app.screen.update = lambda *_: None
        for width, height, count in itertools.product((8, 10, 12), (14, 20, 21), (1, 3)):
            rules = core.Rules("any", like="modern", width=width, height=height, hold="none")
            game = core.Game(rules, field=["#" * (width - 1) + "."] * (height - 5) * (count > 1))
            view = device.face.game_view(game, device.settings, "WATCH")
            view.goals = goals[:count]
            list(view.draw())
            board.settle()
            assert board.shows("WATCH PIECES 10/12" + " HEIGHT 11 MAX 9 COMBO 3/4" * (count > 1))
            view.announce(b"MISSED")
            for _ in range(10):
                view.update(0)
            board.settle()
            assert board.calls_out("MISSED"), (width, height, count)
