"""Which part may import which."""

import ast
from importlib.util import resolve_name

import pytest

from blocfall_tools import paths

MAY_IMPORT = {
    "core": {"core"},
    "keys": {"core"},
    "saves": {"core", "saves"},
    "boardfile": {"boardfile", "core"},
    "drivers": {"drivers", "keys", "micropython", "time", "json", "os"},
    "ui": {"ui", "core", "keys", "saves", "_unload", "__version__", "micropython"},
    "_unload": {"gc", "sys"},
    "app": {"ui", "micropython", "sys", "time"},
    "hardware": {"boardfile", "drivers", "saves", "_unload", "machine"},
    "__init__": set(),
}
SOURCES = sorted(path.relative_to(paths.PACKAGE) for path in paths.PACKAGE.rglob("*.py"))


def imports(node, package):
    """The dotted names that this code imports when it runs."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "__import__":
        yield node.args[0].left.value
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package)


@pytest.mark.parametrize("source", SOURCES, ids=str)
def test_a_part_imports_only_what_lies_below_it(source):
    tree = ast.parse((paths.PACKAGE / source).read_text("utf-8"))
    names = imports(tree, ".".join(("blocfall", *source.parent.parts)))
    parts = {name.removeprefix("blocfall.").partition(".")[0] for name in names}
    assert parts <= MAY_IMPORT[source.parts[0].removesuffix(".py")]
