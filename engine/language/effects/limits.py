"""How often a trigger with `once` has fired."""

from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import Scope
from hexwright.schema.base.data import EMPTY
from hexwright.schema.model.effects import Once
from hexwright.schema.model.scripts import Effect

ALLOWANCE = ".allowance"
"""The name under which a scope keeps the use that it is charged, while declining would give that back."""
FIRED = "fired."
"""What the key of a rule's uses in `game.state` begins with."""
Use = tuple[str, tuple[int, ...]]


def use_of(rule: str, once: Once, scope: Scope, unit: Piece) -> Use:
    counts = {
        "side": scope.side,
        "unit": unit.number,
        "target": scope.target.number,
        "turn": scope.game.turns,
        "round": scope.game.round,
    }
    return FIRED + rule, tuple(counts[word] for word in once.split("-") if word in counts)


def used(scope: Scope, use: Use) -> int:
    times: int = scope.game.state.get(use[0], EMPTY).get(use[1], 0)
    return times


def charge(scope: Scope, use: Use, times: int = 1) -> None:
    scope.game.state[use[0]] = {**scope.game.state.get(use[0], EMPTY), use[1]: used(scope, use) + times}


def begins_with_question(effects: tuple[Effect, ...]) -> bool:
    first = next((effect for effect in effects if not effect.let), None)
    return bool(first and (first.pick or first.ask or first.move_to or first.recruit) and not first.each)


def give_back(scope: Scope) -> None:
    """The rule's first question was declined, so it has not been used."""
    if use := scope.values.get(ALLOWANCE):
        charge(scope, use, -1)
