"""Lets `python -m blocfall_tools` stand in for the `blocfall` command."""

from blocfall_tools.cli import main

main(prog_name="blocfall")
