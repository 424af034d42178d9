"""Small pieces of English."""

import re
from collections.abc import Iterable

from hexwright.schema.model.rules import UnitType

_PLURALS = {"die": "dice", "hex": "hexes"}
_VOWEL_SOUND = r"(?i:[aeio]|u(?!ni))|[FHLMNRSX][a-z]?[A-Z0-9]"


def plural(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    return start + space + _PLURALS.get(last, last + "s")


def with_article(noun: str) -> str:
    return f"{'an' if re.match(_VOWEL_SOUND, noun) else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    """`1 die`, `3 dice`."""
    return f"{count} {noun if abs(count) == 1 else plural(noun)}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def is_plural(name: str) -> bool:
    """A guess at whether a name takes a plural verb: Allies and British do, Axis and Red Army do not."""
    return bool(re.search(r"([^isu]s|ish|ese|french|dutch)$", name.lower()))


def lowered(name: str) -> str:
    """A name in mid-sentence. A model, such as MG 42, keeps its capitals."""
    return name.lower() if name[1:].islower() else name


def in_a_sentence(kind: UnitType) -> str:
    """A type's name after its side's. In squad battles a vehicle's, such as Panther, is a model too."""
    if kind.stats is None:
        return kind.name.lower()
    return kind.name if kind.stats.vehicle else lowered(kind.name)


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'}{abs(number)}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def does(subject: str, verb: str) -> str:
    """`Allies gain`, `Duchy gains`."""
    return f"{subject} {verb if is_plural(subject) else {'have': 'has'}.get(verb, verb + 's')}"


def that_apply(*phrases: tuple[object, str]) -> list[str]:
    """Those of some phrases whose condition is true."""
    return [phrase for applies, phrase in phrases if applies]
