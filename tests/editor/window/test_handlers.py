"""A handler that raises, in a real editor."""

import sys

import pytest

from support.commands import run_apart

EDITOR = """
import sys
from functools import wraps
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget
from hexwright.editor.app import launch
from hexwright.editor.canvas.plane import Plane

name, faults, failing = sys.argv[1], [], False
handler = getattr(Plane, name)

@wraps(handler)
def faulty(*arguments):
    return 1 / 0 if failing else handler(*arguments)

del faulty.__wrapped__
setattr(Plane, name, faulty)
window = launch(["sword-beach"])
sys.excepthook = lambda kind, *_: faults.append(kind.__name__)
while not window.view:
    QApplication.processEvents()
failing = True
window.view.zoom_in()
window.view.viewport().repaint()
window.grab()
failing = False

class Late(QWidget):
    __module__ = "hexwright.editor.late"

    def sizeHint(self) -> QSize:
        raise KeyError

assert Late().sizeHint() == QSize()
print(*sorted(set(faults)))
window.close()
window.background.close()
"""


@pytest.mark.parametrize("handler", ["paint", "boundingRect"])
def test_the_fault_is_reported_and_the_editor_goes_on(qapp, handler):
    result = run_apart(handler, command=[sys.executable, "-c", EDITOR])
    assert (result.returncode, result.stdout.split()) == (0, [b"KeyError", b"ZeroDivisionError"]), (
        result.stderr
    )
