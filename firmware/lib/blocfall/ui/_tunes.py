"""The sounds, all our own. A note is a letter and an octave; "-" holds it, and "." is a rest."""

# Two ticks a step.
SHIFT = "C5"
TURN = "G5 C6"
HOLD = "E5 A5 E5"
DROP = "A5 E5 C5 A4"
LOCK = "A4 E4"
FILL = "A5 - C6 - E6 - A6 - - -"
BONUS = "E6 . E6 . A6 - G6 - A6 - - -"
LEVEL = "C6 - . D6 - . E6 - . G6 - - - -"
START = "A4 - - E5 - - A5 - - -"
WIN = "C5 - - E5 - - G5 - - C6 - - - - . G5 - - C6 - - - - - - -"
LOSE = "E5 - - - - D5 - - - - C5 - - - - B4 - - - - A4 - - - - - - - - -"
CLICK = "E6"
BEEP = "A5 - - - - -"

# Twelve ticks a step, eight steps a bar.
MUSIC = """
A4 .  A4 C5 D5 -  E5 .   G5 E5 D5 .  C5 D5 E5 -   A4 .  A4 C5 D5 -  G5 .   E5 -  -  .  D5 C5 B4 G4
F4 .  A4 C5 F5 -  E5 .   D5 B4 G4 .  B4 D5 G5 -   F5 E5 D5 C5 D5 -  B4 .   A4 -  -  -  .  .  .  .
C5 .  G5 .  C6 -  B5 G5   A5 -  F5 .  A5 G5 E5 -   D5 .  A5 .  F5 E5 D5 F5   E5 -  B4 .  E5 -  -  .
A5 .  G5 E5 F5 -  D5 .   G5 .  F5 D5 E5 -  C5 .   D5 F5 E5 D5 B4 G4 B4 .   A4 -  -  -  .  .  .  .
"""
