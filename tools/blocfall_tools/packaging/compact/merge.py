"""Merges each private module into the one that it is always loaded with, and shortens globals."""

import ast
import string
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from blocfall_tools.packaging.compact.program import PACKAGE, Module, Program, Symbol, is_private

# The compiler knows these by name.
_RESERVED = {"micropython", "ptr", "ptr8", "ptr16", "ptr32", "uint"}
_ABOUT_ITSELF = {"__name__", "__file__", "__path__", "__package__"}


def merge(program: Program) -> list[Module]:
    """The modules that are left."""
    for module in program.modules.values():
        _import_members(program, module)
    return _Linker(program).link()


def _import_members(program: Program, module: Module) -> None:
    """Turn `from . import _arguments` and `_arguments.check` into an import of `check` alone."""
    for statement in list(module.tree.body):
        for alias in list(statement.names) if isinstance(statement, ast.ImportFrom) else []:
            name = alias.asname or alias.name
            target = program.modules.get(".".join(module.imports.get(name, ())))
            if not target or not program.is_hidden(target) or name in module.exported:
                continue
            reads = {each.node for each in module.globals if each.name == name and not each.binds}
            dotted = [
                node
                for node in module.nodes
                if isinstance(node, ast.Attribute) and node.value in reads
                if isinstance(node.ctx, ast.Load) and target.bindings[node.attr] == 1
            ]
            if not reads or len(dotted) < len(reads):
                continue
            members = {node.attr: f"{name}.{node.attr}" for node in dotted}
            aliases = [ast.alias(member, new) for member, new in sorted(members.items())]
            direct = ast.ImportFrom(target.name, aliases, 0)
            direct.__dict__["origin"] = statement.__dict__["origin"]
            module.tree.body.insert(module.tree.body.index(statement), direct)
            _Renamer({node: members[node.attr] for node in dotted}).visit(module.tree)
            _drop_alias(module, statement, alias)


def _drop_alias(module: Module, statement: Any, alias: ast.alias) -> None:
    statement.names.remove(alias)
    if not statement.names:
        module.tree.body.remove(statement)
    module.changed()


class _Renamer(ast.NodeTransformer):
    def __init__(self, names: dict[ast.Attribute, str]) -> None:
        self._names = names

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = self._names.get(node)
        return ast.Name(name, ast.Load()) if name else self.generic_visit(node)


