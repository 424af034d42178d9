"""The verbs that change or cancel what is about to happen."""

from collections.abc import Callable

from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import Event
from hexwright.engine.language.effects import before_orders
from hexwright.engine.language.effects.running import Instruction
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.formulas.dice import MOST_DICE, PROPOSAL, attack_dice, proposal
from hexwright.engine.language.formulas.sets import less
from hexwright.engine.language.formulas.values import DICE, Scope

DIE = ".die"
"""The name under which a scope keeps the faces of the die that was rolled."""
Faces = tuple[str, ...]
_COUNTED = ("unit-would-lose", "flags-rolled", "defence-rolled", "unit-would-be-suppressed")
"""The moments that have an `amount` to change."""


def _cancel(site: Site) -> Instruction:
    if site.compiler.moment == before_orders.MOMENT:
        return before_orders.cancel
    site.only_at("before-orders", "unit-steps", "unit-attacks", "dice-rolled", *_COUNTED, "attack-resolved")

    def cancel(scope: Scope) -> None:
        if PROPOSAL in scope.values:
            moments.change(scope.game, scope.values[PROPOSAL], amount=0, words=())
        else:
            attacks.update(scope.game, cancelled=True)

    return cancel


def _adjust(site: Site) -> Instruction:
    site.only_at(*_COUNTED)
    amount = site.number()

    def adjust(scope: Scope) -> None:
        if event := proposal(scope):
            changed = max(0, min(MOST_DICE, event.amount + amount(scope)))
            moments.change(scope.game, scope.values[PROPOSAL], amount=changed)

    return adjust


def _changing(site: Site, put_in: Callable[[Scope, Faces], Faces], kind: str) -> Instruction:
    """Take some of the attack's dice away, and put others in."""
    site.only_at("dice-rolled", "defence-rolled")
    which = site.value(site.verb, DICE) if site.verb != "add_dice" else lambda _: ()
    # With `for_each`, the name is that of each unit.
    name = site.name(DICE) if site.effect.name and not site.effect.each else ""

    def change(scope: Scope) -> None:
        before = attack_dice(scope)
        kept = less(before, which(scope))
        taken = less(before, kept)
        fresh = put_in(scope, taken)[: MOST_DICE - len(kept)]
        if name:
            scope.name(name, fresh)
        if PROPOSAL in scope.values and (taken or fresh):
            moments.change(scope.game, scope.values[PROPOSAL], words=kept + fresh)
            scope.game.emit(Event(kind, scope.unit.side, words=fresh, text=", ".join(taken)))

    return change


def _rolled(scope: Scope, count: int) -> Faces:
    faces = scope.values.get(DIE, ())
    return scope.game.roll(max(0, min(MOST_DICE, count)), faces) if faces else ()


def _turn_dice(site: Site) -> Instruction:
    face = site.value("to", "face")
    return _changing(site, lambda scope, taken: (face(scope),) * len(taken), "dice-turned")


def _add_dice(site: Site) -> Instruction:
    count = site.number()
    return _changing(site, lambda scope, _: _rolled(scope, count(scope)), "dice-added")


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "cancel": _cancel,
    "adjust": _adjust,
    "reroll": lambda site: _changing(site, lambda scope, taken: _rolled(scope, len(taken)), "rerolled"),
    "drop_dice": lambda site: _changing(site, lambda *_: (), "dice-dropped"),
    "turn_dice": _turn_dice,
    "add_dice": _add_dice,
}
