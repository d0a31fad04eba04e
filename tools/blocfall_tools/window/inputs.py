"""Turns the keyboard and any gamepads into the handheld's d-pad and buttons."""

from collections import deque

import pygame
from pygame._sdl2 import controller

_KEYBOARD = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_x: "cw",
    pygame.K_z: "ccw",
    pygame.K_c: "hold",
    pygame.K_RETURN: "new",
    pygame.K_KP_ENTER: "new",
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "cw",
    pygame.CONTROLLER_BUTTON_B: "ccw",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "hold",
    pygame.CONTROLLER_BUTTON_START: "new",
}
_PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
# Of a gamepad's stick, whose full tilt is 32,768. Up is a hard drop, so it takes more.
_PRESS, _PRESS_UP, _RELEASE = 16_000, 27_000, 11_000


class Inputs:
    """Feed it events, and ask `next_frame` once a frame.

    A key that changes twice between two frames has its second change put off, and all that follow
    with it: so the firmware sees every tap, in order.
    """

    def __init__(self) -> None:
        controller.init()
        self._pads: dict[int, controller.Controller] = {}
        self._tilted: set[str] = set()
        self._states: deque[set[str]] = deque([set()])  # the first is the present frame's

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.key in _KEYBOARD:
                self._change(_KEYBOARD[event.key], event.type == pygame.KEYDOWN)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if (
                event.button in _PAD_BUTTONS
            ):
                self._change(_PAD_BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION if event.axis in _PAD_AXES:
                for key, sign in zip(_PAD_AXES[event.axis], (-1, 1), strict=True):
                    self._tilt(key, sign * event.value)
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                self._tilted.clear()
                for key in _PAD_BUTTONS.values():
                    self._change(key, False)

    @property
    def has_pad(self) -> bool:
        return bool(self._pads)

    def next_frame(self) -> set[str]:
        """The keys that are down for the coming frame."""
        if len(self._states) > 1:
            self._states.popleft()
        return self._states[0]

    def _plug_in(self, device_index: int) -> None:
        try:
            pad = controller.Controller(device_index)  # it sends events while it is open
        except pygame.error:  # unplugged again already, or not ours to open
            return
        self._pads[pad.as_joystick().get_instance_id()] = pad

    def _tilt(self, key: str, amount: int) -> None:
        was = key in self._tilted
        if (amount > (_RELEASE if was else _PRESS_UP if key == "up" else _PRESS)) != was:
            self._tilted ^= {key}
            self._change(key, not was)

    def _change(self, key: str, down: bool) -> None:
        states = self._states
        if (key in states[-1]) == down:
            return
        if len(states) > 1 and key not in states[-1] ^ states[-2]:
            states[-1] ^= {key}
        else:
            states.append(states[-1] ^ {key})
