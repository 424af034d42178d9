"""YAML text, with the place in it of every value.

The tree is built from the parser's events, so that limits apply before anything large is made, and so that
plain words stay words: only `true`, `false`, `null` and numbers that would be written back the same are
anything but text.
"""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import yaml

from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.base.problems import COMMA_HINT, FileError, quoted
from hexwright.schema.base.spelling import typed_as
from hexwright.schema.storage.mistakes import LINE_BREAK, NEEDS_QUOTES, ODD_INDENT, explained, invalid

MAX_DEPTH = 40
MAX_VALUES = 400_000
"""Values in one file, counting an alias as all that it stands for."""

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTENT = (yaml.NodeEvent, yaml.CollectionEndEvent)
_VALUES = frozenset((yaml.ScalarEvent, yaml.AliasEvent, yaml.SequenceStartEvent, yaml.MappingStartEvent))
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_DECIMAL = re.compile(r"-?[0-9]{1,18}\.[0-9]{1,20}")
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_COLOUR = re.compile(r" +(#[0-9a-fA-F]{6})(?=\s|$)")
_PLAIN_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|timestamp|seq|map)")


@dataclass(slots=True)
class Node:
    shape: Literal["value", "list", "mapping"]
    data: Data
    line: int
    start: int
    end: int
    inline: bool = True
    """False for a list or mapping that is laid out by indenting."""
    children: list["Node"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values in turn."""
    size: int = 1
    depth: int = 0
    _pairs: dict[str, tuple["Node", "Node"]] | None = field(default=None, repr=False, compare=False)

    def pairs(self) -> dict[str, tuple["Node", "Node"]]:
        """A mapping's key and value nodes, by key."""
        if self._pairs is None:
            pairs = zip(self.children[::2], self.children[1::2], strict=True)
            self._pairs = {key.data: (key, value) for key, value in pairs}
        return self._pairs

    def values(self) -> Iterator["Node"]:
        """Every key, single value and alias within, in the order of the text."""
        if self.shape == "value":
            yield self
        for child in self.children:
            yield from child.values()


@dataclass(frozen=True)
class Source:
    text: str
    """The file's text, with `\\n` for every line ending."""
    root: Node
    newline: str = "\n"

    @property
    def data(self) -> Data:
        return self.root.data

    @property
    def content(self) -> bytes:
        """The text as a file holds it."""
        return self.text.replace("\n", self.newline).encode("utf-8", "replace")

    def line_of(self, path: KeyPath) -> int:
        """The line of the value at a path, or of the nearest thing that holds it."""
        node, line = self.root, self.root.line
        for step in path:
            if node.shape == "mapping" and (typed := typed_as(str(step), node.pairs())) is not None:
                key, node = node.pairs()[typed]
                line = key.line
            elif node.shape == "list" and isinstance(step, int) and 0 <= step < len(node.children):
                node = node.children[step]
                line = node.line
            else:
                break
        return line

    @cached_property
    def comments(self) -> list[str]:
        return comments_within(self.text, self.root, 0, len(self.text))


def line_end(text: str, at: int) -> int:
    """Where the next line starts."""
    return text.find("\n", at) + 1 or len(text)


def comments_within(text: str, node: Node, start: int, end: int) -> list[str]:
    """The comments in a stretch of text that holds a node: whatever follows a # between its values."""
    gaps = []
    for value in node.values():
        # A comment may follow the | that opens a block of text.
        is_block = value.end > value.start and text[value.start] in "|>"
        opening = text[value.start : value.end].partition("\n")[0] if is_block else ""
        gaps.append(text[start : value.start] + opening)
        start = value.end
    return [comment.rstrip() for comment in re.findall("#.*", "\n".join([*gaps, text[start:end]]))]


def plain_value(text: str) -> Data:
    """What text without quotation marks stands for."""
    if text[:1] not in "-0123456789":
        return _WORDS.get(text, text)
    if _WHOLE.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and repr(float(text)) == text:
        return float(text)
    return _WORDS.get(text, text)


def _events(text: str) -> Iterator[Any]:
    return iter(_Loader(text).get_event, None)


class _TreeBuilder:
    def __init__(self, text: str, file: object) -> None:
        self.text, self.file = text, file
        self.line_starts: list[int] = []
        self.open = [Node("list", [], 1, 0, 0)]
        self.anchors: dict[str, Node] = {}
        self.open_anchors: list[str | None] = []
        self.values = 0

    def build(self) -> Node:
        if len(self.text) > MAX_VALUES:
            self._count_ahead()
        self.line_starts = [0, *(match.end() for match in LINE_BREAK.finditer(self.text)), len(self.text)]
        for event in _events(self.text):
            if isinstance(event, _CONTENT):
                self._take(event)
        documents = [node for node in self.open[0].children if node.data is not None]
        if not documents:
            raise FileError(self.file, "The file holds nothing but comments.")
        if len(documents) > 1:
            raise FileError(
                self.file, "A second document starts here. Keep one to a file.", documents[1].line
            )
        return documents[0]

    def _count_ahead(self) -> None:
        """Counting alone is several times quicker than building, so a refusal comes sooner."""
        events = _events(self.text)
        # A mistake is left for building to find.
        with contextlib.suppress(yaml.YAMLError):
            values = filter(_VALUES.__contains__, map(type, events))
            if next(islice(values, MAX_VALUES, None), None):
                raise self._too_many(next(events).start_mark.line + 1)

    def _too_many(self, line: int) -> FileError:
        return FileError(self.file, f"It holds more than the limit of {MAX_VALUES:,} values.", line)

    def _take(self, event: yaml.Event) -> None:
        first, last = event.start_mark, event.end_mark
        assert first and last
        line = first.line + 1
        start, end = self.line_starts[first.line] + first.column, self.line_starts[last.line] + last.column
        if (tag := getattr(event, "tag", None)) and not _PLAIN_TAG.fullmatch(tag):
            raise invalid(self.file, NEEDS_QUOTES, line)
        if isinstance(event, yaml.ScalarEvent):
            self._add(self._scalar(event, line, start, end), event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if (named := self.anchors.get(event.anchor or "")) is None:
                cause = (
                    f"*{event.anchor} refers to nothing above it. If it is text, put it in quotation marks."
                )
                raise FileError(self.file, cause, line)
            self.values += named.size
            self._add(Node("value", named.data, line, start, end, size=named.size, depth=named.depth), None)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_list = isinstance(event, yaml.SequenceStartEvent)
            self.open.append(
                Node("list" if is_list else "mapping", None, line, start, end, bool(event.flow_style))
            )
            self.open_anchors.append(event.anchor)
        else:
            self._close(end)
        if len(self.open) + self.open[-1].depth > MAX_DEPTH:
            raise FileError(self.file, f"Lists and mappings are nested more than {MAX_DEPTH} deep.", line)
        if self.values > MAX_VALUES:
            raise self._too_many(line)

    def _scalar(self, event: yaml.ScalarEvent, line: int, start: int, end: int) -> Node:
        parent = self.open[-1]
        if event.style in ("|", ">"):
            end = start + len(self.text[start:end].rstrip(" \n"))
        if parent.shape == "mapping" and len(parent.children) % 2 == 0:
            if not event.style and event.value.startswith("\xa0"):
                raise invalid(self.file, ODD_INDENT, line)
            return Node("value", event.value, line, start, end)
        # To YAML, `colour: #5a7040` is a comment. Nobody means that.
        if start == end and parent.shape == "mapping" and (colour := _COLOUR.match(self.text, end)):
            return Node("value", colour[1], line, *colour.span(1))
        return Node(
            "value", event.value if event.style or event.tag else plain_value(event.value), line, start, end
        )

    def _close(self, end: int) -> None:
        node = self.open.pop()
        node.end = end if node.inline else max(child.end for child in node.children[-2:])
        node.data = [child.data for child in node.children] if node.shape == "list" else self._mapping(node)
        self._add(node, self.open_anchors.pop())

    def _add(self, node: Node, anchor: str | None) -> None:
        parent = self.open[-1]
        parent.children.append(node)
        parent.size += node.size
        if node.depth >= parent.depth:
            parent.depth = node.depth + 1
        self.values += 1
        if anchor:
            self.anchors[anchor] = node

    def _mapping(self, node: Node) -> dict[str, Data]:
        data: dict[str, Data] = {}
        for key, value in zip(node.children[::2], node.children[1::2], strict=True):
            if not isinstance(key.data, str):
                raise FileError(self.file, "A key must be a single word, not a list or mapping.", key.line)
            if key.data in data:
                advice = COMMA_HINT if node.inline and value.data is None else "Keep only one."
                raise FileError(self.file, f"{quoted(key.data)} is given twice here. {advice}", key.line)
            data[key.data] = value.data
        if "<<" not in data or not self.text.startswith("<<", node.pairs()["<<"][0].start):
            return data
        shared = data["<<"]
        shared = shared if isinstance(shared, list) else [shared]
        if all(isinstance(part, dict) for part in shared):
            del data["<<"]
            return {key: value for part in (*reversed(shared), data) for key, value in part.items()}
        return data


def parse_yaml(text: str, file: object = "the text") -> Source:
    """Parse YAML, or raise `FileError` with the line at fault."""
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        return Source(text, _TreeBuilder(text, file).build(), newline)
    except yaml.MarkedYAMLError as error:
        raise explained(error, text, file) from None
    except (yaml.YAMLError, UnicodeError):
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, odd.start()) + 1 if odd else None
        raise FileError(file, "It holds a control character that YAML does not allow.", line) from None
