"""A designer's text as paragraphs, lists and emphasis. It may be hard-wrapped, or have a line for each paragraph."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from hexwright.editor.export.publish.blocks import Paragraph, Run

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKER = re.compile(r"([-–—*•·]|\(?[0-9]{1,2}[.)]|\(?[a-z]\))\s+(?=\S)")
_LABEL = re.compile(r"[^\s:.,;]+( [^\s:.,;]+){0,2} ?: ")
_ENDED = re.compile(r"[.:;!?…][\"'”’»)]*$")
_LONGEST_WRAPPED = 140
"""Nobody wraps text as wide as this, so a longer line ends where its author meant it to."""
_AS_TYPED = re.compile(
    r"""\\[*_]                          # Already marked as literal.
    | (?P<literal>
        \\
        | (?<=[^\W_])\*(?=[^\W_])       # 2*3
        | (?<=\d)\*\*(?=\d)
        | (?<=[(\["'“‘])[*_]+(?=[)\]"'”’])  # (*)
        | \*{4,} | _{3,}                # A divider, or a blank to fill in.
    )""",
    re.VERBOSE,
)
"""What Markdown would take for markup, and people type with no such thought."""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "escape"])


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\{sign}" for sign in found[0]) if found["literal"] else found[0]


def emphasised(paragraph: Paragraph) -> Paragraph:
    """With its `*italic*` and `**bold**` read. Every other sign stays as it was typed."""
    if not re.search("[*_]", paragraph.text):
        return paragraph
    runs, depths = [], {"strong": 0, "em": 0}
    for token in _markdown().parseInline(_AS_TYPED.sub(_escaped, paragraph.text))[0].children or ():
        if token.nesting:
            depths[token.tag] += token.nesting
        elif token.content:
            runs.append(Run(token.content, depths["strong"] > 0, depths["em"] > 0))
    return paragraph._replace(text="".join(run.text for run in runs), runs=tuple(runs))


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
    return (emphasised(Paragraph(" ".join(words), marker=marker)) for marker, words in parts)
