"""The colour face's sixteen inks, and the cells that are made of them."""

from micropython import const

# Inks 8 to 14 are the pieces, in the order of their kinds. They differ in lightness as well as in
# hue, which keeps them apart for colour-blind players. The rest are their shades, and the text's.
# fmt: off
COLOURS = const((
    0x000000, 0xFFFFFF, 0xA4AEC5, 0x18246A,  # black, white, grey, navy
    0x7B2818, 0x1895A4, 0xBDA118, 0x086152,  # the shades of L and Z, I, O and S
    0xE69118, 0x314CEE, 0x52FFF6, 0xFFFA52,  # L, J, I, O
    0xD53839, 0x20B28B, 0xB47DE6, 0x5A348B,  # Z, S, T, and the shade of T
))
# fmt: on
WHITE = const(1)
GREY = const(2)
NAVY = const(3)
BLUE = const(9)
CYAN = const(10)
YELLOW = const(11)
_SHADES = const(b"\x04\x03\x05\x06\x04\x07\x0f")


def tiles(pitch: int, grid: bool = False) -> bytearray:
    """The tiles of `well_view`. Each is the inks of its edge, rim, middle and corner."""
    roomy = pitch > 3  # In a smaller cell a glint would hide its colour.
    blocks, ghosts = bytearray(), bytearray()
    for ink, shade in enumerate(_SHADES, 8):
        blocks += bytes((shade, ink, ink, WHITE if roomy else ink))
        ghosts += bytes((0, ink, 0, ink) if roomy else (ink, ink, 0, ink))
    blocks += bytes((NAVY, GREY, GREY, GREY))  # Rubble is dull.
    empty = bytearray((NAVY, 0, 0, 0) if grid else (0, 0, 0, NAVY * roomy))
    spark = bytes((0, 0, YELLOW, 0))
    return (
        empty
        + bytes(4)
        + bytes((GREY, WHITE, WHITE, WHITE))
        + spark * 5
        + blocks
        + ghosts
        + bytes(4)
        + blocks
    )
