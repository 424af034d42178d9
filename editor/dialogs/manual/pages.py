"""The manual's pages: their contents list, their HTML, and searching them."""

import re
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

CONTENTS = "README"
"""The page that lists the others."""


class Section(NamedTuple):
    page: str
    anchor: str
    heading: str
    text: str


class Page(NamedTuple):
    html: str
    sections: list[Section]


def folder() -> Path:
    return Path(str(resources.files("hexwright.docs")))


def anchor_of(heading: str) -> str:
    """As code-hosting sites make it, so that one link works there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def page(name: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((folder() / f"{name}.md").read_text("utf-8"))
    sections: list[Section] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        words = "".join(child.content or " " * (child.type == "softbreak") for child in token.children or ())
        if before and any(child.type == "image" for child in token.children or ()):
            before.attrSet("class", "picture")
        if before and before.type == "heading_open":
            before.attrSet("id", anchor_of(words))
            sections.append(Section(name, anchor_of(words), words, ""))
        elif sections and token.content:
            token.content = token.content.rstrip()  # Qt would show the end of a code block as an empty line.
            sections[-1] = sections[-1]._replace(text=f"{sections[-1].text} {words or token.content}")
    return Page(markdown.renderer.render(tokens, markdown.options, {}), sections)


@cache
def contents() -> dict[str, dict[str, str]]:
    """The pages' titles by their names, under the headings that the contents page gives them."""
    parts = re.split(r"^## (.*)$", (folder() / f"{CONTENTS}.md").read_text("utf-8"), flags=re.MULTILINE)
    return {
        heading: {name: title.replace("`", "") for title, name in re.findall(r"\[(.*)\]\((\S+)\.md\)", text)}
        for heading, text in zip(parts[1::2], parts[2::2], strict=True)
    }


def titles() -> dict[str, str]:
    return {name: title for group in contents().values() for name, title in group.items()}


def search(query: str) -> list[Section]:
    """The sections that have every word: first those with the most of them in their headings."""
    words = query.casefold().split()
    sections = (section for name in titles() for section in page(name).sections)
    found = [each for each in sections if all(w in f"{each.heading} {each.text}".casefold() for w in words)]
    return sorted(found, key=lambda each: -sum(word in each.heading.casefold() for word in words))
