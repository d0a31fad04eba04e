# Blocfall board file: a Raspberry Pi Pico, with a loose ST7789 colour panel.
#
# Part              Its pin              Pico
# ST7789 panel      GND                  GND, pin 38
#                   VCC                  3V3, pin 36
#                   SCL or SCK           GP18, pin 24
#                   SDA, SDI or DIN      GP19, pin 25
#                   DC                   GP21, pin 27
#                   CS                   GP17, pin 22
#                   RES or RST           GP20, pin 26
#                   BLK, BL or LED       GP13, pin 17
# Stick             GND                  GND, pin 38
#                   +5V (give it 3.3 V)  3V3, pin 36
#                   VRx                  GP26, pin 31
#                   VRy                  GP27, pin 32
#                   SW                   GP22, pin 29
# CW button         one leg              GP10, pin 14
#                   opposite leg         GND, pin 38
# CCW button        one leg              GP11, pin 15
#                   opposite leg         GND, pin 38
# NEW button        one leg              GP12, pin 16
#                   opposite leg         GND, pin 38
# Piezo (optional)  +, through 330 ohms  GP15, pin 20
#                   -                    GND, pin 38
# Cable (optional)  other board's RX     GP0, pin 1
#                   other board's TX     GP1, pin 2
#                   other board's GND    GND, pin 38
#
# If the colours or edges are wrong, the self-test names the setting to add.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "rp2"
DISPLAY = "st7789"  # or "ili9341", with TFT_SIZE = "320x240"; or "st7735", with "160x128"
ROTATION = 0  # degrees that the panel is turned clockwise
RULES = "modern"

TFT_SIZE = "240x240"  # or "240x135", "280x240", "320x170", "320x240"
TFT_SPI = 0
TFT_CLOCK = 18  # SCL or SCK
TFT_DATA = 19  # SDA, SDI or DIN
TFT_DC = 21
TFT_CS = 17  # None if the module has no CS pin
TFT_RESET = 20
TFT_BACKLIGHT = 13  # None if it is tied to 3V3

STICK_X = 26
STICK_Y = 27
STICK_SWITCH = 22

BUTTON_CW = 10
BUTTON_CCW = 11
BUTTON_NEW = 12

PIEZO = 15

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = 0
LINK_RX = 1
