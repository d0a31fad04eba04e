# Blocfall board file: a Waveshare Pico-LCD-1.14 V2, with the joystick, plugged on to a Pico.
#
# Part              Its pin            Pico
# ST7789 panel      GND                GND, pin 38
#                   VCC                3V3, pin 36
#                   SCL or SCK         GP10, pin 14
#                   SDA, SDI or DIN    GP11, pin 15
#                   DC                 GP8, pin 11
#                   CS                 GP9, pin 12
#                   RES or RST         GP12, pin 16
#                   BLK, BL or LED     GP13, pin 17
# Left button       one leg            GP16, pin 21
#                   opposite leg       GND, pin 38
# Right button      one leg            GP20, pin 26
#                   opposite leg       GND, pin 38
# Down button       one leg            GP18, pin 24
#                   opposite leg       GND, pin 38
# Up button         one leg            GP2, pin 4
#                   opposite leg       GND, pin 38
# CW button         one leg            GP15, pin 20
#                   opposite leg       GND, pin 38
# CCW button        one leg            GP17, pin 22
#                   opposite leg       GND, pin 38
# Cable (optional)  other board's RX   GP0, pin 1
#                   other board's TX   GP1, pin 2
#                   other board's GND  GND, pin 38
#
# The module makes all but the cable's connections itself: there is nothing to wire.

CHIP = "rp2"
DISPLAY = "st7789"
ROTATION = 0  # with the joystick on the left
RULES = "modern"

TFT_SIZE = "240x135"
TFT_SPI = 1
TFT_CLOCK = 10
TFT_DATA = 11
TFT_DC = 8
TFT_CS = 9
TFT_RESET = 12
TFT_BACKLIGHT = 13

# The joystick is four switches.
BUTTON_LEFT = 16
BUTTON_RIGHT = 20
BUTTON_DOWN = 18
BUTTON_UP = 2

BUTTON_CW = 15
BUTTON_CCW = 17
BUTTON_NEW = None  # 3 is a press of the joystick, which is easy to make by mistake
BUTTON_LABELS = "A B NEW HOLD"

PIEZO = None  # 22 is free, for a piezo of your own

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = 0
LINK_RX = 1
