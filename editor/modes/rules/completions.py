"""What a formula can say at some place in the rules, as menus and as completions. No Qt."""

import keyword
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.editor.modes.rules.labels import word_title
from hexwright.editor.modes.rules.probing import Reading
from hexwright.editor.widgets.choices import in_words
from hexwright.engine.language.formulas import phrases, sets, squads, vocabulary
from hexwright.engine.language.formulas.english import noun_for
from hexwright.engine.language.formulas.values import DICE, HEX, HEXES, NUMBER, TRUTH, UNIT, UNITS, Word

_COMPARISONS = {"is at least…": ">=", "is at most…": "<=", "is exactly…": "=="}
_OVER = {
    "friends": (UNITS, "The friendly units that…", "Some friendly unit…"),
    "enemies": (UNITS, "The enemy units that…", "Some enemy unit…"),
    "units": (UNITS, "The units of either side that…", "Some unit of either side…"),
    "hexes": (HEXES, "The hexes that…", "Some hex…"),
}
"""What each gives, and its title as a set and as a condition."""
_RARE = {
    *("symbol", "range", "move", "retreat", "close_dice", "name", "full", "worth", "battles_left", "on_map"),
    *("hex", "rows_forward", "attached", "partner", "dice_against", "clears", "fights_in", "marked_by"),
    *("empty_next_to", "supplied", "supplied_from"),
}
"""What is seldom asked of a unit. With these too, its menu would be taller than a laptop's screen."""


class Phrase(NamedTuple):
    title: str
    text: str = ""
    meaning: str = ""
    more: Sequence["Phrase"] = ()
    """For a submenu, in place of a text."""


def _spelt(name: str) -> str:
    plain = all(part.isidentifier() and not keyword.iskeyword(part) for part in name.split("-"))
    return name if plain else f'"{name}"'


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _empty_call(name: str) -> str:
    """All of them, until a condition is put in the brackets."""
    return f"{name}({'true' * (name in ('units', 'hexes'))})"


def _serves(given: str, wanted: str) -> bool:
    """Whether one kind of value stands for another, as a unit does for its hex."""
    return given == wanted or (wanted not in (NUMBER, TRUTH, UNITS) and (given, wanted) in sets.CONVERSIONS)


def open_calls(before: str) -> list[str]:
    """The functions whose brackets are still open at the end of some text, outermost first."""
    calls: list[str] = []
    for match in re.finditer(r"(\w*)\s*\(|\)", before):
        calls = calls[:-1] if match[0] == ")" else [*calls, match[1]]
    return calls


