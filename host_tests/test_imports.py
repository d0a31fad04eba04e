"""Which part may import which, and that only the core knows the core's private names."""

import ast
import graphlib
from importlib.util import resolve_name

import pytest

import blocfall_tools
from blocfall_tools import paths

MAY_IMPORT = {
    "__init__": "",
    "parts": "",
    "core": "core",
    "keys": "core",
    "saves": "core saves json binascii",
    "boardfile": "boardfile core parts",
    "drivers": "drivers keys micropython time json os",
    "session": "session core keys saves open_asset micropython json binascii os",
    "sound": "core session open_asset micropython",
    "faces": "faces core session open_asset micropython",
    "screens": "screens faces session sound core keys saves open_asset __version__ micropython gc",
    "_loader": "screens micropython gc sys",
    "app": "_loader core faces screens session sound keys micropython gc time",
    "checked": "boardfile open_asset json",
    "hardware": "drivers keys saves machine",
    "launch": "app checked drivers faces hardware saves screens micropython gc sys time session",
    "interfaces": "core faces saves collections typing",
}
TOOLS = paths.Path(blocfall_tools.__file__).parent
SOURCES = sorted(path.relative_to(paths.PACKAGE) for path in paths.PACKAGE.rglob("*.py"))
CORE = paths.PACKAGE / "core"
OUTSIDE_THE_CORE = sorted({*paths.PACKAGE.rglob("*.py"), *TOOLS.rglob("*.py")} - {*CORE.rglob("*")})


def parse(path):
    return ast.parse(path.read_text("utf-8"))


def imports(node, package, in_functions=True):
    """The dotted names that this code imports when it runs."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.FunctionDef) and not in_functions:
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, in_functions)


def imports_of(source, **options):
    package = ".".join(("blocfall", *source.parent.parts))
    return set(imports(parse(paths.PACKAGE / source), package, **options))


def name_of(source):
    return ".".join(("blocfall", *source.with_suffix("").parts)).removesuffix(".__init__")


@pytest.mark.parametrize("source", SOURCES, ids=str)
def test_a_part_imports_only_what_lies_below_it(source):
    parts = {name.removeprefix("blocfall.").partition(".")[0] for name in imports_of(source)}
    assert parts <= set(MAY_IMPORT[source.parts[0].removesuffix(".py")].split())


def test_no_imports_go_round_in_a_circle():
    """Outside the core, whose parts are one whole, imports inside functions count too."""
    modules = set(map(name_of, SOURCES))
    graph = {
        name_of(source): {
            name if name in modules else name.rpartition(".")[0]
            for name in imports_of(source, in_functions=source.parts[0] != "core")
        }
        - {name_of(source)}
        for source in SOURCES
    }
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) >= len(modules)


def test_only_the_core_reads_the_cores_private_names():
    private = {
        node.attr
        for path in CORE.rglob("*.py")
        for node in ast.walk(parse(path))
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" != node.attr[1]
    }
    found = []
    for path in OUTSIDE_THE_CORE:
        for node in ast.walk(parse(path)):
            if isinstance(node, ast.Attribute):
                trespass = node.attr in private and ast.unparse(node.value) != "self"
            elif isinstance(node, ast.ImportFrom):
                names = [*(node.module or "").split("."), *(alias.name for alias in node.names)]
                trespass = "core" in names and any(name.startswith("_") for name in names)
            else:
                continue
            found += [f"{path.name}: {ast.unparse(node)}"] * trespass
    assert found == []
