"""Soviet Bloc Game for Arduino, without its faults. One of its frames is five ticks."""

FIELDS = {
    "about": "Soviet Bloc Game, as on the Arduino",
    "random_turn": True,
}
