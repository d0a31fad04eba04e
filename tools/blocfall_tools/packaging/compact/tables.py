"""Writes out the tables that the source makes from pictures and text as it is imported.

A board is then spared the time to make them, and the heap for their pictures and their parsers.
"""

import ast

from blocfall_tools.packaging.compact.program import PACKAGE, Module, Program


def write_out(program: Program, values: dict[str, str]) -> None:
    """`values` has each table as Python text, by a name such as "sound._SOUNDS"."""
    for dotted, text in values.items():
        name, _, table = f"{PACKAGE}.{dotted}".rpartition(".")
        module = program.modules[name]
        (statement,) = (each for each in module.tree.body if _name_of(each) == table)
        assert isinstance(statement, ast.Assign)
        before = _read(module)
        statement.value = ast.parse(text, mode="eval").body
        module.changed()
        _drop(program, module, before - _read(module))


def drop_spare(program: Program, names: tuple[str, ...]) -> None:
    for dotted in names:
        module, _, name = f"{PACKAGE}.{dotted}".rpartition(".")
        _drop(program, program.modules[module], {name})


def _drop(program: Program, module: Module, names: set[str]) -> None:
    """Drop these globals unless they are imported, and then whatever only they needed."""
    for name in sorted(names - _imported_from(program, module) - _read(module)):
        before, source = _read(module), module.imports.get(name)
        for statement in list(module.tree.body):
            if isinstance(statement, ast.ImportFrom):
                statement.names = [a for a in statement.names if (a.asname or a.name) != name]
            if _name_of(statement) == name or getattr(statement, "names", None) == []:
                module.tree.body.remove(statement)
        module.changed()
        _drop(program, module, before - _read(module))
        if source and source[0] in program.modules:
            _drop(program, program.modules[source[0]], {source[1]})


def _read(module: Module) -> set[str]:
    return {each.name for each in module.globals if not each.binds}


def _imported_from(program: Program, module: Module) -> set[str]:
    imports = (node for node in program.nodes() if isinstance(node, ast.ImportFrom))
    return {alias.name for node in imports if node.module == module.name for alias in node.names}


def _name_of(statement: ast.stmt) -> str:
    """The name that a plain assignment, a `def` or a `class` binds."""
    if isinstance(statement, ast.Assign):
        return ast.unparse(statement.targets[0])
    return statement.name if isinstance(statement, ast.FunctionDef | ast.ClassDef) else ""
