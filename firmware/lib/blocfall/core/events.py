"""The bits that `Game.tick` returns, and the bits of `Game.bonus`."""

SHIFTED = 1  # the piece moved sideways
TURNED = 2
FELL = 4  # the piece moved down, for any reason
PUSHED = 8  # ... because of Down
DROPPED = 16  # a hard drop
HELD = 32  # the piece went to the hold, or was thrown away
LOCKED = 64
FLASHED = 128  # full rows began a stage of their flash; the first comes with LOCKED
CLEARED = 256  # full rows were removed and scored
LEVELED = 512
BONUS = 1024  # `Game.bonus` holds some of the bits below
ENTERED = 2048  # a new piece is live
ENDED = 4096
SENT = 8192  # an attack added to `Game.sent`
RISEN = 16384  # rows came in at the floor
WIPED = 32768  # the well was emptied, in place of a top-out

QUAD = 1
SPIN = 2
MINI_SPIN = 4
BACK_TO_BACK = 8
COMBO = 16
EMPTY_WELL = 32
