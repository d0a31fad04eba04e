"""The screens that programs share. A screen turns keys into the next screen, with no pixels."""
