"""The bits that `Game.tick` returns, and then those of `Game.bonus`.

docs/core.md says what each means.
"""

SHIFTED = 1
TURNED = 2
FELL = 4
PUSHED = 8
DROPPED = 16
HELD = 32
LOCKED = 64
FLASHED = 128
CLEARED = 256
LEVELED = 512
BONUS = 1024
ENTERED = 2048
ENDED = 4096
SENT = 8192
RISEN = 16384
WIPED = 32768

QUAD = 1
SPIN = 2
MINI_SPIN = 4
BACK_TO_BACK = 8
COMBO = 16
EMPTY_WELL = 32
