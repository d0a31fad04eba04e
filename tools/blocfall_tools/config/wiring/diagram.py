"""Draws the wiring: the board in the middle, and each wire straight across to its part."""

import textwrap
from typing import Literal

import schemdraw
from schemdraw import elements

from blocfall.boardfile.check import Board
from blocfall_tools.config.wiring import plan
from blocfall_tools.config.wiring.extras import Build

# Lengths are in rows: one row is the pitch of the pins. Y grows downwards.
_ROW_INCHES = 0.3
_BOARD_HALF_WIDTH = 6.0
_WIRE_LENGTH = 7.0
_STUB_LENGTH = 1.0
_PART_WIDTH = 7.5
_PART_GAP = 0.6
_EDGE = _BOARD_HALF_WIDTH + _WIRE_LENGTH + _PART_WIDTH
_MARGIN = 0.5
_NOTE_LETTERS = 118

_INK, _FAINT, _CAUTION = "#111111", "#666666", "#b00020"
_SIGNAL, _PART_TO_PART = "#1558c0", "#8a1fb5"
_SUPPLY_COLOURS: dict[int | str, str] = {
    plan.GROUND: _INK,
    plan.LOW_SUPPLY: "#d97400",
    plan.HIGH_SUPPLY: "#d81b1b",
    plan.BATTERY_SUPPLY: "#d81b1b",
}
_BOARD_FILL, _PART_FILL = "#e2f2e2", "#f1f1f6"
# Some viewers ignore the background that schemdraw sets, and show dark ink on a dark page.
_PAPER = b'<rect x="-2000" y="-2000" width="4000" height="4000" fill="white" />'

_LEFT, _RIGHT = -1, 1
_Align = Literal["left", "center", "right"]
_READING_TOWARDS: dict[int, _Align] = {_LEFT: "right", _RIGHT: "left"}


def svg(build: Build) -> bytes:
    """The diagram as an SVG file."""
    board, sheet = build.board, _Sheet()
    name = plan.board_title(board)
    sheet.text(0, -3, f"Blocfall: {name} with {board.DISPLAY.upper()}", "center", size=20)

    sides = {_LEFT: build.left, _RIGHT: build.right}
    bottom = (
        max(sum(_height(part) + _PART_GAP for part in parts) for parts in sides.values())
        - _PART_GAP
    )
    sheet.box(-_BOARD_HALF_WIDTH, -1, _BOARD_HALF_WIDTH, bottom - 1, _BOARD_FILL)
    sheet.text(0, -0.2, name, "center", size=16)
    for side, parts in sides.items():
        top = -1.0
        for part in parts:
            _draw_part(sheet, board, part, side, top)
            top += _height(part) + _PART_GAP

    end = _draw_notes(sheet, build, bottom + 0.5)
    if board.CHIP == "rp2":
        legs = [leg for parts in sides.values() for part in parts for leg in part.legs]
        _draw_pico(sheet, legs, end + 1)
    return sheet.svg()


def _height(part: plan.Part) -> float:
    return len(part.legs) + 1.5


def _colour(to: int | str) -> str:
    return _SUPPLY_COLOURS.get(to, _SIGNAL)


def _draw_part(sheet: "_Sheet", board: Board, part: plan.Part, side: int, top: float) -> None:
    board_x, part_x = side * _BOARD_HALF_WIDTH, side * (_BOARD_HALF_WIDTH + _WIRE_LENGTH)
    outwards, inwards = _READING_TOWARDS[side], _READING_TOWARDS[-side]
    sheet.box(part_x, top, side * _EDGE, top + _height(part), _PART_FILL)
    sheet.text(part_x + side * _PART_WIDTH / 2, top + 0.7, part.title, "center", size=14)
    for row, leg in enumerate(part.legs):
        y = top + 1.8 + row
        goes_to = plan.destination(board, leg)
        sheet.text(part_x + side * _MARGIN, y, leg.name, outwards)
        if leg.other_part:
            stub_x = part_x - side * _STUB_LENGTH
            sheet.wire(part_x, stub_x, y, _PART_TO_PART)
            sheet.text(stub_x - side * _MARGIN, y, f"to {goes_to}", inwards, _PART_TO_PART)
        elif leg.to is None:
            sheet.text(part_x - side * _MARGIN, y, goes_to, inwards, _FAINT)
        else:
            sheet.wire(part_x, board_x, y, _colour(leg.to))
            sheet.text(board_x - side * _MARGIN, y, goes_to, inwards, _colour(leg.to))


