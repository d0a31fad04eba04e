"""Rewrites the firmware's sources so that, once compiled, they take less of a board's heap.

MicroPython keeps every name and every module on the heap for good. So a private module may be
merged into another, and its globals renamed. A name with a leading underscore may be shortened.
A module is private if its name has an underscore too, or if a `Bundling` does not name it.
"""

from blocfall_tools.packaging.compact import constants, members, merge, name_table, strip, tables
from blocfall_tools.packaging.compact.listing import Listing, write
from blocfall_tools.packaging.compact.program import Bundling, Program, parse

__all__ = ["Bundling", "Listing", "compact"]


def compact(
    sources: dict[str, bytes], bundling: Bundling | None = None, *, machine_code: bool = True
) -> dict[str, Listing]:
    """The package's modules, by path from its folder, in and out. Raises UserError.

    Without `machine_code`, viper and native functions become plain ones.
    """
    modules = [parse(path, source) for path, source in sorted(sources.items())]
    for module in modules:
        strip.strip(module, machine_code)
    program = Program(modules, bundling)
    tables.write_out(program, bundling.tables if bundling else {})
    tables.drop_spare(program, bundling.spare if bundling else ())
    constants.inline(program)
    members.shorten_attributes(program)
    members.shorten_arguments(program)
    modules = merge.merge(program)
    if bundling:
        members.drop_class_labels(modules)
        # MicroPython needs no __init__ to take a folder for a package.
        modules = [module for module in modules if module.tree.body]
    for module in modules:
        name_table.arrange(module)
    return {module.path: write(module.tree) for module in modules}
