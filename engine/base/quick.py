"""Stand-ins for built-ins that are slow enough to count in a batch of games. Each takes about half the time."""

from collections.abc import Callable, Mapping
from math import inf
from types import MethodType
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def highest(values: Mapping[T, float]) -> T:
    """The first key that has the greatest value. There must be one."""
    best: Any = None
    most = -inf
    for key, value in values.items():
        if value > most or best is None:
            best, most = key, value
    found: T = best
    return found


def maker(named_tuple: Callable[P, T]) -> Callable[P, T]:
    """A function that does as calling the class does."""
    return MethodType(named_tuple.__new__, named_tuple)
