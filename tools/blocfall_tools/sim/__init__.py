"""Runs the unchanged firmware with no board: on CPython, and on the unix port."""
