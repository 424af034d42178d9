"""Worker processes that fill batches."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager, nullcontext
from threading import Event
from typing import Any, NamedTuple, ParamSpec, Protocol, Self, TypeVar

from hexwright.engine.analysis import worker
from hexwright.schema.base.problems import HexwrightError

P = ParamSpec("P")
T = TypeVar("T")
B = TypeVar("B", bound="Fillable")

MAX_JOBS = 61
"""The most that Windows allows."""

_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 200
_STRIPE = 100
"""Batches advance together by about this many games, which lets a worker keep to one scenario for a while."""
_HEARTBEAT = 0.05
_NEWS_SECONDS = 0.2
_GRACE = 0.3
"""Seconds that games in progress get to end by themselves after a stop. Then their workers are ended."""


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MAX_JOBS)


class InThisThread(Executor):
    """Does each job as it is given."""

    def submit(self, job: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> Future[T]:
        future = Future[T]()
        future.set_result(job(*arguments, **keywords))
        return future


class Fillable(Protocol):
    """Games or campaigns that are played in chunks, and added in order."""

    seconds: float

    def __len__(self) -> int: ...

    def job(self, first: int, count: int) -> Callable[[], Any]:
        """What a worker calls to play a chunk. It is pickled."""

    def add(self, chunk: Any) -> None: ...


class _Job(NamedTuple):
    batch: Fillable
    first: int
    future: Future[Any]


class Workers:
    """For one thread at a time. Another may set `stop`, which ends `fill` within a second."""

    def __init__(self, jobs: int | None = None, executor: Executor | None = None, niceness: int = 0) -> None:
        """With no `executor` of the caller's, processes are started when needed, and ended by `close`."""
        self.jobs = jobs or cores()
        self.stop = Event()
        self._given, self._niceness = executor, niceness
        self._own: Executor | None = None
        self._resources = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> Executor:
        """Call this early, and the workers load while the caller does something else."""
        if executor := self._given or self._own:
            return executor
        # Pyodide has no processes, and cannot import this.
        from concurrent.futures import ProcessPoolExecutor

        try:
            with worker.spawning() as context:
                theirs, ours = context.Pipe(duplex=False)
                self._resources.enter_context(theirs)
                self._own = ProcessPoolExecutor(self.jobs, context, worker.start, (theirs, self._niceness))
                self._resources.callback(self._own.shutdown, cancel_futures=True)
                self._resources.enter_context(ours)
                with _deaf_to_ctrl_c():
                    for _ in range(self.jobs):
                        self._own.submit(int)
        except (OSError, NotImplementedError) as error:
            self.close()
            raise HexwrightError(f"The processes that play the games cannot be started: {error}") from None
        return self._own

    def close(self) -> None:
        self._own = None
        self._resources.close()

    def fill(self, wanted: Mapping[B, int], deadline: float = float("inf")) -> Iterator[None]:
        """Play until each batch has so many games, or `stop` is set, or `time.monotonic` passes a deadline.

        It yields a few times a second, so that the caller can show how the batches stand.
        """
        asked = {batch: len(batch) for batch in wanted}
        pending: deque[_Job] = deque()
        told, news = 0.0, False
        try:
            while not self.stop.is_set() and time.monotonic() < deadline:
                self._ask(wanted, asked, pending)
                if not pending:
                    break
                if wait([pending[0].future], _HEARTBEAT).done:
                    batch, _, future = pending.popleft()
                    batch.add(future.result())
                    news = True
                if news and time.monotonic() - told > _NEWS_SECONDS:
                    yield
                    told, news = time.monotonic(), False
        except BrokenExecutor:
            self.close()
            raise HexwrightError(
                "A process that was playing games ended without warning. Memory may have run out, or a "
                "plug-in may have crashed."
            ) from None
        finally:
            self._wind_up(pending)
        yield

    def _ask(self, wanted: Mapping[B, int], asked: dict[B, int], pending: deque[_Job]) -> None:
        while len(pending) < 3 * self.jobs and (short := [b for b in wanted if asked[b] < wanted[b]]):
            batch = min(short, key=lambda each: asked[each] // _STRIPE)
            # Until its pace is known a batch goes a game at a time, and it ends in small chunks too.
            fitting = int(_CHUNK_SECONDS * len(batch) / batch.seconds) if batch.seconds else 1
            left = sum(wanted[each] - asked[each] for each in short) // (2 * self.jobs)
            count = max(1, min(fitting, left, _LARGEST_CHUNK, wanted[batch] - asked[batch]))
            executor = self.start()
            with nullcontext() if self._given else _deaf_to_ctrl_c():
                future = executor.submit(worker.work, batch.job(asked[batch], count))
            pending.append(_Job(batch, asked[batch], future))
            asked[batch] += count

    def _wind_up(self, pending: deque[_Job]) -> None:
        """Keep the finished games that continue a batch, and stop every worker."""
        # The executor's own chunks are not cancelled: in Python 3.11 it fails on those when a worker ends.
        futures = [job.future for job in pending if not (self._given and job.future.cancel())]
        late = wait(futures, _GRACE).not_done
        for batch, first, future in pending:
            if first == len(batch) and future.done() and not (future.cancelled() or future.exception()):
                batch.add(future.result())
        if late:
            self.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started in here ignores Ctrl-C even while it loads, and so prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
