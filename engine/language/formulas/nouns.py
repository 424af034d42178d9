"""What the names in a formula are called in a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hexwright.engine.base.words import in_a_sentence, is_plural, lowered, plural, with_article
from hexwright.engine.language.formulas import phrases, vocabulary
from hexwright.engine.language.formulas.values import NUMBER, SIDE
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.words import attributive
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

YOU = "you"
_TABLES = {
    "badge": ("badges",),
    "card": ("cards",),
    "counter": ("counters",),
    "deck": ("decks",),
    "die": ("dice",),
    "face": ("faces",),
    "figure": ("figures",),
    "tag": ("units", "badges", "traits"),
    "ground": ("terrain", "obstacles", "paths"),
    "marker": ("markers",),
    "terrain": ("terrain",),
    "unit type": ("units",),
}
_COMMON_NOUNS = ("die", "face", "ground", "terrain")
_POSSESSIVES = {YOU: "your", "it": "its", "they": "their"}
_FOR_MANY = {"is": "are", "has": "have", "does": "do", "may": "may", "can": "can", "must": "must"}


def spelt(name: str) -> str:
    """An id as a formula's parser spells it."""
    return re.sub(r"[-\s]+", "_", name.strip().lower())


def is_mass_noun(name: str) -> bool:
    """A guess at whether a unit "is armor" or "is a leader"."""
    return bool(re.search(r"(ry|ou?r|s|men|ia|ed|foot|horse)$", name))


def for_many(predicate: str) -> str:
    """A predicate, said of several."""
    verb, space, rest = predicate.partition(" ")
    return (_FOR_MANY.get(verb) or re.sub(r"(?<=[cs]h)es$|(?<!s)s$", "", verb)) + space + rest


@dataclass(frozen=True)
class Context:
    """The rules and the scenario that give things their names, and who is who in one rule."""

    rules: Rules = field(default_factory=Rules)
    scenario: Scenario | None = None
    moment: str = ""
    """The moment of a trigger or a card, or the quantity of a modifier."""
    nouns: Mapping[str, str] = EMPTY
    kinds: Mapping[str, str] = EMPTY
    """The kinds of the values that a script has named."""
    friend: str = "side"
    """Whose units are called friendly: those of `side` or of `enemy`."""
    generated: bool = False
    """Whether the author's own words are passed over for generated ones."""

    def naming(self, **nouns: str) -> "Context":
        return replace(self, nouns={**self.nouns, **nouns})

    def giving(self, name: str, kind: str, noun: str) -> "Context":
        return replace(self, nouns={**self.nouns, spelt(name): noun}, kinds={**self.kinds, spelt(name): kind})

    @cached_property
    def sides(self) -> dict[str, str]:
        """Each side's title, by every name that a formula has for it."""
        sides = self.scenario.sides[:2] if self.scenario else ()
        found = {spelt(side.id): side.title for side in sides}
        if self.scenario and len(sides) == 2:
            top, bottom = sides if sides[0].seat == "top" else sides[::-1]
            first = self.scenario.side(self.scenario.first) or bottom
            roles = {
                "top": top,
                "bottom": bottom,
                "first": first,
                "second": top if first == bottom else bottom,
            }
            found |= {role: side.title for role, side in roles.items()}
        return found

    def entry(self, kind: str, word: str) -> Any:
        """The unit type, marker, zone or the like that a word names, or None."""
        entries = [pair for table in _TABLES.get(kind, ()) for pair in getattr(self.rules, table).items()]
        if self.scenario and kind in ("zone", "group"):
            entries = [
                (each.id, each)
                for each in (self.scenario.zones if kind == "zone" else self.scenario.reinforcements)
            ]
        return next((entry for name, entry in entries if spelt(name) == spelt(word)), None)

    def title(self, kind: str, word: str) -> str:
        """What players call a thing, in mid-sentence."""
        entry, plain = self.entry(kind, word), word if word[1:2].isdigit() else re.sub("[-_]", " ", word)
        if kind == SIDE:
            return self.sides.get(spelt(word), plain.title())
        if entry is None:
            return (
                plain.capitalize() + " deck" * (kind == "deck")
                if kind in ("badge", "card", "marker", "deck")
                else plain
            )
        if kind == "unit type":
            return in_a_sentence(entry)
        name: str = entry.name or plain
        if kind == "deck":
            return name + " deck" * (not name.lower().endswith("deck"))
        return lowered(name) if kind in _COMMON_NOUNS else name

    def face(self, word: str, *, many: bool = False) -> str:
        """`a star`, `stars`, `an armor symbol`."""
        name = self.title("face", word)
        is_symbol = name.endswith("s") or any(
            spelt(kind.symbol) == spelt(word) for kind in self.rules.units.values()
        )
        name += " symbol" * (is_symbol or is_mass_noun(name))
        return plural(name) if many else with_article(name)

    def kind_of(self, name: str) -> str:
        word = vocabulary.ALWAYS.get(name) or vocabulary.SOMETIMES.get(name)
        if name in self.kinds:
            return self.kinds[name]
        if self.entry("counter", name) or (not word and self.entry("marker", name)):
            return NUMBER
        return word.kind if word else SIDE if name in self.sides else ""

    def noun(self, name: str) -> str:
        if name in self.kinds or not (counter := self.entry("counter", name)) or counter.per != "game":
            return self.nouns.get(name) or self.sides.get(name) or phrases.NOUNS.get(name, "")
        return str(counter.name)

    def owned(self, owner: str, thing: str) -> str:
        """`the attacker's side`, `your turn`, `the Allied score`, `the side of the unit that was hit`."""
        if owner in self.sides.values() and (
            attributive(owner) != owner or re.search("(ish|ese|ch|is)$", owner)
        ):
            return f"the {attributive(owner)} {thing}"
        if re.search(r"'s | (that|in|of|at|to|whose|among) ", owner):
            return f"the {thing} of {owner}"
        possessive = _POSSESSIVES.get(owner) or owner + ("'" if owner.endswith("s") else "'s")
        return f"{possessive} {thing}"

    def is_many(self, subject: str) -> bool:
        return subject == YOU or (subject in self.sides.values() and is_plural(subject))

    def says(self, subject: str, predicate: str) -> str:
        """`Allies draw`, `the attacker draws`."""
        return f"{subject.strip()} {for_many(predicate) if self.is_many(subject) else predicate}".strip()


PLAIN = Context()