class _Linker:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._modules = program.modules
        self._importers: dict[str, list[tuple[Module, ast.ImportFrom]]] = defaultdict(list)
        self._as_objects: set[str] = set()  # These modules' globals may be reached as attributes.
        for module in self._modules.values():
            for node in module.nodes:
                if isinstance(node, ast.ImportFrom):
                    self._importers[node.module or ""].append((module, node))
                    self._as_objects.update(f"{node.module}.{alias.name}" for alias in node.names)
        self._attributes = {n.attr for n in program.nodes() if isinstance(n, ast.Attribute)}
        self._host = {name: name for name in self._modules}
        self._riders: dict[str, list[str]] = {}  # A host is given these though it imports none.
        for bundle in program.bundling.bundles if program.bundling else ():
            host, *riders = (f"{PACKAGE}.{name}" for name in bundle)
            self._riders[host] = riders
            self._take_in(host, riders + _eager_imports(self._modules[host]))
        while any([self._find_a_host(module) for module in self._modules.values()]):  # noqa: C419
            pass
        self._names: dict[Symbol, str] = {}

    def link(self) -> list[Module]:
        groups = defaultdict(list)
        for name, module in self._modules.items():
            groups[self._host[name]].append(module)
        for group in groups.values():
            self._choose_names(group)
        for module in self._modules.values():
            self._rename(module)
        for name, group in groups.items():
            if len(group) > 1:
                self._join(self._modules[name], group)
        for name, importers in self._importers.items():
            for _, node in importers:
                node.module = self._host.get(name, name)
        return [self._modules[name] for name in groups]

    def _join(self, host: Module, group: list[Module]) -> None:
        """Every name must then belong to the same scope as before."""
        before: dict[ast.AST, tuple[Module, ast.AST | None]] = {
            each.node: (module, host.tree if each.owner is module.tree else each.owner)
            for module in group
            for each in module.mentions
            if isinstance(each.node, ast.Name)
        }
        loaded = {host.name}
        body = list(self._statements(host, loaded))
        for rider in self._riders.get(host.name, ()):
            if rider not in loaded:
                loaded.add(rider)
                body += self._statements(self._modules[rider], loaded)
        host.tree.body = body
        host.changed()
        for each in host.mentions:
            module, owner = before.get(each.node, (host, each.owner))
            if owner is not each.owner:
                problem = f"{each.name} means something else in a module that is merged with it"
                raise module.refusal(each.node, problem + "; rename one of them")

    def _take_in(self, host: str, names: list[str]) -> None:
        for name in names:
            if self._host.get(name) == name and self._may_move(self._modules[name]):
                self._host[name] = host
                self._take_in(host, _eager_imports(self._modules[name]))

    def _find_a_host(self, guest: Module) -> bool:
        """A module is loaded whenever one that imports it at its top level is. The reverse holds
        if that one is its package, or the only one to import it."""
        if self._host[guest.name] != guest.name or not self._may_move(guest):
            return False
        importers = self._importers[guest.name]
        everyone = {self._host[module.name] for module, _ in importers} - {guest.name}
        eager = {self._host[module.name] for module, node in importers if node in module.tree.body}
        package = guest.name.rpartition(".")[0]
        hosts = {package} if package in eager else everyone
        if len(hosts) != 1 or not hosts <= eager:
            return False
        for name, host in self._host.items():
            if host == guest.name:
                self._host[name] = min(hosts)
        return True

    def _is_sealed(self, module: Module) -> bool:
        """Whether its globals are reached only by `from module import name`."""
        return self._program.is_hidden(module) and module.name not in self._as_objects

    def _may_move(self, module: Module) -> bool:
        """Not if it asks for its own name or file, or if an import of it might see a change."""
        return (
            self._is_sealed(module)
            and not any(each.name in _ABOUT_ITSELF for each in module.mentions)
            and all(
                module.bindings[alias.name] == 1
                and (node not in importer.tree.body or _bound(alias) in importer.imports)
                for importer, node in self._importers[module.name]
                for alias in node.names
            )
            and not any(isinstance(node, ast.Global) for node in module.nodes)
        )

    def _variable(self, symbol: Symbol) -> Symbol:
        """The same for all the globals of a merged module that can be one variable."""
        module = self._modules[symbol[0]]
        source = module.imports.get(symbol[1])
        if source and source[0] != symbol[0] and self._host.get(source[0]) == self._host[symbol[0]]:
            is_global = source[1] in self._modules[source[0]].bindings
            return self._variable(source) if is_global else source
        return source or symbol

    def _choose_names(self, group: list[Module]) -> None:
        chosen: dict[Symbol, str] = {}
        symbols = [(module, name) for module in group for name in module.bindings]
        for module, name in symbols:
            if self._is_fixed(module, name):
                self._names[module.name, name] = name
                chosen.setdefault(self._variable((module.name, name)), name)
        short = self._program.short_names(string.ascii_uppercase)
        classes = {name for module in group for name in self._named_classes(module)}
        for module, name in symbols:
            variable = self._variable((module.name, name))
            if variable not in chosen:
                # A name from one of MicroPython's modules is on the heap anyway.
                public = variable[1] == name and not is_private(name)
                keeps = public and (name in classes or variable[0] not in self._modules)
                taken = name in self._names_in(group) | set(chosen.values())
                chosen[variable] = name if keeps and not taken else next(short)
            self._names.setdefault((module.name, name), chosen[variable])

    def _named_classes(self, module: Module) -> list[str]:
        """A bundled build keeps the names only of errors, which are shown, and of the core's."""
        keeps_all = not self._program.bundling or module.is_public
        names = [node.name for node in module.tree.body if isinstance(node, ast.ClassDef)]
        return [name for name in names if keeps_all or name.endswith("Error")]

    def _names_in(self, group: list[Module]) -> set[str]:
        modules = {module.name for module in group}
        return {name for (module, _), name in self._names.items() if module in modules}

    def _is_fixed(self, module: Module, name: str) -> bool:
        if name in _RESERVED or name.startswith("__") or name in module.exported:
            return True
        if self._is_sealed(module) or "." in name:
            return False
        if not is_private(name):
            source = self._modules.get(module.imports.get(name, ("", ""))[0])
            return not (source and self._is_sealed(source)) or name in self._attributes
        return self._program.in_a_string(name) or name in self._attributes

    def _rename(self, module: Module) -> None:
        for node in module.nodes:
            if isinstance(node, ast.ImportFrom) and node.module in self._modules:
                for alias in node.names:
                    alias.asname = _bound(alias)
                    alias.name = self._names.get((node.module, alias.name), alias.name)
        for each in module.globals:
            if each.name != (new := self._names[module.name, each.name]):
                each.rename(new)

    def _statements(self, module: Module, loaded: set[str]) -> Iterator[ast.stmt]:
        """Its body, with each guest's in the place of the import that would have run it."""
        for statement in module.tree.body:
            source = (isinstance(statement, ast.ImportFrom) and statement.module) or ""
            if self._host.get(source) == self._host[module.name] != source:
                if source not in loaded:
                    loaded.add(source)
                    yield from self._statements(self._modules[source], loaded)
                assert isinstance(statement, ast.ImportFrom)
                statement.names = [each for each in statement.names if each.name != _bound(each)]
                if not statement.names:
                    continue
            yield statement


def _eager_imports(module: Module) -> list[str]:
    return [node.module or "" for node in module.tree.body if isinstance(node, ast.ImportFrom)]


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name
