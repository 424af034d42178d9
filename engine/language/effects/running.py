"""Carrying out a compiled list of effects."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Then
from hexwright.engine.language.formulas.values import NO_UNIT, Scope

Instruction: TypeAlias = Callable[[Scope], None]
Script: TypeAlias = tuple[Instruction, ...]

_DEEPEST = 12
"""Tables within tables beyond this go on from the game's own stack, which unlike Python's has no limit."""


def run(game: Game, script: Script, scope: Scope) -> None:
    """Do each instruction in turn. Where one leaves a player a choice, the rest wait for it."""
    if scope.game is not game:
        scope = _moved_to(game, scope)
    if scope.depth > _DEEPEST:
        game.push(Then(run, script, replace(scope, depth=0)))
        return
    for index, instruction in enumerate(script, 1):
        height = len(game.stack)
        instruction(scope)
        if game.outcome():
            return
        if len(game.stack) > height and index < len(script):
            game.stack.insert(height, Then(run, script[index:], scope))
            return


def _moved_to(game: Game, scope: Scope) -> Scope:
    """The same scope in a copy of the game."""
    unit, target, other = (
        p if p is NO_UNIT else game.pieces[p.number] for p in (scope.unit, scope.target, scope.other)
    )
    return replace(scope, game=game, unit=unit, target=target, other=other)
