"""The real firmware and stock MicroPython, on an emulated Pico: `python -m lab.pico`."""
