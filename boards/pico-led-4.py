# Blocfall board file: a Raspberry Pi Pico, with four MAX7219 LED modules standing upright.
#
# Part                Its pin              Pico
# MAX7219 LED matrix  VCC                  5V (VBUS), pin 40
#                     GND                  GND, pin 38
#                     DIN                  GP19, pin 25
#                     CS or LOAD           GP17, pin 22
#                     CLK                  GP18, pin 24
# Stick               GND                  GND, pin 38
#                     +5V (give it 3.3 V)  3V3, pin 36
#                     VRx                  GP26, pin 31
#                     VRy                  GP27, pin 32
#                     SW                   GP22, pin 29
# CW button           one leg              GP10, pin 14
#                     opposite leg         GND, pin 38
# CCW button          one leg              GP11, pin 15
#                     opposite leg         GND, pin 38
# NEW button          one leg              GP12, pin 16
#                     opposite leg         GND, pin 38
# Piezo (optional)    +, through 330 ohms  GP15, pin 20
#                     -                    GND, pin 38
#
# Wire the end that is marked DIN, and never DOUT, which gives 5 V.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "rp2"
DISPLAY = "max7219"
ROTATION = 90  # degrees that the chain is turned clockwise: at 90 its input is at the bottom
RULES = "pic"  # or "matrix"

LED_MODULES = 4  # 1 to 4
LED_WIRING = 1  # 1 FC-16, 2 Parola, 4 ICStation, 6 generic; the self-test finds any other
LED_SPI = 0
LED_CLOCK = 18  # CLK
LED_DATA = 19  # DIN
LED_CS = 17

STICK_X = 26
STICK_Y = 27
STICK_SWITCH = 22

BUTTON_CW = 10
BUTTON_CCW = 11
BUTTON_NEW = 12

PIEZO = 15
