"""Change only what was edited in a YAML text, so that its comments and layout survive."""

import contextlib
import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.spelling import typed_as
from hexwright.schema.storage.source import Node, Source, comments_within, line_end, parse_yaml
from hexwright.schema.storage.writing import to_yaml

_LONGEST_INLINE = 120
_LONGEST_RUN_TO_ALIGN = 10_000
"""Old items times new ones. Past this, they are paired in order."""


class _Change(NamedTuple):
    start: int
    end: int
    text: str


def splices(source: Source, old: Data, new: Data) -> Iterator[Source]:
    """The source edited so that it holds `new` in place of `old`, with the smallest change first.

    Both are in tidy form, which the text need not be. Check each result: an edit to what an anchor names
    reaches its aliases too. The second way spells the aliases out first.
    """
    with contextlib.suppress(FileError):
        yield from _spliced(source, old, new)
    aliases = [node for node in source.root.values() if source.text.startswith("*", node.start)]
    if aliases:
        with contextlib.suppress(FileError):
            spelt = [_Change(node.start, node.end, to_yaml(node.data, inline=True)) for node in aliases]
            yield from _spliced(_applied(source, spelt), old, new)


def _spliced(source: Source, old: Data, new: Data) -> Iterator[Source]:
    changes = _Splicer(_ended(source.text)).within(source.root, old, new)
    if changes is not None:
        yield _applied(source, changes)


