# Blocfall board file: a Pico, with a 3D printer's RepRap 12864 smart controller.
#
# Part              Its pin              Pico
# RepRap 12864      EXP1 pin 3 (data)    GP19, pin 25
#                   EXP1 pin 4 (CS)      GP17, pin 22
#                   EXP1 pin 5 (clock)   GP18, pin 24
#                   EXP1 pin 9 (GND)     GND, pin 38
#                   EXP1 pin 10 (5 V)    5V (VBUS), pin 40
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
# Many copies have EXP1's socket the wrong way round: find GND with a meter first.
# The knob, the buzzer and EXP2 are not used.

CHIP = "rp2"
DISPLAY = "st7920"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

LCD_MODULE = "reprap"
LCD_SPI = 0
LCD_CLOCK = 18
LCD_DATA = 19
LCD_CS = 17
LCD_HZ = 200_000  # lower it if the picture breaks up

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
