"""What writing out shorthand gives, and the pieces of formula that it is made from."""

import keyword
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hexwright.engine.language.formulas import vocabulary
from hexwright.schema.base.data import EMPTY, Data

_TAKEN = {*vocabulary.ALWAYS, *vocabulary.SOMETIMES, *keyword.kwlist, "true", "false", "yes", "no", "none"}


class Written(NamedTuple):
    entry: Mapping[str, Data]
    """The keys that the entry gains."""
    replaces: tuple[str, ...] = ()
    """The keys that those stand for."""
    shared: Mapping[str, Data] = EMPTY
    """The counters, dice and markers that they need, as rules."""


def word(name: str) -> str:
    """An id as a formula spells it."""
    is_plain = re.fullmatch(r"[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*", name) and _TAKEN.isdisjoint(name.split("-"))
    return name if is_plain else '"{}"'.format(name.replace('"', ""))


def one_of(subject: str, names: Iterable[str]) -> str:
    """`unit.class == armor`, or `unit.class in [infantry, armor]`. Nothing, with no names."""
    words = [word(name) for name in names]
    return (
        f"{subject} == {words[0]}" if len(words) == 1 else f"{subject} in [{', '.join(words)}]" * bool(words)
    )


def every(*tests: str) -> str:
    return " and ".join(filter(None, tests))


def given(**keys: Data) -> dict[str, Data]:
    """The keys that have a value. One that Python keeps for itself is spelt `if_`."""
    return {
        key.removesuffix("_"): value
        for key, value in keys.items()
        if value not in ("", None, {}) and value is not False
    }


def plain_text(text: str) -> str:
    """Text in which nothing is taken for a formula."""
    return text.replace("{", "(").replace("}", ")")
