"""Text that YAML cut short: in `title: Hill #112`, all from the # is a comment."""

import re
from collections.abc import Iterator

from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Fix, Problem, quoted
from hexwright.schema.base.spelling import plain
from hexwright.schema.storage.source import Node, Source

# The keys that hold people's own words. After an id, a number or a formula, a # can only start a comment.
_PROSE = re.compile(
    "ask|authors?|background|credit|description|file|name|notes|picture|players|say|setup|sources"
    "|specialrules|subtitle|text|title|unenforced|victory"
)
# A number sign, as in #112, #B, #A3 and # 4. People set a comment further off, or start it with a word.
_NUMBER_SIGN = re.compile(r" (#(?:[^\s#]*\d|[A-Z](?!\w)| \d+ *$).*)", re.MULTILINE)


def cut_texts(source: Source | None) -> list[Problem]:
    """A warning for each text that most likely goes on after its #."""
    if source is None or not _NUMBER_SIGN.search(source.text):
        return []
    return list(_within(source.text, source.root, (), ""))


def _within(text: str, node: Node, path: KeyPath, key: str) -> Iterator[Problem]:
    if node.shape == "mapping":
        for name, (_, value) in node.pairs().items():
            yield from _within(text, value, (*path, name), name)
    elif node.shape == "list":
        for number, child in enumerate(node.children):
            yield from _within(text, child, (*path, number), key)
    elif (rest := _NUMBER_SIGN.match(text, node.end)) and _PROSE.fullmatch(plain(key)):
        kept = text[node.start : node.end]
        if not kept.startswith(('"', "'", "|", ">", "*")):
            lost = rest[1].rstrip()
            whole = f"{node.data if isinstance(node.data, str) else kept} {lost}".strip()
            left = f"only {quoted(kept)}" if kept else "empty"
            message = (
                f"{quoted(lost)} was read as a comment, so {quoted(key)} is {left}."
                " To keep it, put the whole text in quotation marks."
            )
            # A fix finds its place by the keys as Hexwright spells them.
            is_found = all(re.fullmatch(r"[a-z0-9_-]+", str(step)) for step in path) and "-" not in key
            fix = Fix("Keep the whole text", path, whole) if is_found else None
            yield Problem("warning", "cut-text", message, path, fix=fix)
