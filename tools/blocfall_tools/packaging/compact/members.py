"""Gives private attributes and positional arguments the same few names: _0, _1 and so on."""

import ast
import builtins
import string
from collections import defaultdict
from collections.abc import Iterator

from blocfall_tools.packaging.compact.program import Module, Program, is_private
from blocfall_tools.packaging.compact.scopes import Function, Mention, parameters


def shorten_attributes(program: Program) -> None:
    """Only an attribute that is never reached but through `self` is renamed. Classes that are
    related by inheritance agree on its new name; other classes use that name for their own."""
    family = _families(program)
    places: dict[str, list[tuple[str, Mention | ast.Attribute]]] = defaultdict(list)
    shared = set()
    for module in program.modules.values():
        selves = dict(_selves(module))
        for each in module.mentions:
            if isinstance(each.owner, ast.ClassDef) and is_private(each.name):
                places[family[each.owner.name]].append((each.name, each))
                if isinstance(each.node, ast.ClassDef):
                    shared.add(each.name)
        for node in module.nodes:
            if isinstance(node, ast.Attribute) and is_private(node.attr):
                if node.value in selves:
                    places[family[selves[node.value].name]].append((node.attr, node))
                else:
                    shared.add(node.attr)

    for found in places.values():
        names = defaultdict[str, str](program.short_names(string.digits).__next__)
        for name, place in found:
            if name in shared or program.in_a_string(name):
                continue
            if isinstance(place, Mention):
                place.rename(names[name])
            else:
                place.attr = names[name]


def drop_class_labels(modules: list[Module]) -> None:
    """Every class is given two entries that only a debugger reads. A private one does without."""
    for module in modules:
        for node in module.nodes:
            if isinstance(node, ast.ClassDef) and not module.is_public:
                node.body[:0] = ast.parse("del __module__, __qualname__").body


def shorten_arguments(program: Program) -> None:
    """An argument keeps its name if any call might give it by keyword."""
    keywords: set[str | None] = set()
    given_a_dict = set()
    for node in program.nodes():
        if isinstance(node, ast.Call):
            keywords.update(keyword.arg for keyword in node.keywords)
            if any(keyword.arg is None for keyword in node.keywords):
                given_a_dict.add(_last_name(node.func))

    for module in program.modules.values():
        renamed: dict[tuple[ast.AST | None, str], str] = {}
        for each in module.mentions:
            if isinstance(each.node, ast.arg) and not (
                each.name in keywords
                or program.in_a_string(each.name)
                or _has_unknown_callers(module, each.inside, given_a_dict)
            ):
                taken = {new for (owner, _), new in renamed.items() if owner in each.inside}
                free = (name for name in program.short_names(string.digits) if name not in taken)
                renamed[each.owner, each.name] = next(free)
        # A class that is made inside a function may have attributes with these very names.
        seen_by_a_class = {
            (each.owner, each.name)
            for each in module.mentions
            if isinstance(each.inside[-1], ast.ClassDef)
        }
        for each in module.mentions:
            key = (each.owner, each.name)
            if key in renamed and key not in seen_by_a_class:
                each.rename(renamed[key])


def _has_unknown_callers(
    module: Module, inside: tuple[ast.AST, ...], given_a_dict: set[str]
) -> bool:
    """Whether a function is part of the public core, or is called with `**`."""
    names = [getattr(scope, "name", "_lambda") for scope in inside[1:]]
    if names[-1] == "__init__" and names[:-1]:
        names.pop()  # It is called by its class's name.
    return names[-1] in given_a_dict or (module.is_public and not any(map(is_private, names)))


def _selves(module: Module) -> Iterator[tuple[ast.AST, ast.ClassDef]]:
    """Each mention of a method's `self`, with the method's class."""
    classes = {}
    for each in module.mentions:
        if each.name != "self":
            continue
        if each.binds:
            holder, method = (None, *each.inside)[-2:]
            is_first = isinstance(method, Function) and parameters(method)[:1] == [each.node]
            classes[each.owner] = holder if is_first else None
        elif isinstance(holder := classes.get(each.owner), ast.ClassDef):
            yield each.node, holder


def _families(program: Program) -> dict[str, str]:
    """For each class's name, a name that it has in common with all its relations."""
    classes = [
        (module, node)
        for module in program.modules.values()
        for node in module.nodes
        if isinstance(node, ast.ClassDef)
    ]
    family = {node.name: node.name for _, node in classes}
    for module, node in classes:
        aliases = {each.asname: each.name for each in module.nodes if isinstance(each, ast.alias)}
        for base in node.bases:
            name = aliases.get(_last_name(base), _last_name(base))
            if name not in family and not _is_foreign(program, module, base):
                raise module.refusal(
                    node, f"name the class that {node.name} inherits from directly"
                )
        # `Other.method(self)` makes a relation of Other too.
        lenders = [each.value for each in ast.walk(node) if isinstance(each, ast.Attribute)]
        for name in map(_last_name, node.bases + lenders):
            if old := family.get(aliases.get(name, name)):
                new = family[node.name]
                family = {key: new if value == old else value for key, value in family.items()}
    return family


def _is_foreign(program: Program, module: Module, base: ast.expr) -> bool:
    """Whether a base class is MicroPython's own."""
    if isinstance(base, ast.Attribute):
        return not program.module_at((module.name, _last_name(base.value)))
    name = _last_name(base)
    source, _ = program.definition((module.name, name))
    return source not in program.modules or hasattr(builtins, name)


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))
