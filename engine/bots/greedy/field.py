"""The greedy bot on the map: arriving, moving, attacking and retreating."""

from collections.abc import Callable
from operator import attrgetter, itemgetter
from typing import Any

from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.greedy.weights import HOLDING_BACK, STEP
from hexwright.engine.bots.judging.trials import THRIFT
from hexwright.engine.core.actions import DONE, Action, new_action
from hexwright.engine.core.arrivals import Drop, Place
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.rules.combat.symbol_dice.battle_phase import Battle, PressOn, TakeGround
from hexwright.engine.rules.combat.symbol_dice.damage import Retreat
from hexwright.engine.rules.combat.symbol_dice.moving import Move

_HEX = attrgetter("hex")


def move(evaluator: Evaluator, decision: Move) -> Action:
    view = evaluator.view
    if "instead-of-move" in view.setup.moments and (offer := _best_offer(evaluator, lambda _: 2 * STEP)):
        return offer
    movers = []
    for piece in view.commanded:
        if piece.may_move and piece.number not in evaluator.content:
            movers.append(piece)
    if movers[1:]:
        # Those nearest the enemy go first, to make room for those behind.
        movers.sort(key=_HEX, reverse=view.order < 0)
    for piece in movers:
        reach, exits = evaluator.rules.moves(decision, piece)
        if exits and (ways_out := exits & evaluator.exits & evaluator.aims.mask_for(piece)):
            return Action("exit", piece.number, members(ways_out)[0])
        place = evaluator.best_move(piece, piece.orders or PLAIN_ORDERS, reach)
        if place != piece.hex:
            return new_action("move", piece.number, place)
        evaluator.content.add(piece.number)
    evaluator.content.clear()
    return DONE


def only_attack(earlier: Evaluator | None, decision: Battle) -> Action | None:
    """Where attacks can only gain and there is just one to make, the position need not be read again."""
    if (
        earlier is None
        or earlier.view.setup.moments
        or earlier.survey.has_exchanges
        or earlier.survey.interests.has_losses
    ):
        return None
    attacks = earlier.rules.attacks(decision)
    return new_action("battle", attacks[0][0].number, -1, attacks[0][1].number) if len(attacks) == 1 else None


def battle(evaluator: Evaluator, decision: Battle) -> Action:
    """Distant units fire first, so that one next to the target is left to take the ground."""
    view, beside, choices, worthwhile = evaluator.view, evaluator.near[1], [], []
    for piece, target, dice in evaluator.rules.attacks(decision):
        worth = evaluator.attack_worth(piece, piece.hex, target, dice)
        choices.append((not beside >> piece.hex & 1, worth, piece.number, target.number))
        if worth > 0:
            worthwhile.append(choices[-1])
    if "instead-of-battle" in view.setup.moments:
        best = {unit: value for _, value, unit, _ in sorted(worthwhile, key=itemgetter(1))}
        if offer := _best_offer(evaluator, lambda unit: best.get(unit, 0)):
            return offer
    if not worthwhile:
        others = [action for action in view.legal_actions() if action.verb in ("clear", "done")]
        if others:
            return others[0]
    _, _, unit, target_number = evaluator.first_attack(worthwhile or choices)
    return new_action("battle", unit, -1, target_number)


def _best_offer(evaluator: Evaluator, forgone: Callable[[int], float]) -> Action | None:
    """A rule's own action, if one gains more than what its unit gives up for it."""
    offers = [action for action in evaluator.view.legal_actions() if action.verb == "use"]
    gains = evaluator.trials().gains(offers) if offers else {}
    best = max(gains, key=lambda action: gains[action] - forgone(action.unit), default=None)
    return best if best and gains[best] > forgone(best.unit) + THRIFT else None


def take_ground(evaluator: Evaluator, decision: TakeGround) -> Action:
    piece = evaluator.view.pieces[decision.unit]
    values = evaluator.standing(piece, 1 << piece.hex | 1 << decision.hex)
    gain = values[decision.hex] - values[piece.hex]
    silenced = evaluator.view.ground.silenced[piece.kind.exempt] >> decision.hex & 1
    if piece.kind.overruns and not decision.after_overrun and not silenced:
        gain += evaluator.best_attack(piece, decision.hex, PLAIN_ORDERS)
    return Action("take-ground", decision.unit, decision.hex) if gain > HOLDING_BACK else DONE


def press_on(evaluator: Evaluator, decision: PressOn) -> Action:
    view, piece = evaluator.view, evaluator.view.pieces[decision.unit]
    moves = {piece.hex if action == DONE else action.hex: action for action in view.legal_actions()}
    values = evaluator.standing(piece, mask_of(moves))
    silenced = view.ground.silenced[piece.kind.exempt]
    for place in members(mask_of(moves) & ~silenced):
        values[place] += evaluator.best_attack(piece, place, PLAIN_ORDERS)
    return moves[max(moves, key=values.__getitem__)]


def retreat(evaluator: Evaluator, decision: Retreat) -> Action:
    """Where the rules make something of the ground: lose least, and then go by what the hexes are worth."""
    least = min(decision.losses.values())
    places = mask_of(place for place, lost in decision.losses.items() if lost == least)
    values = evaluator.standing(evaluator.view.pieces[decision.unit], places)
    return Action("retreat", decision.unit, highest(values))


def place(evaluator: Evaluator, _decision: Place) -> Action:
    actions = evaluator.view.legal_actions()
    newcomer = evaluator.view.pieces[actions[0].unit].copy()
    newcomer.hex = actions[len(actions) // 2].hex
    values = evaluator.standing(newcomer, mask_of(action.hex for action in actions))
    tiles, mine = evaluator.view.ground.tiles, (evaluator.side, newcomer.kind.unit_class, 0)
    actions = list(evaluator.stream.shuffled(actions))
    return max(actions, key=lambda action: values[action.hex] + 0.03 * tiles[action.hex].cover[mine].amount)


def drop(evaluator: Evaluator, decision: Drop) -> Action:
    """Aim at open ground near the fight."""
    view, within = evaluator.view, evaluator.grid.within
    piece = view.pieces[decision.column.pieces[0]]
    free = view.ground.passability[piece.kind.unit_class].passable & ~(view.occupied[0] | view.occupied[1])
    drift = min(2, decision.column.group.scatter)

    def merit(action: Action) -> float:
        around = within[drift][action.hex]
        safe = (around & free).bit_count() / around.bit_count()
        near_goal = any(around >> goal & 1 for goal in evaluator.goals)
        return safe + 0.1 * (evaluator.near[3] >> action.hex & 1) + 0.1 * near_goal

    return max(evaluator.stream.shuffled(view.legal_actions()), key=merit)


TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {
    Move.kind: move,
    Battle.kind: battle,
    TakeGround.kind: take_ground,
    PressOn.kind: press_on,
    Retreat.kind: retreat,
    Place.kind: place,
    Drop.kind: drop,
}
