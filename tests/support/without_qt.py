"""A pytest plug-in for where Qt cannot run: a test, or a file of tests, is skipped as soon as it reaches for Qt."""

import sys

import pytest


class _SkipAtQt:
    def find_spec(self, name, path=None, target=None):
        if name in ("PySide6", "shiboken6"):
            pytest.skip("needs Qt", allow_module_level=True)


sys.meta_path.insert(0, _SkipAtQt())


@pytest.fixture(scope="session")
def qapp():
    pytest.skip("needs Qt")


@pytest.fixture
def qtbot():
    pytest.skip("needs Qt")
