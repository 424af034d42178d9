"""The examples in the manual."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Block(NamedTuple):
    heading: str
    language: str
    text: str


def sections(page):
    """A page's text under each heading."""
    parts = re.split(r"^#+ (.*)\n", (DOCS / f"{page}.md").read_text("utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def blocks(page, language=r"\w*"):
    return [
        Block(heading, *match)
        for heading, text in sections(page).items()
        for match in re.findall(rf"^```({language})\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
        if match[0]
    ]


def commands(block):
    """The arguments of each line of a shell example."""
    return [line.removeprefix("hexwright ").split() for line in block.text.splitlines()]
