"""The table of rules that a briefing can name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.formats.m44.pieces import table

_GAP = 7
"""The most words that a `~` stands for."""


@dataclass(frozen=True)
class Cue:
    """A row of `briefings.yaml`, which explains the keys."""

    title: str
    name: str = ""
    card: str = ""
    says: tuple[str, ...] = ()
    explained: str = ""
    side: str = ""
    denies: bool = False
    by_enemy: bool = False
    count: str = ""
    usually: int = 0
    scenario_id: str = ""
    replaces: tuple[str, ...] = ()
    like: tuple[str, ...] = ()
    needs: str = ""
    unless: str = ""
    options: Mapping[str, Data] = EMPTY
    pieces: Mapping[str, Data] = EMPTY
    wins: bool = False

    @property
    def is_for_medals(self) -> bool:
        return self.wins or str(self.pieces.get("names")).startswith("medal")


class Rule(NamedTuple):
    """A cue as a sentence gives it."""

    id: str
    side: str = ""
    number: int = 0

    @property
    def cue(self) -> Cue:
        return cues()[self.id]

    @property
    def key(self) -> str:
        """How files and commands name it: `blitz`, or `mines:axis`."""
        return f"{self.id}:{self.side}".rstrip(":")

    @property
    def title(self) -> str:
        return self.cue.title + f" ({self.side.capitalize()})" * bool(self.side)


@cache
def cues() -> dict[str, Cue]:
    """An option that no cue gives has one of its own if its row has a `title`."""
    found = {key: Cue(**row) for key, row in table("cues").items()}
    for key, row in table("options").items():
        if "title" in row and not any(key in cue.options for cue in found.values()):
            found[key.replace("_", "-")] = Cue(
                row["title"],
                name=re.escape(row["title"].lower().replace("-", " ")),
                says=row.get("says", ()),
                side="named" * ("side" in row),
                options={key: "$SIDE" if "side" in row else row.get("value", True)},
            )
    return found


def every_rule() -> dict[str, Rule]:
    """The rules that can be attached to a sentence, by their keys."""
    sides = {"": ("",), "any": ("", "allies", "axis")}
    rules = (Rule(id_, side) for id_, cue in cues().items() for side in sides.get(cue.side, table("sides")))
    return {rule.key: rule for rule in sorted(rules, key=lambda rule: rule.title)}


def has(kind: str, words: str) -> bool:
    """Whether there are any of a kind of the table's `words`."""
    return bool(pattern(table("words")[kind]).search(words))


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A pattern of the table, compiled. An empty one matches nothing."""
    source = source.replace("{side}", f"(?:{'|'.join(table('sides').values())})")
    source = source.replace("|\n", "|")
    source = re.sub(r" ((?:~ )+)", lambda gaps: rf"[,:]? (?:\S+ ){{0,{_GAP * gaps[1].count('~')}}}?", source)
    return re.compile(rf"(?<!\w)(?:{source})(?!\w)" if source else "(?!)")
