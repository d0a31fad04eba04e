# Blocfall board file: an ESP32 DevKitC, with a loose ST7789 colour panel.
#
# Part              Its pin              ESP32
# ST7789 panel      GND                  GND
#                   VCC                  3V3
#                   SCL or SCK           GPIO18
#                   SDA, SDI or DIN      GPIO23
#                   DC                   GPIO4
#                   CS                   GPIO21
#                   RES or RST           GPIO22
#                   BLK, BL or LED       GPIO13
# Stick             GND                  GND
#                   +5V (give it 3.3 V)  3V3
#                   VRx                  GPIO34
#                   VRy                  GPIO35
#                   SW                   GPIO32
# CW button         one leg              GPIO25
#                   opposite leg         GND
# CCW button        one leg              GPIO26
#                   opposite leg         GND
# NEW button        one leg              GPIO27
#                   opposite leg         GND
# Piezo (optional)  +, through 330 ohms  GPIO33
#                   -                    GND
# Cable (optional)  other board's RX     GPIO14
#                   other board's TX     GPIO19
#                   other board's GND    GND
#
# If the colours or edges are wrong, the self-test names the setting to add.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "esp32"
DISPLAY = "st7789"  # or "ili9341", with TFT_SIZE = "320x240"; or "st7735", with "160x128"
ROTATION = 0  # degrees that the panel is turned clockwise
RULES = "modern"

TFT_SIZE = "240x240"  # or "240x135", "280x240", "320x170", "320x240"
TFT_SPI = 2
TFT_CLOCK = 18  # SCL or SCK
TFT_DATA = 23  # SDA, SDI or DIN
TFT_DC = 4
TFT_CS = 21  # None if the module has no CS pin
TFT_RESET = 22
TFT_BACKLIGHT = 13  # None if it is tied to 3V3

STICK_X = 34
STICK_Y = 35
STICK_SWITCH = 32

BUTTON_CW = 25
BUTTON_CCW = 26
BUTTON_NEW = 27

PIEZO = 33

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = 14
LINK_RX = 19
