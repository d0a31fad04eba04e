"""Holds the given keys, one mask a frame."""


def direct(app, keys):
    yield from keys
