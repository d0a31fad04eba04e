"""The colour face's sixteen inks, and the cells that are made of them."""

from micropython import const

# Inks 8 to 14 are the pieces, in the order of their kinds. They differ in lightness as well as in
# hue, which keeps them apart for colour-blind players. The rest are their shades, and the text's.
# fmt: off
COLOURS = const((
    0x000000, 0xFFFFFF, 0xA4AEC5, 0x18246A,  # black, white, grey, navy
    0x7B2818, 0x106D83, 0x18246A, 0x29388B,  # the shades of L and Z, and J, I and S; the backdrop
    0xE69118, 0x3169FF, 0x52FFF6, 0xFFFA52,  # L, J, I, O
    0xD53839, 0x20B28B, 0xB47DE6, 0x5A348B,  # Z, S, T, and the shade of T
))
# fmt: on
WHITE = const(1)
GREY = const(2)
NAVY = const(3)
GROUND = const(6)  # Play changes this ink and the next with the level.
PATTERN = const(7)
ORANGE = const(8)
BLUE = const(9)
CYAN = const(10)
YELLOW = const(11)
_SHADES = const(b"\x04\x05\x05\x08\x04\x05\x0f")
SHINE = const(7)  # This tile is all white.
TRAIL = const(32)  # A tile for each piece follows this.


def tiles(pitch: int, grid: bool = False) -> bytearray:
    """The tiles of `well_view`. Each is the inks of its edge, rim, middle and corner."""
    roomy = pitch > 3  # In a smaller cell a glint would hide its colour.
    blocks, ghosts, trails = bytearray(), bytearray(), bytearray()
    for ink, shade in enumerate(_SHADES, 8):
        blocks += bytes((shade, ink, ink, WHITE if roomy else ink))
        ghosts += bytes((0, ink, 0, ink) if roomy else (ink, ink, 0, ink))
        trails += bytes((0, shade, shade, shade))
    blocks += bytes((NAVY, GREY, GREY, GREY))  # Rubble is dull.
    empty = bytearray((NAVY, 0, 0, 0) if grid else (0, 0, 0, NAVY * roomy))
    # After the blank and the shaded tile come a spark, the two of its tail, a spare and the shine.
    others = bytes((0, 0, 0, 0, GREY, WHITE, WHITE, WHITE, 0, YELLOW, WHITE, 0))
    others += bytes((0, 0, YELLOW, WHITE, 0, 0, CYAN, 0, 0, 0, 0, 0, WHITE, WHITE, WHITE, WHITE))
    return empty + others + blocks + ghosts + bytes(4) + blocks + trails