def _ended(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def _applied(source: Source, changes: list[_Change]) -> Source:
    text = _ended(source.text)
    parts, done = [], 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        parts += [text[done : change.start], change.text]
        done = max(done, change.end)
    return parse_yaml("".join([*parts, text[done:]]).replace("\n", source.newline))


def _indented(entry: Data, columns: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * columns, to_yaml(entry))


def _is_one_line(value: Data) -> bool:
    return not isinstance(value, dict | list) and "\n" not in str(value)


def _pairs(node: Node, tidy: Mapping[str, Data]) -> dict[str, tuple[Node, Node]]:
    """A mapping's key and value nodes, by the tidy spelling of the keys that were typed otherwise."""
    pairs = dict(node.pairs())
    others = [typed for typed in pairs if typed not in tidy]
    for key in tidy:
        if others and key not in pairs and (typed := typed_as(key, others)) is not None:
            others.remove(typed)
            pairs[key] = pairs.pop(typed)
    return pairs


class _Splicer:
    def __init__(self, text: str) -> None:
        self.text = text

    def within(self, node: Node, old: Data, new: Data) -> list[_Change] | None:
        """The changes inside a node, or None if its whole entry must be written again."""
        if old == new:
            return []
        if node.shape == "mapping" and isinstance(old, dict) and isinstance(new, dict) and new:
            return self._inline_mapping(node, old, new) if node.inline else self._mapping(node, old, new)
        if node.shape == "list" and isinstance(old, list) and isinstance(new, list) and new:
            if not node.inline and len(old) == len(node.children):
                return list(self._list(node, old, new))
            if node.inline:
                return self._inline_list(node, old, new)
        elif node.shape == "value" and node.end > node.start and _is_one_line(new):
            if comments_within(self.text, node, node.start, node.end):
                return None
            written = to_yaml(new, inline=True)
            quote = self.text[node.start]
            if quote in "\"'" and isinstance(new, str) and new.isprintable() and not {quote, "\\"} & set(new):
                written = f"{quote}{new}{quote}"
            return [_Change(node.start, node.end, written)]
        return None

    def _inline_mapping(self, node: Node, old: Data, new: Data) -> list[_Change] | None:
        pairs = _pairs(node, old | new)
        if old.keys() == new.keys() and old.keys() <= pairs.keys():
            parts = [self.within(pairs[key][1], old[key], new[key]) for key in new]
            if None not in parts:
                return [change for part in parts for change in part or ()]
        return self._one_line(node, new)

    def _inline_list(self, node: Node, old: list[Data], new: list[Data]) -> list[_Change] | None:
        if len(old) == len(new) == len(node.children):
            parts = [self.within(*item) for item in zip(node.children, old, new, strict=True)]
            if None not in parts:
                return [change for part in parts for change in part or ()]
        # An empty list that gains entries is laid out afresh.
        return self._one_line(node, new) if old else None

    def _one_line(self, node: Node, new: Data) -> list[_Change] | None:
        line = to_yaml(new, inline=True)
        if len(line) >= _LONGEST_INLINE or comments_within(self.text, node, node.start, node.end):
            return None
        return [_Change(node.start, node.end, line)]

    def _mapping(self, node: Node, old: Data, new: Data) -> list[_Change] | None:
        pairs = _pairs(node, old | new)
        first = node.children[0]
        indent = first.start - self._line_start(first.start)
        gone = old.keys() - new.keys()
        if gone and "<<" in pairs:
            return None  # The merged mapping may bring the key back.
        changes = []
        for name, value in (pairs[key] for key in gone & pairs.keys()):
            if not self.text[self._line_start(name.start) : name.start].strip():
                changes.append(_Change(self._line_start(name.start), line_end(self.text, value.end), ""))
            elif pairs.keys() - gone:
                # It shares its line with the list's dash, which stays.
                changes.append(_Change(name.start - 1, value.end, ""))
            else:
                return None
        after = line_end(self.text, node.children[1].end)
        for key, wanted in new.items():
            if key in pairs:
                name, value = pairs[key]
                inner = self.within(value, old.get(key), wanted)
                changes += (
                    [self._rewritten(name.start, name.end, value, {key: wanted})] if inner is None else inner
                )
                after = line_end(self.text, value.end)
            elif key not in old or old[key] != wanted:
                changes.append(_Change(after, after, _indented({key: wanted}, indent)))
        return changes

    def _list(self, node: Node, old: list[Data], new: list[Data]) -> Iterator[_Change]:
        items = node.children
        dashes = [self._dash(item) for item in items]
        indent = dashes[0] - self._line_start(dashes[0])
        for was, now in _differences(old, new):
            for index, wanted in zip(was, now, strict=False):
                inner = self.within(items[index], old[index], new[wanted])
                if inner is None:
                    inner = [self._rewritten(dashes[index], dashes[index], items[index], [new[wanted]])]
                yield from inner
            for index in was[len(now) :]:
                yield _Change(self._line_start(dashes[index]), line_end(self.text, items[index].end), "")
            if added := [new[index] for index in now[len(was) :]]:
                at = line_end(self.text, items[was.stop - 1].end) if was.stop else self._line_start(dashes[0])
                yield _Change(at, at, _indented(added, indent))

    def _rewritten(self, start: int, after_key: int, value: Node, entry: Data) -> _Change:
        """Write an entry again. A comment at its end stays on its line; those within it move above."""
        line, end = self._line_start(start), line_end(self.text, value.end)
        indent = start - line
        above = "".join(
            f"{' ' * indent}{c}\n" for c in comments_within(self.text, value, after_key, value.end)
        )
        head, _, rest = _indented(entry, indent).lstrip(" ").partition("\n")
        return _Change(line, end, above + self.text[line:start] + head + self.text[value.end : end] + rest)

    def _dash(self, item: Node) -> int:
        start = self._line_start(item.start)
        while start and not self.text[start : item.start].lstrip(" ").startswith("-"):
            start = self._line_start(start - 1)
        return self.text.find("-", start)

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1


def _differences(old: list[Data], new: list[Data]) -> list[tuple[range, range]]:
    """The runs of old items that became runs of new ones."""
    if len(old) == len(new) and all(isinstance(item, str) for item in old):
        return [(range(len(old)), range(len(new)))]  # A map's rows keep their places.
    kept = [(-1, -1), *_unchanged(old, new), (len(old), len(new))]
    runs = [(range(a + 1, c), range(b + 1, d)) for (a, b), (c, d) in pairwise(kept)]
    return [part for was, now in runs for part in _aligned(old, new, was, now) if any(part)]


def _unchanged(old: list[Data], new: list[Data]) -> list[tuple[int, int]]:
    """The old and new places of the most entries that keep their order. difflib is quadratic at this."""
    places: dict[Data, list[int]] = {}
    for index in reversed(range(len(old))):
        places.setdefault(freeze(old[index]), []).append(index)
    pairs = [(found.pop(), index) for index, item in enumerate(new) if (found := places.get(freeze(item)))]
    # The longest rising run: `ends[n]` is the lowest pair that ends one of n + 1.
    ends: list[tuple[int, int]] = []
    before = {}
    for pair in pairs:
        length = bisect(ends, pair)
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run = ends[-1:]
    while run and (earlier := before[run[-1]]):
        run.append(earlier)
    return run[::-1]


def _aligned(old: list[Data], new: list[Data], was: range, now: range) -> list[tuple[range, range]]:
    """Split a run at the two entries that are most alike, so that a comment stays with its own entry."""
    if len(was) == len(now) or not 0 < len(was) * len(now) <= _LONGEST_RUN_TO_ALIGN:
        return [(was, now)]
    a, b = max(((a, b) for a in was for b in now), key=lambda pair: _likeness(old[pair[0]], new[pair[1]]))
    return [
        *_aligned(old, new, range(was.start, a), range(now.start, b)),
        (range(a, a + 1), range(b, b + 1)),
        *_aligned(old, new, range(a + 1, was.stop), range(b + 1, now.stop)),
    ]


def _likeness(one: Data, other: Data) -> int:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return 0
    return sum(one[key] == other[key] for key in one.keys() & other.keys())
