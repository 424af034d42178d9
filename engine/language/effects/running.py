"""Carrying out a compiled list of effects."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from hexwright.engine.base.chance import Stream
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision, Step
from hexwright.engine.language.formulas.values import Paused, Scope

Rest: TypeAlias = Callable[["Script"], None]
"""What an instruction gives back if it takes over the rest of the script, to do later or never."""
Instruction: TypeAlias = Callable[[Scope], Rest | None]
Script: TypeAlias = tuple[Instruction, ...]

SECRETS = ".secrets"
"""The name under which a scope lists what one side has picked in secret: its name, side and alternatives."""
_DEEPEST = 12
"""Tables within tables beyond this go on from the game's own stack, which unlike Python's has no limit."""


def stop(_rest: Script) -> None:
    """Skip the rest."""


class Question(Decision):
    """A choice that a rule has put to a player."""

    __slots__ = ()


class Waiting(Step):
    """The rest of a script."""

    __slots__ = ("scope", "script")

    def __init__(self, script: Script, scope: Paused) -> None:
        self.script, self.scope = script, scope

    def run(self, game: Game) -> None:
        run(game, self.script, self.scope.resumed(game))


def run(game: Game, script: Script, scope: Scope) -> None:
    """Do each instruction in turn. Where one leaves a player a choice, the rest wait for it."""
    if scope.depth > _DEEPEST:
        game.push(Waiting(script, scope.paused()))
        return
    for index, instruction in enumerate(script, 1):
        height = len(game.stack)
        rest = instruction(scope)
        if game.outcome():
            return
        if rest:
            rest(script[index:])
            return
        if len(game.stack) > height and index < len(script):
            game.stack.insert(height, Waiting(script[index:], scope.paused()))
            return


def within(script: Script, scope: Scope) -> None:
    """Run a script inside another. The names that it gives, and its stopping, go no further."""
    run(scope.game, script, replace(scope, depth=scope.depth + 1))


def guessed(scope: Paused, side: int, stream: Stream) -> Paused:
    """A waiting scope with the other side's secret picks made up."""
    secrets = scope.values.get(SECRETS, ())
    made_up = {name: stream.choice(options) for name, whose, options in secrets if whose != side}
    return scope._replace(values={**scope.values, **made_up})
