"""Every wire of a build, as data and as a table."""

from dataclasses import dataclass

from blocfall.boardfile import parts
from blocfall.boardfile.check import Board
from blocfall_tools.config import boards

GROUND, LOW_SUPPLY, HIGH_SUPPLY = "GND", "3V3", "5V"
BATTERY_SUPPLY = "VSYS"  # This is a Pico's name for its supply input.

# fmt: off
PICO_PINS = (  # from pin 1, beside the USB socket, anticlockwise
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7",
    "GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15",
    "GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN",
    "GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS",
)
# fmt: on
_PICO_SUPPLIES = {GROUND: 38, LOW_SUPPLY: 36, BATTERY_SUPPLY: 39, HIGH_SUPPLY: 40}
_BOARD_TITLES = {"rp2": "Pico", "esp32": "ESP32", "esp32s3": "ESP32-S3", "esp32c3": "ESP32-C3"}


@dataclass(frozen=True)
class Leg:
    """One pin of a part, under the name printed beside it."""

    name: str
    to: int | str | None  # a GPIO number, a supply, or None if it does not go to the board
    other_part: str = ""  # where it goes instead


@dataclass(frozen=True)
class Part:
    title: str
    legs: list[Leg]


def board_title(board: Board) -> str:
    return _BOARD_TITLES[board.CHIP]


def pico_pin(to: int | str) -> int:
    """The Pico's physical pin for a GPIO number or a supply; 0 if only other boards have it."""
    if isinstance(to, str):
        return _PICO_SUPPLIES[to]
    return PICO_PINS.index(f"GP{to}") + 1 if f"GP{to}" in PICO_PINS else 0


def destination(board: Board, leg: Leg) -> str:
    """Where a leg goes, as the board's maker names it."""
    if leg.to is None:
        return leg.other_part or "leave open"
    if board.CHIP != "rp2":
        return leg.to if isinstance(leg.to, str) else f"GPIO{leg.to}"
    number = pico_pin(leg.to)
    if not number:
        return f"GP{leg.to}"
    name = "5V (VBUS)" if leg.to == HIGH_SUPPLY else PICO_PINS[number - 1]
    return f"{name}, pin {number}"


def display_parts(board: Board) -> list[Part]:
    signals = _legs(board, board.display)
    if _has_tft(board):  # a pin that the board does not drive is tied to its resting level
        *bus, select, reset, light = signals
        lit = GROUND if board.BACKLIGHT_ON == "low" else LOW_SUPPLY
        levels = ((reset, LOW_SUPPLY), (light, lit))
        tied = [Leg(leg.name, level) if leg.to is None else leg for leg, level in levels]
        select = Leg("CS, if it has one", GROUND) if select.to is None else select
        signals = [*bus, select, *tied]
    if board.display.matrix:
        return [Part(board.display.title, [Leg("VCC", HIGH_SUPPLY), Leg("GND", GROUND), *signals])]
    if board.DISPLAY != "st7920":
        if board.display.bus == "i2c" and board.OLED_RESET is None:
            signals.pop()  # most modules have no such pin
        return [Part(board.display.title, [Leg("GND", GROUND), Leg("VCC", LOW_SUPPLY), *signals])]
    clock, data, select, reset, light = signals
    if _has_reprap(board):
        legs = [Leg("EXP1 pin 3 (data)", data.to), Leg("EXP1 pin 4 (CS)", select.to)]
        legs += [Leg("EXP1 pin 5 (clock)", clock.to), Leg("EXP1 pin 9 (GND)", GROUND)]
        return [Part("RepRap 12864", [*legs, Leg("EXP1 pin 10 (5 V)", HIGH_SUPPLY)])]
    lcd = [
        Leg("1 GND", GROUND),
        Leg("2 VCC", HIGH_SUPPLY),
        Leg("3 V0", None, "pot's middle leg"),
        select,
        data,
        clock,
        Leg("7-14 DB0-DB7", None),
        Leg("15 PSB (measure first)", GROUND),
        Leg("16 NC", None),
        Leg(reset.name, HIGH_SUPPLY) if reset.to is None else reset,
        Leg("18 VOUT", None),
        Leg("19 BLA (backlight +)", HIGH_SUPPLY),
        Leg(light.name, GROUND) if light.to is None else Leg(light.name, None, "NPN's collector"),
    ]
    pot = [
        Leg("outer leg", HIGH_SUPPLY),
        Leg("middle leg", None, "LCD pin 3 (V0)"),
        Leg("other outer leg", GROUND),
    ]
    found = [Part(board.display.title, lcd), Part("10k contrast pot", pot)]
    if light.to is not None and board.BACKLIGHT_ON == "low":
        lcd[-1] = Leg(light.name, None, "switch's output")
        switch = [Leg("input (on when low)", light.to), Leg("output", None, "LCD pin 20 (BLK)")]
        found.append(Part("Backlight switch", switch))
    elif light.to is not None:  # a backlight draws more than a pin can give
        transistor = [
            Leg("base, through 1k", light.to),
            Leg("collector", None, "LCD pin 20 (BLK)"),
            Leg("emitter", GROUND),
        ]
        found.append(Part("NPN, such as 2N2222", transistor))
    return found


