"""Things at the far end of a serial port that are not a healthy MicroPython board."""

import hashlib
import os
import select
import struct
import threading
import time
import zlib


class Device:
    """A pseudo-terminal. On its own, it ignores the host, and prints `chatter` again and again."""

    def __init__(self, folder, chatter=b""):
        import tty  # Windows has none

        self._chatter = chatter
        self._host_end, self._port_end = os.openpty()
        tty.setraw(self._port_end)
        os.set_blocking(self._host_end, False)
        self.port = str(folder / "device")
        os.symlink(os.ttyname(self._port_end), self.port)
        self._plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._plugged = False
        self._thread.join()
        os.close(self._host_end)
        os.close(self._port_end)

    def _serve(self):
        while self._plugged:
            ready = select.select([self._host_end], [], [], 0.001)[0]
            self._step(os.read(self._host_end, 4096) if ready else b"")

    def _step(self, from_host):
        self._send(self._chatter)

    def _send(self, data):
        if select.select([], [self._host_end], [], 0)[1]:  # what nobody reads is lost
            os.write(self._host_end, data)


class Relay(Device):
    """Stands between the host and a `bridge.Board`.

    The board's first `slow_bytes` take `byte_s` each. While the board has a boot.py, each soft
    reset stops in it for `boot_s`, or until Ctrl-C.
    """

    TRACEBACK = b'Traceback (most recent call last):\r\n  File "boot.py"\r\nKeyboardInterrupt: \r\n'

    def __init__(self, folder, board, slow_bytes=0, byte_s=0, boot_s=0):
        super().__init__(folder)
        self._board, self._slow_bytes, self._byte_s, self._boot_s = (
            board,
            slow_bytes,
            byte_s,
            boot_s,
        )
        self._board_end = os.open(board.quick_port, os.O_RDWR | os.O_NOCTTY)
        self._waiting, self._boot_ends = b"", 0

    def __exit__(self, *_):
        super().__exit__()
        os.close(self._board_end)

    def _step(self, from_host):
        if time.monotonic() < self._boot_ends:
            if b"\x03" in from_host:
                self._boot_ends = 0
                self._send(self.TRACEBACK)
            return
        os.write(self._board_end, from_host)
        if select.select([self._board_end], [], [], 0)[0]:
            self._waiting += os.read(self._board_end, 4096)
        if self._waiting and self._slow_bytes:
            time.sleep(self._byte_s)
            self._slow_bytes -= 1
            sent = self._waiting[:1]
        else:
            before, reboot, _ = self._waiting.partition(b"soft reboot\r\n")
            sent = before + reboot
            if reboot and self._boot_s and "boot.py" in self._board.files():
                self._boot_ends = time.monotonic() + self._boot_s
        self._send(sent)
        self._waiting = self._waiting[len(sent) :]


class BlankEsp32C3(Device):
    """Answers real esptool as its flasher stub does, and ignores everything else."""

    SYNC, READ_REGISTER, MD5, SECURITY_INFO = 0x08, 0x0A, 0x13, 0x14
    WRITE_BEGIN, WRITE_DATA = 0x10, 0x11
    SPI_DATA = 0x6000_2058  # the register where the flash chip's ID is read

    def __init__(self, folder, megabytes=4):
        super().__init__(folder)
        self.flash = bytearray(b"\x5a" * (megabytes << 20))
        self.worn_out = False
        self._heard = b""

    def _step(self, from_host):
        *frames, self._heard = (self._heard + from_host).split(b"\xc0")
        for frame in frames:
            frame = frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
            if len(frame) >= 8 and frame[0] == 0:
                value, data = self._obey(frame[1], frame[8:])
                reply = struct.pack("<BBHI", 1, frame[1], len(data) + 2, value) + data + bytes(2)
                reply = reply.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
                self._send((b"\xc0" + reply + b"\xc0") * (8 if frame[1] == self.SYNC else 1))

    def _obey(self, command, data):
        if command == self.SECURITY_INFO:
            return 0, struct.pack("<12xII", 5, 3)
        if command == self.READ_REGISTER and data == struct.pack("<I", self.SPI_DATA):
            return (len(self.flash).bit_length() - 1) << 16 | 0x40EF, b""
        if command == self.MD5:
            at, size = struct.unpack_from("<2I", data)
            return 0, hashlib.md5(self.flash[at : at + size]).digest()
        if command == self.WRITE_BEGIN:
            (self._at,) = struct.unpack_from("<12xI", data)
            self._inflater = zlib.decompressobj()
        if command == self.WRITE_DATA and not self.worn_out:
            piece = self._inflater.decompress(data[16:])
            self.flash[self._at : self._at + len(piece)] = piece
            self._at += len(piece)
        return 0, b""
