"""Compiling one scenario's formulas, and collecting what is wrong with them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import cast

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.counters import Counters
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Compiler, without
from hexwright.engine.language.formulas.operations import ANY_SCOPE
from hexwright.engine.language.formulas.values import NUMBER, SIDE, UNIT, FormulaError, Getter, Scope
from hexwright.engine.language.formulas.vocabulary import Word
from hexwright.engine.language.names import known_names
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Problem, Severity, quoted


def _nothing(_scope: Scope) -> int:
    return 0


def _identifier(name: str) -> str:
    return name.lower().replace("-", "_")


class FormulaContext:
    """A formula that makes no sense becomes one of the set-up's faults, and then gives 0."""

    def __init__(self, setup: Setup, counters: Counters, open_kinds: Collection[str]) -> None:
        self._faults = setup.faults
        self._found: set[Problem] = set()
        self.read: dict[str, tuple[Compiler, str]] = {}
        """Each formula's text, with the compiler that read it and the kind of value that it had to give."""
        names = dict(vocabulary.ALWAYS)
        attributes = {UNIT: dict(vocabulary.OF_A_UNIT), SIDE: dict(vocabulary.OF_A_SIDE)}
        for number, side in enumerate(setup.sides):
            names.setdefault(_identifier(side.id), Word(SIDE, lambda _, n=number: n, side.title))
        for name, counter in setup.rules.counters.items():
            words = names if counter.per == "game" else attributes[counter.per]
            if _identifier(name) in words or (counter.per == "game" and name in vocabulary.SOMETIMES):
                message = f"A counter cannot be called {quoted(name)}: formulas use that word already."
                self.fault("reserved-name", message, ("rules", "counters", name))
            else:
                words[_identifier(name)] = Word(NUMBER, counters.reader(name), counter.name)
        known = known_names(setup.scenario, setup.rules)
        known |= {
            SIDE: [side.id for side in setup.sides],
            "unit type": known.pop("unit"),
            "section": list(setup.grid.areas["bottom"]),
        }
        self.rolling = Compiler(
            names, attributes, without(vocabulary.FUNCTIONS, ["showing"]), known, open_kinds
        )
        """For triggers, which may roll dice."""
        self.pure = replace(self.rolling, functions=without(self.rolling.functions, vocabulary.ROLLING))
        """For formulas that are evaluated repeatedly, and so must not roll dice."""

    def fault(self, code: str, message: str, path: KeyPath, severity: Severity = "error") -> None:
        problem = Problem(severity, code, message, path)
        if problem not in self._found:
            self._found.add(problem)
            self._faults.append(problem)

    def compile(self, compiler: Compiler, text: str, kind: str, rule: str, path: KeyPath) -> Getter:
        self.read[text] = compiler, kind
        try:
            return compiler.compile(text, kind, rule)
        except FormulaError as error:
            self.fault("bad-formula", f"{rule}, in {quoted(text)}: {error}", path)
            return _nothing

    def optional(self, compiler: Compiler, text: str, kind: str, rule: str, path: KeyPath) -> Getter | None:
        return self.compile(compiler, text, kind, rule, path) if text else None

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
