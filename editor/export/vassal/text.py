"""VASSAL's encoding of lists, and a designer's words made safe for it."""

import html
import re
from collections.abc import Iterable, Sequence

from hexwright.editor.art.ink import printable

_ACTIVE = re.compile(r"[${}<>\\]|^[|`~!?]")
"""Properties, Java code, HTML and escapes, and the first characters that turn HTML on in a chat line."""
_ENTITY = re.compile(r"&(#?\w+;?)")
_LONGEST = 120


def full_width(character: str) -> str:
    """An ASCII character's look-alike, which means nothing to VASSAL."""
    return chr(ord(character) + 0xFEE0)


def inert(words: str) -> str:
    """One line that VASSAL only shows. Every word of a designer's passes through here, but for the briefing."""
    line = printable(re.sub(r"[\x80-\x9f]", " ", words))
    line = line if len(line) <= _LONGEST else f"{line[: _LONGEST - 1]}…"
    line = _ACTIVE.sub(lambda found: full_width(found[0]), line)
    return _ENTITY.sub(lambda m: m[0] if html.unescape(m[0]) == m[0] else full_width("&") + m[1], line)


def distinct(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """The names, with a number after any that is taken."""
    taken, found = {name.casefold() for name in reserved}, []
    for name in names:
        free, number = name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name} {number}"
        taken.add(free.casefold())
        found.append(free)
    return found


def join(delimiter: str, items: Iterable[object]) -> str:
    def escaped(item: str) -> str:
        is_quoted = item.startswith("\\") or (item.startswith("'") and item.endswith("'"))
        item = item.replace(delimiter, f"\\{delimiter}")
        return f"'{item}'" if is_quoted else item

    return delimiter.join(escaped(str(item)) for item in items)


def nest(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else join("\t", (items[0], nest(items[1:])))
