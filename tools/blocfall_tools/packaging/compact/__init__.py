"""Rewrites the firmware's sources so that, once compiled, they take less of a board's heap.

MicroPython keeps every name and every module on the heap for good. The one rule here is that a
leading underscore means private: a private module may be merged into another, and a private name
may be shortened. Everything else is on the board as it is in the source.
"""

from blocfall_tools.packaging.compact import constants, members, merge, name_table, strip
from blocfall_tools.packaging.compact.listing import Listing, write
from blocfall_tools.packaging.compact.program import Program, parse

__all__ = ["Listing", "compact"]


def compact(sources: dict[str, bytes], *, machine_code: bool = True) -> dict[str, Listing]:
    """The package's modules, by path from its folder, in and out. Raises UserError.

    Without `machine_code`, viper and native functions become plain ones.
    """
    modules = [parse(path, source) for path, source in sorted(sources.items())]
    for module in modules:
        strip.strip(module, machine_code)
    program = Program([module for module in modules if not strip.is_for_mypy(module)])
    constants.inline(program)
    members.shorten_attributes(program)
    members.shorten_arguments(program)
    modules = merge.merge(program)
    for module in modules:
        name_table.arrange(module)
    return {module.path: write(module.tree) for module in modules}
