"""Steps for an emulated Pico, written as a line of text."""

from blocfall import keys
from blocfall_tools.errors import UserError, say
from blocfall_tools.sim.picture import render
from lab.pico.board import Pico

STEPS = "wait MS, tap KEY..., press KEY..., release, expect SCREEN, heap, shot FILE.png, power"
_KEYS = ("left", "right", "down", "up", "cw", "ccw", "hold", "new")
_TAP_MS = 60
_BETWEEN_TAPS_MS = 240
_LOOKS = 20  # A screen is given so many quarters of a second to come.


def follow(pico: Pico, script: str) -> None:
    for step in filter(None, map(str.strip, script.split(";"))):
        match step.split():
            case ["wait", ms] if ms.isdecimal():
                pico.wait(int(ms))
            case ["tap", *names] if set(names) <= set(_KEYS):
                for name in names:
                    follow(pico, f"press {name}; wait {_TAP_MS}; release; wait {_BETWEEN_TAPS_MS}")
            case ["press", *names] if set(names) <= set(_KEYS):
                pico.hold(sum(getattr(keys, name.upper()) for name in set(names)))
            case ["release"]:
                pico.hold(0)
            case ["expect", kind]:
                _expect(pico, kind)
            case ["heap"]:
                say(f"Live heap: {pico.probe(collect=True).heap_bytes:,} bytes")
            case ["shot", name] if name.endswith(".png"):
                render(pico.panel.picture()).rotate(-pico.wiring.ROTATION, expand=True).save(name)
            case ["power"]:
                pico.power_cycle()
            case _:
                raise UserError(f"cannot do {step!r}; the steps are {STEPS}, and the keys {_KEYS}")


def _expect(pico: Pico, kind: str) -> None:
    for _ in range(_LOOKS):
        pico.wait(250)
        if (found := pico.probe().screen) == kind:
            return
    raise UserError(f"the screen is {found}, and not {kind}")
