"""The compaction step: small packages must do the same before and after it, on real MicroPython."""

import os
import subprocess
import sys
import textwrap

import pytest

from blocfall import core
from blocfall_tools.errors import UserError
from blocfall_tools.packaging import image
from blocfall_tools.packaging.compact import Bundling, compact
from support.toy_package import use_package


def package(**modules):
    """`core__x` stands for core/_x.py, and `core` for core/__init__.py."""
    paths = {"core": "core/__init__"} | {
        name: "core/" + name[5:] for name in modules if "__" in name
    }
    sources = {paths.get(name, name) + ".py": textwrap.dedent(s) for name, s in modules.items()}
    return {path: source.encode() for path, source in ({"__init__.py": ""} | sources).items()}


def compacted(sources, **options):
    return {path: each.text.encode() for path, each in compact(sources, **options).items()}


@pytest.fixture
def run(micropython, tmp_path_factory):
    def run(files, code="import blocfall.main"):
        root = tmp_path_factory.mktemp("flash")
        for path, content in files.items():
            (root / "blocfall" / path).parent.mkdir(parents=True, exist_ok=True)
            (root / "blocfall" / path).write_bytes(content)
        done = subprocess.run(
            [micropython, "-c", code],
            env={"MICROPYPATH": str(root)},
            capture_output=True,
            text=True,
        )
        return (done.stdout + done.stderr).strip()

    return run


