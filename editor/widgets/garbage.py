"""Collects garbage on a timer, on the window's thread.

Python would collect on whichever thread is allocating, and a Qt object that is freed on another thread crashes.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL = 100
"""Milliseconds."""
_WORTH_COLLECTING = 700
"""New objects."""


class GarbageCollector(QObject):
    """Takes the place of automatic collection until it is stopped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._collections = 0
        self._timer = QTimer(self, interval=_INTERVAL)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        gc.disable()

    def _collect(self) -> None:
        if gc.get_count()[0] > _WORTH_COLLECTING:
            self._collections += 1
            # Older generations take longer to search, and hold less garbage.
            gc.collect(2 if self._collections % 200 == 0 else 1 if self._collections % 10 == 0 else 0)

    def stop(self) -> None:
        """Call this once the other threads have ended."""
        self._timer.stop()
        gc.enable()
