"""Takes out what is only for people and mypy, and refuses code that reads its own names."""

import ast
from importlib.util import resolve_name
from typing import Any

from blocfall_tools.packaging.compact.program import PACKAGE, Module
from blocfall_tools.packaging.compact.scopes import parameters

_VIPER, _NATIVE = "micropython.viper", "micropython.native"
_SEES_NAMES = "names are changed in the compiled build"


def strip(module: Module, machine_code: bool) -> None:
    _Stripper(module, machine_code).visit(module.tree)


def is_viper(node: ast.AST) -> bool:
    return _VIPER in map(ast.unparse, getattr(node, "decorator_list", ()))


class _Stripper(ast.NodeTransformer):
    def __init__(self, module: Module, machine_code: bool) -> None:
        self._module = module
        self._machine_code = machine_code

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> Any:
        if not _is_name(node.test, "TYPE_CHECKING"):
            return self.generic_visit(node)
        node.body = []
        self.generic_visit(node)
        return node.orelse

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        target = node.targets[0]
        if _is_name(target, "__all__"):
            self._module.exported.update(ast.literal_eval(node.value))
            return None
        if _is_name(target, "TYPE_CHECKING"):
            return None
        if isinstance(node.value, ast.Call) and _is_name(node.value.func, "const"):
            self._module.declared_const.add(ast.unparse(target))
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        plain = ast.Assign([node.target], node.value, lineno=node.lineno)
        plain.__dict__["origin"] = node.__dict__["origin"]
        return self.visit_Assign(plain)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(False) if node.id == "TYPE_CHECKING" else node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        if not self._machine_code:
            node.decorator_list = [
                each for each in node.decorator_list if ast.unparse(each) not in (_VIPER, _NATIVE)
            ]
        if not is_viper(node):
            node.returns = None
            for parameter in parameters(node):
                parameter.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Import(self, node: ast.Import) -> ast.AST:
        if any(alias.name.partition(".")[0] == PACKAGE for alias in node.names):
            raise self._module.refusal(node, "write this import as `from . import name`")
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        """A module's full name is on the heap anyway, and a relative one would be there too."""
        module = self._module
        if node.names[0].name == "*":
            raise module.refusal(node, f"{_SEES_NAMES}; list those that are imported")
        package = module.name if module.is_package else module.name.rpartition(".")[0]
        node.module, node.level = resolve_name("." * node.level + (node.module or ""), package), 0
        if node.module == "micropython":
            node.names = [alias for alias in node.names if alias.name != "const" or alias.asname]
        return node if node.names else None

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        own_scope = name in ("exec", "eval") and len(node.args) < 2
        if own_scope or name in ("globals", "locals", "vars"):
            raise self._module.refusal(node, f"{_SEES_NAMES}; use a dict in place of {name}()")
        return node.args[0] if name == "const" else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr == "__dict__":
            raise self._module.refusal(node, f"{_SEES_NAMES}; use getattr in place of __dict__")
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """MicroPython does the same. Some Pythons would write the f-string in a way that it
        cannot read."""
        values: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(self._template(node, values)), "format", ast.Load())
        return ast.Call(method, values, [])

    def _template(self, node: ast.expr, values: list[ast.expr]) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(self._template(part, values) for part in node.values)
        if isinstance(node, ast.FormattedValue):
            values.append(self.visit(node.value))
            conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
            spec = f":{self._template(node.format_spec, values)}" if node.format_spec else ""
            return f"{{{conversion}{spec}}}"
        return str(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name
