"""Elements as data. The script builds them one by one, so no text is ever read as markup."""

import json
from typing import Any, TypeAlias

Node: TypeAlias = tuple[str, dict[str, str], tuple[Any, ...]]
"""A tag, its attributes, and its children, which are nodes or text."""
Command: TypeAlias = tuple[str | int, ...]
"""The name of a method of `Screen`, and its arguments."""


def node(
    tag: str,
    kind: str = "",
    *children: Node | str | None,
    do: Command = (),
    point: Command = (),
    **given: object,
) -> Node:
    """`kind` is its class. A click sends `do`, and the pointer or the focus sends `point`."""
    attributes = {name.replace("_", "-"): _text(value) for name, value in given.items() if value is not None}
    attributes |= {f"data-{name}": json.dumps(each) for name, each in (("do", do), ("point", point)) if each}
    return tag, attributes | ({"class": kind} if kind else {}), tuple(filter(None, children))


def _text(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def painted(colour: str) -> str:
    """The style of words on a ground of `#rrggbb`."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"--ground:{colour};--ink:{'#171d24' if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else '#fbf5e0'}"
