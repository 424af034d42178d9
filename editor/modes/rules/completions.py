"""What a formula can say at some place in the rules, as menus and as completions. No Qt."""

import keyword
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.editor.widgets.choices import in_words
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.english import noun_for
from hexwright.engine.language.formulas.values import NUMBER, SIDE, TRUTH, UNIT, Word
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import KeyPath
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.scenario import Scenario

_PROBE = "what_can_be_said_here"
_COMPARISONS = {"is at least…": ">=", "is at most…": "<=", "is exactly…": "=="}


class Phrase(NamedTuple):
    title: str
    text: str = ""
    meaning: str = ""
    more: Sequence["Phrase"] = ()
    """For a submenu, in place of a text."""


def _spelt(name: str) -> str:
    plain = all(part.isidentifier() and not keyword.iskeyword(part) for part in name.split("-"))
    return name if plain else f'"{name}"'


class Completions:
    def __init__(self, scenario: Scenario, path: KeyPath) -> None:
        """The engine knows which words a formula may use, so put one at the path and see how it is read."""
        formulas = house_rules_of(assemble(set_at(scenario, path, _PROBE))).formulas
        # A rule that is switched off is not read at all.
        anywhere = formulas.rolling.with_names(*vocabulary.SOMETIMES), TRUTH
        found = next((how for text, how in formulas.read.items() if _PROBE in text), anywhere)
        self._compiler: Compiler = found[0]
        self.kind: str = found[1]
        """The kind of value that the formula must give."""

    @property
    def takes_one_word(self) -> bool:
        return self.kind not in (NUMBER, TRUTH)

    def _named(self, kind: str) -> list[str]:
        """The words for things of a kind, those that the rule's own event gives first."""
        names = [name for name, word in self._compiler.names.items() if word.kind == kind]
        names.sort(key=lambda name: (name not in vocabulary.SOMETIMES, name in vocabulary.ALWAYS))
        return names if kind in self._compiler.attributes else sorted(self._compiler.known.get(kind, ()))

    def phrases(self) -> list[Phrase]:
        names, functions = self._compiler.names, self._compiler.functions
        if self.takes_one_word:
            meanings = {name: word.meaning for name, word in names.items()}
            return [Phrase(_title(n), _spelt(n), meanings.get(n, "")) for n in self._named(self.kind)]
        owners = [name for kind in self._compiler.attributes for name in self._named(kind)]
        about = [
            Phrase(_title(name), "", names[name].meaning, list(self._about(name)))
            for name in owners
            if name == "active" or name not in vocabulary.ALWAYS
        ]
        plain = [self._value(_title(name), name, word) for name, word in names.items() if name not in owners]
        others = [self._call(name, word) for name, word in functions.items() if not self._is_about(word)]
        found = [*about, *plain, Phrase("Dice and sums", more=[*filter(None, others), *self._over_units()])]
        return [phrase for phrase in found if phrase and (phrase.text or phrase.more)]

    def _is_about(self, function: Word) -> bool:
        return bool(function.takes) and function.takes[0] in self._compiler.attributes

    def _about(self, name: str) -> Iterator[Phrase]:
        word = self._compiler.names[name]
        found = [self._value("Is", name, word)] if word.kind == SIDE else []
        for key, attribute in self._compiler.attributes[word.kind].items():
            found.append(self._value(in_words(key), f"{name}.{key}", attribute))
        for key, function in self._compiler.functions.items():
            if function.takes[:1] == (word.kind,):
                found.append(self._call(key, function, name))
        return filter(None, found)

    def _value(self, title: str, text: str, word: Word) -> Phrase | None:
        """A value as it is, or where a condition is wanted, the ways to test it."""
        if self.kind == NUMBER:
            return Phrase(title, text, word.meaning) if word.kind == NUMBER else None
        if word.kind == NUMBER:
            tests = [Phrase(words, f"{text} {sign} 1") for words, sign in _COMPARISONS.items()]
        elif word.kind == TRUTH:
            tests = [Phrase("yes", text), Phrase("no", f"not {text}")]
        else:
            others = [name for name in self._named(word.kind) if name != text]
            tests = [Phrase(_title(name), f"{text} == {_spelt(name)}") for name in others]
        return Phrase(title, "", word.meaning, tests) if tests else None

    def _call(self, name: str, word: Word, *given: str) -> Phrase | None:
        """A function, with a submenu for each argument that has to be chosen."""
        title = in_words(name)
        if len(given) == len(word.takes):
            return self._value(title, f"{name}({', '.join(given)})", word)
        kind = word.takes[len(given)]
        if kind in (NUMBER, TRUTH):
            return self._call(name, word, *given, "1")
        options = [each for each in self._named(kind) if kind != UNIT or each not in given]
        calls = ((each, self._call(name, word, *given, _spelt(each))) for each in options)
        more = [call._replace(title=_title(each), meaning="") for each, call in calls if call]
        return Phrase(title, "", word.meaning, more) if more else None

    def _over_units(self) -> Iterator[Phrase]:
        if self._compiler.attributes and "other" not in self._compiler.names:
            for name, meaning in vocabulary.OVER_UNITS.items():
                example = re.sub(r"== \w+", f"== {self._named(SIDE)[0]}", meaning.split("`")[1])
                word = Word(NUMBER, int, meaning.replace("`", ""))
                yield from filter(None, [self._value(f"{in_words(name)} over units", example, word)])

    def completions(self, before: str) -> tuple[str, list[str]]:
        """The unfinished word at the end of some text, and the words that it could be."""
        compiler = self._compiler
        match = re.search(r"(?:(\w+)\.)?([^\W\d]\w*|)$", before.lower())
        owner, start = match.groups() if match else (None, "")
        if owner:
            word = compiler.names.get(owner) or vocabulary.SOMETIMES.get(owner)
            words = list(compiler.attributes.get(word.kind, ())) if word else []
        elif start:
            functions = [*compiler.functions, *(vocabulary.OVER_UNITS if compiler.attributes else ())]
            known = (_spelt(name) for names in compiler.known.values() for name in names)
            words = [*compiler.names, *(f"{name}(" for name in functions), *sorted(known)]
        else:
            words = []
        fitting = [word for word in dict.fromkeys(words) if word.lstrip('"').startswith(start)]
        return start, [] if start in (*fitting, "and", "or", "not", "in", "is") else fitting


def _title(name: str) -> str:
    return in_words(noun_for(name))


def joined(before: str, phrase: str, kind: str) -> str:
    """The text up to the cursor, with a phrase added in a way that makes sense."""
    before = before.rstrip()
    if not before or (kind == NUMBER and before.isdecimal()):
        return phrase
    if re.search(r"[\w)\"\]]$", before) and not re.search(r"\b(and|or|not|if|else|in|is)$", before):
        return f"{before} {'and' if kind == TRUTH else '+'} {phrase}"
    return f"{before}{' ' * (before[-1] != '(' and before != '-')}{phrase}"