def control_parts(board: Board) -> list[Part]:
    found = []
    click = board.STICK_SWITCH if parts.STICK in board.parts else None
    for part in board.parts[1:]:
        legs = _legs(board, part)
        wired = [leg for leg in legs if leg.to is not None]
        if part is parts.STICK:
            supply = [Leg("GND", GROUND), Leg("+5V (give it 3.3 V)", LOW_SUPPLY)]
            for button in _legs(board, parts.BUTTONS):
                if click is not None and button.to == click:
                    legs[-1] = Leg(f"SW (the {button.name} button)", click)
            found.append(Part(part.title, supply + legs))
        elif part in (parts.DPAD, parts.BUTTONS):
            other = Leg("opposite leg", board.BUTTONS_CLOSE_TO)
            for leg in wired:
                resistor = [Leg("that leg, through 10k", LOW_SUPPLY)] * (
                    leg.to in board.PULLED_UP_PINS
                )
                if leg.to != click:
                    found.append(
                        Part(f"{leg.name} button", [Leg("one leg", leg.to), *resistor, other])
                    )
        elif part in parts.PADS.values():
            supply = [Leg("GND or -", GROUND), Leg("+ (give it 3.3 V)", LOW_SUPPLY)]
            found.append(Part(part.title, supply + legs))
        elif part is parts.LINK and wired:
            found.append(Part(part.title, [*legs, Leg("other board's GND", GROUND)]))
        elif wired:
            found.append(Part(part.title, [*legs, Leg("-", GROUND)]))
    return found


def _has_tft(board: Board) -> bool:
    return board.display.driver == "tft.Tft"


def _has_reprap(board: Board) -> bool:
    return bool(board.DISPLAY == "st7920" and board.LCD_MODULE == "reprap")


def _legs(board: Board, part: parts.Part) -> list[Leg]:
    return [Leg(printed, getattr(board, setting)) for setting, _, printed, _ in part.pins]


def cautions(board: Board) -> list[str]:
    """Warnings about wiring mistakes that can damage a part."""
    found = []
    if _has_reprap(board):
        found.append(
            "Many copies have EXP1's socket the wrong way round. Before you give it power, find "
            "the pin that a meter shows joined to the LCD's GND: that is pin 9."
        )
    elif board.DISPLAY == "st7920":
        found.append(
            "Before you ground PSB, measure from PSB to VCC with the LCD unplugged. Some modules "
            "link the two (near 0 ohms), and grounding PSB then shorts the supply: remove the link."
        )
    elif board.display.bus == "i2c":
        found.append("Power the OLED from 3.3 V. Read its labels: some swap GND and VCC.")
    elif board.display.matrix:
        found.append(
            "Power the LEDs from 5 V, not from 3V3, which cannot supply them. Never wire DOUT "
            "to the board: it gives 5 V."
        )
    elif _has_tft(board):
        found.append(
            "Power the panel from 3.3 V. If its LED pin feeds the backlight directly, with no "
            "transistor, tie it to 3V3 and set TFT_BACKLIGHT = None: a GPIO cannot supply it."
        )
    if parts.STICK in board.parts:
        found.append(
            "Power the stick from 3.3 V, though its pin says 5V: 5 V can damage the board."
        )
    if board.CONTROLS == "nes":
        found.append("Power the pad from 3.3 V, not the console's 5 V, which can damage the board.")
    return found


def hints(board: Board) -> list[str]:
    """Advice that saves the builder time."""
    notes = []
    if _has_reprap(board):
        notes.append("Wrong contrast looks like a dead display: turn its trimmer from end to end.")
    elif board.DISPLAY == "st7920":
        notes += [
            "If the LCD has a contrast trimmer on its back, leave out the pot and leave V0 open. "
            "Wrong contrast looks like a dead display: turn it slowly from end to end.",
            "For an LCD made for 3.3 V, use 3V3 wherever 5V is shown. If it stays faint, move the "
            "pot's leg from 3V3 to pin 18 (VOUT). A 5 V one usually accepts the board's 3.3 V "
            "signals; if it does not, pass them through a 74AHCT125: see --level-shifter.",
        ]
    if _has_tft(board):
        notes.append(
            "A panel that is built in, or plugs on, needs no wires. On a loose panel, SCL "
            "and SDA are SPI's clock and data, not I2C: keep them short, and leave SDO open."
        )
    if board.display.matrix:
        notes.append(
            "Wire the end marked DIN. Each further module's five inputs go to the outputs of the "
            "one before. A MAX7219 usually accepts the board's 3.3 V signals; if it does not, "
            "pass them through a 74AHCT125."
        )
    if parts.STICK in board.parts and board.STICK_SWITCH is None:
        notes.append(
            "To use the stick's click as a button, such as NEW, set STICK_SWITCH to that "
            "button's pin."
        )
    if module := boards.own_controls(board):
        notes.append(f"The wires of {module}.py are not shown, and its pins are not checked.")
    if board.CHIP == "esp32s3" and board.display.five_volts:
        notes.append(
            "Some ESP32-S3 boards give nothing on their 5V pin until the two pads marked IN-OUT "
            "are bridged with solder."
        )
    if board.CHIP != "rp2":
        notes.append(
            "Your board may print GPIO4 as 4 or IO4, and 5V as VIN. D4 is not always GPIO4."
        )
    return [*notes, "On a four-legged button, use two legs that are diagonally opposite."]


def table(board: Board, build: list[Part] | None = None) -> list[str]:
    """The wiring as lines of aligned text."""
    rows = [("Part", "Its pin", board_title(board))]
    for part in build or display_parts(board) + control_parts(board):
        for index, leg in enumerate(part.legs):
            rows.append(("" if index else part.title, leg.name, destination(board, leg)))
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return [f"{part:{first}}  {leg:{second}}  {to}" for part, leg, to in rows]
