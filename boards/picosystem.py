# Blocfall board file: Pimoroni's PicoSystem.
#
# Part              Its pin              Pico
# ST7789 panel      GND                  GND, pin 38
#                   VCC                  3V3, pin 36
#                   SCL or SCK           GP6, pin 9
#                   SDA, SDI or DIN      GP7, pin 10
#                   DC                   GP9, pin 12
#                   CS                   GP5, pin 7
#                   RES or RST           GP4, pin 6
#                   BLK, BL or LED       GP12, pin 16
# Left button       one leg              GP22, pin 29
#                   opposite leg         GND, pin 38
# Right button      one leg              GP21, pin 27
#                   opposite leg         GND, pin 38
# Down button       one leg              GP20, pin 26
#                   opposite leg         GND, pin 38
# Up button         one leg              GP23
#                   opposite leg         GND, pin 38
# CW button         one leg              GP18, pin 24
#                   opposite leg         GND, pin 38
# CCW button        one leg              GP19, pin 25
#                   opposite leg         GND, pin 38
# NEW button        one leg              GP16, pin 21
#                   opposite leg         GND, pin 38
# HOLD button       one leg              GP17, pin 22
#                   opposite leg         GND, pin 38
# Piezo (optional)  +, through 330 ohms  GP11, pin 15
#                   -                    GND, pin 38
#
# All of these are built in: there is nothing to wire.

CHIP = "rp2"
DISPLAY = "st7789"
ROTATION = 90  # upright, as the panel is mounted
RULES = "modern"

TFT_SIZE = "240x240"
TFT_SPI = 0
TFT_CLOCK = 6
TFT_DATA = 7
TFT_DC = 9
TFT_CS = 5
TFT_RESET = 4
TFT_BACKLIGHT = 12

BUTTON_LEFT = 22
BUTTON_RIGHT = 21
BUTTON_DOWN = 20
BUTTON_UP = 23
FREE_PINS = 23  # a Pico keeps this one for itself

BUTTON_CW = 18
BUTTON_CCW = 19
BUTTON_NEW = 16
BUTTON_HOLD = 17
BUTTON_LABELS = "A B Y X"

PIEZO = 11
