"""Counts on an ST7920 that is wired to a Pico as Blocfall's is."""

import time

from machine import SPI, Pin

from st7920 import ST7920

spi = SPI(0, 200_000, sck=Pin(18), mosi=Pin(19))
lcd = ST7920(spi, cs=Pin(17, Pin.OUT), reset=Pin(20, Pin.OUT))
lcd.rect(0, 0, lcd.width, lcd.height, 1)
lcd.text("Hello", 44, 16)

for count in range(100):
    lcd.fill_rect(56, 40, 16, 8, 0)
    lcd.text(f"{count:02}", 56, 40)
    lcd.show()
    time.sleep_ms(200)
