from functools import partial

import pytest

from hexwright.editor.modes.design.mode import DesignMode


@pytest.fixture
def open_window(open_window):
    """Windows without the other modes, which these tests would build only to leave alone."""
    return partial(open_window, modes=[DesignMode])
