"""A designer's question, put to a player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import (
    Instruction,
    Question,
    Script,
    drop_heading,
    restored,
    run,
    withheld,
)
from hexwright.engine.language.effects.templates import wording
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.values import NUMBER, TRUTH, Paused, Scope
from hexwright.engine.language.formulas.vocabulary import ROLLING
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Option

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts


class Answer(NamedTuple):
    """An option that is on offer."""

    name: str
    appeal: float
    script: Script
    scope: Paused
    target: int = -1
    """The unit that it picks, if the option is offered for each of several."""


def offering(name: str, scripts: "Scripts", compiler: Compiler) -> Instruction:
    choice, path = scripts.rules.choices[name], ("rules", "choices", name)
    question = choice.ask or choice.name
    ask = wording(scripts.formulas, compiler.without(*ROLLING), question, choice.name, (*path, "ask"))
    options = [
        _option(option, f"Option {number + 1}", scripts, compiler, choice.name, (*path, "options", number))
        for number, option in enumerate(choice.options)
    ]

    def offer(scope: Scope) -> None:
        count_firing(scope.game, choice.name)
        if answers := tuple(answer for option in options for answer in option(scope)):
            values = withheld(scope, scope.side).values
            known = tuple(each._replace(scope=each.scope._replace(values=values)) for each in answers)
            scope.game.push(Choose(scope.side, ask(scope), known))

    return offer


def _option(
    option: Option, unnamed: str, scripts: "Scripts", compiler: Compiler, rule: str, path: KeyPath
) -> Callable[[Scope], Iterator[Answer]]:
    compiler = compiler.over("other") if option.each else compiler
    formulas, pure = scripts.formulas, compiler.without(*ROLLING)
    name = wording(formulas, pure, option.name or unnamed, rule, (*path, "name"))
    among = formulas.optional(pure, option.each, TRUTH, rule, (*path, "for_each"))
    applies = formulas.optional(pure, option.condition, TRUTH, rule, (*path, "if"))
    appeal = formulas.optional(pure, option.appeal, NUMBER, rule, (*path, "appeal"))
    script = scripts.compile(option.do, compiler, rule, path)

    def answers(scope: Scope) -> Iterator[Answer]:
        cases = [scope]
        if among:
            known = (p for army in scope.game.army for p in army if p.side == scope.side or not p.hidden)
            cases = [case for case in (replace(scope, other=piece) for piece in known) if among(case)]
        for case in cases:
            if applies is None or applies(case):
                picked = case.other.number if among else -1
                yield Answer(name(case), appeal(case) if appeal else 0, script, case.paused(), picked)

    return answers


@dataclass(slots=True)
class Choose(Question):
    kind = "choose"
    side: int
    question: str
    options: tuple[Answer, ...]

    def best(self) -> list[Action]:
        """The options that their author rates highest."""
        top = max(option.appeal for option in self.options)
        return [action for action in self._actions() if self.options[action.amount].appeal == top]

    def _actions(self) -> list[Action]:
        return [Action("choose", target=option.target, amount=n) for n, option in enumerate(self.options)]

    def waits(self, game: Game) -> bool:
        return len(self.options) > 1 and game.chooses(self.side)

    def run(self, game: Game) -> None:
        self.carry_out(game, self.best()[0])

    def actions(self, game: Game) -> list[Action]:
        return self._actions()

    def prompt(self, game: Game) -> str:
        return self.question

    def label(self, game: Game, action: Action) -> str:
        return self.options[action.amount].name

    def carry_out(self, game: Game, action: Action) -> None:
        option = self.options[action.amount]
        drop_heading(game)  # The option's own name says what it is about.
        if len(self.options) > 1:
            game.emit(Event("chose", self.side, text=option.name))
        run(game, option.script, restored(game, option.scope))
