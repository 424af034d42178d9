"""Taking the private comments out of a file that is being packed. All others stay."""

import re
from collections.abc import Collection, Iterator

from hexwright.schema.catalog.sharing import part_at
from hexwright.schema.storage.source import Source, line_end, parse_yaml

_COMMENT = re.compile(r"[ \t]*#.*")
_SWITCHED_OFF = re.compile(r"#[# \t-]*(tracing|versions|playtests|snapshot):")
_PATH_OR_PICTURE = re.compile(
    r"#.*?((?<![\w/:.])([A-Za-z]:[\\/]|\\\\\w|~/|/[A-Za-z][\w.-]*/\w|file:/)|data:image/)"
)


def without_private_comments(source: Source, parts: Collection[str] = ()) -> Source:
    """Those go that hold a path on this computer, a picture or a private part, or stand round one of `parts`."""
    text, spans = source.text, list(_surroundings(source, parts))
    if not (spans or _SWITCHED_OFF.search(text) or _PATH_OR_PICTURE.search(text)):
        return source
    pieces, done, run_end = [], 0, -2
    for comment in _comments(source):
        start, end = comment.span()
        if start == run_end + 1 or _SWITCHED_OFF.search(comment[0]):
            run_end = end
        elif not (_PATH_OR_PICTURE.search(comment[0]) or any(start in span for span in spans)):
            continue
        pieces.append(text[done:start])
        done = end + (text[start - 1 : start] in ("", "\n"))
    return parse_yaml("".join([*pieces, text[done:]])) if pieces else source


def _comments(source: Source) -> Iterator[re.Match[str]]:
    text, start = source.text, 0
    for value in source.root.values():
        # A comment may follow the | that opens a block of text.
        is_block = value.end > value.start and text[value.start] in "|>"
        yield from _COMMENT.finditer(text, start, line_end(text, value.start) if is_block else value.start)
        start = value.end
    yield from _COMMENT.finditer(text, start)


def _surroundings(source: Source, parts: Collection[str]) -> Iterator[range]:
    """For each such part, from the entry before it to the comments that head the next."""
    text, nodes = source.text, source.root.children
    for index in range(0, len(nodes), 2):
        if part_at(nodes[index].data, nodes[index + 1].data) in parts:
            start = line_end(text, nodes[index - 1].end) if index else 0
            end = nodes[index + 2].start if index + 2 < len(nodes) else len(text)
            while end < len(text) and text.startswith("#", above := text.rfind("\n", 0, end - 1) + 1):
                if not above:
                    break
                end = above
            yield range(start, end)
