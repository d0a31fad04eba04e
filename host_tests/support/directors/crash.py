"""Prints the first screen's kind, then has the game crash, and prints the note on that screen."""


def direct(remote):
    yield 0
    while remote.app.busy:
        yield 0
    print("kind:", remote.kind())
    remote.device.face.show = lambda page: print("note:", page.note) or ()
    remote.app.screen = None
    for _ in range(10):
        yield 0
