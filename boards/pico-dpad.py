# Blocfall board file: Raspberry Pi Pico or Pico 2, with an I2C OLED and a d-pad.
#
# Part              Its pin              Pico
# SSD1306 OLED      GND                  GND, pin 38
#                   VCC                  3V3, pin 36
#                   SCL or SCK           GP5, pin 7
#                   SDA                  GP4, pin 6
# Left button       one leg              GP6, pin 9
#                   opposite leg         GND, pin 38
# Right button      one leg              GP7, pin 10
#                   opposite leg         GND, pin 38
# Down button       one leg              GP8, pin 11
#                   opposite leg         GND, pin 38
# Up button         one leg              GP9, pin 12
#                   opposite leg         GND, pin 38
# CW button         one leg              GP10, pin 14
#                   opposite leg         GND, pin 38
# CCW button        one leg              GP11, pin 15
#                   opposite leg         GND, pin 38
# NEW button        one leg              GP12, pin 16
#                   opposite leg         GND, pin 38
# HOLD button       one leg              GP13, pin 17
#                   opposite leg         GND, pin 38
# Piezo (optional)  +, through 330 ohms  GP15, pin 20
#                   -                    GND, pin 38
#
# Read the OLED's labels: some modules swap GND and VCC.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "rp2"
DISPLAY = "ssd1306"  # most 0.96-inch modules; most 1.3-inch ones are "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

OLED_SCL = 5
OLED_SDA = 4
OLED_RESET = None  # for a module with a pin marked RST or RES

BUTTON_LEFT = 6
BUTTON_RIGHT = 7
BUTTON_DOWN = 8
BUTTON_UP = 9

BUTTON_CW = 10
BUTTON_CCW = 11
BUTTON_NEW = 12
BUTTON_HOLD = 13

PIEZO = 15
