"""Plain data, as YAML and JSON hold it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from frozendict import frozendict

Data: TypeAlias = Any
"""Text, a number, true or false, nothing, or a list or mapping of those."""

KeyPath: TypeAlias = tuple[str | int, ...]
"""The keys and list positions that lead to a value in a file, such as `("units", 3, "type")`."""

EMPTY: Mapping[str, Any] = frozendict()


def freeze(data: Data) -> Data:
    """An immutable, hashable copy."""
    if isinstance(data, Mapping):
        return frozendict({key: freeze(value) for key, value in data.items()})
    if isinstance(data, list | tuple):
        return tuple(freeze(item) for item in data)
    return data


def thaw(data: Data) -> Data:
    """A copy made of ordinary dicts and lists."""
    if isinstance(data, Mapping):
        return {key: thaw(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [thaw(item) for item in data]
    return data


def merged(base: Data, changes: Data) -> Data:
    """`base` with `changes` laid over it. Mappings merge key by key; anything else is replaced."""
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**base, **{key: merged(base.get(key), value) for key, value in changes.items()}}


def value_at(data: Data, path: KeyPath) -> Data:
    """The value that a path leads to, or None if there is none."""
    for key in path:
        try:
            data = data[key]
        except (KeyError, IndexError, TypeError):
            return None
    return data
