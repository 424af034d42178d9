"""The words for squads, vehicles and their actions."""

from collections.abc import Callable

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.squad_roles import SQUAD_STATES, State, squads
from hexwright.engine.language.formulas.dice import proposal
from hexwright.engine.language.formulas.values import (
    HEX,
    HEXES,
    NO_UNIT,
    NUMBER,
    TRUTH,
    UNIT,
    UNITS,
    Scope,
    Word,
    named,
)

TERMS = {
    "kind of action": ("advance", "fire", "fire-and-move", "assault", "op-fire", "special", "pass"),
    "result": SQUAD_STATES,
    "phase": ("action", "command", "status"),
}


def _attack_is(word: str, meaning: str) -> Word:
    return Word(TRUTH, lambda s: word in s.orders.attack, meaning, reads="attack")


def _result(scope: Scope) -> str:
    event = proposal(scope)
    return squads(scope.game).result(scope.unit, event.amount if event else 0)


NAMES = {
    "suppressive": _attack_is("suppressive", "Whether the attack is suppressive."),
    "on_the_move": _attack_is("moving", "Whether the attack is fire and movement."),
    "supporting": _attack_is("supporting", "Whether the unit is joining in another's attack."),
    "result": Word("result", _result, "What the hits would make it: `pinned`, `disrupted` or `routed`."),
    "action": named(
        "action",
        "kind of action",
        "`advance`, `fire`, `fire-and-move`, `assault`, `op-fire`, `special` or `pass`.",
    ),
    "phase": named("phase", "phase", "`action`, `command` or `status`."),
}


def _is_vehicle(piece: Piece) -> bool:
    return bool(piece.kind.stats and piece.kind.stats.vehicle)


def _state(scope: Scope, piece: Piece) -> State:
    return State() if piece is NO_UNIT else squads(scope.game).state(piece)


def _shaken(least: int, most: int, meaning: str) -> Word:
    return Word(TRUTH, lambda s, p: not _is_vehicle(p) and least <= _state(s, p).shaken <= most, meaning)


def _stance(stance: str, meaning: str) -> Word:
    return Word(TRUTH, lambda s, p: p.stance == stance and p is not NO_UNIT, meaning)


def _on_map(get: Callable[..., object], nothing: object = 0) -> Callable[..., object]:
    return lambda scope, piece, *more: nothing if piece.hex == OFF else get(scope.game, piece, *more)


OF_A_UNIT = {
    "fresh": _stance("fresh", "Whether it may still act in this round."),
    "fatigued": _stance("fatigued", "Whether it has acted in this round."),
    "in_op_fire": _stance("op-fire", "Whether it is in op-fire mode."),
    "squad": Word(
        TRUTH, lambda s, p: bool(p.kind.stats) and not _is_vehicle(p), "Whether it is a squad.", reads=""
    ),
    "vehicle": Word(TRUTH, lambda s, p: _is_vehicle(p), "Whether it is a vehicle or a gun.", reads=""),
    "pinned": _shaken(1, 1, "Whether it is a pinned squad."),
    "disrupted": _shaken(2, 2, "Whether it is a disrupted squad."),
    "suppressed": _shaken(1, 2, "Whether it is a pinned or disrupted squad."),
    "damage": Word(
        NUMBER, lambda s, p: _state(s, p).shaken * _is_vehicle(p), "A vehicle's damage: 1 is light, 2 heavy."
    ),
    "concealed": Word(TRUTH, lambda s, p: p.hidden, "Whether the enemy sees only a marker."),
    "riding": Word(TRUTH, lambda s, p: _state(s, p).riding, "Whether it is in a transport."),
    "fortified": Word(TRUTH, lambda s, p: _state(s, p).fortified, "Whether it is in a fortification."),
    "in_building": Word(
        TRUTH, _on_map(lambda g, p: squads(g).in_building(g, p)), "Whether it is in a building or a pillbox."
    ),
    "can_act": Word(
        TRUTH, _on_map(lambda g, p: g.combat.can_act(g, p)), "Whether an action could be of any use to it."
    ),
    "can_prepare": Word(
        TRUTH,
        _on_map(lambda g, p: g.command.interrupts and g.combat.can_watch(g, p)),
        "Whether it could enter op-fire mode.",
    ),
    "spotting": Word(
        NUMBER, _on_map(lambda g, p: g.combat.spotting(p)), "What it is worth as a spotter for artillery."
    ),
}


def _can_attack(scope: Scope, piece: Piece) -> tuple[int, ...]:
    game, orders = scope.game, Orders(card=scope.orders.card)
    aims = () if piece.hex == OFF else game.combat.targets(game, piece, piece.hex, orders)
    return tuple([unit.number for unit, _ in aims])


def _seen_by(scope: Scope, units: tuple[int, ...]) -> int:
    game, seen = scope.game, 0
    for piece in map(scope.piece, units):
        seen |= 0 if piece.hex == OFF else game.combat.visible(game, piece)
    return seen


def moves(scope: Scope, piece: Piece) -> int:
    game = scope.game
    return 0 if piece.hex == OFF else game.combat.reach(game, piece, Orders(battles=0)).hexes


FUNCTIONS = {
    "tagged": Word(
        TRUTH,
        lambda s, p, tag: p is not NO_UNIT and tag in s.game.combat.tags(p),
        "Whether a unit has a type, class, badge, token or trait.",
        (UNIT, "tag"),
    ),
    "figures_of": Word(
        NUMBER,
        lambda s, p, name: _state(s, p).figures.count(name),
        "How many figures of one kind a squad has.",
        (UNIT, "figure"),
    ),
    "range_to": Word(
        NUMBER,
        _on_map(lambda g, p, place: 0 if place == OFF else squads(g).range_to(g, p, place)),
        "A unit's longest normal range against a squad in a hex.",
        (UNIT, HEX),
    ),
    "moves": Word(HEXES, moves, "Where a unit could go with its whole move.", (UNIT,)),
    "next_steps": Word(
        HEXES,
        _on_map(lambda g, p: squads(g).next_steps(g, p)),
        "The hexes beside a unit that it could enter, whatever that costs.",
        (UNIT,),
    ),
    "can_attack": Word(UNITS, _can_attack, "The units that a unit could attack from where it is.", (UNIT,)),
    "seen_by": Word(HEXES, _seen_by, "The hexes on which some units could direct fire.", (UNITS,)),
}
MODIFIED = ("range_to", "moves", "next_steps", "can_attack")
