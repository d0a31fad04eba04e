"""Hours of simulated use under real MicroPython: `python -m blocfall_tools.soak --hours 10`."""
