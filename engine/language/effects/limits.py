"""How often a trigger with `once` has fired."""

from hexwright.engine.language.formulas.values import Scope
from hexwright.schema.base.data import EMPTY
from hexwright.schema.model.effects import Once

ALLOWANCE = ".allowance"
"""The name under which a scope keeps the use that it is charged, while declining would give that back."""
Use = tuple[str, tuple[int, ...]]


def use_of(rule: str, once: Once, scope: Scope) -> Use:
    counts = {
        "side": scope.side,
        "unit": scope.unit.number,
        "turn": scope.game.turns,
        "round": scope.game.round,
    }
    return f"fired.{rule}", tuple(counts[word] for word in once.split("-") if word in counts)


def used(scope: Scope, use: Use) -> int:
    times: int = scope.game.state.get(use[0], EMPTY).get(use[1], 0)
    return times


def charge(scope: Scope, use: Use, times: int = 1) -> None:
    scope.game.state[use[0]] = {**scope.game.state.get(use[0], EMPTY), use[1]: used(scope, use) + times}


def give_back(scope: Scope) -> None:
    """The rule's first question was declined, so it has not been used."""
    if use := scope.values.get(ALLOWANCE):
        charge(scope, use, -1)
