"""A table that works out each entry the first time it is asked for."""

import sys
from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Indexing one costs a third of calling a cached function, which counts in the bots' inner loops."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[K], V], most: int = sys.maxsize) -> None:
        """Past `most` entries, it starts afresh."""
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) > self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
