"""Lists of effects, and the tables and choices that they call on: compiled once, and run in order."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from hexwright.engine.actions import Action, Event
from hexwright.engine.effects.deeds import DEEDS, Case
from hexwright.engine.effects.runaway import count_firing
from hexwright.engine.formulas import NUMBER, SIDE, TRUTH, UNIT, Compiler, FormulaError, Getter, Scope
from hexwright.engine.formulas.values import NO_UNIT
from hexwright.engine.formulas.workshop import Workshop
from hexwright.engine.memo import Memo
from hexwright.engine.pieces import Piece
from hexwright.engine.steps import Decision, Then
from hexwright.engine.words import listed
from hexwright.schema import tables
from hexwright.schema.data import KeyPath
from hexwright.schema.effects import VERBS, Choice, Effect, Table, verbs_of
from hexwright.schema.rules import Rules

if TYPE_CHECKING:
    from hexwright.engine.game import Game

Deed: TypeAlias = Callable[[Scope], None]
Script: TypeAlias = tuple[Deed, ...]

_AMOUNTS = {"change": "by", "set": "to"} | {
    verb: verb for verb in ("score", "draw", "damage", "strike", "heal")
}
_REROLLS = 200
"""After so many rolls that no row accepts, a table gives nothing."""


def run(game: "Game", script: Script, scope: Scope) -> None:
    """Do each deed in turn. Where one leaves a player a choice, the rest wait for it."""
    if scope.game is not game:
        scope = moved_to(game, scope)
    for index, deed in enumerate(script, 1):
        height = len(game.stack)
        deed(scope)
        if game.outcome():
            return
        if len(game.stack) > height and index < len(script):
            game.stack.insert(height, Then(run, script[index:], scope))
            return


def moved_to(game: "Game", scope: Scope) -> Scope:
    """The same case in a copy of the game."""
    unit, target, other = (
        p if p is NO_UNIT else game.pieces[p.number] for p in (scope.unit, scope.target, scope.other)
    )
    return replace(scope, game=game, unit=unit, target=target, other=other)


class _Branch(NamedTuple):
    """A table's row or a choice's option."""

    name: str
    applies: Getter | None
    script: Script
    appeal: Getter | None = None


class Scripts:
    def __init__(self, rules: Rules, workshop: Workshop, credit: Callable[[KeyPath, str], str]) -> None:
        self._rules, self._workshop, self._credit = rules, workshop, credit
        # Any trigger may call on a table or a choice, so they are given a side and a unit, if there is one.
        compiler = workshop.rolling.with_names("side", "enemy", "unit", "target")
        self._tables = {name: self._table(name, table, compiler) for name, table in rules.tables.items()}
        self._choices = {name: self._choice(name, choice, compiler) for name, choice in rules.choices.items()}

    def compile(self, effects: tuple[Effect, ...], compiler: Compiler, rule: str, path: KeyPath) -> Script:
        deeds = (self._deed(effect, compiler, rule, (*path, "do", n)) for n, effect in enumerate(effects))
        return tuple(deed for deed in deeds if deed)

    def _deed(self, effect: Effect, compiler: Compiler, rule: str, path: KeyPath) -> Deed | None:
        workshop, verbs = self._workshop, verbs_of(effect)
        if len(verbs) != 1:
            wrong = (
                f"does {listed(verbs)} at once. Give each its own line"
                if verbs
                else "does not say what to do"
            )
            workshop.fault("bad-effect", f"{rule}: an effect {wrong}. It can: {listed(VERBS, 'or')}.", path)
            return None
        among = None
        if effect.each:
            compiler = compiler.with_names("other")
            among = workshop.compile(compiler, effect.each, TRUTH, rule, (*path, "for_each"))
        applies = workshop.optional(compiler, effect.condition, TRUTH, rule, (*path, "if"))
        act = self._act(effect, verbs[0], compiler, rule, path)

        def once(scope: Scope) -> None:
            if applies is None or applies(scope):
                act(scope)

        def for_each(scope: Scope) -> None:
            assert among
            cases = [replace(scope, other=piece) for piece in scope.game.army[0] + scope.game.army[1]]
            run(
                scope.game,
                tuple(_with_other(once, case.other.number) for case in cases if among(case)),
                scope,
            )

        return for_each if among else once

    def _whose(
        self, effect: Effect, verb: str, compiler: Compiler, rule: str, path: KeyPath
    ) -> tuple[Getter, Getter]:
        """The side and the unit that an effect falls on."""
        counter = self._rules.counters.get(effect.change or effect.set)
        if counter:
            needs = {counter.per}
        elif verb in ("roll_on", "offer"):
            needs = {"side"} if verb == "offer" else set()
        else:
            needs = {"side"} if "for" in VERBS[verb] and effect.end != "draw" else set()
            needs |= (
                {"unit"} if "on" in VERBS[verb] and not effect.at and verb not in ("change", "set") else set()
            )
        own_unit = "other" if effect.each else "unit"
        own_side = "other.side" if effect.each and "side" not in compiler.names else "side"
        getters = []
        for noun, text, own, key in (
            (SIDE, effect.side, own_side, "for"),
            (UNIT, effect.unit, own_unit, "on"),
        ):
            if not text and own.partition(".")[0] not in compiler.names:
                if noun in needs:
                    hint = "“for”, such as “for: first”" if noun == SIDE else "“for_each”, or “at” a zone"
                    self._workshop.fault("bad-effect", f"{rule}: “{verb}” needs a {noun}. Add {hint}.", path)
                getters.append((lambda s: s.game.active) if noun == SIDE else (lambda s: NO_UNIT))
            else:
                getters.append(self._workshop.compile(compiler, text or own, noun, rule, (*path, key)))
        return getters[0], getters[1]

    def _act(self, effect: Effect, verb: str, compiler: Compiler, rule: str, path: KeyPath) -> Deed:
        if verb == "say":
            words = self._wording(effect.say, compiler, rule, (*path, "say"))
            return lambda scope: scope.game.emit(Event("note", text=words(scope)))
        side_of, unit_of = self._whose(effect, verb, compiler, rule, path)
        if verb in ("roll_on", "offer"):

            def call(scope: Scope) -> None:
                piece = unit_of(scope)
                inner = replace(scope, side=side_of(scope), unit=piece, place=scope.place_of(piece))
                (self._tables[effect.roll_on] if verb == "roll_on" else self._choices[effect.offer])(inner)

            return call
        key, deed = _AMOUNTS.get(verb, ""), DEEDS[verb]
        text = getattr(effect, key, "") or ("1" if verb == "change" else "0")
        if verb == "set" and not effect.to:
            self._workshop.fault("bad-effect", f"{rule}: “set” needs “to”, the counter's new value.", path)
        amount = self._workshop.compile(compiler, text, NUMBER, rule, (*path, key))

        def act(scope: Scope) -> None:
            side = side_of(scope)
            if side in (0, 1):
                deed(Case(effect, scope, rule, side, unit_of(scope), int(amount(scope))))

        return act

    def _wording(self, text: str, compiler: Compiler, rule: str, path: KeyPath) -> Callable[[Scope], str]:
        parts = re.split(r"\{([^{}]*)\}", text)
        blanks = [
            (self._workshop.compile(compiler, part, "", rule, path), _kind(compiler, part))
            for part in parts[1::2]
        ]

        def say(scope: Scope) -> str:
            words = parts.copy()
            words[1::2] = [_in_words(scope, kind, get(scope)) for get, kind in blanks]
            return "".join(words)

        return say

    def _table(self, name: str, table: Table, compiler: Compiler) -> Deed:
        path, workshop = ("rules", "tables", name), self._workshop
        title = self._credit(path, table.name)
        plus = workshop.optional(compiler, table.plus, NUMBER, table.name, (*path, "plus"))
        compiler = compiler.with_names("rolled")
        rows = [
            _Branch(
                row.name,
                workshop.optional(compiler, row.condition, TRUTH, table.name, (*path, "rows", number, "if")),
                self.compile(row.do, compiler, table.name, (*path, "rows", number)),
            )
            for number, row in enumerate(table.rows)
        ]
        faces, (low, high) = tuple(map(str, range(1, table.die + 1))), tables.ends(table)
        row_of: Memo[int, int | None] = Memo(lambda total: tables.row_for(table, total))

        def roll(scope: Scope) -> None:
            game = scope.game
            count_firing(game, table.name)
            for _ in range(_REROLLS):
                dice = game.roll(table.dice, faces)
                total = sum(map(int, dice))
                case = replace(scope, rolled=max(low, min(high, total + int(plus(scope)))) if plus else total)
                if (number := row_of[case.rolled]) is None:
                    return
                row, branch, tally = table.rows[number], rows[number], f"table.{name}.{number}"
                spent = row.limit is not None and game.state.get(tally, 0) >= row.limit
                if not spent and (branch.applies is None or branch.applies(case)):
                    game.state[tally] = game.state.get(tally, 0) + 1
                    game.emit(
                        Event("table", scope.side, words=dice, text=f"{title}: {row.name or case.rolled}")
                    )
                    run(game, (*branch.script, roll) if row.reroll else branch.script, case)
                    return

        return roll

    def _choice(self, name: str, choice: Choice, compiler: Compiler) -> Deed:
        workshop, options = self._workshop, []
        pure = replace(compiler, functions=workshop.pure.functions)
        ask = self._wording(choice.ask or choice.name, pure, choice.name, ("rules", "choices", name, "ask"))
        for number, option in enumerate(choice.options):
            path = ("rules", "choices", name, "options", number)
            options.append(
                _Branch(
                    option.name or f"Option {number + 1}",
                    workshop.optional(pure, option.condition, TRUTH, choice.name, (*path, "if")),
                    self.compile(option.do, compiler, choice.name, path),
                    workshop.optional(pure, option.appeal, NUMBER, choice.name, (*path, "appeal")),
                )
            )

        def offer(scope: Scope) -> None:
            count_firing(scope.game, choice.name)
            open_ = tuple(option for option in options if option.applies is None or option.applies(scope))
            appeals = tuple(option.appeal(scope) if option.appeal else 0 for option in open_)
            if open_ and scope.side in (0, 1):
                scope.game.push(Choose(scope.side, ask(scope), open_, appeals, scope))

        return offer


def _with_other(deed: Deed, number: int) -> Deed:
    return lambda scope: deed(replace(scope, other=scope.game.pieces[number]))


def _kind(compiler: Compiler, text: str) -> str:
    try:
        return compiler.kind_of(text)
    except (FormulaError, ArithmeticError, RecursionError):
        return NUMBER


def _in_words(scope: Scope, kind: str, value: object) -> str:
    if kind == SIDE and isinstance(value, int):
        return scope.game.setup.sides[value].title
    if isinstance(value, Piece):
        return (
            f"{value.name} at {scope.game.grid.label(scope.place_of(value))}"
            if value is not NO_UNIT
            else "nobody"
        )
    if kind == TRUTH:
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


@dataclass(slots=True)
class Choose(Decision):
    kind = "choose"
    side: int
    question: str
    options: tuple[_Branch, ...]
    appeals: tuple[float, ...]
    _scope: Scope

    def best(self) -> list[Action]:
        """The options that their author rates highest."""
        top = max(self.appeals)
        return [
            Action("choose", amount=number) for number, appeal in enumerate(self.appeals) if appeal == top
        ]

    def waits(self, game: "Game") -> bool:
        return len(self.options) > 1 and (game.command.interrupts or self.side == game.active)

    def run(self, game: "Game") -> None:
        self.carry_out(game, self.best()[0])

    def actions(self, game: "Game") -> list[Action]:
        return [Action("choose", amount=number) for number in range(len(self.options))]

    def prompt(self, game: "Game") -> str:
        return self.question

    def label(self, game: "Game", action: Action) -> str:
        return self.options[action.amount].name

    def carry_out(self, game: "Game", action: Action) -> None:
        option = self.options[action.amount]
        if len(self.options) > 1:
            game.emit(Event("chose", self.side, text=option.name))
        run(game, option.script, self._scope)
