"""Writes a syntax tree out as source, with each statement on the line that it came from."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

Place = tuple[str, int]  # a source file, by path from the package's folder, and a line


@dataclass(frozen=True)
class Listing:
    text: str
    origins: dict[int, Place]  # by line of the text

    def origin(self, line: int) -> Place | None:
        return self.origins.get(max((each for each in self.origins if each <= line), default=0))


def write(tree: ast.Module) -> Listing:
    """A module that is made of several cannot keep its lines, and is written without gaps."""
    for statement in _statements(tree):
        _make_writable(statement)
    text = ast.unparse(tree)
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    places: dict[int, Place] = {
        written.lineno: statement.__dict__["origin"]
        for written, statement in pairs
        if "origin" in statement.__dict__
    }
    merged = len({path for path, _ in places.values()}) > 1
    lines: list[str] = []
    origins = {}
    waiting: list[str] = []  # decorators and the like, which stay just above what follows them
    for number, line in enumerate(text.split("\n"), 1):
        waiting += [line] if line else []
        if number in places:
            gap = 0 if merged else places[number][1] - len(lines) - len(waiting)
            lines += [""] * gap + waiting
            origins[len(lines)], waiting = places[number], []
    return Listing("\n".join([*lines, *waiting, ""]), origins)


def _statements(node: ast.AST) -> Iterator[ast.stmt | ast.ExceptHandler]:
    for block in ("body", "handlers", "orelse", "finalbody"):
        for statement in getattr(node, block, ()):
            yield statement
            yield from _statements(statement)


def _make_writable(node: ast.AST) -> None:
    if getattr(node, "body", None) == []:
        node.__dict__["body"] = [ast.Pass()]
    if isinstance(node, ast.Try) and not (node.handlers or node.finalbody):
        node.finalbody = [ast.Pass()]
    if isinstance(node, ast.Assign):
        node.targets, node.value = list(map(_bare, node.targets)), _bare(node.value)


def _bare(node: ast.expr) -> ast.expr:
    """MicroPython makes no tuple for `a, b = x, y`, but only if it is written with no brackets."""
    return ast.Name(ast.unparse(node)[1:-1]) if isinstance(node, ast.Tuple) and node.elts else node
