"""What runs under MicroPython, around the firmware. None of it allocates during a frame."""
