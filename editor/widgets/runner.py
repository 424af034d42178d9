"""Jobs that play many games, run beside the window so that they never hold it up."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.schema.base.problems import HexwrightError

if TYPE_CHECKING:
    from hexwright.engine.analysis.pool import Workers

T = TypeVar("T")

_POLL_INTERVAL = 100
"""Milliseconds between checks on a job."""


@dataclass(eq=False)
class _Job:
    work: Callable[["Workers"], Iterator[Any]]
    show: Callable[[Any], object]
    ended: Callable[[str], object]
    latest: deque[Any] = field(default_factory=lambda: deque(maxlen=1))
    stopped: bool = False


def _close_workers(workers: "Workers") -> Iterator[None]:
    workers.close()
    yield


class Runner(QObject):
    """One job at a time. It is a generator that never touches Qt; what it last yielded is shown."""

    changed = Signal()
    """It has started or ended a job."""

    def __init__(self, parent: QObject, spare_cores: int = 0, niceness: int = 0, linger: int = 5) -> None:
        """Workers `linger` for so many seconds, in case there is another job."""
        super().__init__(parent)
        self._spare_cores, self._niceness = spare_cores, niceness
        self._thread = ThreadPoolExecutor(1, "hexwright-games")
        self._workers: Workers | None = None
        self._running: tuple[_Job, Future[None]] | None = None
        self._next: _Job | None = None
        self._closed = False
        self._watch = QTimer(self, interval=_POLL_INTERVAL)
        self._watch.timeout.connect(self._poll)
        self._idle = QTimer(self, singleShot=True, interval=1000 * linger)
        self._idle.timeout.connect(self.release_workers)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(
        self,
        work: Callable[["Workers"], Iterator[T]],
        show: Callable[[T], object],
        ended: Callable[[str], object],
    ) -> None:
        """Stop any other job, and then run this one. `ended` is told why it failed, or nothing."""
        if not self._closed:
            self.stop()
            self._next = _Job(work, show, ended)
            self._begin()

    def stop(self) -> None:
        """The job still shows what it has so far."""
        self._next = None
        if self._running:
            self._running[0].stopped = True
            if self._workers:
                self._workers.stop.set()

    def release_workers(self) -> None:
        """Stop, and end the worker processes."""
        self._idle.stop()
        if self._workers:
            self.start(_close_workers, lambda _: None, lambda _: self._idle.stop())

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._watch.stop()
        self._idle.stop()
        self._thread.shutdown()
        if self._workers:
            self._workers.close()
        self._running = None

    def _begin(self) -> None:
        if self._next and not self._running:
            job, self._next = self._next, None
            self._running = job, self._thread.submit(self._work, job)
            self._idle.stop()
            self._watch.start()
        self.changed.emit()

    def _work(self, job: _Job) -> None:
        from hexwright.engine.analysis.pool import Workers, cores

        if self._workers is None:
            self._workers = Workers(max(1, cores() - self._spare_cores), niceness=self._niceness)
        self._workers.stop.clear()
        if job.stopped:
            self._workers.stop.set()
        job.latest.extend(job.work(self._workers))

    def _poll(self) -> None:
        if not self._running:
            return
        job, future = self._running
        done = future.done()
        if job.latest:
            job.show(job.latest.pop())
        if done:
            self._running = None
            self._watch.stop()
            self._idle.start()
            error = future.exception()
            try:
                if error and not isinstance(error, HexwrightError):
                    raise error
                if not self._next:
                    job.ended(str(error or ""))
            finally:
                self._begin()
