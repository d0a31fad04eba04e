# Blocfall board file: ESP32-C3 DevKitM or SuperMini.
#
# Part              Its pin                 ESP32-C3
# ST7920 LCD        1 GND                   GND
#                   2 VCC                   5V
#                   3 V0                    pot's middle leg
#                   4 RS                    GPIO10
#                   5 R/W                   GPIO7
#                   6 E                     GPIO6
#                   7-14 DB0-DB7            leave open
#                   15 PSB (measure first)  GND
#                   16 NC                   leave open
#                   17 RST                  5V
#                   18 VOUT                 leave open
#                   19 BLA (backlight +)    5V
#                   20 BLK (backlight -)    GND
# 10k contrast pot  outer leg               5V
#                   middle leg              LCD pin 3 (V0)
#                   other outer leg         GND
# Stick             GND                     GND
#                   +5V (give it 3.3 V)     3V3
#                   VRx                     GPIO0
#                   VRy                     GPIO1
#                   SW                      leave open
# CW button         one leg                 GPIO3
#                   opposite leg            GND
# CCW button        one leg                 GPIO4
#                   opposite leg            GND
# NEW button        one leg                 GPIO5
#                   opposite leg            GND
#
# Some LCDs link PSB to VCC, and grounding it then shorts the supply.
# The table does not follow edits below; `blocfall wiring --board FILE` does.

CHIP = "esp32c3"
DISPLAY = "st7920"  # or an I2C OLED: "ssd1306", "sh1106"
ROTATION = 90  # degrees that the panel is turned clockwise: 90 is upright

LCD_SPI = 1
LCD_CLOCK = 6  # E
LCD_DATA = 7  # R/W
LCD_CS = 10  # RS
LCD_RESET = None  # None if RST is tied to VCC
LCD_HZ = 200_000  # lower it if the picture breaks up

# Used in place of the LCD pins when DISPLAY is an OLED.
OLED_SCL = 7
OLED_SDA = 6

STICK_X = 0
STICK_Y = 1
STICK_SWITCH = None
ADC_FULL_SCALE_MV = 2500  # this chip's ADC reads no higher

BUTTON_CW = 3
BUTTON_CCW = 4
BUTTON_NEW = 5

PIEZO = None

# The cable to a second board. Each TX goes to the other's RX, and GND to GND.
LINK_TX = None  # 21
LINK_RX = None  # 2. Not 20, where MicroPython would read the cable's bytes as Ctrl-C
