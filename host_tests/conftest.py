"""Fixtures and rules that every test shares."""

import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test touches the real player's scores."""
    monkeypatch.setenv("BLOCFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def micropython():
    """The path of real MicroPython's unix port."""
    path = shutil.which("micropython")
    if path is None:
        pytest.skip(
            "needs micropython on PATH: "
            "micromamba create -p DIR -c conda-forge micropython=1.29.0, then add DIR/bin"
        )
    return path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure in CI: {report.longrepr}"
    return report
