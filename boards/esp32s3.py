# Blocfall board file: ESP32-S3 DevKitC.
#
# Part              Its pin                 ESP32-S3
# ST7920 LCD        1 GND                   GND
#                   2 VCC                   5V
#                   3 V0                    pot's middle leg
#                   4 RS                    GPIO10
#                   5 R/W                   GPIO11
#                   6 E                     GPIO12
#                   7-14 DB0-DB7            leave open
#                   15 PSB (measure first)  GND
#                   16 NC                   leave open
#                   17 RST                  GPIO9
#                   18 VOUT                 leave open
#                   19 BLA (backlight +)    5V
#                   20 BLK (backlight -)    GND
# 10k contrast pot  outer leg               5V
#                   middle leg              LCD pin 3 (V0)
#                   other outer leg         GND
# Stick             GND                     GND
#                   +5V (give it 3.3 V)     3V3
#                   VRx                     GPIO4
#                   VRy                     GPIO5
#                   SW                      GPIO6
# CW button         one leg                 GPIO15
#                   opposite leg            GND
# CCW button        one leg                 GPIO16
#                   opposite leg            GND
# NEW button        one leg                 GPIO17
#                   opposite leg            GND
# Piezo (optional)  +, through 330 ohms     GPIO18
#                   -                       GND
# Cable (optional)  other board's RX        GPIO1
#                   other board's TX        GPIO2
#                   other board's GND       GND
#
# Some LCDs link PSB to VCC, and grounding it then shorts the supply.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "esp32s3"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

LCD_SPI = 1
LCD_CLOCK = 12  # E
LCD_DATA = 11  # R/W
LCD_CS = 10  # RS
LCD_RESET = 9  # None if RST is tied to VCC
LCD_HZ = 200_000  # lower it if the picture breaks up

# Used in place of the LCD pins when DISPLAY is an OLED.
OLED_SCL = 9
OLED_SDA = 8

STICK_X = 4
STICK_Y = 5
STICK_SWITCH = 6

BUTTON_CW = 15
BUTTON_CCW = 16
BUTTON_NEW = 17

PIEZO = 18

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = 1
LINK_RX = 2
