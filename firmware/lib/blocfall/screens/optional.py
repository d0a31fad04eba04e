"""The screens whose code is loaded on first use, and then kept.

A screen returns one of these functions, uncalled. If its code does not fit beside the others',
the board restarts softly and calls it again by name: so each needs nothing but the device.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Device, Screen

too_big: str | None = None  # the name of one that would not fit even alone


def demo(device: "Device") -> "Screen":
    from ..core import Game
    from ..core.bot import Bot
    from .watch import Watch

    game = Game(device.settings.rule_set(), seed=device.moment())
    return Watch(device, game, Bot(game), "BOT")


def bot(device: "Device", *suspended: "Any") -> "Any":
    from .versus_bot import BotPlay

    return BotPlay(device, *suspended)


def cable(device: "Device") -> "Screen":
    from .versus_cable import Lobby

    return Lobby(device)


def wins(device: "Device") -> "Screen":
    from .versus import Wins

    return Wins(device)


def drills(device: "Device") -> "Screen":
    from .drills import DrillGroups

    return DrillGroups(device)


def seed(device: "Device") -> "Screen":
    from .seed import Seed

    return Seed(device)


def self_test(device: "Device") -> "Screen":
    from .self_test import SelfTest

    return SelfTest(device)


def stick_setup(device: "Device") -> "Screen":
    from .stick_setup import StickSetup

    return StickSetup(device)


def defaults(device: "Device") -> "Screen":
    from .defaults import ConfirmDefaults

    return ConfirmDefaults(device)


def restored(device: "Device") -> "Screen":
    from .defaults import DefaultsRestored

    return DefaultsRestored(device)
