"""Showing that work takes time, and letting it be cancelled."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import row
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress

_HEARTBEAT = 0.03


class _Cancelled(Exception):
    pass


@contextmanager
def busy() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


class Waiting(QWidget):
    """A bar and a Stop button, shown while work goes on. The widgets that could start other work are off."""

    def __init__(self, *others: QWidget) -> None:
        super().__init__()
        self._others, self._stopped = others, False
        self._words, self._bar = label(wrap=False), QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 10)
        self.setLayout(row(self._words, self._bar, push_button("Stop", self.stop)))
        self.hide()

    def stop(self) -> None:
        self._stopped = True

    @contextmanager
    def showing(self, words: str, total: int) -> Iterator[Callable[[int], None]]:
        """Gives a function to report to. After Stop, that function leaves the block."""

        def report(done: int) -> None:
            self._bar.setValue(done)
            QApplication.processEvents()
            if self._stopped:
                raise _Cancelled

        self._stopped = False
        self._words.setText(words)
        self._bar.setRange(0, total)
        self._set_working(True)
        try:
            with suppress(_Cancelled):
                yield report
        finally:
            self._set_working(False)

    def _set_working(self, working: bool) -> None:
        self.setVisible(working)
        for other in self._others:
            other.setEnabled(not working)

    def play(self, work: Callable[[Workers], Iterable[Progress]], words: str, total: int) -> bool:
        """Play games on another thread, and say whether all were played."""
        done = 0

        def play(workers: Workers) -> None:
            nonlocal done
            for progress in work(workers):
                done = progress.done

        with self.showing(words, total) as report, Workers() as workers, ThreadPoolExecutor(1) as thread:
            playing = thread.submit(play, workers)
            try:
                while not wait([playing], _HEARTBEAT).done:
                    report(done)
            finally:
                workers.stop.set()
            playing.result()
        return not self._stopped


class WaitingDialog(QDialog):
    """Closing it while its work goes on only stops the work."""

    _waiting: Waiting

    def reject(self) -> None:
        if self._waiting.isVisible():
            self._waiting.stop()
        else:
            super().reject()
