"""Work that must not hold up the window, done one job at a time on another thread."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Background(QObject):
    """Jobs work on immutable values and never touch Qt. Their results come back on the window's thread."""

    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "hexwright")
        self._waiting: dict[Hashable, tuple[Callable[[], Any], Callable[[Any], object] | None]] = {}
        self._running: tuple[Future[Any], Callable[[Any], object] | None] | None = None
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def submit(self, key: Hashable, job: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        """Queue a job. It takes the place of one with the same key that has not started."""
        if not self._closed:
            self._waiting[key] = (job, done)
            self._start_next()

    def _start_next(self) -> None:
        if self._waiting and not self._running:
            job, done = self._waiting.pop(next(iter(self._waiting)))
            self._running = (self._pool.submit(job), done)
            self._running[0].add_done_callback(lambda _: self._finished.emit())

    def _deliver(self) -> None:
        if self._running:
            (future, done), self._running = self._running, None
            try:
                result = future.result()
                if done:
                    done(result)
            finally:
                self._start_next()

    def close(self) -> None:
        """Wait for the running job, and drop the rest."""
        self._closed = True
        self._waiting.clear()
        self._pool.shutdown()
        self._running = None
