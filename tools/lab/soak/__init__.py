"""Hours of simulated use under real MicroPython: `python -m lab.soak --hours 10`."""
