"""The least that a display's protocol allows, and what sending a whole screen takes.

A word is the smallest part of the picture that can be sent: 16 pixels of an ST7920's row, 8 of an
OLED's column or an LED module's row, or one of a colour panel's.
Words are numbered as text is read.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from blocfall.boardfile.check import Board

Ram = tuple[bytes, ...]  # row by row


@dataclass(frozen=True)
class Wire:
    words_a_row: int
    rows: int
    word_bytes: int
    address_bytes: int  # These are sent before the first word.
    jump_bytes: int  # These are sent before each word that does not follow the previous one.
    byte_ms: float
    word_format: Literal["B", "H", "I"]  # This is one word's struct format in `memory`.
    memory: Callable[[Any], bytes]  # This reads the memory of a display model.

    @property
    def screen_bytes(self) -> int:
        return self.sweep_bytes(self.rows * self.words_a_row - 1)

    def ram(self, panel: Any, before: Ram = ()) -> Ram:
        """What the panel holds. To save space, it shares the rows that are as `before`."""
        memory = self.memory(panel)
        size = len(memory) // self.rows
        rows = [memory[at : at + size] for at in range(0, len(memory), size)]
        pairs = zip(before or rows, rows, strict=True)
        return tuple(old if old == new else new for old, new in pairs)

    def changed_words(self, before: Ram, after: Ram) -> list[int]:
        words = []
        for row, pair in enumerate(zip(before, after, strict=True)):
            if pair[0] != pair[1]:
                old, new = (memoryview(each).cast(self.word_format) for each in pair)
                words += [row * len(old) + x for x in range(len(old)) if old[x] != new[x]]
        return words

    def floor_bytes(self, words: list[int]) -> int:
        """The fewest wire bytes that carry these words, which are in rising order."""
        total = self.word_bytes * len(words) + (self.address_bytes if words else 0)
        for last, word in pairwise(words):
            if last // self.words_a_row == word // self.words_a_row:
                # Sending a word that has not changed can be cheaper than a new address.
                total += min(self.jump_bytes, self.word_bytes * (word - last - 1))
            else:
                total += self.jump_bytes
        return total

    def sweep_bytes(self, word: int) -> int:
        """How far into a whole screen, sent from the top, this word is complete."""
        jumps = self.jump_bytes * (word // self.words_a_row)
        return self.address_bytes + jumps + self.word_bytes * (word + 1)


def wire_of(board: Board) -> Wire:
    """The protocol of this board's display, at the clock rate that its board file sets."""
    if board.DISPLAY == "st7920":  # an RP2040 idles for two clocks between bytes
        return Wire(16, 32, 4, 6, 6, 10_000 / board.LCD_HZ, "H", _lcd_memory)
    if board.DISPLAY in ("ssd1306", "sh1106"):
        return Wire(128, 8, 1, 8, 8, 9000 / board.OLED_HZ, "B", _oled_memory)
    if board.display.driver == "tft.Tft":
        # One address window can cover many rows, so the minimum counts only the first address.
        width, height = board.tft_area[2:4]
        return Wire(width, height, 2, 11, 0, 8000 / board.TFT_HZ, "I", _tft_memory)
    return Wire(board.LED_MODULES, 8, 2, 0, 0, 10_000 / board.LED_HZ, "B", _led_memory)


def _led_memory(panel: Any) -> bytes:
    return bytes(chip[digit] for digit in range(1, 9) for chip in panel.chips)


def _lcd_memory(panel: Any) -> bytes:
    return bytes(panel.controller.graphics_ram[:1024])


def _oled_memory(panel: Any) -> bytes:
    ram, width = panel.controller.ram, panel.controller.ram_width
    return b"".join(ram[at : at + 128] for at in range((width - 128) // 2, len(ram), width))


def _tft_memory(panel: Any) -> bytes:
    return bytes(panel.picture().convert("RGBX").tobytes())
