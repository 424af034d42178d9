"""Exporting a picture while the designer works on.

A big map takes seconds, much of them in single calls to Qt, which a thread could neither share out nor cancel.
So another process draws it. That also finishes the picture if the editor is closed meanwhile.
"""

import pickle
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from hexwright.editor.art.sprites import Layer
from hexwright.editor.widgets.basic import label, push_button, row
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_LOOK_EVERY = 50
"""Milliseconds."""


class Export(QWidget):
    """Shows in the status bar for as long as it takes. Raises `OSError` if it cannot be started."""

    saved = Signal()
    failed = Signal(str)
    cancelled = Signal()

    def __init__(
        self, scenario: Scenario, rules: Rules, path: Path, hidden: Collection[Layer], width: int | None
    ) -> None:
        super().__init__()
        self.path = path
        with TemporaryFile() as order:
            pickle.dump((scenario, rules, str(path), width, hidden), order)
            order.seek(0)
            # -P keeps the folder that the editor was started in, and any code there, off the import path.
            command = [sys.executable, "-P", "-m", "hexwright.editor.export.pictures"]
            self._process = subprocess.Popen(command, stdin=order, stdout=subprocess.PIPE)
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedSize(70, 10)
        cancel = push_button("Cancel", self.cancel, "Stop exporting the picture")
        cancel.setProperty("role", "link")
        cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(label("Exporting…", wrap=False), bar, cancel))
        self._timer = QTimer(self, singleShot=True, interval=_LOOK_EVERY)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def cancel(self) -> None:
        self._process.kill()
        self._end()
        # It may have finished first.
        (self.cancelled if self._process.returncode else self.saved).emit()

    def _look(self) -> None:
        if self._process.poll() is None:
            self._timer.start()
            return
        cause = self._end()
        if self._process.returncode:
            self.failed.emit(cause or "The drawing stopped before the end, perhaps for lack of memory.")
        else:
            self.saved.emit()

    def _end(self) -> str:
        self._timer.stop()
        self.hide()
        self.deleteLater()
        return self._process.communicate()[0].decode("utf-8", "replace")
