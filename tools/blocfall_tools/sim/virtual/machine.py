"""The part of MicroPython's `machine` that the firmware may use, with each port's refusals."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from operator import index
from types import EllipsisType, SimpleNamespace
from typing import Any

from blocfall_tools.sim.virtual.chips import Curve
from blocfall_tools.sim.virtual.circuit import Circuit

_EIO = 5
_ENODEV = 19
_EOPNOTSUPP = 95
_I2C_CLOCKS_A_BYTE = 9
_UART_TIMEOUT_US = 1000  # a read waits this long for a further byte
_ADC_TOP = 4095
_UNATTENUATED = ((0, 0), (1.1, _ADC_TOP))
_DUTY_TOP = 65535

_Buffer = bytes | bytearray | memoryview


class _Peripheral:
    _circuit: Circuit

    @property
    def _on_rp2(self) -> bool:
        return self._circuit.chip.platform == "rp2"


class Pin(_Peripheral):
    IN = 0
    OUT = 1
    PULL_UP = 1
    PULL_DOWN = 2
    IRQ_FALLING = 4
    IRQ_RISING = 8

    def __init__(
        self, id: int, mode: int | None = None, pull: int | None = None, *, value: int = 0
    ) -> None:
        circuit = self._circuit
        circuit.call("Pin")
        if not isinstance(id, int) or id not in circuit.chip.pins:
            raise ValueError("invalid pin")
        self.id = id
        if mode == self.OUT:
            if id in circuit.chip.input_only:
                raise ValueError("pin can only be input")
            circuit.drive(id, 1 if value else 0)
        elif mode == self.IN:
            circuit.outputs.pop(id, None)
            circuit.pulls.pop(id, None)
            if pull and id not in circuit.chip.input_only:
                circuit.pulls[id] = int(pull == self.PULL_UP)

    def irq(self, handler: "Callable[[Pin], None] | None", trigger: int, /) -> None:
        self._circuit.call("Pin.irq")
        level = int(trigger == self.IRQ_RISING)
        self._circuit.watch(self.id, level, handler and partial(handler, self))

    def value(self, level: int | None = None, /) -> int | None:
        self._circuit.call("Pin.value")
        if level is None:
            return self._circuit.level(self.id)
        if self.id in self._circuit.outputs:
            self._circuit.drive(self.id, 1 if level else 0)
        return None


class Rp2ADC(_Peripheral):
    def __init__(self, pin: Pin, /) -> None:
        self._circuit.call("ADC")
        if pin.id not in self._circuit.chip.adc_pins:
            raise ValueError("Pin doesn't have ADC capabilities" if self._on_rp2 else "invalid pin")
        self._pin = pin.id
        self._curve = self._circuit.chip.adc_curve

    def read_u16(self) -> int:
        self._circuit.call("ADC.read_u16")
        raw = self._raw()
        return raw << 4 | raw >> 8

    def _raw(self) -> int:
        volts = self._circuit.volts(self._pin) * self._circuit.adc_gain
        return round(_interpolate(self._curve, volts))


class Esp32ADC(Rp2ADC):
    ATTN_0DB = 0
    ATTN_11DB = 3

    def __init__(self, pin: Pin, /, *, atten: int = ATTN_0DB) -> None:
        super().__init__(pin)
        if atten != self.ATTN_11DB:
            self._curve = _UNATTENUATED

    def read_uv(self) -> int:
        self._circuit.call("ADC.read_uv")
        if not self._circuit.adc_calibrated:
            raise OSError(_EOPNOTSUPP)
        volts = _interpolate(tuple((raw, volts) for volts, raw in self._curve), self._raw())
        return round(volts / self._circuit.adc_gain * 1000) * 1000


def _interpolate(curve: Curve, x: float) -> float:
    """Interpolate between the curve's points. Beyond its ends, the value is the nearest end's."""
    for (x0, y0), (x1, y1) in pairwise(curve):
        if x < x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return curve[-1][1]


class SPI(_Peripheral):
    def __init__(
        self,
        id: int,
        baudrate: int,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: Pin,
        mosi: Pin,
        miso: EllipsisType | None = ...,
    ) -> None:
        chip = self._circuit.chip
        self._circuit.call("SPI")
        if id not in chip.default_miso:
            raise ValueError(f"SPI({id}) doesn't exist")
        for name, pin, rp2_slot in (("SCK", sck.id, 2), ("MOSI", mosi.id, 3)):
            if self._on_rp2 and (pin % 4, pin // 8 % 2) != (rp2_slot, id):
                raise ValueError(f"bad {name} pin")
            if pin in chip.input_only:
                raise OSError("invalid configuration")
        if polarity != phase:
            raise NotImplementedError("the virtual wire only carries data on the rising edge")
        if miso is not None or self._on_rp2:  # as in MicroPython 1.24, where rp2 ignores None
            self._circuit.outputs.pop(chip.default_miso[id], None)
            self._circuit.pulls.pop(chip.default_miso[id], None)
        # The clock is rounded to 80 MHz over a whole number. The real chip panics, and restarts.
        if (
            chip.fast_spi_pins
            and baudrate > 100e6 / 3
            and chip.fast_spi_pins[id] != (sck.id, mosi.id)
        ):
            raise OSError("the clock is over 26.7 MHz, on pins that go through the GPIO matrix")
        baudrate = max(baudrate, chip.slowest_spi_hz)
        self._pins = (sck.id, mosi.id)
        self._mode = 2 * polarity + phase
        self._clock_us = 1_000_000 / index(baudrate)

    def write(self, buffer: _Buffer, /) -> None:
        self._circuit.call("SPI.write")
        if not buffer and not self._on_rp2:
            raise ValueError("buffer too short")
        self._circuit.shift_out(*self._pins, bytes(memoryview(buffer)), self._clock_us, self._mode)


class I2C(_Peripheral):
    def __init__(self, id: int, *, scl: Pin, sda: Pin, freq: int = 400_000) -> None:
        self._circuit.call("I2C")
        if id not in self._circuit.chip.i2c_ids:
            raise ValueError(f"I2C({id}) doesn't exist")
        for name, pin, rp2_slot in (("SCL", scl.id, 1), ("SDA", sda.id, 0)):
            if self._on_rp2 and pin % 4 != 2 * id + rp2_slot:
                raise ValueError(f"bad {name} pin")
        self._pins = (scl.id, sda.id)
        self._byte_us = _I2C_CLOCKS_A_BYTE * 1_000_000 / index(freq)

    def scan(self) -> list[int]:
        self._circuit.call("I2C.scan")
        return sorted(self._circuit.devices_on(*self._pins))

    def writeto(self, address: int, buffer: _Buffer, /) -> int:
        return self.writevto(address, (buffer,))

    def writevto(self, address: int, buffers: Iterable[_Buffer], /) -> int:
        circuit = self._circuit
        circuit.call("I2C.write")
        device = self._address(address)
        data = b"".join(buffers)
        if device is circuit.panel:
            device.receive(int(circuit.clock.now_us), circuit.noise(data))
        else:  # A controller's waits run from the end of a write.
            device.receive(circuit.clock.now_us + len(data) * self._byte_us, data)
        circuit.clock.advance(len(data) * self._byte_us)
        return len(data)

    def readfrom_into(self, address: int, buffer: bytearray, /) -> None:
        clock = self._circuit.clock
        self._circuit.call("I2C.read")
        began_us = clock.now_us
        buffer[:] = self._address(address).send(began_us, len(buffer))
        clock.advance(len(buffer) * self._byte_us)

    def _address(self, address: int) -> Any:
        self._circuit.clock.advance(self._byte_us)
        device = self._circuit.devices_on(*self._pins).get(address)
        if device is None:
            raise OSError(_EIO if self._on_rp2 else _ENODEV)
        return device


class UART(_Peripheral):
    def __init__(self, id: int, baudrate: int, /, *, tx: Pin, rx: Pin) -> None:
        self._circuit.call("UART")
        if id not in ((0, 1) if self._on_rp2 else (1,)):  # An ESP32's UART 0 is its console.
            raise ValueError(f"UART({id}) doesn't exist")
        for name, pin, rp2_slot in (("TX", tx.id, 0), ("RX", rx.id, 1)):
            if self._on_rp2 and pin - rp2_slot not in ((0, 12, 16, 28), (4, 8, 20, 24))[id]:
                raise ValueError(f"bad {name} pin")
        if tx.id in self._circuit.chip.input_only:
            raise OSError("invalid configuration")
        self._plug = self._circuit.plug_on(tx.id, rx.id)
        self._plug.open(index(baudrate))

    def any(self) -> int:
        self._circuit.call("UART.any")
        return self._plug.any()

    def readinto(self, buffer: bytearray, count: int, /) -> int | None:
        self._circuit.call("UART.readinto")
        if count > self._plug.any() > 0:
            self._circuit.clock.advance(_UART_TIMEOUT_US)
        return self._plug.readinto(buffer, count)

    def write(self, buffer: bytearray, count: int, /) -> int:
        self._circuit.call("UART.write")
        return self._plug.write(buffer, count)


class PWM(_Peripheral):
    def __init__(self, pin: Pin, /, *, freq: int, duty_u16: int) -> None:
        self._circuit.call("PWM")
        if pin.id in self._circuit.chip.input_only:
            raise OSError("invalid configuration")
        # On a Pico, two outputs share each counter, and pins 16 apart share an output.
        self._output = pin.id % 16 if self._on_rp2 else pin.id
        self._counter = self._output // 2 if self._on_rp2 else pin.id
        self._circuit.pwm_pins[pin.id] = self._counter, self._output
        self._set(freq, duty_u16)

    def init(self, *, freq: int, duty_u16: int) -> None:
        self._circuit.call("PWM.init")
        self._set(freq, duty_u16)

    def freq(self, hz: int, /) -> None:
        self._circuit.call("PWM.freq")
        self._set(hz, self._circuit.pwm_duties[self._output])

    def duty_u16(self, duty: int, /) -> None:
        self._circuit.call("PWM.duty_u16")
        self._set(self._circuit.pwm_rates[self._counter], duty)

    def _set(self, hz: int, duty: int) -> None:
        allowed = self._circuit.chip.pwm_hz
        if index(hz) not in allowed:
            raise ValueError("freq too small" if hz < allowed.start else "freq too large")
        if not 0 <= index(duty) <= _DUTY_TOP and not self._on_rp2:
            raise ValueError(f"duty_u16 must be from 0 to {_DUTY_TOP}")
        circuit = self._circuit
        circuit.pwm_rates[self._counter], circuit.pwm_duties[self._output] = hz, duty
        for pin, (counter, output) in circuit.pwm_pins.items():
            if counter == self._counter:
                share = circuit.pwm_duties[output] / _DUTY_TOP
                circuit.oscillate(pin, hz if 0 < share < 1 else 0, share)
                circuit.light(pin, share)


class Timer(_Peripheral):
    """Periodic. A Pico has only the virtual timer -1, and an ESP32 only its hardware's."""

    def __init__(self, id: int, /) -> None:
        self._circuit.call("Timer")
        if id not in ((-1,) if self._on_rp2 else (0, 1)):
            raise ValueError("Timer doesn't exist")
        self._id = id

    def init(self, *, period: int, callback: "Callable[[Timer], object]") -> None:
        circuit, period_us = self._circuit, index(period) * 1000
        circuit.call("Timer.init")
        due_us = circuit.clock.now_us + period_us
        circuit.timers[self._id] = due_us, period_us, partial(callback, self)

    def deinit(self) -> None:
        self._circuit.timers.pop(self._id, None)


class SoftReset(BaseException):
    """Unwinds the firmware, for main.py to be run again with no module loaded."""


def _soft_reset() -> None:
    raise SoftReset


def machine_module(circuit: Circuit) -> SimpleNamespace:
    """A `machine` whose classes all work on `circuit`."""
    adc = Rp2ADC if circuit.chip.platform == "rp2" else Esp32ADC
    classes = {"Pin": Pin, "ADC": adc, "SPI": SPI, "I2C": I2C, "PWM": PWM, "Timer": Timer}
    classes["UART"] = UART
    return SimpleNamespace(
        soft_reset=_soft_reset,
        **{name: type(name, (base,), {"_circuit": circuit}) for name, base in classes.items()},
    )
