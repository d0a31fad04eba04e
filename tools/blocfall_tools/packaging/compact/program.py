"""The package as syntax trees, and what may be assumed about its names."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from blocfall_tools.errors import UserError
from blocfall_tools.packaging.compact.scopes import Mention, mentions

PACKAGE = "blocfall"
Symbol = tuple[str, str]  # It is a module's dotted name, and one of its globals.


@dataclass(frozen=True)
class Bundling:
    """Which modules keep their names, and which are loaded together. Names lack the package's.

    Each of `bundles` is a named module and some private ones. It takes in every private module that
    those import, unless an earlier bundle has. So they are listed in the order in which they load.
    """

    named: frozenset[str]
    bundles: tuple[tuple[str, ...], ...]
    tables: dict[str, str] = field(default_factory=dict)  # See tables.py.
    spare: tuple[str, ...] = ()  # These globals are dropped, unless the firmware uses them.


@dataclass(eq=False)
class Module:
    path: str  # The path is from the package's folder.
    tree: ast.Module
    exported: set[str] = field(default_factory=set)  # These are in its `__all__`.
    declared_const: set[str] = field(default_factory=set)

    @cached_property
    def name(self) -> str:
        stem = f"{PACKAGE}/{self.path}".removesuffix(".py").removesuffix("/__init__")
        return stem.replace("/", ".")

    @property
    def is_package(self) -> bool:
        return self.path.rpartition("/")[2] == "__init__.py"

    @property
    def is_public(self) -> bool:
        return f"{self.name}.".startswith(f"{PACKAGE}.core.")

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions(self.tree)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))

    @cached_property
    def globals(self) -> list[Mention]:
        return [each for each in self.mentions if each.owner is self.tree]

    @cached_property
    def bindings(self) -> Counter[str]:
        """How many places assign each global."""
        return Counter(each.name for each in self.globals if each.binds)

    @cached_property
    def imports(self) -> dict[str, Symbol]:
        """The globals that are bound only by a `from` import, which always runs."""
        return {
            alias.asname or alias.name: (statement.module or "", alias.name)
            for statement in self.tree.body
            if isinstance(statement, ast.ImportFrom)
            for alias in statement.names
            if self.bindings[alias.asname or alias.name] == 1
        }

    def changed(self) -> None:
        for name in ("mentions", "nodes", "globals", "bindings", "imports"):
            self.__dict__.pop(name, None)

    def refusal(self, node: ast.AST, problem: str) -> UserError:
        return UserError(
            f'cannot compact the firmware: "{self.path}", line {getattr(node, "lineno", 1)}: '
            f"{problem}"
        )


def parse(path: str, source: bytes) -> Module:
    """Each statement gets an `origin`, its file and line, which it keeps wherever it is moved."""
    try:
        module = Module(path, ast.parse(source))
    except SyntaxError as error:
        problem = f'"{path}", line {error.lineno}: {error.msg}'
        raise UserError(f"cannot compile the firmware: {problem}") from error
    for node in ast.walk(module.tree):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            node.__dict__["origin"] = (path, node.lineno)
    return module


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


class Program:
    def __init__(self, modules: list[Module], bundling: Bundling | None = None) -> None:
        self.bundling = bundling
        self.modules = {module.name: module for module in modules}
        self._words: set[str] = set()
        prefixes = set()
        self._identifiers = {each.name for module in modules for each in module.mentions}
        for node in self.nodes():
            if isinstance(node, ast.Attribute):
                self._identifiers.add(node.attr)
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._words.update(re.findall(r"\w+", node.value))
            prefixes.update(_private_prefix(node))
        self._prefixes = tuple(prefixes)

    def nodes(self) -> Iterator[ast.AST]:
        for module in self.modules.values():
            yield from module.nodes

    def in_a_string(self, name: str) -> bool:
        """Whether `getattr`, `__import__` or `**` might be given this name as text."""
        return name in self._words or name.startswith(self._prefixes)

    def is_hidden(self, module: Module) -> bool:
        """Whether only `import` statements lead to this module."""
        if self.bundling and not module.is_package:
            return module.name.partition(".")[2] not in self.bundling.named
        last = module.name.rpartition(".")[2]
        return is_private(last) and not module.is_package and not self.in_a_string(last)

    def short_names(self, alphabet: str) -> Iterator[str]:
        """Private names that the source does not use, shortest first, for ever."""
        stems = ["_"]
        for stem in stems:
            for letter in alphabet:
                stems.append(stem + letter)
                if stem + letter not in self._identifiers and stem + letter not in self._words:
                    yield stem + letter

    def definition(self, symbol: Symbol) -> Symbol:
        """Where a global comes from, through any number of imports."""
        seen = []
        while symbol not in seen and symbol[0] in self.modules:
            seen.append(symbol)
            symbol = self.modules[symbol[0]].imports.get(symbol[1], symbol)
        return symbol

    def module_at(self, symbol: Symbol) -> Module | None:
        """The module of the package that a global is, if it is one."""
        return self.modules.get(".".join(self.definition(symbol)))


def _private_prefix(node: ast.AST) -> list[str]:
    """The "_draw_" of `"_draw_" + kind`, or of the same made with `%` or `format`."""
    start = None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mod):
        start = node.left
    elif isinstance(node, ast.Attribute) and node.attr == "format":
        start = node.value
    if isinstance(start, ast.Constant) and isinstance(start.value, str):
        return re.findall(r"(?:^|\.)(_\w*)(?:$|[{%])", start.value)
    return []
