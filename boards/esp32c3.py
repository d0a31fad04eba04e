"""ESP32-C3 DevKitM or SuperMini."""

CHIP = "esp32c3"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"

LCD_SPI = 1
LCD_CLOCK = 6
LCD_DATA = 7
LCD_CS = 10
LCD_RESET = None

OLED_SCL = 7
OLED_SDA = 6

STICK_X = 0
STICK_Y = 1
STICK_SWITCH = None
ADC_FULL_SCALE_MV = 2500  # this chip's ADC reads no higher

BUTTON_CW = 3
BUTTON_CCW = 4
BUTTON_NEW = 5

PIEZO = None
