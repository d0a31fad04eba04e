# Blocfall board file: Raspberry Pi Pico or Pico 2, with an I2C OLED and a stick.
#
# Part              Its pin              Pico
# SSD1306 OLED      GND                  GND, pin 38
#                   VCC                  3V3, pin 36
#                   SCL or SCK           GP5, pin 7
#                   SDA                  GP4, pin 6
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
#
# Read the OLED's labels: some modules swap GND and VCC.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "rp2"
DISPLAY = "ssd1306"  # most 0.96-inch modules; most 1.3-inch ones are "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

OLED_SCL = 5
OLED_SDA = 4
OLED_RESET = None  # for a module with a pin marked RST or RES

STICK_X = 26
STICK_Y = 27
STICK_SWITCH = 22

BUTTON_CW = 10
BUTTON_CCW = 11
BUTTON_NEW = 12

PIEZO = 15
