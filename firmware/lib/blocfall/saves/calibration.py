"""What the stick set-up learnt. Distances are percentages of the ADC's range; 0 is unknown."""

from . import Record, whole

LEAST_REACH = 12
CENTRES = (15, 85)


class Calibration(Record):
    FILE = "stick"
    FIELDS = (
        "swap",
        "invert_x",
        "invert_y",
        "centre_x",
        "centre_y",
        "left",
        "right",
        "down",
        "up",
    )

    swap = False  # the Y wire is the sideways one
    invert_x = False  # the X wire reads high for left, or for down if swapped
    invert_y = False
    centre_x = centre_y = 0  # where each wire rests
    left = right = down = up = 0  # how far the stick reaches from there

    def is_set(self) -> bool:
        return any(self._values())

    def allows(self, name: str, value: object) -> bool:
        if name == "swap" or name.startswith("invert"):
            return type(value) is bool
        low, high = CENTRES if name.startswith("centre") else (LEAST_REACH, 100)
        return whole(value, low, high) or whole(value, 0, 0)
