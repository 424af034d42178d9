"""The moments at which a rule can be tried, and what its formulas know at each."""

from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.base.chance import D6
from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders
from hexwright.engine.core.squad_roles import Squads
from hexwright.engine.language.formulas import places
from hexwright.engine.language.formulas.cards import PLAYED
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.dice import PROPOSAL
from hexwright.engine.language.formulas.values import NO_UNIT, Scope
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED
from hexwright.schema.model.effects import Moment


class TriggerPoint(NamedTuple):
    event: str
    words: str
    names: tuple[str, ...] = ()
    """The extra names that formulas can use at this moment."""
    only: str = ""
    """The event's text, where that tells two moments apart."""


_SIDE = ("side", "enemy")
_UNIT = (*_SIDE, "unit")
_MANNER = ("attack", "suppressive", "on_the_move")
_ATTACK = (*_UNIT, "target", "distance", *_MANNER)
_OVER = (*_ATTACK, "dice", "hits", "held")
_HARM = (*_UNIT, "attacker", "distance")

TRIGGER_POINTS: dict[Moment, TriggerPoint] = {
    "before-deal": TriggerPoint("dealing", "the cards are about to be dealt"),
    "game-starts": TriggerPoint("game-started", "the game starts"),
    "round-starts": TriggerPoint("round-started", "a round starts"),
    "round-ends": TriggerPoint("round-ended", "a round ends"),
    "turn-starts": TriggerPoint("turn-started", "a side's turn starts", _SIDE),
    "turn-ends": TriggerPoint("turn-ended", "a side's turn ends", _SIDE),
    "card-played": TriggerPoint("played", "a side plays a card", (*_SIDE, "card")),
    "before-orders": TriggerPoint("ordering", "a side's card is about to order units", (*_SIDE, "card")),
    "unit-ordered": TriggerPoint("ordered", "a unit is ordered", _UNIT),
    "orders-given": TriggerPoint("orders-given", "a side has given its card's orders", _SIDE),
    "instead-of-move": TriggerPoint("instead-of-move", "a unit gives up its move for it", _UNIT),
    "instead-of-battle": TriggerPoint("instead-of-battle", "a unit gives up a battle for it", _UNIT),
    "unit-steps": TriggerPoint("stepping", "a unit steps into a hex", (*_UNIT, "here", "how", "stopping")),
    "unit-enters": TriggerPoint(
        "moved", "a unit ends a move, advance or retreat, or arrives", (*_UNIT, "how", "start", "steps")
    ),
    "unit-retreats": TriggerPoint("moved", "a unit has retreated", (*_UNIT, "start", "steps"), "retreat"),
    "unit-arrives": TriggerPoint("moved", "a unit arrives or lands", _UNIT, "arrive"),
    "unit-attacks": TriggerPoint("declared", "a unit is about to attack", _ATTACK),
    "dice-rolled": TriggerPoint("rolling", "a unit's dice are seen, before they count", (*_ATTACK, "dice")),
    "attack-rolled": TriggerPoint("attacked", "a unit has rolled its attack", (*_ATTACK, "dice", "hits")),
    "unit-would-lose": TriggerPoint("losing", "a unit is about to lose figures", (*_HARM, "amount", "cause")),
    "unit-damaged": TriggerPoint("damaged", "a unit loses figures", (*_HARM, "amount", "cause")),
    "flags-rolled": TriggerPoint("flagging", "a unit is about to meet flags", (*_HARM, "amount")),
    "flags-ignored": TriggerPoint("ignoring", "a unit ignores flags", (*_HARM, "amount")),
    "attack-resolved": TriggerPoint("resolved", "a unit's attack is settled, before it takes ground", _OVER),
    "attack-ends": TriggerPoint("attack-ended", "a unit's attack is over", _OVER),
    "unit-destroyed": TriggerPoint("eliminated", "a unit is eliminated", _HARM),
    "unit-exits": TriggerPoint("exited", "a unit leaves the board", _UNIT),
    "medal-taken": TriggerPoint("objective", "a side takes an objective", _SIDE, "taken"),
    "medal-lost": TriggerPoint("objective", "a side loses an objective", _SIDE, "lost"),
    "side-scores": TriggerPoint("scored", "a side's score changes", (*_SIDE, "amount")),
    "counter-changes": TriggerPoint("counted", "a counter changes", (*_UNIT, "counter", "amount")),
    "defence-rolled": TriggerPoint(
        "defending", "a unit's defence dice are seen, before they count", (*_HARM, *_MANNER, "dice", "amount")
    ),
    "unit-would-be-suppressed": TriggerPoint(
        "suppressing",
        "a squad is about to be suppressed",
        (*_HARM, *_MANNER, "dice", "amount", "result"),
    ),
    "unit-suppressed": TriggerPoint("suppressed", "a squad is suppressed", (*_HARM, "amount")),
    "unit-recovers": TriggerPoint("recovered", "a squad recovers from suppression", _UNIT),
    "action-ends": TriggerPoint("acted", "a unit's action is over", (*_UNIT, "action", "start", "steps")),
    "phase-starts": TriggerPoint("phase", "a phase of the round starts", ("phase",)),
}
_PROPOSED = ("stepping", "rolling", "losing", "flagging", "defending", "suppressing")
_IN_ATTACK = ("declared", "rolling", "attacked", "resolved", "attack-ended")


