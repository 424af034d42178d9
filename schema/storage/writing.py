"""YAML laid out for people: one line for each small entry, and prose as it was typed."""

import re
from functools import cache
from typing import Any

import yaml

from hexwright.schema.base.data import Data

_NO_WRAPPING = 1_000_000
_LONGEST_ONE_LINER = 100
_ODD_SPACE = re.compile("^\xa0|[\x85\u2028\u2029]")


def _is_short(data: Data) -> bool:
    """Whether a list or mapping reads well on one line."""
    is_list = isinstance(data, list)
    for item in data if is_list else data.values():
        if isinstance(item, dict | list):
            if is_list or isinstance(item, dict) or not _is_short(item):
                return False
        elif isinstance(item, str) and ("\n" in item or (is_list and " " in item)):
            return False
    return len(str(data)) - 2 * len(data) <= _LONGEST_ONE_LINER


def _is_short_entry(data: Data) -> bool:
    """An entry of a list stays on one line even with a small mapping in it."""
    flat = {key: "." * len(str(item)) if isinstance(item, dict) else item for key, item in data.items()}
    return _is_short(flat) and all(_is_short(item) for item in data.values() if isinstance(item, dict))


def whole_characters(text: str) -> str:
    """Qt and JSON can hold half of a character, and a file name loose bytes. UTF-8 can hold neither."""
    if text.isascii():
        return text
    text = re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", text)
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


class _Dumper(yaml.SafeDumper):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A long list repeats the same few words, and PyYAML would analyse each one again.
        vars(self).update(analyze_scalar=cache(self.analyze_scalar), prepare_tag=cache(self.prepare_tag))

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    text = whole_characters(text)
    style = None
    if _ODD_SPACE.search(text) or ("\n" in text and text != text.strip() + "\n" * text.endswith("\n")):
        style = '"'
    elif "\n" in text:
        style = "|"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _list(dumper: _Dumper, items: list[Data]) -> yaml.Node:
    node = dumper.represent_sequence("tag:yaml.org,2002:seq", items, _is_short(items))
    for item, child in zip(items, node.value, strict=True):
        if isinstance(item, dict) and not child.flow_style and _is_short_entry(item):
            child.flow_style = True
    # The rows of a map line up only if all are quoted alike.
    if all(isinstance(item, str) for item in items) and any(item.startswith(" ") for item in items):
        for child in node.value:
            child.style = '"'
    return node


def _mapping(dumper: _Dumper, data: dict[str, Data]) -> yaml.Node:
    return dumper.represent_mapping("tag:yaml.org,2002:map", data, _is_short(data))


# PyYAML quotes what it would itself misread. These are the other words that YAML 1.1 or 1.2 does not take for text.
_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:float",
    re.compile(
        r"(?:[-+]?(?:\.?[0-9][0-9_]*(?::[0-5]?[0-9])*(?:\.[0-9_]*)?(?:[eE][-+]?[0-9]+)?"
        r"|0[oO][0-7_]+|0[xX][0-9a-fA-F_]+|0[bB][01_]+|\.(?:inf|Inf|INF|nan|NaN|NAN))"
        r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}|[yYnN])$"
    ),
    list("-+.0123456789yYnN"),
)
_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)
_Dumper.add_representer(dict, _mapping)


def to_yaml(data: Data, *, inline: bool = False) -> str:
    """Data as YAML text. The outermost list or mapping is indented, unless it is asked for `inline`."""
    node = _Dumper(None, sort_keys=False).represent_data([data] if inline else data)
    if isinstance(node, yaml.CollectionNode):
        node.flow_style = inline
    text: str = yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=_NO_WRAPPING)
    return text.strip()[1:-1] if inline else text
