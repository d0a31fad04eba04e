"""The cable between two UARTs. It can be pulled, and can drop, flip, repeat and delay bytes."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

_BITS_A_BYTE = 10
_BUFFER_BYTES = 256  # MicroPython's own size; what comes when it is full is lost


@dataclass(frozen=True)
class Faults:
    """The chance of each fault for a byte, and the longest delay of a write."""

    drop: float = 0
    flip: float = 0
    repeat: float = 0  # the byte, or now and then the whole of an earlier write
    delay_us: float = 0


class Plug:
    """One end, with the calls of a UART. Unless it is on a cable, what it writes goes nowhere."""

    def __init__(self, now_us: Callable[[], float]) -> None:
        self.baud = 115_200
        self.now_us = now_us
        self.on_write: Callable[[bytes], None] = lambda data: None
        self._coming: deque[tuple[float, bytes]] = deque()  # each with the time that it starts
        self._free_us = 0.0
        self._buffer = bytearray()

    def open(self, baud: int) -> None:
        """Start the UART, which has heard nothing so far."""
        self.any()
        self._buffer.clear()
        self.baud = baud

    def feed(self, data: bytes, start_us: float = 0) -> None:
        """Have these bytes come in at the line's speed, after any that are on their way."""
        start_us = max(start_us or self.now_us(), self._free_us)
        self._coming.append((start_us, data))
        self._free_us = start_us + len(data) * self._byte_us

    def cut(self) -> None:
        """Lose what is on its way."""
        self.any()
        self._coming.clear()
        self._free_us = 0

    def any(self) -> int:
        while self._coming:
            start_us, data = self._coming[0]
            count = max(0, int((self.now_us() - start_us) / self._byte_us))
            self._buffer += data[:count][: _BUFFER_BYTES - len(self._buffer)]
            if count < len(data):
                self._coming[0] = start_us + count * self._byte_us, data[count:]
                break
            self._coming.popleft()
        return len(self._buffer)

    def readinto(self, buffer: bytearray, count: int, /) -> int | None:
        count = min(count, self.any(), len(buffer))
        buffer[:count] = self._buffer[:count]
        del self._buffer[:count]
        return count or None

    def write(self, buffer: bytearray, count: int, /) -> int:
        self.on_write(bytes(buffer[:count]))
        return count

    @property
    def _byte_us(self) -> float:
        return _BITS_A_BYTE * 1e6 / self.baud


class Cable:
    """Joins two plugs, or one plug to itself. `faults` may be changed at any time."""

    def __init__(
        self, first: Plug, second: Plug, faults: Faults | None = None, seed: int = 0
    ) -> None:
        self.faults = faults or Faults()
        self.damaged = 0  # This counts bytes.
        self._random = random.Random(seed)
        self._plugs = first, second
        self._cut: set[Plug] = set()  # These plugs receive nothing.
        self._earlier: dict[Plug, deque[bytes]] = {plug: deque(maxlen=4) for plug in self._plugs}
        first.on_write = lambda data: self._carry(data, first, second)
        second.on_write = lambda data: self._carry(data, second, first)

    @property
    def pulled(self) -> bool:
        return bool(self._cut)

    def pull(self, deaf: Plug | None = None) -> None:
        """Pull it out; or break only the wire to one plug."""
        for plug in (deaf,) if deaf else self._plugs:
            plug.cut()
            self._cut.add(plug)

    def plug(self) -> None:
        self._cut.clear()

    def _carry(self, data: bytes, source: Plug, to: Plug) -> None:
        if to in self._cut:
            return
        if source.baud != to.baud:
            data = self._random.randbytes(len(data))
        self._earlier[to].append(data)
        delay_us = self._random.uniform(0, self.faults.delay_us)
        to.feed(self._damage(data, self._earlier[to][0]), source.now_us() + delay_us)

    def _damage(self, data: bytes, earlier: bytes) -> bytes:
        chances = self.faults.drop, self.faults.flip, self.faults.repeat
        if not sum(chances):
            return data
        chance, out, at = self._random, bytearray(), 0
        while (hit := at + int(chance.expovariate(sum(chances)))) < len(data):
            flipped = bytes([data[hit] ^ 1 << chance.randrange(8)])
            twice = data[hit : hit + 1] * 2
            if chance.random() < 0.5:
                twice = data[hit:] + earlier + data[: hit + 1]
            out += data[at:hit] + chance.choices([b"", flipped, twice], chances)[0]
            at = hit + 1
            self.damaged += 1
        return bytes(out) + data[at:]
