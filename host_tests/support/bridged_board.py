"""Run by MicroPython's unix port, to make it look like a board just out of reset."""

import json
import random
import select
import struct
import sys

import vfs

from blocfall_tools.sim.unixport.rig import machine

BLOCK_BYTES = 4096
PAGE_BYTES = 256
BLOCK_COUNT, BLOCK_SIZE = 4, 5  # the block device's ioctl numbers
WANDERING = 255


class Levels:
    """The pins' voltages, which the test sets through a file: a byte each, in % of 3.3 V."""

    def __init__(self):
        self.file = open("levels", "rb")  # noqa: SIM115
        self.readings = open("readings", "r+b")  # noqa: SIM115 - so that a test can keep in step
        self.count = 0
        self.console = select.poll()
        self.console.register(sys.stdin, select.POLLIN)

    def __getitem__(self, pin):
        # A board raises Ctrl-C between bytecodes. The unix port would raise it from a signal
        # handler, even from inside its allocator, so here it comes in band, when a pin is read.
        while self.console.poll(0):
            if sys.stdin.read(1) in ("\x03", ""):
                raise KeyboardInterrupt
        self.count += 1
        self.readings.seek(0)
        self.readings.write(struct.pack("<I", self.count))
        self.file.seek(pin)
        level = self.file.read(1)[0]
        return (random.randrange(25, 75) if level == WANDERING else level) * 65535 // 100


class Flash:
    def __init__(self, path):
        self.file = open(path, "r+b")  # noqa: SIM115
        self.blocks = self.file.seek(0, 2) // BLOCK_BYTES

    def readblocks(self, block, buffer, offset):
        self.file.seek(block * BLOCK_BYTES + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, buffer, offset):
        self.file.seek(block * BLOCK_BYTES + offset)
        self.file.write(buffer)

    def ioctl(self, operation, _):
        return {BLOCK_COUNT: self.blocks, BLOCK_SIZE: BLOCK_BYTES}.get(operation, 0)


class Disguise:
    """An object, with some attributes replaced."""

    def __init__(self, real, replaced):
        self._real = real
        for name, value in replaced.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return getattr(self._real, name)


def power_on(platform, implementation, run_main):
    implementation = Disguise(sys.implementation, implementation)
    sys.modules["sys"] = Disguise(sys, {"platform": platform, "implementation": implementation})
    sys.modules["machine"], machine.levels = machine, Levels()
    sys.path[:] = ["", "/lib"]
    flash = vfs.VfsLfs2(Flash("flash"), readsize=PAGE_BYTES, progsize=PAGE_BYTES)
    vfs.umount("/")
    vfs.mount(flash, "/")
    if run_main and "main.py" in [entry[0] for entry in flash.ilistdir("/")]:
        with open("main.py") as file:
            source = file.read()
        try:
            exec(compile(source, "main.py", "exec"), {"__name__": "__main__"})
        except SystemExit as stop:
            if stop.args == (machine.RESET_STATUS,):
                raise


power_on(**json.loads(sys.argv[1]))
