"""Change only what was edited in a YAML text, so that its comments and layout survive."""

import textwrap
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from hexwright.schema.data import Data, freeze
from hexwright.schema.storage.source import Node, Source
from hexwright.schema.storage.writing import to_yaml


class _Change(NamedTuple):
    start: int
    end: int
    text: str


def spliced(source: Source, old: Data, new: Data) -> str:
    """The source's text, edited from saying `old` to saying `new`.

    Both are in tidy form, which the text need not be. Anchors can defeat this, so read the result back.
    """
    text = source.text if source.text.endswith("\n") else source.text + "\n"
    changes = _Splicer(text).within(source.root, old, new)
    if changes is None:
        return to_yaml(new)
    parts, done = [], 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        parts += [text[done : change.start], change.text]
        done = max(done, change.end)
    return "".join([*parts, text[done:]])


def _is_one_line(value: Data) -> bool:
    return not isinstance(value, dict | list) and "\n" not in str(value)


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
        elif node.shape == "value" and node.end > node.start and _is_one_line(new):
            written = to_yaml(new, inline=True)
            if self.text[node.start] == '"' and written == new and not {'"', "\\"} & set(written):
                written = f'"{written}"'
            return [_Change(node.start, node.end, written)]
        return None

    def _inline_mapping(self, node: Node, old: Data, new: Data) -> list[_Change] | None:
        pairs = node.pairs()
        if old.keys() == new.keys() and old.keys() <= pairs.keys():
            parts = [self.within(pairs[key][1], old[key], new[key]) for key in new]
            if None not in parts:
                return [change for part in parts for change in part or ()]
        line = to_yaml(new, inline=True)
        return [_Change(node.start, node.end, line)] if len(line) < 120 else None

    def _mapping(self, node: Node, old: Data, new: Data) -> list[_Change] | None:
        pairs = node.pairs()
        first = node.children[0]
        indent = first.start - self._line_start(first.start)
        changes = []
        for key in old.keys() - new.keys():
            if key in pairs:
                name, value = pairs[key]
                if self.text[self._line_start(name.start) : name.start].strip():
                    return None  # It shares its line with the list's dash.
                changes.append(_Change(self._line_start(name.start), self._line_end(value.end), ""))
        after = self._line_end(node.children[1].end)
        for key, wanted in new.items():
            if key in pairs:
                name, value = pairs[key]
                inner = self.within(value, old.get(key), wanted)
                changes += [self._rewritten(name.start, value, {key: wanted})] if inner is None else inner
                after = self._line_end(value.end)
            elif key not in old or old[key] != wanted:
                changes.append(_Change(after, after, textwrap.indent(to_yaml({key: wanted}), " " * indent)))
        return changes

    def _list(self, node: Node, old: list[Data], new: list[Data]) -> Iterator[_Change]:
        items = node.children
        dashes = [self._dash(item) for item in items]
        indent = " " * (dashes[0] - self._line_start(dashes[0]))
        for was, now in _differences(old, new):
            for index, wanted in zip(was, now, strict=False):
                inner = self.within(items[index], old[index], new[wanted])
                yield from (
                    [self._rewritten(dashes[index], items[index], [new[wanted]])] if inner is None else inner
                )
            for index in was[len(now) :]:
                yield _Change(self._line_start(dashes[index]), self._line_end(items[index].end), "")
            if added := [new[index] for index in now[len(was) :]]:
                at = self._line_end(items[was.stop - 1].end) if was.stop else self._line_start(dashes[0])
                yield _Change(at, at, textwrap.indent(to_yaml(added), indent))

    def _rewritten(self, start: int, value: Node, entry: Data) -> _Change:
        """Write an entry again, and keep any comment at the end of its line."""
        indent = " " * (start - self._line_start(start))
        head, _, rest = textwrap.indent(to_yaml(entry), indent).lstrip().partition("\n")
        end = self._line_end(value.end)
        return _Change(start, end, head + self.text[value.end : end] + rest)

    def _dash(self, item: Node) -> int:
        start = self._line_start(item.start)
        while start and not self.text[start : item.start].lstrip(" ").startswith("-"):
            start = self._line_start(start - 1)
        return self.text.find("-", start)

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return self.text.find("\n", at) + 1 or len(self.text)


def _differences(old: list[Data], new: list[Data]) -> list[tuple[range, range]]:
    """The runs of old items that became runs of new ones."""
    if len(old) == len(new) and all(isinstance(item, str) for item in old):
        return [(range(len(old)), range(len(new)))]  # A map's rows keep their places.
    matcher = SequenceMatcher(None, freeze(old), freeze(new))
    return [(range(a, b), range(c, d)) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
