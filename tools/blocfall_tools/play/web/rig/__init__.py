"""What runs in the browser, on MicroPython, in place of the board. It has no `typing`."""
