"""Compiling lists of effects."""

from collections.abc import Callable
from dataclasses import replace

from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import Event
from hexwright.engine.language.effects.choices import offering
from hexwright.engine.language.effects.running import Instruction, Script, run
from hexwright.engine.language.effects.tables import rolling_on
from hexwright.engine.language.effects.templates import wording
from hexwright.engine.language.effects.verbs import VERB_FUNCTIONS, Call
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.values import NO_UNIT, NUMBER, SIDE, TRUTH, UNIT, Getter, Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import VERBS, Effect, stray_keys, verbs_of
from hexwright.schema.model.rules import Rules

_AMOUNTS = {"change": "by", "set": "to"} | {
    verb: verb for verb in ("score", "draw", "damage", "strike", "heal")
}


class Scripts:
    def __init__(self, rules: Rules, formulas: FormulaContext, credit: Callable[[KeyPath, str], str]) -> None:
        self._rules, self.formulas, self.credit = rules, formulas, credit
        # Any trigger may call on a table or a choice, so they are given a side and a unit, if there is one.
        compiler = formulas.rolling.with_names("side", "enemy", "unit", "target")
        self._tables = {name: rolling_on(name, table, self, compiler) for name, table in rules.tables.items()}
        self._choices = {name: offering(name, each, self, compiler) for name, each in rules.choices.items()}

    def compile(self, effects: tuple[Effect, ...], compiler: Compiler, rule: str, path: KeyPath) -> Script:
        instructions = (
            self._instruction(effect, compiler, rule, (*path, "do", n)) for n, effect in enumerate(effects)
        )
        return tuple(instruction for instruction in instructions if instruction)

    def _instruction(
        self, effect: Effect, compiler: Compiler, rule: str, path: KeyPath
    ) -> Instruction | None:
        formulas, verbs = self.formulas, verbs_of(effect)
        if len(verbs) != 1:
            several = f"does {listed(verbs)} at once. Give each its own line"
            wrong = several if verbs else "does not say what to do"
            formulas.fault("bad-effect", f"{rule}: an effect {wrong}. It can: {listed(VERBS, 'or')}.", path)
            return None
        for key in stray_keys(effect, verbs[0]):
            takes = listed((f"“{each}”" for each in (*VERBS[verbs[0]], "if", "for_each")), "or")
            message = f"{rule}: “{key}” has no effect on “{verbs[0]}”, which takes {takes}."
            formulas.fault("stray-key", message, (*path, key), "warning")
        among = None
        if effect.each:
            compiler = compiler.with_names("other")
            among = formulas.compile(compiler, effect.each, TRUTH, rule, (*path, "for_each"))
        applies = formulas.optional(compiler, effect.condition, TRUTH, rule, (*path, "if"))
        act = self._act(effect, verbs[0], compiler, rule, path)

        def once(scope: Scope) -> None:
            if applies is None or applies(scope):
                act(scope)

        def for_each(scope: Scope) -> None:
            assert among
            cases = [replace(scope, other=piece) for piece in scope.game.army[0] + scope.game.army[1]]
            script = tuple(_with_other(once, case.other.number) for case in cases if among(case))
            run(scope.game, script, scope)

        return for_each if among else once

    def _whose(
        self, effect: Effect, verb: str, compiler: Compiler, rule: str, path: KeyPath
    ) -> tuple[Getter, Getter]:
        """The side and the unit that an effect falls on."""
        counter = self._rules.counters.get(effect.change or effect.set)
        needs: set[str]
        if verb in ("change", "set"):
            needs = {counter.per} if counter else set()
        elif verb in ("roll_on", "offer"):
            needs = {"side"} if verb == "offer" else set()
        else:
            needs = {"side"} if "for" in VERBS[verb] and effect.end != "draw" else set()
            needs |= {"unit"} if "on" in VERBS[verb] and not effect.at else set()
        own_unit = "other" if "other" in compiler.names else "unit"
        own_side = "other.side" if effect.each and "side" not in compiler.names else "side"
        getters = []
        wanted = (SIDE, effect.side, own_side, "for"), (UNIT, effect.unit, own_unit, "on")
        for noun, text, own, key in wanted:
            if not text and own.partition(".")[0] not in compiler.names:
                if noun in needs:
                    hint = "“for”, such as “for: first”" if noun == SIDE else "“for_each”, or “at” a zone"
                    self.formulas.fault("bad-effect", f"{rule}: “{verb}” needs a {noun}. Add {hint}.", path)
                getters.append((lambda s: s.game.active) if noun == SIDE else (lambda s: NO_UNIT))
            else:
                getters.append(self.formulas.compile(compiler, text or own, noun, rule, (*path, key)))
        return getters[0], getters[1]

    def _act(self, effect: Effect, verb: str, compiler: Compiler, rule: str, path: KeyPath) -> Instruction:
        if verb == "say":
            words = wording(self.formulas, compiler, effect.say, rule, (*path, "say"))
            return lambda scope: scope.game.emit(Event("note", text=words(scope)))
        side_of, unit_of = self._whose(effect, verb, compiler, rule, path)
        if verb in ("roll_on", "offer"):

            def call(scope: Scope) -> None:
                side, piece = side_of(scope), unit_of(scope)
                called = self._tables[effect.roll_on] if verb == "roll_on" else self._choices[effect.offer]
                if side in (0, 1):
                    called(replace(scope, side=side, unit=piece, place=scope.place_of(piece)))

            return call
        key, instruction = _AMOUNTS.get(verb, ""), VERB_FUNCTIONS[verb]
        text = getattr(effect, key, "") or ("1" if verb == "change" else "0")
        if verb == "set" and not effect.to:
            self.formulas.fault("bad-effect", f"{rule}: “set” needs “to”, the counter's new value.", path)
        amount = self.formulas.compile(compiler, text, NUMBER, rule, (*path, key))

        def act(scope: Scope) -> None:
            side = side_of(scope)
            if side in (0, 1):
                instruction(Call(effect, scope, rule, side, unit_of(scope), int(amount(scope))))

        return act


def _with_other(instruction: Instruction, number: int) -> Instruction:
    return lambda scope: instruction(replace(scope, other=scope.game.pieces[number]))
