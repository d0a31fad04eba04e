"""Raspberry Pi Pico or Pico 2, with or without wireless."""

CHIP = "rp2"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"

LCD_SPI = 0
LCD_CLOCK = 18
LCD_DATA = 19
LCD_CS = 17
LCD_RESET = 20

OLED_SCL = 5
OLED_SDA = 4

STICK_X = 26
STICK_Y = 27
STICK_SWITCH = 22

BUTTON_CW = 10
BUTTON_CCW = 11
BUTTON_NEW = 12

PIEZO = 15
