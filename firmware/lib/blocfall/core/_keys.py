"""The bits of the key mask that `Game.tick` takes."""

LEFT = 1
RIGHT = 2
DOWN = 4
UP = 8
CW = 16
CCW = 32
HOLD = 64
