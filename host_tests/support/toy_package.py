"""Puts a few modules in place of the firmware, for tests of the build."""

from blocfall_tools import paths
from blocfall_tools.packaging import image
from blocfall_tools.packaging.compact import Bundling


def use_package(monkeypatch, folder):
    monkeypatch.setattr(paths, "PACKAGE", folder)
    named = {name[:-3].replace("/", ".") for name in image.modules() if name[0] != "_"}
    monkeypatch.setattr(image, "_BUNDLING", Bundling(frozenset(named), ()))
    monkeypatch.setattr(image, "_TABLES", ())
