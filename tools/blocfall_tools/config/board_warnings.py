"""What a board file allows, but may give trouble. Only the computer says these things."""

from blocfall.boardfile.advice import better_pins, message, risk_of, trouble_with
from blocfall.boardfile.check import Board
from blocfall.boardfile.parts import DPAD, PADS, STICK

_LCD_STEADY_HZ = 500_000  # Above this, many panels drop bytes.
_S3_SLOWEST_HZ = 78_125


def warnings_for(board: Board) -> list[str]:
    found = []
    if board.DISPLAY == "st7920" and board.LCD_HZ > _LCD_STEADY_HZ:
        fix = "if the picture breaks up, lower it"
        found.append(message(board, "LCD_HZ", "is too fast for many panels", fix))
    if board.DISPLAY == "st7920" and board.CHIP == "esp32s3" and board.LCD_HZ < _S3_SLOWEST_HZ:
        problem = "is slower than an ESP32-S3's SPI can go"
        found.append(message(board, "LCD_HZ", problem, "set it to 80_000 or more"))
    if DPAD in board.parts:
        for name, _, _, _ in STICK.pins:
            if getattr(board, name) is not None:
                problem = "is not used, as the d-pad takes the stick's place"
                found.append(message(board, name, problem, "remove that line"))
    for pad, part in PADS.items():
        name = part.pins[0][0]
        if pad != board.CONTROLS and getattr(board, name) is not None:
            found.append(message(board, name, "is not used", f"add CONTROLS = '{pad}'"))
    if board.is_clock_over(26_700_000):
        problem = "is rounded down to 26.7 MHz, the most that an ESP32 allows on these pins"
        found.append(message(board, "TFT_HZ", problem, "set it to 26_000_000"))
    if board.CHIP == "rp2" and board.BUTTONS_CLOSE_TO == "3V3":
        problem = "makes each button stick after one press on a Pico 2 (erratum RP2350-E9)"
        fix = "on that board, wire them to GND, or fit 8.2k or less from each pin to GND"
        found.append(message(board, "BUTTONS_CLOSE_TO", problem, fix))
    for name, job, pin in board.pins():
        if trouble := trouble_with(board, name, job, pin):
            found.append(message(board, name, trouble, better_pins(board, name, job)))
        elif risk := risk_of(board, pin):
            fix = "if that gives trouble, " + better_pins(board, name, job)
            found.append(message(board, name, risk, fix))
    return found
