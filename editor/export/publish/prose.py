"""A designer's text as paragraphs and lists. It may be hard-wrapped, or have a line for each paragraph."""

import re
from collections.abc import Iterator

from hexwright.editor.export.publish.blocks import Paragraph

_MARKER = re.compile(r"([-–—*•·]|\(?[0-9]{1,2}[.)]|\(?[a-z]\))\s+(?=\S)")
_LABEL = re.compile(r"[^\s:.,;]+( [^\s:.,;]+){0,2} ?: ")
_ENDED = re.compile(r"[.:;!?…][\"'”’»)]*$")
_LONGEST_WRAPPED = 140
"""Nobody wraps text as wide as this, so a longer line ends where its author meant it to."""


def paragraphs(text: str) -> list[Paragraph]:
    lines = [" ".join(line.split()) for line in text.replace("\u00a0", "\0").splitlines()]
    found: list[Paragraph] = []
    for block in "\n".join(lines).replace("\0", "\u00a0").split("\n\n"):
        found += _of_block([line for line in block.split("\n") if line.strip()])
    return found


def _of_block(lines: list[str]) -> Iterator[Paragraph]:
    listing = sum(bool(_MARKER.match(line)) for line in lines) > 1
    labelled = len(lines) > 1 and all(_LABEL.match(line) for line in lines)
    parts: list[tuple[str, list[str]]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        ended = not before or bool(_ENDED.search(before))
        if (match := _MARKER.match(line)) and (listing or ended):
            parts.append((match[1] if len(match[1]) > 1 else "•", [line[match.end() :]]))
        elif not before or labelled or len(before) > _LONGEST_WRAPPED:
            parts.append(("", [line]))
        else:
            parts[-1][1].append(line)
    return (Paragraph(" ".join(words), marker=marker) for marker, words in parts)
