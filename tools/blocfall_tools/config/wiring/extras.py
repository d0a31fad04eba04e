"""Adds the parts that a board file does not list: a level shifter, or a battery and its switch."""

from dataclasses import dataclass, replace

from blocfall.boardfile.check import Board
from blocfall_tools.config.wiring import plan
from blocfall_tools.config.wiring.plan import BATTERY_SUPPLY, GROUND, HIGH_SUPPLY, Leg, Part
from blocfall_tools.errors import UserError

_GATES = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))  # each one's enable, input and output


@dataclass
class Build:
    board: Board
    left: list[Part]  # The diagram draws these parts to the left of the board.
    right: list[Part]
    cautions: list[str]
    hints: list[str]


def build(board: Board, *, level_shifter: bool = False, battery: bool = False) -> Build:
    left, right = plan.display_parts(board), plan.control_parts(board)
    made = Build(board, left, right, plan.cautions(board), plan.hints(board))
    if level_shifter:
        _add_level_shifter(made)
    if battery:
        _add_battery(made)
    return made


def _takes_5_volts(display: Part) -> bool:
    return any(leg.to == HIGH_SUPPLY for leg in display.legs)


def _add_level_shifter(made: Build) -> None:
    display = made.left[0]
    if not _takes_5_volts(display):
        raise UserError(f"the {display.title} runs on 3.3 V; leave out --level-shifter")
    legs = list(display.legs)
    signals = [place for place, leg in enumerate(legs) if isinstance(leg.to, int)]
    pins = {7: Leg("7 GND", GROUND), 14: Leg("14 VCC", HIGH_SUPPLY)}
    for gate, (enable, input_, output) in enumerate(_GATES, start=1):
        source: int | str | None = GROUND  # a spare input must not float
        goes_to = ""
        if signals:
            place = signals.pop(0)
            source, goes_to = legs[place].to, f"display's {legs[place].name}"
            legs[place] = Leg(legs[place].name, None, f"shifter pin {output}")
        pins[enable] = Leg(f"{enable} {gate}OE", GROUND)
        pins[input_] = Leg(f"{input_} {gate}A", source)
        pins[output] = Leg(f"{output} {gate}Y", None, goes_to)
    shifter = Part("74AHCT125 shifter", [pins[number] for number in sorted(pins)])
    made.left[0] = Part(display.title, legs)
    made.left.insert(1, shifter)
    made.hints = [hint for hint in made.hints if "74AHCT125" not in hint]
    made.hints.append(
        "The shifter's pin 1 is left of its notch. Put 100 nF across its pins 7 and 14. "
        "A 74HCT125 will do too, but a 74HC125 will not."
    )


def _add_battery(made: Build) -> None:
    on_pico = made.board.CHIP == "rp2"
    boosted = _takes_5_volts(made.left[0]) or not on_pico
    feed = BATTERY_SUPPLY if on_pico else HIGH_SUPPLY
    made.left = [  # a Pico's VBUS is dead with no USB
        Part(part.title, [replace(x, to=feed) if x.to == HIGH_SUPPLY else x for x in part.legs])
        for part in made.left
    ]
    onward = "converter's IN" if boosted else "diode's plain end"
    switch = [Leg("middle leg", None, "battery's +"), Leg("one outer leg", None, onward)]
    made.right += [
        Part("3 AA cells", [Leg("+", None, "switch's middle"), Leg("-", GROUND)]),
        Part("Slide switch", switch),
    ]
    source = "switch's outer"
    if boosted:
        legs = [Leg("IN", None, source), Leg("GND", GROUND), Leg("OUT", None, "diode's plain end")]
        made.right.append(Part("5 V boost converter", legs))
        source = "converter's OUT"
    diode = [Leg("plain end", None, source), Leg("banded end", feed)]
    made.right.append(Part("1N5817 diode", diode))
    made.cautions.append("Do not leave out the diode: it keeps USB from charging the cells.")
    if boosted:
        made.cautions.append("If the converter is adjustable, set it to 5 V before you connect it.")
    if not on_pico:
        made.cautions.append(
            "Switch off before you plug in USB. Some boards join their 5V pin straight to it."
        )