class Completions:
    def __init__(self, reading: Reading, before: str = "") -> None:
        """`before` is the text up to the cursor, which may be in the brackets of `friends` or the like."""
        self._compiler, self.kind, self._context = reading
        self.loops = [name for name in open_calls(before) if name in vocabulary.OVER_UNITS]
        for name in self.loops:
            inner = self._compiler.over("hex" if name == "hexes" else "other")
            self._compiler, self.kind = inner.without(*vocabulary.ROLLING), TRUTH

    @property
    def takes_one_word(self) -> bool:
        return self.kind not in (NUMBER, TRUTH)

    def _title(self, name: str) -> str:
        is_loop = name in ("other", "hex") and name in self._compiler.names
        if is_loop or self._compiler.names[name] is vocabulary.ALWAYS.get(name):
            return _capital(phrases.NOUNS[name])
        return _capital(noun_for(name, self._context))

    def _names(self) -> list[str]:
        """Each in turn first, then what earlier effects have named, then what the rule's own moment gives."""
        # While one unit or hex is being picked, the pick's own name is only another word for each in turn.
        names = [
            name
            for name, word in self._compiler.names.items()
            if word.kind not in (UNIT, HEX) or self._context.noun(name)
        ]
        given = [name for name in reversed(names) if name in self._context.kinds]
        first = [name for name in ("other", "hex", *given, *vocabulary.SOMETIMES) if name in names]
        return list(
            dict.fromkeys([*first, *(name for name in names if name not in vocabulary.ALWAYS), *names])
        )

    def things(self, kind: str) -> list[Phrase]:
        """The single words for things of a kind."""
        compiler = self._compiler
        found = [
            Phrase(self._title(name), name, word.meaning)
            for name in self._names()
            if _serves((word := compiler.names[name]).kind, kind)
        ]
        noun = {HEXES: "zone", DICE: "face" * ("dice" in compiler.names)}.get(kind, kind)
        form = {HEXES: "The zone {}", DICE: "Those that show {}"}.get(kind)
        known = sorted(
            {name for name in compiler.known.get(noun, ()) if name.replace("-", "_") not in compiler.names}
        )
        terms = phrases.TERMS.get(kind, {})
        return found + [
            Phrase(form.format(n) if form else _capital(terms.get(n, in_words(n))), _spelt(n)) for n in known
        ]

    def phrases(self) -> list[Phrase]:
        names, functions, attributes = (
            self._compiler.names,
            self._compiler.functions,
            self._compiler.attributes,
        )
        if self.takes_one_word:
            return self.things(self.kind) + list(filter(None, self._derived()))
        owners = [name for name in self._names() if names[name].kind in (*attributes, *sets.SETS)]
        about = [
            Phrase(self._title(name), "", names[name].meaning, list(filter(None, self._about(name))))
            for name in owners
            if name == "active" or name not in vocabulary.ALWAYS
        ]
        plain = [
            self._value(self._title(name), name, names[name]) for name in self._names() if name not in owners
        ]
        others = [
            self._call(name, word)
            for name, word in functions.items()
            if word.kind in (NUMBER, TRUTH)
            and not (word.takes and word.takes[0] in (*attributes, *sets.SETS))
        ]
        found = [
            *about,
            *plain,
            Phrase("Anywhere on the map", more=list(filter(None, self._over_all()))),
            Phrase("Dice and sums", more=list(filter(None, others))),
        ]
        return [phrase for phrase in found if phrase and (phrase.text or phrase.more)]

    def _derived(self) -> Iterator[Phrase | None]:
        """The ways to work out a side, a unit, some hexes or the like from something else."""
        compiler = self._compiler
        for name in self._names():
            for key, word in compiler.attributes.get(compiler.names[name].kind, {}).items():
                if word.kind == self.kind and compiler.names[name].kind != word.kind:
                    yield Phrase(f"{self._title(name)}: its {key}", f"{name}.{key}", word.meaning)
        for name, word in compiler.functions.items():
            if word.kind == self.kind:
                yield self._call(name, word)
        for name, (kind, title, _) in self._loops():
            if _serves(kind, self.kind):
                yield Phrase(title, _empty_call(name), vocabulary.OVER_UNITS[name].replace("`", ""))

    def _about(self, name: str) -> Iterator[Phrase | None]:
        word, compiler = self._compiler.names[name], self._compiler
        if word.kind in sets.SETS:
            yield self._value("How many", f"count({name})", Word(NUMBER, int, ""))
        asked = [
            (key, self._value(word_title(key), f"{name}.{key}", attribute))
            for key, attribute in compiler.attributes.get(word.kind, {}).items()
        ]
        asked += [
            (key, self._call(key, function, name))
            for key, function in compiler.functions.items()
            if function.kind in (NUMBER, TRUTH) and function.takes and _serves(word.kind, function.takes[0])
        ]
        tucked: dict[str, list[Phrase]] = {
            "Markers and counters": [],
            "As a squad or vehicle": [],
            "More": [],
        }
        for key, phrase in asked:
            if phrase and word.kind == UNIT and (submenu := self._submenu_for(key)):
                tucked[submenu].append(phrase)
            else:
                yield phrase
        if word.kind not in sets.SETS:
            yield self._value("Is", name, word)
        if word.kind in (UNIT, HEX) and self.kind == TRUTH:
            groups = [each for each in self._names() if compiler.names[each].kind in (HEXES, UNITS)]
            tests = [
                self._value(self._title(each), f"{name} in {each}", Word(TRUTH, int, "")) for each in groups
            ]
            yield Phrase("Is one of", more=list(filter(None, tests))) if tests else None
        yield from (Phrase(title, more=more) for title, more in tucked.items() if more)

    def _submenu_for(self, key: str) -> str:
        """Where a word about a unit goes, if not in the unit's own menu."""
        if self._context.entry("counter", key) or self._context.entry("marker", key):
            return "Markers and counters"
        return (
            "As a squad or vehicle"
            if key in (*squads.OF_A_UNIT, *squads.FUNCTIONS)
            else "More" * (key in _RARE)
        )

    def _value(self, title: str, text: str, word: Word) -> Phrase | None:
        """A value as it is, or where a condition is wanted, the ways to test it."""
        meaning = word.meaning.replace("`", "")
        if self.kind != TRUTH:
            return Phrase(title, text, meaning) if word.kind == self.kind else None
        if word.kind == NUMBER:
            tests = [Phrase(words, f"{text} {sign} 1") for words, sign in _COMPARISONS.items()]
        elif word.kind == TRUTH:
            tests = [Phrase("yes", text), Phrase("no", f"not {text}")]
        elif word.kind in sets.SETS:
            tests = [Phrase("any", text), Phrase("none", f"not {text}")]
        else:
            others = [each for each in self.things(word.kind) if each.text != text]
            tests, denials = (
                [Phrase(o.title, f"{text} {sign} {o.text}") for o in others] for sign in ("==", "!=")
            )
            tests += [Phrase("Anything but", more=denials)] * bool(denials)
        return Phrase(title, "", meaning, tests) if tests else None

    def _call(self, name: str, word: Word, *given: str) -> Phrase | None:
        """A function, with a submenu for each argument that has to be chosen."""
        title = word_title(name)
        if len(given) == len(word.takes):
            return self._value(title, f"{name}({', '.join(given)})", word)
        kind = word.takes[len(given)]
        if kind in (NUMBER, TRUTH):
            return self._call(name, word, *given, "1")
        options = [each for each in self.things(kind) if each.text not in given]
        if kind == DICE and word.kind != DICE:
            options = [each for each in options if each.text in self._compiler.names]
        if [each.text for each in options] == ["dice"] and word.optional:
            return self._value(title, f"{name}({', '.join(given)})", word)
        calls = ((each, self._call(name, word, *given, each.text)) for each in options)
        more = [call._replace(title=each.title, meaning="") for each, call in calls if call]
        return Phrase(title, "", word.meaning.replace("`", ""), more) if more else None

    def _loops(self) -> Iterator[tuple[str, tuple[str, str, str]]]:
        compiler = self._compiler
        for name, about in _OVER.items() if compiler.attributes and compiler.depth < 2 else ():
            is_sided = "side" in compiler.names or name in ("units", "hexes")
            if is_sided and ("hex" if name == "hexes" else "other") not in compiler.loops:
                yield name, about

    def _over_all(self) -> Iterator[Phrase | None]:
        for name, (_, some, any_) in self._loops():
            meaning = "Then say what is true of it, from this same menu."
            if self.kind == TRUTH:
                yield Phrase(any_, _empty_call(name), meaning)
                yield Phrase(any_.replace("Some", "No"), f"not {_empty_call(name)}", meaning)
            count = f"The number of {some.removeprefix('The ')}"
            yield self._value(count, f"count({_empty_call(name)})", Word(NUMBER, int, meaning))

    def completions(self, before: str) -> tuple[str, list[str]]:
        """The unfinished word at the end of some text, and the words that it could be."""
        compiler = self._compiler
        match = re.search(r"(?:(\w+)\.)?([^\W\d]\w*|)$", before.lower())
        owner, start = match.groups() if match else (None, "")
        if owner:
            word = compiler.names.get(owner)
            words = list(compiler.attributes.get(word.kind, ())) if word else []
        elif start:
            functions = [*compiler.functions, *(vocabulary.OVER_UNITS if compiler.attributes else ())]
            known = (_spelt(name) for names in compiler.known.values() for name in names)
            words = [*compiler.names, *(f"{name}(" for name in functions), *sorted(known)]
        else:
            words = []
        fitting = [word for word in dict.fromkeys(words) if word.lstrip('"').startswith(start)]
        return start, [] if start in (*fitting, "and", "or", "not", "in", "is") else fitting


def _is_finished(before: str) -> bool:
    return bool(re.search(r"[\w)\"\]]$", before)) and not re.search(r"\b(and|or|not|if|else|in|is)$", before)


def insertion_point(text: str, cursor: int) -> int:
    """Where a phrase goes: at the cursor if something is lacking there, or else after all that is around it."""
    if not _is_finished(text[:cursor].rstrip()):
        return cursor
    calls = open_calls(text[:cursor])
    depth = max((n for n, name in enumerate(calls, 1) if name in vocabulary.OVER_UNITS), default=0)
    ends = (end for end in range(cursor, len(text)) if len(open_calls(text[: end + 1])) < depth)
    return next(ends, len(text))


def joined(before: str, phrase: str, joint: str) -> str:
    """The text up to the cursor, with a phrase added in a way that makes sense."""
    before = re.sub(r"(?<=\()true$", "", before.rstrip())
    if not before or (joint == "+" and before.isdecimal()):
        return phrase
    if _is_finished(before):
        return f"{before} {joint} {phrase}"
    return f"{before}{' ' * (before[-1] != '(' and before != '-')}{phrase}"
