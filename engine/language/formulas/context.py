"""Compiling one scenario's formulas, and collecting what is wrong with them."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from hexwright.engine.base.chance import D6
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.markers import placed
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas import places, vocabulary
from hexwright.engine.language.formulas.compiler import Clause, Compiler
from hexwright.engine.language.formulas.operations import ANY_SCOPE
from hexwright.engine.language.formulas.values import (
    HEX,
    NO_UNIT,
    NOTHING,
    NUMBER,
    SIDE,
    TRUTH,
    UNIT,
    FormulaError,
    Getter,
    Word,
    constant,
)
from hexwright.engine.language.names import known_names
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Problem, Severity, quoted
from hexwright.schema.model.rules import Rules


def identifier(name: str) -> str:
    return name.lower().replace("-", "_")


def _marker_count(kind: str, per: str) -> Callable[..., int]:
    if per == "game":
        return lambda s: sum(m.kind == kind for m in placed(s.game))
    if per == "unit":
        return lambda s, piece: sum(m.kind == kind and m.unit == piece.number for m in placed(s.game))
    return lambda s, owner: sum(m.kind == kind and getattr(m, per) == owner for m in placed(s.game))


class FormulaContext:
    """A formula that makes no sense becomes one of the set-up's faults, and then gives 0."""

    def __init__(self, setup: Setup, rules: Rules, open_kinds: Collection[str]) -> None:
        self._faults = setup.faults
        self._found: set[Problem] = set()
        self._is_muted = False
        self.read: dict[str, tuple[Compiler, str]] = {}
        """Each formula's text, with the compiler that read it and the kind of value that it had to give."""
        self._names = dict(vocabulary.ALWAYS)
        self._attributes = {
            UNIT: dict(vocabulary.OF_A_UNIT),
            SIDE: dict(vocabulary.OF_A_SIDE),
            HEX: dict(places.OF_A_HEX),
            "card": dict(vocabulary.OF_A_CARD),
        }
        for number, side in enumerate(setup.sides):
            self._names.setdefault(
                identifier(side.id), Word(SIDE, lambda _, n=number: n, side.title, reads="")
            )
        for name, counter in rules.counters.items():
            reads = f"counter.{name}" if counter.per in ("game", "side") else "any"
            word = Word(NUMBER, setup.counters.reader(name), counter.name, reads=reads)
            self._add("counter", name, counter.per, word)
        for name, marker in rules.markers.items():
            reads = "markers" if marker.per in ("game", "side") else "any"
            self._add(
                "marker",
                name,
                marker.per,
                Word(NUMBER, _marker_count(name, marker.per), marker.name, reads=reads),
            )
        known = known_names(setup.scenario, rules)
        known |= {
            SIDE: [side.id for side in setup.sides],
            "unit type": known.pop("unit"),
            "section": list(setup.grid.areas["bottom"]),
            "card": [*rules.cards, *rules.strategy],
            "ground tag": {
                tag
                for each in (rules.terrain, rules.obstacles, rules.paths)
                for kind in each.values()
                for tag in kind.tags
            },
            "face": {*known["face"], *D6},
            **vocabulary.TERMS,
        }
        hexes = {label.lower(): number for number, label in setup.grid.labels.items()}
        kept = self._names.keys() - vocabulary.RESERVED.keys()
        self.rolling = Compiler(
            self._names, self._attributes, vocabulary.FUNCTIONS, known, open_kinds, hexes, kept
        )
        """For triggers, which may roll dice."""
        self.pure = self.rolling.without(*vocabulary.ROLLING)
        """For formulas that are evaluated repeatedly, and so must not roll dice."""
        ours = {UNIT: {**self._attributes[UNIT], **vocabulary.OF_A_UNIT}}
        self.for_shorthand = replace(self.rolling, attributes=self._attributes | ours)
        """No counter or marker takes the place of one of our words in it."""

    def _add(self, noun: str, name: str, per: str, word: Word) -> None:
        words, key = self._names if per == "game" else self._attributes[per], identifier(name)
        is_ours = words.get(key) in (vocabulary.OF_A_UNIT.get(key), vocabulary.OF_A_SIDE.get(key))
        gives_way = is_ours and key in vocabulary.YIELDING
        if (key in words and not gives_way) or (per == "game" and name in vocabulary.RESERVED):
            message = f"A {noun} cannot be called {quoted(name)}: formulas use that word already."
            self.fault("reserved-name", message, ("rules", f"{noun}s", name))
        else:
            words[key] = word

    @contextlib.contextmanager
    def muted(self, is_muted: bool = True) -> Iterator[None]:
        """For rules that were written out from shorthand. A mistake in those is reported of the key itself."""
        before, self._is_muted = self._is_muted, self._is_muted or is_muted
        try:
            yield
        finally:
            self._is_muted = before

    def fault(self, code: str, message: str, path: KeyPath, severity: Severity = "error") -> None:
        problem = Problem(severity, code, message, path)
        if problem not in self._found and not self._is_muted:
            self._found.add(problem)
            self._faults.append(problem)

    def _checked(self, make: Callable[[], Any], text: str, rule: str, path: KeyPath) -> Any:
        try:
            return make()
        except FormulaError as error:
            self.fault("bad-formula", f"{rule}, in {quoted(text)}: {error}", path)
            return None

    def compile(self, compiler: Compiler, text: str, kind: str, rule: str, path: KeyPath) -> Getter:
        if not self._is_muted:
            self.read[text] = compiler, kind
        getter: Getter | None = self._checked(lambda: compiler.compile(text, kind, rule), text, rule, path)
        return (
            getter
            or constant(kind, NO_UNIT if kind == UNIT else 0 if kind == SIDE else NOTHING.get(kind, "")).get
        )

    def optional(self, compiler: Compiler, text: str, kind: str, rule: str, path: KeyPath) -> Getter | None:
        return self.compile(compiler, text, kind, rule, path) if text else None

    def clauses(self, compiler: Compiler, text: str, rule: str, path: KeyPath) -> list[Clause]:
        """A condition in parts, each with what it reads."""
        if text and not self._is_muted:
            self.read[text] = compiler, TRUTH
        found = self._checked(lambda: compiler.clauses(text, rule), text, rule, path) if text else []
        return [Clause(lambda _: False, frozenset())] if found is None else found

    def arithmetic(self, text: str, numbers: Mapping[str, float], rule: str, path: KeyPath) -> float:
        """Evaluate a formula at once, from some named numbers."""
        names = {name: Word(NUMBER, lambda _, n=number: n, "") for name, number in numbers.items()}
        functions = {name: vocabulary.FUNCTIONS[name] for name in vocabulary.ARITHMETIC}
        getter = self.compile(Compiler(names, {}, functions, {}), text, NUMBER, rule, path)
        try:
            return cast(float, getter(ANY_SCOPE))
        except BrokenRule as error:
            self.fault("bad-formula", str(error), path)
            return 0
