"""The game as a web page: the firmware on the WebAssembly port of MicroPython."""