def knowing(compiler: Compiler, moment: Moment) -> Compiler:
    return replace(compiler.with_names(*TRIGGER_POINTS[moment].names), moment=moment)


def scope_of(game: Game, event: Event) -> Scope:
    kind, subject = event.kind, "".join(event.words[:1])
    unit = game.pieces[event.unit] if event.unit >= 0 else NO_UNIT
    target = game.pieces[event.target] if event.target >= 0 else NO_UNIT
    values: dict[str, Any] = {"amount": event.amount, "card": subject, "counter": subject}
    scope = Scope(game, event.side if event.side >= 0 else game.active, unit, event.hex, target, -1, values)
    if kind in _PROPOSED:
        values[PROPOSAL] = len(moments.pending(game)) - 1
    if kind in ("moved", "stepping", "acted"):
        scope.place, length = event.to, places.distance(scope, event.hex, event.to) % 999
        values |= {"how": event.text, "start": event.hex, "steps": length, "here": event.to}
        values |= {"stopping": "stopping" in event.words, "action": event.text}
    elif kind in ("losing", "damaged"):
        by_attack = "retreat" if event.text and not event.words else "dice" if event.target >= 0 else "rule"
        values["cause"] = event.text if kind == "losing" else by_attack
    elif kind in ("defending", "suppressing"):
        scope.orders = Orders(attack=event.text)
        values |= {"dice": event.words, ".die": D6}
    elif kind == "ordering":
        values[PLAYED] = game.state[LAST_PLAYED[event.side]]
    elif kind == "phase":
        values["phase"] = event.text
    elif kind in _IN_ATTACK:
        _add_attack(scope, event, values)
    return scope


def _add_attack(scope: Scope, event: Event, values: dict[str, Any]) -> None:
    game, target = scope.game, scope.target
    scope.target_place = event.to
    values |= {"dice": event.words, "distance": places.distance(scope, event.hex, event.to)}
    faces = () if isinstance(game.combat, Squads) else game.setup.rules.faces_of(scope.unit.kind.die)
    values[".die"] = faces or D6
    for attack in attacks.under_way(game)[-1:]:
        if (attack.unit, attack.target) == (event.unit, event.target):
            scope.orders = attack.orders
            values |= {"hits": attack.figures - target.figures, "held": target.hex == attack.place}
            values["dice"] = event.words or attack.faces or ()
    if event.kind in ("resolved", "attack-ended"):
        # Units that are still on the map are where they now stand.
        scope.place = event.hex if scope.unit.hex < 0 else -1
        scope.target_place = event.to if target.hex < 0 else -1
