"""The page's two displays. Each has the firmware's own canvas, which the page reads in place.

Encoding the pixels for a wire would take longer, without viper, than all the rest of a frame.
"""

from uctypes import addressof  # type: ignore[import-not-found]

from blocfall.drivers.canvas import Canvas
from blocfall.drivers.colour_canvas import ColourCanvas
from blocfall.faces.colour import ColourFace
from blocfall.faces.mono import MonoFace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNTOUCHED = bytes(128)


class _Panel:
    def start(self) -> None:
        self.flush()

    def flush(self) -> bool:
        raise NotImplementedError

    def heal(self) -> None:
        pass

    def dim(self, level: int) -> None:
        pass


class Lcd(_Panel):
    FACE = MonoFace
    SETTINGS = 'DISPLAY = "st7920"; LCD_SPI = 0; LCD_CLOCK = 18; LCD_DATA = 19; LCD_CS = 17'

    def __init__(self, screen: "Any") -> None:
        self._show = screen.showLcd
        self._pixels, self._touched = bytearray(1024), bytearray(_UNTOUCHED)
        self.canvas = Canvas(self._pixels, self._touched)

    def flush(self) -> bool:
        if self._touched != _UNTOUCHED:
            self._touched[:] = _UNTOUCHED
            self._show(addressof(self._pixels), self.canvas.rotation)
        return False


class Colour(_Panel):
    FACE = ColourFace
    SETTINGS = (
        'DISPLAY = "st7789"; TFT_SIZE = "320x240"; TFT_SPI = 0; TFT_CLOCK = 18; TFT_DATA = 19; '
        "TFT_CS = 17; TFT_DC = 21"
    )

    def __init__(self, screen: "Any") -> None:
        self._show = screen.showColour
        self.canvas = ColourCanvas(160, 120)

    def flush(self) -> bool:
        canvas = self.canvas
        if canvas.marked:
            canvas.marked = False
            self._show(addressof(canvas.pixels), addressof(canvas.palette), canvas.width)
        return False
