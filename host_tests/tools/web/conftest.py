import shutil

import pytest

from blocfall_tools.play.web import runtime, site
from support.browser import CHROMIUM, Tab, chromium, hosting


@pytest.fixture(scope="session")
def fetched(tmp_path_factory):
    """A data folder that has the runtime in its cache."""
    if not shutil.which("npm"):
        pytest.skip("needs npm on PATH")
    home = tmp_path_factory.mktemp("fetched")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLOCFALL_HOME", str(home))
        runtime.load()
    return home


@pytest.fixture(scope="session")
def built(fetched):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLOCFALL_HOME", str(fetched))
        return site.build()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def address(built):
    """It is not at the root of its host."""
    files = {f"a/b/{name}": content for name, content in built.items()}
    with hosting(files) as host:
        yield host + "a/b/index.html"


@pytest.fixture
def visit(browser, address):
    """Opens the page as a new visitor, or `beside` another tab."""
    tabs = []

    def open_tab(link="", beside=None, script="", at=address, by_hand=True, **device):
        device = {"service_workers": "block", "viewport": {"width": 400, "height": 600}} | device
        context = beside.page.context if beside else browser.new_context(**device)
        context.add_init_script(script or ";")
        tabs.append(Tab(context, at + link, by_hand))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors if "on purpose" not in error] == []