SAME = {
    "constants, through modules and re-exports": (
        "3 4 -1 7 True",
        package(
            core="from ._a import A\nfrom . import _a\n__all__ = ['A']\nB = _a.A - 3",
            core__a="from micropython import const\nA = const(1)\nC, D = A + 1, 5",
            main="""
                from . import core
                from .core import A, B
                def shadow(A): return A
                print(A - B, B ** 2, -A, shadow(7), [A for A in (0,)] == [0] and core.A == 1)
                """,
        ),
    ),
    "capitals that change": (
        "2 3 4",
        package(
            state="A = B = 1\nC = 1\nD = 1\ndef bump():\n global C\n C = 3",
            main="""
                from . import state
                E = 1
                E += 3
                state.D = 2
                state.bump()
                print(state.D, state.C, E)
                """,
        ),
    ),
    "attributes of parents, children and strangers": (
        "1 2 3 4",
        package(
            base="class Base:\n def __init__(self): self._one = 1\n def _get(self): return 0\n"
            " def get(self): return self._one, self._get()",
            main="""
                from .base import Base as Parent
                class Lender:
                    def lend(self): return self._four
                class Child(Parent):
                    _three = 3
                    def _get(self): return 2
                    def all(self):
                        self._four = 4
                        return self.get() + ((lambda: self._three)(), Lender.lend(self))
                print(*Child().all())
                """,
        ),
    ),
    "attributes by string, and from outside": (
        "1 2 3 4",
        package(
            main="""
                class Thing:
                    _a, _peeked = 1, 4
                    def _draw_x(self): return 2
                    def _paint_x(self): return 3
                thing, kind = Thing(), "x"
                draw, paint = getattr(thing, "_draw_" + kind), getattr(thing, f"_paint_{kind}")
                print(getattr(thing, "_a"), draw(), paint(), thing._peeked)
                """
        ),
    ),
    "arguments by keyword, in a dict, and in closures": (
        "1 2 3 (4, 5)",
        package(
            main="""
                def named(first, second=0): return second
                def spread(third): return third
                class Made:
                    def __init__(self, fourth): self.got = fourth
                def outer(fifth): return lambda sixth: (fifth, sixth)
                made = Made(**{"four" + "th": 3})
                print(named(0, second=1), spread(**{"th" + "ird": 2}), made.got, outer(4)(5))
                """
        ),
    ),
    "merged modules that have the same names, in order": (
        "a\nb\ncore\nA B A",
        package(
            core="from ._a import get\nfrom . import _b\nprint('core')\nother = _b.get",
            core__a="print('a')\nname = 'A'\ndef get(): return name",
            core__b="from ._a import get as a\nprint('b')\nname = 'B'\ndef get(): return name",
            core__late="from ._a import name as late",
            main="""
                from .core import get, other
                def late():
                    from .core._late import late
                    return late
                print(get(), other(), late())
                """,
        ),
    ),
    "private modules by name, as objects, and with globals that change": (
        "1 2 0 blocfall._own",
        package(
            _named="def get(): return 1",
            _held="def get(): return 2",
            _counter="n = 0\ndef bump():\n global n\n n += 1",
            _own="name = __name__",
            main="""
                from . import _held
                from ._counter import bump, n
                from ._named import get
                from ._own import name
                bump()
                named = __import__("blocfall._named", None, None, ("g" + "et",))
                print(getattr(named, "g" + "et")(), getattr(_held, "g" + "et")(), n, name)
                """,
        ),
    ),
    "f-strings": (
        "{'x'}  07",
        package(main="""d = {"k": "x"}\nprint(f"{{{d['k']!r}}} {7:02}".replace(" ", "  "))"""),
    ),
    "viper, which sees a plain global as an object": (
        "9",
        package(
            _fast="""
                import micropython
                from micropython import const
                ptr8 = bytearray
                TWO, _ONE = 2, 0
                _THREE = const(3)
                @micropython.viper
                def add(data: ptr8, more: object) -> int:
                    return data[0] + _THREE + int(more + TWO)
                """,
            main="from ._fast import add\nprint(add(bytearray([1]), 3))",
        ),
    ),
    "a pair is assigned with no allocation": (
        "2 1",
        package(
            main="""
                import micropython
                def swap(a, b):
                    micropython.heap_lock()
                    a, b = b, a
                    micropython.heap_unlock()
                    print(a, b)
                swap(1, 2)
                """
        ),
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_it_does_the_same(run, name):
    printed, sources = SAME[name]
    assert run(sources) == printed
    assert run(compacted(sources)) == printed


def test_what_is_private_or_for_mypy_is_gone():
    files = compacted(
        package(
            _helper="LIMIT = 40\ndef assist(amount): return amount + LIMIT",
            main="""
                from ._helper import assist
                TYPE_CHECKING = False
                if TYPE_CHECKING:
                    from typing import Any
                __all__ = ["Shown"]
                class Shown:
                    def method(self, argument: "Any"):
                        self._secret = assist(argument)
                """,
        )
    )
    assert set(files) == {"__init__.py", "main.py"}
    text = files["main.py"].decode()
    assert "def method" in text
    for word in ("LIMIT", "assist", "amount", "TYPE_CHECKING", "Any", "__all__", "_secret"):
        assert word not in text


def test_a_module_that_imports_others_by_name_is_merged():
    sources = package(_loads="def load(name): __import__(name)", main="from ._loads import load")
    assert set(compact(sources)) == set(sources) - {"_loads.py"}


def test_a_module_is_not_merged_if_that_would_load_it_or_another_sooner():
    sources = package(
        _shared="def get(): pass",
        _rare="def get(): pass",
        one="from ._shared import get\ndef later():\n from ._rare import get",
        two="from ._shared import get",
    )
    assert set(compact(sources)) == set(sources)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("globals()['x'] = 1", "in place of globals"),
        ("eval('x')", "in place of eval"),
        ("print(print.__dict__)", "use getattr"),
        ("from .other import *", "list those"),
        ("import blocfall.other", "from . import"),
        ("class Odd([dict][0]): pass", "inherits from directly"),
    ],
)
def test_code_that_it_might_break_is_refused(line, advice):
    with pytest.raises(UserError, match=f'"main.py", line 2: .*{advice}'):
        compact(package(main="pass\n" + line))


def test_a_built_in_that_a_merge_would_hide_is_refused():
    sources = package(
        _a="def get(): return open", main="from ._a import get\ndef open(): return get()"
    )
    with pytest.raises(UserError, match=r'"_a\.py", line 1: open means something else'):
        compact(sources)


