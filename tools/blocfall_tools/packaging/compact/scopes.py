"""Finds each mention of a variable in a module, and the scope that the variable belongs to."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Mention:
    name: str
    node: ast.AST
    binds: bool  # it assigns, defines, imports or deletes
    inside: tuple[ast.AST, ...]  # the scopes around it, from the module inwards
    owner: ast.AST | None = None  # the one of those that has the variable; None for a built-in

    def rename(self, name: str) -> None:
        node = self.node
        if isinstance(node, ast.alias):
            node.asname = name
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names[node.names.index(self.name)] = name
        else:
            setattr(node, {ast.Name: "id", ast.arg: "arg"}.get(type(node), "name"), name)
        self.name = name


def mentions(tree: ast.Module) -> list[Mention]:
    """In the order in which the code runs."""
    found: list[Mention] = []
    _visit(tree.body, (tree,), found)
    declared = {
        (each.inside[-1], each.name): type(each.node)
        for each in found
        if isinstance(each.node, ast.Global | ast.Nonlocal)
    }
    bound = set()
    for each in found:
        scope = each.inside[-1]
        how = declared.get((scope, each.name))
        if each.binds and how is not ast.Nonlocal and not isinstance(scope, ast.ClassDef):
            bound.add((tree if how else scope, each.name))

    for each in found:
        if each.binds and isinstance(each.inside[-1], ast.ClassDef):
            bound.add((each.inside[-1], each.name))  # until now the class's body saw past it
        for scope in reversed(each.inside):
            if declared.get((scope, each.name)) is ast.Global:
                scope = tree
            hidden = isinstance(scope, ast.ClassDef) and scope is not each.inside[-1]
            if (scope, each.name) in bound and not hidden:
                each.owner = scope
                break
    return found


def parameters(function: Function) -> list[ast.arg]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter for parameter in every if parameter]


def _visit(
    nodes: Iterable[ast.AST | None], inside: tuple[ast.AST, ...], found: list[Mention]
) -> None:
    for node in nodes:
        if isinstance(node, ast.Name):
            found.append(Mention(node.id, node, not isinstance(node.ctx, ast.Load), inside))
        elif isinstance(node, Function):
            defaults = [*node.args.defaults, *node.args.kw_defaults]
            _visit(getattr(node, "decorator_list", []) + defaults, inside, found)
            found += [Mention(each.arg, each, True, (*inside, node)) for each in parameters(node)]
            body = node.body if isinstance(node.body, list) else [node.body]
            _visit(body, (*inside, node), found)
            found += [Mention(name, node, True, inside) for name in _names_bound(node)]
        elif isinstance(node, ast.ClassDef):
            _visit([*node.decorator_list, *node.bases, *node.keywords], inside, found)
            _visit(node.body, (*inside, node), found)
            found.append(Mention(node.name, node, True, inside))
        elif isinstance(node, Comprehension):
            first = node.generators[0]
            _visit([first.iter], inside, found)
            rest = [child for child in ast.iter_child_nodes(node) if child is not first]
            _visit([first.target, *first.ifs, *rest], (*inside, node), found)
        elif isinstance(node, ast.NamedExpr):
            _visit([node.value], inside, found)
            outer = tuple(scope for scope in inside if not isinstance(scope, Comprehension))
            _visit([node.target], outer, found)
        elif isinstance(node, ast.Assign):
            _visit([node.value, *node.targets], inside, found)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            found += [Mention(name, node, False, inside) for name in node.names]
        elif node:
            found += [Mention(name, node, True, inside) for name in _names_bound(node)]
            _visit(ast.iter_child_nodes(node), inside, found)


def _names_bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ExceptHandler) and node.name:
        yield node.name
