"""Conditions that can never be true."""

import ast
from collections.abc import Iterator, Mapping

from hexwright.engine.checks.dead.entries import Entry, Reading
from hexwright.engine.checks.dead.solver import Solver
from hexwright.engine.checks.dead.terms import Terms
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.reading import parse
from hexwright.engine.language.formulas.values import TRUTH, FormulaError
from hexwright.schema.base.problems import Problem, quoted
from hexwright.schema.model.effects import Modifier, Trigger


def problems(reading: Reading) -> Iterator[Problem]:
    read: Mapping[str, tuple[Compiler, str]] = house_rules_of(reading.setup).formulas.read
    faulty = {fault.path for fault in reading.setup.faults}
    for entry in reading.entries if read else ():
        for key, text in entry.given.items():
            is_condition = isinstance(text, str) and text in read and read[text][1] == TRUTH
            if is_condition and key not in ("name", "description") and (*entry.path, key) not in faulty:
                message = _why_never(entry, text, read[text][0])
                if message and not entry.is_parameter(key):
                    yield entry.warning("never-true", key, message)


def _why_never(entry: Entry, text: str, compiler: Compiler) -> str:
    try:
        tree = parse(text, compiler._is_name)
        # A plain “false” is a way to switch a rule off.
        if isinstance(tree, ast.Constant):
            return ""
        solver = Solver(Terms(entry.reading.setup, compiler, tree, _given_names(entry)))
        part = solver.impossible_part(tree)
    except (FormulaError, ArithmeticError, RecursionError):
        return ""
    if part is None:
        return ""
    subject = quoted(text) if not solver.is_possible(tree) else f"part of {quoted(text)}"
    why = solver.limit_on(part) or (
        "Its parts cannot all hold at once. Did you mean “or”?" if isinstance(part, ast.BoolOp) else ""
    )
    return f"{subject} can never be true. {why}".strip()


def _given_names(entry: Entry) -> tuple[str, ...]:
    """The names that the rule's moment gives. Where they are filled in from an owner, less is known of them."""
    rule = entry.within(Modifier, Trigger)
    if rule is None:
        return ()
    if isinstance(rule.record, Modifier):
        return QUANTITIES[rule.record.changes].names
    return () if rule.record.when == "counter-changes" else TRIGGER_POINTS[rule.record.when].names
