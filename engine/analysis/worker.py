"""How other processes are started, and a worker's entry points. It imports the engine only once it can be stopped."""

import contextlib
import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.context import SpawnContext

T = TypeVar("T")

_LAST_WORDS = 0.2
"""Seconds that a worker may take to finish sending a result, since half of one would block its reader."""

_at_work = threading.Event()


@contextlib.contextmanager
def spawning() -> Iterator["SpawnContext"]:
    """Start every process of our own in here. This way also works in the application, which has no Python to run."""
    # Pyodide has no processes, and cannot import this.
    import multiprocessing

    # A new Python would otherwise import from the current folder, which may hold anybody's files.
    is_set = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield multiprocessing.get_context("spawn")
    finally:
        if not is_set:
            os.environ.pop("PYTHONSAFEPATH", None)


def start(lifeline: "Connection", niceness: int) -> None:
    """The worker ends when the other end of `lifeline` closes, as it also does if its parent is killed."""
    # Ctrl-C reaches every process of the terminal, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(50_000)
    work(import_module, "hexwright.engine.analysis.batches")
    gc.freeze()


def work(job: Callable[..., T], *arguments: Any) -> T:
    _at_work.set()
    try:
        return job(*arguments)
    finally:
        _at_work.clear()


def _end_with(lifeline: "Connection") -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _at_work.wait(_LAST_WORDS)
    os._exit(0)
