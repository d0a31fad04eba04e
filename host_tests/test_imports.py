"""Which part may import which, for types too; and that only the core knows its private names."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

import pytest

import blocfall_tools
from blocfall_tools import paths

TOOLS = Path(blocfall_tools.__file__).parent
# A part imports only itself and those that follow it.
LAYERS = {
    paths.PACKAGE: "remote launch hardware switcher app memory programs screens faces sound "
    "session saves boardfile drivers keys core",
    TOOLS: "__main__ cli commands play bench device replay sim packaging config files errors paths",
}
ONLY_IN = {"gc": {"memory"}, "machine": {"hardware", "drivers"}, "os": {"saves"}}
CORE = paths.PACKAGE / "core"
OUTSIDE_THE_CORE = sorted({*paths.PACKAGE.rglob("*.py"), *TOOLS.rglob("*.py")} - {*CORE.rglob("*")})


def parse(path):
    return ast.parse(path.read_text("utf-8"))


def name_of(path, root):
    return ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")


def graph_of(root):
    """For each module, those that it imports anywhere. A foreign one is its top name."""
    files = {name_of(path, root): path for path in root.rglob("*.py")}
    graph = {name: set() for name in files}
    for name, path in files.items():
        package = name if path.stem == "__init__" else name.rpartition(".")[0]
        for node in ast.walk(parse(path)):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                members = (f"{module}.{alias.name}" for alias in node.names)
                graph[name] |= {member if member in files else module for member in members}
    return graph


def part_of(name):
    return [*name.split("."), ""][1]


@pytest.mark.parametrize("root", LAYERS, ids=["firmware", "tools"])
def test_a_part_imports_only_what_lies_below_it(root):
    order = [*LAYERS[root].split(), ""]
    upward = [
        f"{name} imports {other}"
        for name, others in graph_of(root).items()
        for other in others
        if other.split(".")[0] == root.name
        if order.index(part_of(other)) < order.index(part_of(name))
    ]
    assert upward == []


@pytest.mark.parametrize("root", LAYERS, ids=["firmware", "tools"])
def test_no_imports_go_round_in_a_circle(root):
    graph = {name: others - {name} for name, others in graph_of(root).items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= set(graph)


@pytest.mark.parametrize("module", ONLY_IN)
def test_the_firmware_reaches_the_board_in_one_place(module):
    users = {part_of(name) for name, others in graph_of(paths.PACKAGE).items() if module in others}
    assert users == ONLY_IN[module]


def test_the_core_needs_nothing_else():
    graph = graph_of(paths.PACKAGE)
    needed = {other for name in graph if part_of(name) == "core" for other in graph[name]}
    assert {name for name in needed if part_of(name) != "core"} == {"typing", "collections.abc"}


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
