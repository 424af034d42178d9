"""Matching a table's words to a scenario's sides and unit types, loosely."""

import difflib
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from hexwright.schema.formats.forces.headings import words_of
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

T = TypeVar("T")
Phrase = tuple[str, ...]

_SLIP, _GUESS = 0.82, 0.7
_SHORTEST_MISSPELT = 5


class Kind(NamedTuple):
    type: str
    badge: str = ""

    @classmethod
    def of(cls, text: str) -> "Kind":
        unit_type, _, badge = text.partition("+")
        return cls(unit_type.strip().lower(), badge.strip().lower())

    def __str__(self) -> str:
        return "+".join(filter(None, self))

    def is_in(self, rules: Rules) -> bool:
        return self.type in rules.units and (not self.badge or self.badge in rules.badges)

    def title(self, rules: Rules) -> str:
        name = rules.units[self.type].name
        return f"{name} ({rules.badges[self.badge].name})" if self.badge else name


def phrase_of(text: str) -> Phrase:
    """Its words, all in the singular."""
    return tuple(
        word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") if len(word) > 3 else word
        for word in words_of(text)
    )


class Vocabulary(Generic[T]):
    def __init__(self, phrases: Mapping[Phrase, T]) -> None:
        self._phrases = phrases
        self._words = sorted({word for phrase in phrases for word in phrase})

    def _found(self, words: Phrase) -> list[T]:
        spans = ((start, end) for end in range(len(words), 0, -1) for start in range(end))
        return [self._phrases[words[start:end]] for start, end in spans if words[start:end] in self._phrases]

    def _corrected(self, word: str, cutoff: float) -> str:
        if len(word) < _SHORTEST_MISSPELT:
            return word
        return next(iter(difflib.get_close_matches(word, self._words, 1, cutoff)), word)

    def meanings(self, text: str, cutoff: float = _SLIP) -> list[T]:
        """The best first. The last word says what a thing is: armored infantry is infantry."""
        words = phrase_of(text)[:20]
        return self._found(words) or self._found(tuple(self._corrected(word, cutoff) for word in words))

    def guess(self, text: str) -> T | None:
        return next(iter(self.meanings(text, _GUESS)), None)


def kinds_in(rules: Rules) -> list[Kind]:
    """Each type, and then each badge that has rules on the first type that can wear it."""
    kinds = [Kind(name) for name in rules.units]
    for name, badge in rules.badges.items():
        wearer = next((each for each, kind in rules.units.items() if kind.unit_class in badge.classes), None)
        kinds += [Kind(wearer, name)] if wearer else []
    return kinds


class Types(Vocabulary[Kind]):
    def __init__(self, rules: Rules, mapping: ImportMapping) -> None:
        listed = {Kind.of(kind): words for kind, words in mapping.types.items()}
        phrases = {
            phrase_of(word): kind for kind, words in listed.items() if kind.is_in(rules) for word in words
        }
        for kind in reversed(kinds_in(rules)):
            names = (
                (kind.badge, rules.badges[kind.badge].name) if kind.badge else (kind.type, kind.title(rules))
            )
            phrases |= dict.fromkeys(map(phrase_of, names), kind)
        super().__init__(phrases)
        self._exact = {phrase_of(name): Kind(name) for name in rules.units}

    def match(self, text: str) -> Kind | None:
        if exact := self._exact.get(phrase_of(text)):
            return exact
        found = self.meanings(text)
        if not found:
            return None
        # `Ranger infantry` keeps its badge.
        return next((kind for kind in found if kind.badge and kind.type == found[0].type), found[0])


class Sides(Vocabulary[str]):
    def __init__(self, scenario: Scenario, mapping: ImportMapping) -> None:
        phrases = {
            phrase_of(word): side.id for side in scenario.sides for word in mapping.sides.get(side.id, ())
        }
        for field in ("country", "name", "id"):
            phrases |= {phrase_of(getattr(side, field)): side.id for side in scenario.sides}
        super().__init__(phrases)

    def match(self, text: str) -> str | None:
        """None if the words point to both sides."""
        if exact := self._phrases.get(phrase_of(text)) if text else None:
            return exact
        found = set(self.meanings(text))
        return found.pop() if len(found) == 1 else None
