"""Blocfall's firmware. Only `blocfall.core` is public; the rest may change in any release."""

__version__ = "0.1.0"
