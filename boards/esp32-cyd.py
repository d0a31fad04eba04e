# Blocfall board file: the "Cheap Yellow Display", ESP32-2432S028R, with a Wii Nunchuk.
#
# Part              Its pin              ESP32
# ILI9341 panel     GND                  GND
#                   VCC                  3V3
#                   SCL or SCK           GPIO14
#                   SDA, SDI or DIN      GPIO13
#                   DC                   GPIO2
#                   CS                   GPIO15
#                   RES or RST           3V3
#                   BLK, BL or LED       GPIO21
# Wii controller    GND or -             GND
#                   + (give it 3.3 V)    3V3
#                   SCL or c             GPIO27
#                   SDA or d             GPIO22
# Piezo (optional)  +, through 330 ohms  GPIO26
#                   -                    GND
#
# Only the Nunchuk needs wires. They go to the socket CN1; if that lacks IO22, P3 has it.
# The board has an amplifier in the piezo's place: a speaker may go in the socket P4.

CHIP = "esp32"
DISPLAY = "ili9341"
ROTATION = 0  # degrees that the board is turned clockwise
RULES = "modern"

# A board with two USB sockets may have another panel: DISPLAY = "st7789", TFT_INVERT = False.

TFT_SIZE = "320x240"
TFT_HZ = 10_000_000  # most take 24_000_000, which draws a new screen sooner
TFT_SPI = 1
TFT_CLOCK = 14
TFT_DATA = 13
TFT_DC = 2
TFT_CS = 15
TFT_BACKLIGHT = 21
FREE_PINS = 2, 15  # strapping pins, which the panel does not disturb

CONTROLS = "wii"
WII_SCL = 27
WII_SDA = 22
BUTTON_LABELS = "Z C NEW HOLD"  # "A B + L" for a Classic Controller

PIEZO = 26
