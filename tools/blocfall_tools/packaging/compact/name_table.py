"""Arranges the table of names that mpy-cross makes for each module.

Names enter it in the order in which they are met, so an expression that never runs is put first.
The code of a module's top level is freed once it has run, so that expression costs no heap.
"""

import ast
import keyword
from collections import Counter
from collections.abc import Iterable

from blocfall_tools.packaging.compact.program import Module

_ONE_BYTE_NAMES = 127  # bytecode takes two bytes to refer to any later one
_LONGEST_INTERNED = 10  # the compiler makes a name of a string this short, but not in a tuple


def arrange(module: Module) -> None:
    """The names that functions use most come first. The strings of tables are made names too,
    which take about ten bytes in place of 32, and are shared with other modules."""
    uses = Counter(
        each.name
        for each in module.mentions
        if len(each.inside) > 1
        if each.owner in (module.tree, None) or isinstance(each.node, ast.arg | ast.FunctionDef)
    )
    uses.update(node.attr for node in module.nodes if isinstance(node, ast.Attribute))
    common = uses.most_common(_ONE_BYTE_NAMES) if len(uses) > _ONE_BYTE_NAMES else []
    names = [name for name, _ in common]
    for node in module.nodes:
        names += filter(_is_name, _strings([node]))
        if isinstance(node, ast.Tuple):
            names += [text for text in _strings(node.elts) if len(text) <= _LONGEST_INTERNED]
    if not names:
        return
    met = (f"_.{name}" if _is_name(name) else f"_[{name!r}]" for name in dict.fromkeys(names))
    module.tree.body[:0] = ast.parse(f"__name__ or [{', '.join(met)}]").body


def _strings(nodes: Iterable[ast.AST]) -> list[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str)]


def _is_name(text: str) -> bool:
    is_keyword = keyword.iskeyword(text) or text == "__debug__"  # MicroPython makes that one.
    return text.isascii() and text.isidentifier() and not is_keyword
