"""Run by MicroPython's unix port, to make it look like a board just out of reset."""

import json
import sys

import machine
import vfs

BLOCK_BYTES = 4096
PAGE_BYTES = 256
BLOCK_COUNT, BLOCK_SIZE = 4, 5  # the block device's ioctl numbers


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
