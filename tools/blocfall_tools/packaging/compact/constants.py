"""Writes each whole-number constant out where it is used, as `const` does within one module."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from blocfall_tools.packaging.compact.program import Module, Program, Symbol, is_private
from blocfall_tools.packaging.compact.strip import is_viper

_OPERATORS: dict[type, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def inline(program: Program) -> None:
    """A constant has a name in capitals, and is assigned once, at the top level of its module."""
    constants = _Constants(program)
    modules = program.modules.values()
    values = {module: constants.uses_in(module) for module in modules}
    named = {module: constants.named_in(module) for module in modules}
    read_before = {module: _read(module) for module in modules}
    for module in modules:
        _Replacer(values[module]).visit(module.tree)
        module.changed()

    # What is left of a constant, or of a module that held only those, goes unless it is needed.
    attributes = {node.attr for node in program.nodes() if isinstance(node, ast.Attribute)}
    spare = {
        module: {
            name
            for name in (named[module] | read_before[module]) - _read(module) - module.exported
            if not program.in_a_string(name) and (name not in attributes or name in module.imports)
            if is_private(name) or name in module.imports or program.is_hidden(module)
        }
        for module in modules
    }
    while True:  # a constant stays while another module imports it
        imported = {
            (node.module, alias.name)
            for node in program.nodes()
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        unused = {
            module: {name for name in spare[module] if (module.name, name) not in imported}
            for module in modules
        }
        if not any(unused.values()):
            return
        for module, names in unused.items():
            spare[module] -= names
            _unbind(module, names)


class _Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        stored = {
            node.attr
            for node in program.nodes()
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        }
        self._formulas = {
            (module.name, name): formula
            for module in program.modules.values()
            for statement in module.tree.body
            for name, formula in _assignments(statement)
            if name.isupper() and module.bindings[name] == 1 and name not in stored
        }

    def named_in(self, module: Module) -> set[str]:
        return {name for name in module.bindings if self._of((module.name, name)) is not None}

    def uses_in(self, module: Module) -> dict[ast.AST, int]:
        """Viper gives a number another type than a global, so there only `const` is followed."""
        reads = {
            each.node
            for each in module.globals
            if isinstance(each.node, ast.Name) and not each.binds
            if each.name in module.declared_const or not any(map(is_viper, each.inside))
        }
        values = {
            node: self._value(module, node)
            for node in module.nodes
            if node in reads or (isinstance(node, ast.Attribute) and node.value in reads)
        }
        return {node: value for node, value in values.items() if value is not None}

    def _of(self, symbol: Symbol) -> int | None:
        symbol = self._program.definition(symbol)
        formula = self._formulas.get(symbol)
        return self._value(self._program.modules[symbol[0]], formula) if formula else None

    def _value(self, module: Module, node: ast.AST) -> int | None:
        if isinstance(node, ast.Constant):
            return node.value if type(node.value) is int else None
        if isinstance(node, ast.Name):
            return self._of((module.name, node.id))
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            holder = self._program.module_at((module.name, node.value.id))
            return self._of((holder.name, node.attr)) if holder else None
        if isinstance(node, ast.BinOp | ast.UnaryOp) and type(node.op) in _OPERATORS:
            parts = [node.left, node.right] if isinstance(node, ast.BinOp) else [node.operand]
            operands = [self._value(module, part) for part in parts]
            return None if None in operands else _OPERATORS[type(node.op)](*operands)
        return None


class _Replacer(ast.NodeTransformer):
    def __init__(self, values: dict[ast.AST, int]) -> None:
        self._values = values

    def visit(self, node: ast.AST) -> Any:
        if node not in self._values:
            return self.generic_visit(node)
        number = ast.Constant(abs(self._values[node]))  # a bare -2 would be misread in -2 ** n
        return ast.UnaryOp(ast.USub(), number) if self._values[node] < 0 else number


def _assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    """Of `A = 1`, or of `A, B = 1, 2`."""
    if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
        return []
    targets, values = [statement.targets[0]], [statement.value]
    if isinstance(targets[0], ast.Tuple) and isinstance(values[0], ast.Tuple):
        targets, values = targets[0].elts, values[0].elts
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    return (
        list(zip(names, values, strict=True)) if len(names) == len(targets) == len(values) else []
    )


def _read(module: Module) -> set[str]:
    return {each.name for each in module.globals if not each.binds}


def _unbind(module: Module, names: set[str]) -> None:
    if not names:
        return
    for statement in list(module.tree.body):
        if isinstance(statement, ast.ImportFrom):
            statement.names = [
                alias for alias in statement.names if (alias.asname or alias.name) not in names
            ]
            gone = not statement.names
        else:
            assigned = {name for name, _ in _assignments(statement)}
            gone = bool(assigned) and assigned <= names
        if gone:
            module.tree.body.remove(statement)
    module.changed()
