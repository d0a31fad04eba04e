"""The manual's samples run, its links lead somewhere, and its tables match the core."""

import doctest
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from blocfall import core

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"""\]\(([^)\s]+)|(?:src|href)="([^"]+)"|^\[[^]]+\]: +(\S+)""", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def samples(page):
    """Each Python sample, with the number of lines above it."""
    text = read(page)
    return [
        (text.count("\n", 0, fence.start(3)), inspect.cleandoc("\n" + fence[3]))
        for fence in FENCE.finditer(text)
        if fence[2] == "python"
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def first_column(page):
    """The names in code type that begin the rows of the page's tables."""
    cells = re.findall(r"^\|([^|]*)\|", read(page), re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`(\w+)", cell)}


@pytest.mark.parametrize("page", [page for page in PAGES if samples(page)], ids=lambda p: p.name)
def test_samples_run(page, tmp_path, monkeypatch):
    """A page's samples run in order, so a later one may use what an earlier one made."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for line, sample in samples(page):
        if sample.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(sample, names, page.name, str(page), line)
            assert doctest.DocTestRunner(verbose=False).run(test, clear_globs=False).failed == 0
            names = test.globs
        else:
            exec(compile("\n" * line + sample, str(page), "exec"), names)


def test_the_examples_in_the_core_run():
    found = pkgutil.walk_packages(core.__path__, "blocfall.core.")
    modules = [core, *(importlib.import_module(module.name) for module in found)]
    results = [doctest.testmod(module, verbose=False) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_images_exist(page):
    broken = []
    for match in LINK.finditer(FENCE.sub("", read(page))):
        link = match[match.lastindex]
        if re.match(r"\w+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            broken.append(link)
    assert broken == []


def test_every_rule_set_and_mode_is_described():
    assert {*core.RULE_SETS, *core.MODES} <= first_column(DOCS / "rule-sets.md")


def test_the_table_of_fields_is_whole_and_gives_the_values_of_original():
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", read(DOCS / "new-rule-set.md"), re.MULTILINE)
    assert {field for field, _ in rows} == public(core.Rules)
    original = core.rule_set("original")
    for field, shown in rows:
        if shown.startswith("`"):
            assert shown == f"`{json.dumps(getattr(original, field))}`"


def test_every_public_name_of_the_core_is_listed():
    names = {*core.__all__, *public(core.events), *public(core.Game())}
    assert names | set(inspect.signature(core.Game).parameters) <= first_column(DOCS / "core.md")
