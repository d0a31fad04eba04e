# Blocfall board file: ESP32 DevKitC.
#
# Part              Its pin                 ESP32
# ST7920 LCD        1 GND                   GND
#                   2 VCC                   5V
#                   3 V0                    pot's middle leg
#                   4 RS                    GPIO21
#                   5 R/W                   GPIO23
#                   6 E                     GPIO18
#                   7-14 DB0-DB7            leave open
#                   15 PSB (measure first)  GND
#                   16 NC                   leave open
#                   17 RST                  GPIO22
#                   18 VOUT                 leave open
#                   19 BLA (backlight +)    5V
#                   20 BLK (backlight -)    GND
# 10k contrast pot  outer leg               5V
#                   middle leg              LCD pin 3 (V0)
#                   other outer leg         GND
# Stick             GND                     GND
#                   +5V (give it 3.3 V)     3V3
#                   VRx                     GPIO34
#                   VRy                     GPIO35
#                   SW                      GPIO32
# CW button         one leg                 GPIO25
#                   opposite leg            GND
# CCW button        one leg                 GPIO26
#                   opposite leg            GND
# NEW button        one leg                 GPIO27
#                   opposite leg            GND
# Piezo (optional)  +, through 330 ohms     GPIO33
#                   -                       GND
# Cable (optional)  other board's RX        GPIO4
#                   other board's TX        GPIO13
#                   other board's GND       GND
#
# Some LCDs link PSB to VCC, and grounding it then shorts the supply.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "esp32"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

LCD_SPI = 2
LCD_CLOCK = 18  # E
LCD_DATA = 23  # R/W
LCD_CS = 21  # RS
LCD_RESET = 22  # None if RST is tied to VCC
LCD_HZ = 200_000  # lower it if the picture breaks up

# Used in place of the LCD pins when DISPLAY is an OLED.
OLED_SCL = 22
OLED_SDA = 21

STICK_X = 34
STICK_Y = 35
STICK_SWITCH = 32

BUTTON_CW = 25
BUTTON_CCW = 26
BUTTON_NEW = 27

PIEZO = 33

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = 4
LINK_RX = 13
