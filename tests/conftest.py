"""What every test gets: no real display, a home of its own, and the same random cases each run."""

import gc
import os
import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["HEXWRIGHT_ESTIMATE"] = "off"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # With the usual settings, a sixth of the run goes on searching the imported modules for garbage.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """The folder for settings and autosaves."""
    folder = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("HEXWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """Real files that are not ours to bundle."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is not here")
    return folder


@pytest.fixture
def open_window(qapp, request):
    """Opens real windows: `open_window(scenario_or_path, ...)` gives a `support.window.Driver`.

    The inspector's forms are a third of the time that a window takes, so only tests with its mark have it.
    """
    from hexwright.editor.app import PANELS
    from support.window import windows

    wanted = request.node.get_closest_marker("inspector")
    panels = [panel for panel in PANELS if wanted or panel.id != "inspector"]

    with windows() as opener:
        yield partial(opener, panels=panels)


@pytest.fixture
def plug_in(monkeypatch):
    """`plug_in("bot", "name", Class)` installs it for one test."""

    from hexwright.engine.core import plugins

    class Point:
        def __init__(self, made):
            self.load, self.value, self.dist = lambda: made, f"plugged:{made.__name__}", None

    return lambda group, name, made: monkeypatch.setitem(plugins._installed()[group], name, Point(made))
