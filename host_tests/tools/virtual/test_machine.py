"""The virtual `machine` gives what each port gives, and refuses what it refuses."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from blocfall_tools.sim.virtual import VirtualBoard


@pytest.fixture
def bench():
    """Makes an unbooted board, and gives it with its `machine`."""
    with ExitStack() as stack:

        def make(name, **options):
            board = stack.enter_context(VirtualBoard(name, **options))
            return board, board.module("machine")

        yield make


def spi(m, bus, sck, mosi):
    return m.SPI(bus, baudrate=200_000, polarity=0, phase=0, sck=m.Pin(sck), mosi=m.Pin(mosi))


REFUSALS = [
    ("pico", "invalid pin", lambda m: m.Pin(30)),
    ("pico", "bad SCK pin", lambda m: spi(m, 0, 17, 19)),
    ("pico", "bad SCK pin", lambda m: spi(m, 1, 18, 19)),
    ("pico", "bad MOSI pin", lambda m: spi(m, 0, 18, 11)),
    ("pico", "SPI.2. doesn't exist", lambda m: spi(m, 2, 18, 19)),
    ("pico", "ADC capabilities", lambda m: m.ADC(m.Pin(22))),
    ("pico", "atten", lambda m: m.ADC(m.Pin(26), atten=3)),
    ("pico", "bad SCL pin", lambda m: m.I2C(0, scl=m.Pin(7), sda=m.Pin(4))),
    ("pico", "bad SDA pin", lambda m: m.I2C(0, scl=m.Pin(5), sda=m.Pin(6))),
    ("pico", "freq too small", lambda m: m.PWM(m.Pin(15), freq=7, duty_u16=0)),
    ("esp32", "invalid pin", lambda m: m.Pin(24)),
    ("esp32", "invalid pin", lambda m: m.ADC(m.Pin(21))),
    ("esp32", "can only be input", lambda m: m.Pin(34, m.Pin.OUT)),
    ("esp32", "buffer too short", lambda m: spi(m, 2, 18, 23).write(b"")),
    ("esp32", "freq too small", lambda m: m.PWM(m.Pin(33), freq=440, duty_u16=0).freq(0)),
    ("esp32", "duty_u16 must be", lambda m: m.PWM(m.Pin(33), freq=440, duty_u16=65536)),
    ("esp32c3", "SPI.2. doesn't exist", lambda m: spi(m, 2, 6, 7)),
    ("esp32c3", "I2C.1. doesn't exist", lambda m: m.I2C(1, scl=m.Pin(7), sda=m.Pin(6))),
]


@pytest.mark.parametrize(("name", "words", "attempt"), REFUSALS)
def test_refusals(bench, name, words, attempt):
    _, machine = bench(name)
    with pytest.raises((ValueError, TypeError), match=words):
        attempt(machine)


@pytest.mark.parametrize(
    ("name", "options", "volts", "fraction"),
    [
        ("pico", {}, 1.65, 0.5),
        ("pico", {}, 5.0, 1.0),
        ("esp32", {"atten": 3}, 1.65, 0.457),
        ("esp32", {"atten": 3}, 2.5, 0.717),
        ("esp32", {"atten": 3}, 0.1, 0),
        ("esp32", {}, 1.65, 1.0),
        ("esp32c3", {"atten": 3}, 1.65, 0.571),
        ("esp32c3", {"atten": 3}, 2.5, 0.879),
        ("esp32c3", {"atten": 3}, 2.9, 1.0),
    ],
)
def test_adc_ranges(bench, name, options, volts, fraction):
    board, m = bench(name)
    board.controls.stick["x"] = volts
    reading = m.ADC(m.Pin(board.settings.STICK_X), **options).read_u16()
    assert reading / 65535 == pytest.approx(fraction, abs=0.001)


def test_a_push_overrides_the_resting_stick_and_the_latest_wins(bench):
    board, m = bench("pico")
    adc = m.ADC(m.Pin(board.settings.STICK_X))
    board.controls.stick["x"] = lambda ms: 3.3 / 4
    board.press("left")
    board.press("right")
    readings = [adc.read_u16()]
    for key in ("right", "left"):
        board.release(key)
        readings.append(adc.read_u16())
    assert readings == [65535, 0, 16388]


@pytest.mark.parametrize(("pin", "levels"), [(25, {1}), (36, {0, 1})])
def test_an_esp32_input_only_pin_floats_despite_its_pull_up(bench, pin, levels):
    _, m = bench("esp32")
    button = m.Pin(pin, m.Pin.IN, m.Pin.PULL_UP)
    assert {button.value() for _ in range(30)} == levels


def test_a_button_can_follow_the_clock(bench):
    board, m = bench("pico")
    board.controls.buttons["cw"] = lambda ms: 5 <= ms < 25
    button = m.Pin(board.settings.BUTTON_CW, m.Pin.IN, m.Pin.PULL_UP)
    levels = []
    for _ in range(4):
        levels.append(button.value())
        board.module("time").sleep_ms(10)
    assert levels == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("name", "wiring", "ms"), [("pico", (0, 18, 19), 50), ("esp32", (2, 18, 23), 40)]
)
def test_only_rp2_idles_between_bytes(bench, name, wiring, ms):
    board, m = bench(name)
    spi(m, *wiring).write(bytes(1000))
    assert board.now_ms == pytest.approx(ms, abs=0.05)
    assert board.panel.wire_bytes == 1000


def test_the_panel_hears_only_its_own_wires_and_their_noise(bench):
    board, m = bench("pico")
    board.module("time").sleep_ms(50)
    m.Pin(board.settings.LCD_CS, m.Pin.OUT, value=1)
    spi(m, 0, 2, 3).write(b"\xf8")
    assert board.panel.wire_bytes == 0
    board.circuit.noise = lambda data: bytes(byte ^ 0x04 for byte in data)
    spi(m, 0, 18, 19).write(b"\xf8")
    assert "FC is not a start byte" in board.panel.faults[0]


@pytest.mark.parametrize(
    ("name", "scl", "sda", "errno"), [("pico", 5, 4, 5), ("esp32", 22, 21, 19)]
)
def test_i2c_reaches_the_device_at_its_address(bench, name, scl, sda, errno):
    heard = []
    device = SimpleNamespace(
        address=0x3C, answers=lambda us: True, receive=lambda us, data: heard.append(data)
    )
    board, m = bench(
        name, panel=device, DISPLAY="ssd1306", OLED_SCL=scl, OLED_SDA=sda, LCD_RESET=None
    )
    i2c = m.I2C(0, scl=m.Pin(scl), sda=m.Pin(sda), freq=100_000)
    i2c.writeto(0x3C, b"ab")
    i2c.writevto(0x3C, (b"c", memoryview(b"def")))
    assert (heard, i2c.scan()) == ([b"ab", b"cdef"], [0x3C])
    assert board.now_ms == pytest.approx(8 * 0.09, abs=0.02)
    with pytest.raises(OSError) as raised:
        i2c.writeto(0x3D, b"a")
    assert raised.value.args == (errno,)


def test_the_piezo_sounds_only_with_a_duty(bench):
    board, m = bench("pico", PIEZO=15)
    pwm = m.PWM(m.Pin(15), freq=440, duty_u16=0)
    assert board.tone_hz == 0
    pwm.duty_u16(32768)
    pwm.freq(880)
    assert board.tone_hz == 880