def _draw_notes(sheet: "_Sheet", build: Build, y: float) -> float:
    rails = (
        "Pins are shown by name, not by position. Wires that go to the same pin are joined: "
        "use a breadboard's rails for GND, 3V3 and 5V, and keep 3V3 and 5V apart."
    )
    notes = [("Warning: " + note, _CAUTION) for note in build.cautions]
    notes += [(note, _INK) for note in (rails, *build.hints)]
    for note, colour in notes:
        for line in textwrap.wrap(note, _NOTE_LETTERS):
            sheet.text(-_EDGE, y, line, "left", colour)
            y += 0.8
        y += 0.4
    return y


def _draw_pico(sheet: "_Sheet", legs: list[plan.Leg], top: float) -> None:
    """A map of the pins, because a Pico has its labels on the underside."""
    used = {plan.pico_pin(leg.to): _colour(leg.to) for leg in legs if leg.to is not None}
    per_side, pitch = len(plan.PICO_PINS) // 2, 1.8
    left = -pitch * per_side / 2
    sheet.box(left, top + 1, -left, top + 6, _BOARD_FILL)
    sheet.box(left - 1, top + 2.8, left + 1.2, top + 4.2, _PART_FILL)
    sheet.text(left + 0.1, top + 3.5, "USB", "center")
    sheet.text(0, top + 3.5, "The Pico from above, chips facing you", "center", size=14)
    for number, name in enumerate(plan.PICO_PINS, start=1):
        near = number <= per_side
        place = number - 1 if near else 2 * per_side - number
        x, y, inwards = left + pitch * (place + 0.5), top + (6 if near else 1), -1 if near else 1
        colour = used.get(number, _FAINT)
        sheet.dot(x, y, colour, filled=number in used)
        sheet.text(x, y + inwards * 0.8, str(number), "center", colour, size=10)
        sheet.text(x, y - inwards * 0.8, name, "center", colour, size=9)


class _Sheet:
    """The few shapes that the diagram is made of."""

    def __init__(self) -> None:
        schemdraw.svgconfig.text = "text"  # not outlines, so that the file can be searched
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(inches_per_unit=_ROW_INCHES, font="sans-serif", margin=1)

    def text(
        self, x: float, y: float, words: str, align: _Align, colour: str = _INK, size: int = 12
    ) -> None:
        label = elements.Label().at((x, -y)).theta(0).color(colour)
        label.label(words, halign=align, valign="center", fontsize=size)
        self._drawing.add(label)

    def box(self, x1: float, y1: float, x2: float, y2: float, fill: str) -> None:
        box = elements.Rect((x1, -y1), (x2, -y2), fill=fill, lw=1)
        self._drawing.add(box.at((0, 0)).theta(0).zorder(0))

    def dot(self, x: float, y: float, colour: str, *, filled: bool = True) -> None:
        dot = elements.Dot(radius=0.17, open=not filled)
        self._drawing.add(dot.at((x, -y)).color(colour).linewidth(1))

    def wire(self, x1: float, x2: float, y: float, colour: str) -> None:
        self._drawing.add(elements.Line().at((x1, -y)).to((x2, -y)).color(colour))
        self.dot(x1, y, colour)
        self.dot(x2, y, colour)

    def svg(self) -> bytes:
        opening_tag, rest = self._drawing.get_imagedata("svg").split(b">", 1)
        return opening_tag + b">" + _PAPER + rest + b"\n"
