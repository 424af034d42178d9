"""The greedy bot on the map: arriving, moving, attacking and retreating."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from hexwright.engine.actions import DONE, Action
from hexwright.engine.arrivals import Drop, Place
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.bots.greedy.judgement import Judge
from hexwright.engine.combat.symbol_dice.battling import Battle, PressOn, TakeGround
from hexwright.engine.combat.symbol_dice.harm import Retreat
from hexwright.engine.combat.symbol_dice.moving import Move
from hexwright.engine.effects.scripts import Choose
from hexwright.engine.pieces import PLAIN_ORDERS

_HEX = attrgetter("hex")


def move(judge: Judge, _decision: Move) -> Action:
    view = judge.view
    movers = [piece for piece in view.commanded if piece.may_move and piece.number not in judge.content]
    # Those nearest the enemy go first, to make room for those behind.
    movers.sort(key=_HEX, reverse=view.setup.sides[view.side].seat == "top")
    for piece in movers:
        orders = piece.orders or PLAIN_ORDERS
        if judge.exits and (ways_out := judge.exits & view.reach(piece, orders).with_a_step_left):
            return Action("exit", piece.number, members(ways_out)[0])
        place = judge.best_move(piece, orders)
        if place != piece.hex:
            return Action("move", piece.number, place)
        judge.content.add(piece.number)
    judge.content.clear()
    return DONE


def battle(judge: Judge, decision: Battle) -> Action:
    """Distant units fire first, so that one next to the target is left to take the ground."""
    view = judge.view
    choices = []
    for piece in decision.ready(view.commanded):
        distant = not judge.near[1] >> piece.hex & 1
        for target, dice in view.targets(piece, piece.hex, piece.orders or PLAIN_ORDERS):
            choices.append((distant, judge.blows(target)[dice], piece.number, target.number))
    if not choices:
        return view.legal_actions()[0]  # With nobody to attack, clear wire.
    _, _, unit, target_number = max(choices)
    return Action("battle", unit, -1, target_number)


def take_ground(judge: Judge, decision: TakeGround) -> Action:
    piece = judge.view.pieces[decision.unit]
    values = judge.standing(piece, 1 << piece.hex | 1 << decision.hex)
    gain = values[decision.hex] - values[piece.hex]
    silenced = judge.view.ground.silenced[piece.kind.battles_on_entry] >> decision.hex & 1
    if piece.kind.overruns and not decision.after_overrun and not silenced:
        gain += judge.best_attack(piece, decision.hex, PLAIN_ORDERS)
    return Action("take-ground", decision.unit, decision.hex) if gain > 0 else DONE


def press_on(judge: Judge, decision: PressOn) -> Action:
    view, piece = judge.view, judge.view.pieces[decision.unit]
    moves = {piece.hex if action == DONE else action.hex: action for action in view.legal_actions()}
    values = judge.standing(piece, mask_of(moves))
    silenced = view.ground.silenced[piece.kind.battles_on_entry]
    for place in members(mask_of(moves) & ~silenced):
        values[place] += judge.best_attack(piece, place, PLAIN_ORDERS)
    return moves[max(moves, key=values.__getitem__)]


def place(judge: Judge, _decision: Place) -> Action:
    actions = judge.view.legal_actions()
    newcomer = judge.view.pieces[actions[0].unit].copy()
    newcomer.hex = actions[len(actions) // 2].hex
    values = judge.standing(newcomer, mask_of(action.hex for action in actions))
    tiles, mine = judge.view.ground.tiles, (judge.side, newcomer.kind.unit_class, 0)
    return max(
        judge.stream.shuffled(actions),
        key=lambda action: values[action.hex] + 0.03 * tiles[action.hex].cover[mine].amount,
    )


def drop(judge: Judge, decision: Drop) -> Action:
    """Aim at open ground near the fight."""
    view, within = judge.view, judge.grid.within
    piece = view.pieces[decision.column.pieces[0]]
    free = view.ground.going[piece.kind.unit_class].passable & ~(view.occupied[0] | view.occupied[1])
    drift = min(2, decision.column.group.scatter)

    def merit(action: Action) -> float:
        around = within[drift][action.hex]
        safe = (around & free).bit_count() / around.bit_count()
        return (
            safe
            + 0.1 * (judge.near[3] >> action.hex & 1)
            + 0.1 * any(around >> goal & 1 for goal in judge.goals)
        )

    return max(judge.stream.shuffled(view.legal_actions()), key=merit)


TACTICS: dict[str, Callable[[Judge, Any], Action]] = {
    Move.kind: move,
    Battle.kind: battle,
    TakeGround.kind: take_ground,
    PressOn.kind: press_on,
    Retreat.kind: lambda judge, decision: decision.safest(judge.view),
    Place.kind: place,
    Drop.kind: drop,
    Choose.kind: lambda judge, decision: judge.stream.choice(decision.best()),
}
