"""Holds the given keys, one mask a frame."""


def direct(remote, keys):
    yield from keys
