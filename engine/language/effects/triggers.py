"""Triggers: rules that run a script at some moment, if a condition holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hexwright.engine.core.game import Game
from hexwright.engine.language.effects import limits
from hexwright.engine.language.effects.in_force import Rule
from hexwright.engine.language.effects.moments import TRIGGER_POINTS, knowing
from hexwright.engine.language.effects.owners import Binding, Holder, bind
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Script, start
from hexwright.engine.language.formulas import places
from hexwright.engine.language.formulas.compiler import Clause, Compiler
from hexwright.engine.language.formulas.values import SIDE, Getter, Paused, Scope
from hexwright.engine.language.formulas.vocabulary import ROLLING
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Trigger

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts

TEXT = ".text"
"""The name under which a scope keeps its event's text."""


@dataclass(eq=False)
class CompiledTrigger(Rule):
    source: Trigger
    script: Script

    def _use(self, scope: Scope) -> limits.Use | None:
        """What its `once` counts by. A rule that has an owner counts for that unit, in either role."""
        once, is_targets = self.source.once, self.holder.table and self.source.role == "target"
        return (
            limits.use_of(self.id, once, scope, scope.target if is_targets else scope.unit) if once else None
        )

    def is_spent(self, scope: Scope) -> bool:
        return (use := self._use(scope)) is not None and limits.used(scope, use) >= self.source.times

    def holds(self, scope: Scope, clauses: tuple[Clause, ...]) -> bool:
        scope.rule = self.title
        return not self.is_spent(scope) and all(clause.test(scope) for clause in clauses)

    def try_out(self, scope: Scope, clauses: tuple[Clause, ...]) -> bool:
        """Fire it for each of its owners that is involved. False if it surely has done nothing."""
        if self.binding.cases is None:
            return self.holds(scope, clauses) and self.fire(replace(scope))
        cases = tuple(case.paused() for case in self.binding.cases(scope))
        self._in_turn(scope.game, cases, clauses)
        return bool(cases)

    def _in_turn(self, game: Game, cases: tuple[Paused, ...], clauses: tuple[Clause, ...]) -> None:
        height = len(game.stack)
        for index, paused in enumerate(cases, 1):
            if self.holds(case := paused.resumed(game), clauses):
                self.fire(case)
            if game.outcome() or len(game.stack) > height:
                game.after(height, self._in_turn, cases[index:], clauses)
                return

    def resume(self, game: Game, paused: Paused) -> None:
        self.fire(paused.resumed(game))

    def fire(self, scope: Scope) -> bool:
        source = self.source
        if use := self._use(scope):
            limits.charge(scope, use)
            if limits.begins_with_question(source.do):
                scope.name(limits.ALLOWANCE, use)
        count_firing(scope.game, source.name)
        start(self.script, scope, "" if source.quiet else self.title)
        return True


def compile_trigger(
    trigger: Trigger, holder: Holder, path: KeyPath, scripts: "Scripts", compiler: Compiler
) -> Rule:
    formulas, point, name = scripts.formulas, TRIGGER_POINTS[trigger.when], trigger.name
    watched = replace(formulas.pure, seen={"side"})
    whose = formulas.optional(watched, trigger.side, SIDE, name, (*path, "side"))
    compiler = knowing(compiler, trigger.when).with_names(*("side", "enemy") * bool(whose))
    binding, clauses = bind(holder, trigger.role, compiler), []
    if point.only:
        clauses.append(Clause(lambda s: s.values[TEXT] == point.only, frozenset({"any"})))
    if whose and "side" in point.names:
        clauses.append(Clause(lambda s: s.side == whose(s), frozenset(watched.seen)))
    elif whose:
        binding = _for_side(binding, whose)
    if trigger.zone:
        inside = lambda s: places.inside(s.place_of(s.unit), places.zone(s, trigger.zone))  # noqa: E731
        clauses.append(Clause(inside, frozenset({"unit", "place"})))
    if "unit" not in binding.compiler.names and (trigger.zone or "unit" in (trigger.once or "")):
        message = f"{name}: there is no unit when {point.words}, so it cannot go by zone or by unit."
        formulas.fault("bad-trigger", message, (*path, "zone" if trigger.zone else "once"))
    if "target" in (trigger.once or "") and "target" not in binding.compiler.names:
        message = f"{name}: there is no target when {point.words}, so it cannot go by target."
        formulas.fault("bad-trigger", message, (*path, "once"))
    # The button for an action is shown or not, so its condition is asked again and again.
    asked = binding.compiler.without(*ROLLING) if "instead" in trigger.when else binding.compiler
    clauses += formulas.clauses(asked, trigger.condition, name, (*path, "if"))
    script = scripts.compile(trigger.do, binding.compiler, name, path)
    title = scripts.credit(path, name)
    return CompiledTrigger(
        path, title, point.event, holder, binding, [*binding.clauses, *clauses], trigger, script
    )


def _for_side(binding: Binding, whose: Getter) -> Binding:
    """A moment that has no side is given the trigger's."""

    def cases(scope: Scope) -> Iterator[Scope]:
        sided = replace(scope, side=whose(scope))
        yield from binding.cases(sided) if binding.cases else (sided,)

    return binding._replace(cases=cases, fills=True)
