"""Compiles triggers: rules that run a script at some moment, if a condition holds."""

from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import run
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.values import NO_UNIT, SIDE, TRUTH, Scope
from hexwright.schema.model.effects import Moment, Trigger


class TriggerPoint(NamedTuple):
    event: str
    words: str
    names: tuple[str, ...] = ()
    """The extra names that formulas can use at this moment."""
    only: str = ""
    """The event's text, where that tells two moments apart."""


_SIDE = ("side", "enemy")
_UNIT = (*_SIDE, "unit")
_ATTACK = (*_UNIT, "target", "distance")

TRIGGER_POINTS: dict[Moment, TriggerPoint] = {
    "game-starts": TriggerPoint("game-started", "the game starts"),
    "round-starts": TriggerPoint("round-started", "a round starts"),
    "round-ends": TriggerPoint("round-ended", "a round ends"),
    "turn-starts": TriggerPoint("turn-started", "a side's turn starts", _SIDE),
    "turn-ends": TriggerPoint("turn-ended", "a side's turn ends", _SIDE),
    "card-played": TriggerPoint("played", "a side plays a card", (*_SIDE, "card")),
    "unit-ordered": TriggerPoint("ordered", "a unit is ordered", _UNIT),
    "unit-enters": TriggerPoint("moved", "a unit ends a move, advance or retreat, or arrives", _UNIT),
    "unit-retreats": TriggerPoint("moved", "a unit has retreated", _UNIT, "retreat"),
    "unit-arrives": TriggerPoint("moved", "a unit arrives or lands", _UNIT, "arrive"),
    "unit-attacks": TriggerPoint("declared", "a unit is about to attack", _ATTACK),
    "attack-rolled": TriggerPoint("attacked", "a unit has rolled its attack", _ATTACK),
    "unit-damaged": TriggerPoint(
        "damaged", "a unit loses figures", (*_UNIT, "attacker", "distance", "amount")
    ),
    "unit-destroyed": TriggerPoint("eliminated", "a unit is eliminated", (*_UNIT, "attacker", "distance")),
    "unit-exits": TriggerPoint("exited", "a unit leaves the board", _UNIT),
    "medal-taken": TriggerPoint("objective", "a side takes an objective", _SIDE, "taken"),
    "medal-lost": TriggerPoint("objective", "a side loses an objective", _SIDE, "lost"),
    "side-scores": TriggerPoint("scored", "a side's score changes", (*_SIDE, "amount")),
    "counter-changes": TriggerPoint("counted", "a counter changes", (*_UNIT, "counter", "amount")),
}


def _scope(game: Game, event: Event) -> Scope:
    unit = game.pieces[event.unit] if event.unit >= 0 else NO_UNIT
    target = game.pieces[event.target] if event.target >= 0 else NO_UNIT
    place = event.to if event.kind == "moved" else event.hex if event.hex >= 0 else unit.hex
    there = event.to if event.kind in ("declared", "attacked") else target.hex
    side = event.side if event.side >= 0 else game.active
    return Scope(game, side, unit, place, target, there, event.amount, event.words, "".join(event.words[:1]))


def listener(name: str, trigger: Trigger, scripts: Scripts) -> Listener:
    formulas, path, point = scripts.formulas, ("rules", "triggers", name), TRIGGER_POINTS[trigger.when]
    title, sided = scripts.credit(path, trigger.name), "side" in point.names
    compiler = formulas.rolling.with_names(*point.names, *(_SIDE if trigger.side else ()))
    if trigger.when == "attack-rolled":
        compiler = replace(compiler, functions=vocabulary.FUNCTIONS)
    whose = formulas.optional(formulas.pure, trigger.side, SIDE, trigger.name, (*path, "side"))
    applies = formulas.optional(compiler, trigger.condition, TRUTH, trigger.name, (*path, "if"))
    script = scripts.compile(trigger.do, compiler, trigger.name, path)
    if "unit" not in point.names and (trigger.zone or trigger.once == "per-unit"):
        message = f"{trigger.name}: there is no unit when {point.words}, so it cannot go by zone or by unit."
        formulas.fault("bad-trigger", message, (*path, "zone" if trigger.zone else "once"))
    fired = f"trigger.{name}"

    def listen(game: Game, event: Event) -> None:
        if point.only and event.text != point.only:
            return
        scope = _scope(game, event)
        if whose:
            if sided and scope.side != whose(scope):
                return
            scope.side = whose(scope)
        if trigger.zone and not (scope.place >= 0 and game.setup.zones[trigger.zone] >> scope.place & 1):
            return
        if trigger.once:
            keys = {"per-game": 0, "per-side": scope.side, "per-unit": event.unit, "per-turn": game.turns}
            turn = keys[trigger.once]
            if turn in game.state.get(fired, ()):
                return
        scope.rule = title
        if applies is None or applies(scope):
            if trigger.once:
                game.state[fired] = game.state.get(fired, frozenset()) | {turn}
            count_firing(game, trigger.name)
            mark = len(game.events)
            run(game, script, scope)
            if len(game.events) > mark:
                game.events.insert(mark, Event("rule", text=title))

    return listen
