# Blocfall board file: Raspberry Pi Pico or Pico 2, with or without wireless.
#
# Part              Its pin                 Pico
# ST7920 LCD        1 GND                   GND, pin 38
#                   2 VCC                   5V (VBUS), pin 40
#                   3 V0                    pot's middle leg
#                   4 RS                    GP17, pin 22
#                   5 R/W                   GP19, pin 25
#                   6 E                     GP18, pin 24
#                   7-14 DB0-DB7            leave open
#                   15 PSB (measure first)  GND, pin 38
#                   16 NC                   leave open
#                   17 RST                  GP20, pin 26
#                   18 VOUT                 leave open
#                   19 BLA (backlight +)    5V (VBUS), pin 40
#                   20 BLK (backlight -)    GND, pin 38
# 10k contrast pot  outer leg               5V (VBUS), pin 40
#                   middle leg              LCD pin 3 (V0)
#                   other outer leg         GND, pin 38
# Stick             GND                     GND, pin 38
#                   +5V (give it 3.3 V)     3V3, pin 36
#                   VRx                     GP26, pin 31
#                   VRy                     GP27, pin 32
#                   SW                      GP22, pin 29
# CW button         one leg                 GP10, pin 14
#                   opposite leg            GND, pin 38
# CCW button        one leg                 GP11, pin 15
#                   opposite leg            GND, pin 38
# NEW button        one leg                 GP12, pin 16
#                   opposite leg            GND, pin 38
# Piezo (optional)  +, through 330 ohms     GP15, pin 20
#                   -                       GND, pin 38
# Cable (optional)  other board's RX        GP0, pin 1
#                   other board's TX        GP1, pin 2
#                   other board's GND       GND, pin 38
#
# Some LCDs link PSB to VCC, and grounding it then shorts the supply.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "rp2"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

LCD_SPI = 0
LCD_CLOCK = 18  # E
LCD_DATA = 19  # R/W
LCD_CS = 17  # RS
LCD_RESET = 20  # None if RST is tied to VCC
LCD_HZ = 200_000  # lower it if the picture breaks up

# Used in place of the LCD pins when DISPLAY is an OLED.
OLED_SCL = 5
OLED_SDA = 4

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
