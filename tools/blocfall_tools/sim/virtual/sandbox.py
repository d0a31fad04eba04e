"""Loads firmware into a module table of its own, so that every boot starts afresh."""

import __future__

import builtins
import functools
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from blocfall_tools import paths

_NOT_IN_MICROPYTHON = {
    "FileExistsError",
    "FileNotFoundError",
    "ModuleNotFoundError",
    "PermissionError",
    "RecursionError",
    "TimeoutError",
    "UnicodeDecodeError",
    "format",
    "vars",
}


@functools.cache
def _compile(source: str, filename: str) -> CodeType:
    # MicroPython never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, filename, "exec", flags=flags, dont_inherit=True)
    return code


class Sandbox:
    """Finds a module in `built_in`, and then in `package` or the LCD's driver; nowhere else.

    It keeps boots apart from each other and from the host. It is not a security barrier.
    `on_import(name, loaded)` hears of each module before it is loaded, and may raise.
    """

    def __init__(self, package: Path) -> None:
        self.modules: dict[str, Any] = {}
        self.built_in: dict[str, object] = {}
        self.builtins = {
            name: value for name, value in vars(builtins).items() if name not in _NOT_IN_MICROPYTHON
        }
        self.builtins["__import__"] = self._import
        self.on_import: Callable[[str, Container[str]], None] = lambda name, loaded: None
        self.path: list[str] = []  # The firmware may add folders of the flash, for plain modules.
        self.read_from_flash: Callable[[str], str] = lambda path: ""
        self._package = package

    def new_module(self, name: str, filename: str) -> ModuleType:
        module = ModuleType(name)
        vars(module).update(__builtins__=self.builtins, __file__=filename)
        return module

    def execute(self, module: ModuleType, source: str) -> None:
        exec(_compile(source, str(module.__file__)), vars(module))

    def load(self, name: str) -> Any:
        """The module with this dotted name, imported now unless it is in the table."""
        if name in self.built_in:
            return self.built_in[name]
        parent_name, _, child = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name in self.modules:
            return self.modules[name]

        self.on_import(name, self.modules)
        filename, source = self._find(name)
        module = self.modules[name] = self.new_module(name, filename)
        module.__package__ = name if filename.endswith("__init__.py") else parent_name
        try:
            self.execute(module, source)
        except BaseException:
            self.modules.pop(name, None)
            raise
        if parent is not None:
            setattr(parent, child, module)
        return module

    def _find(self, name: str) -> tuple[str, str]:
        if name == "st7920":
            return str(paths.ST7920), paths.ST7920.read_text(encoding="utf-8")
        top, *rest = name.split(".")
        if top == self._package.name:
            stem = self._package.joinpath(*rest)
            for path in (stem / "__init__.py", stem.with_suffix(".py")):
                if path.is_file():
                    return str(path), path.read_text(encoding="utf-8")
        for folder in self.path:
            with suppress(OSError):
                return f"{folder}/{name}.py", self.read_from_flash(f"{folder}/{name}.py")
        raise ImportError(f"no module named '{name}'")

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = None,
        level: int = 0,
    ) -> Any:
        if level and globals:
            name = resolve_name("." * level + name, globals["__package__"])
        module = self.load(name)
        if not fromlist:
            return self.load(name.partition(".")[0])
        # `from a import b` names a submodule if `a` has no such attribute.
        if getattr(module, "__package__", None) == name:
            for child in fromlist:
                if child != "*" and not hasattr(module, child):
                    self.load(f"{name}.{child}")
        return module
