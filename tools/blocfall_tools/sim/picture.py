"""How the display looks: the one source of the window's picture, and of every PNG and GIF."""

import functools

from PIL import Image, ImageDraw, ImageOps

Screen = list[str] | Image.Image  # rows of `#` and `.`, or a colour panel's RGB

BEZEL = (30, 34, 32)
BACKLIGHT = (186, 204, 132)
_CLEAR_DOT = (177, 196, 124)
_INK = (26, 42, 34)
_INK_GAP = (74, 92, 62)

_COLOURS = (_CLEAR_DOT, _INK, BACKLIGHT, _INK_GAP, BEZEL)
_BEZEL_INDEX = _COLOURS.index(BEZEL)
_BACKLIGHT_INDEX = _COLOURS.index(BACKLIGHT)
_DOTS = bytes.maketrans(b".#", bytes([_COLOURS.index(_CLEAR_DOT), _COLOURS.index(_INK)]))
_GAPS = bytes.maketrans(b".#", bytes([_BACKLIGHT_INDEX, _COLOURS.index(_INK_GAP)]))

_MARGIN_DOTS = 2  # The blank margin round the picture is this wide, and so is the bezel.
_SMALLEST_SCALE_WITH_GAPS = 3
BORDER_DOTS = 2 * _MARGIN_DOTS

_LED_COLOURS = (BEZEL, (12, 12, 12), (52, 40, 40), (255, 48, 32))  # bezel, module, off, on
_MODULE_LEDS = 8
_DOTS_AN_LED = 8


def dots_of(screen: Screen) -> tuple[int, int]:
    """An LED is far larger than a screen's dot, and counts as several."""
    if isinstance(screen, Image.Image):
        return screen.size
    size = _DOTS_AN_LED if _is_leds(screen) else 1
    return len(screen[0]) * size, len(screen) * size


def render(screen: Screen, scale: int = 4) -> Image.Image:
    """The screen with each dot `scale` pixels square, and a border."""
    if not isinstance(screen, Image.Image):
        return (_render_leds if _is_leds(screen) else _render_lcd)(screen, scale)
    large = screen.resize((screen.width * scale, screen.height * scale), Image.Resampling.NEAREST)
    return ImageOps.expand(large, BORDER_DOTS * scale, BEZEL)


def _is_leds(rows: list[str]) -> bool:
    return _MODULE_LEDS in (len(rows), len(rows[0]))


def _render_leds(rows: list[str], scale: int) -> Image.Image:
    pitch, (width, height) = _DOTS_AN_LED * scale, dots_of(rows)
    modules = Image.new("P", (width * scale, height * scale), 1)
    modules.putpalette([channel for colour in _LED_COLOURS for channel in colour])
    draw = ImageDraw.Draw(modules)
    for y, row in enumerate(rows):
        for x, led in enumerate(row):
            near = (x * pitch + scale, y * pitch + scale)
            far = ((x + 1) * pitch - scale - 1, (y + 1) * pitch - scale - 1)
            draw.ellipse((near, far), 3 if led == "#" else 2)
    return ImageOps.expand(modules, BORDER_DOTS * scale, 0)


def _render_lcd(rows: list[str], scale: int) -> Image.Image:
    dots = dots_of(rows)
    size = (dots[0] * scale, dots[1] * scale)
    text = "".join(rows).encode()

    def enlarged(colours: bytes) -> Image.Image:
        small = Image.frombytes("P", dots, text.translate(colours))
        return small.resize(size, Image.Resampling.NEAREST)

    screen = enlarged(_DOTS)
    if scale >= _SMALLEST_SCALE_WITH_GAPS:
        screen.paste(enlarged(_GAPS), mask=_gaps(size, scale))

    margin, border = _MARGIN_DOTS * scale, BORDER_DOTS * scale
    image = Image.new("P", (size[0] + 2 * border, size[1] + 2 * border), _BEZEL_INDEX)
    image.putpalette([channel for colour in _COLOURS for channel in colour])
    image.paste(_BACKLIGHT_INDEX, (margin, margin, image.width - margin, image.height - margin))
    image.paste(screen, (border, border))
    return image


@functools.lru_cache(maxsize=4)
def _gaps(size: tuple[int, int], scale: int) -> Image.Image:
    """A mask of the thin lines between the dots."""
    mask = Image.new("1", size)
    draw = ImageDraw.Draw(mask)
    for x in range(scale - 1, size[0], scale):
        draw.line((x, 0, x, size[1]), fill=1)
    for y in range(scale - 1, size[1], scale):
        draw.line((0, y, size[0], y), fill=1)
    return mask