@pytest.fixture
def firmware(tmp_path, monkeypatch):
    """Puts these sources in place of the real ones."""

    def firmware(sources):
        for path, content in sources.items():
            (tmp_path / path).write_bytes(content)
        use_package(monkeypatch, tmp_path)

    return firmware


def compiled(arch):
    return image.package(arch)


def test_a_traceback_leads_to_the_source(firmware, run, monkeypatch):
    monkeypatch.setenv("BLOCFALL_LINE_NUMBERS", "1")
    firmware(
        package(
            _deep='"""Words."""\n\n\ndef fail():\n    # a comment\n    return 1 // 0',
            host="from ._deep import fail\n\n\ndef call():\n    fail()",
            start='"""Words.\n\nMore.\n"""\nfrom .host import call\n\n\ncall()',
        )
    )
    traceback = run(compiled("x64"), "import blocfall.start")
    assert '/start.mpy", line 8' in traceback  # a module that stands alone keeps its lines
    places = image.in_the_source(traceback, image.compacted())
    for place in ('/start.py", line 8', '/host.py", line 5', '/_deep.py", line 6'):
        assert place in places


def test_plain_bytecode_has_no_machine_code(firmware, run):
    fast = "import micropython\n@micropython.viper\ndef one(x: int) -> int:\n return x"
    firmware(package(fast=fast))
    files = compiled(image.BYTECODE)
    assert files["fast.mpy"][2] >> 2 == 0  # the header names no architecture
    assert run(files, "from blocfall.fast import one; print(one(1))") == "1"


def test_the_compiled_core_is_whole(run):
    """Its names, its keyword arguments, and the parts that it loads late."""
    code = """
import json, blocfall.core as core
from blocfall.core.bot import Bot
print([getattr(core, name) is not None for name in NAMES], core.events.LOCKED)
rules = core.Rules(name="mine", like="modern", width=8)
print(core.rule_set(name="pic").width, core.mode_named(name="dig").most_rows(rules=rules))
for mode in core.MODES:
    game = core.Game(rules=rules, seed=2, level=3, pieces="T", field=[], mode=mode, start_rows=None,
                     repeat=(5, 1), down_speed=1, buffered=True)
    bot = Bot(game=game)
    for _ in range(500):
        game.tick(keys=bot.keys())
    twin = core.Game.restore(data=json.loads(json.dumps(game.snapshot())))
    print(twin.change_level(step=1), twin.score, twin.rows(), twin.state.falling.landing)
"""

    code = f"NAMES = {core.__all__}" + code
    expected = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert run(compiled("x64"), code) == expected.strip()


def test_the_output_does_not_depend_on_the_order_of_sets():
    sources = {
        path: source for _, sources in reversed(SAME.values()) for path, source in sources.items()
    }
    code = f"from blocfall_tools.packaging.compact import compact; print(compact({sources}))"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "123"
    }
    assert len(outputs) == 1


def test_a_bundle_takes_in_its_modules_and_a_table_leaves_its_source_behind(run):
    sources = package(
        parse="def numbers(text): return [int(word) for word in text.split()]",
        table="from .parse import numbers\n_TEXT = '1 2 3'\nROWS = numbers(_TEXT)",
        rider="def late(): return 'late'",
        main="""
            from .table import ROWS
            def go():
                from .rider import late
                print(ROWS, late())
            go
            """,
        start="from .main import go\ngo()",
    )
    bundling = Bundling(
        frozenset(["main", "start"]), (("main", "rider"),), {"table.ROWS": "[1, 2, 3]"}
    )
    files = {path: each.text.encode() for path, each in compact(sources, bundling).items()}
    assert set(files) == {"main.py", "start.py"}
    assert b"1 2 3" not in files["main.py"] and b"split" not in files["main.py"]
    assert run(files, "import blocfall.start") == run(sources, "import blocfall.start")


def test_only_modules_that_run_beside_home_load_it():
    """A module that is bundled with a program brings all of that program with it."""
    listings = image.compacted().items()
    importers = {name for name, it in listings if "\nfrom blocfall.programs." in it.text}
    assert importers == {"programs/menu.py", "saves/old_scores.py", "session/sprint.py"}
