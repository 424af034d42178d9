"""The greedy bot under command points: it weighs what a group could do against what its points are worth."""

from collections.abc import Callable
from math import fsum
from typing import Any

from hexwright.engine.base.quick import highest
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.greedy.weights import STEP
from hexwright.engine.bots.judging.attack_values import DAMAGE
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.rules.command.points.events import FreeOrder, Mislead, PickEvent
from hexwright.engine.rules.command.points.orders import PickGroup, advantage_dice, can_rally, orders_for
from hexwright.engine.rules.command.points.pools import (
    Group,
    advantages_of,
    cost_at,
    groups_of,
    pool_of,
    rally_bonus_of,
)
from hexwright.engine.rules.command.points.system import Declare, MoveGeneral
from hexwright.engine.rules.command.points.volley import AimVolley, CallVolley, firing_line

POINT = 0.06
"""The worth of a side's first command point. Each further one is worth a little less, and past the cap nothing."""
EVENT = 0.16
ADVANTAGE = 0.1


def _guessed(evaluator: Evaluator) -> Game:
    """Nothing is hidden under command points but the dice, so a guess at the game serves for asking the rules."""
    return evaluator.view.guess(evaluator.stream)


def _pool_worth(points: int, cap: int) -> float:
    kept = min(points, cap)
    return POINT * kept * (1 - kept / (2.4 * cap))


def _order_worth(evaluator: Evaluator, game: Game, group: Group, order: str, advantage: bool) -> float:
    pieces = [evaluator.view.pieces[unit] for unit in group.units]
    settings = game.command.settings
    if order == "rally":
        chance = (7 - settings.rally_needs + rally_bonus_of(game, evaluator.side)) / 6
        return fsum(0.6 * DAMAGE * chance * (1 - p.figures / p.full) for p in pieces if can_rally(game, p))
    total = 0.0
    for piece in pieces:
        orders = orders_for(order, advantage * advantage_dice(settings, order, piece.kind.unit_class))
        if order == "march":
            # Marching up to the enemy only offers the first shot.
            value = evaluator.order_value(piece, orders)
            total += value if value > 2 * STEP or not evaluator.near[2] >> piece.hex & 1 else 0
        else:
            total += evaluator.order_value(piece, orders) - STEP * (order == "charge")
    return total - ADVANTAGE * advantage


def _paid_worth(evaluator: Evaluator, game: Game, group: Group, order: str, advantage: bool) -> float:
    settings, points = game.command.settings, pool_of(game, evaluator.side).points
    left = _pool_worth(points + settings.gain(order) - group.cost, settings.cap)
    return _order_worth(evaluator, game, group, order, advantage) + left


def declare(evaluator: Evaluator, decision: Declare) -> Action:
    merits = declare_merits(evaluator, decision)
    return highest(merits)


def declare_merits(evaluator: Evaluator, decision: Declare) -> dict[Action, float]:
    game = _guessed(evaluator)
    settings, points = game.command.settings, pool_of(game, evaluator.side).points
    merits = {Action("pass"): _pool_worth(points + settings.gain("pass"), settings.cap)}
    for action, groups in decision.offers(game).items():
        merits[action] = max(
            _paid_worth(evaluator, game, group, action.verb, bool(action.option)) for group in groups
        )
    if points >= 2:
        # The longer a game drags on, the less a bot leaves to luck.
        luck = EVENT * evaluator.stream.below(100) / 100 * max(0, 1 - evaluator.view.round / 60)
        merits[Action("event", amount=2)] = luck + _pool_worth(
            points + settings.gain("event") - 2, settings.cap
        )
    return merits


def pick_group(evaluator: Evaluator, decision: PickGroup) -> Action:
    game = _guessed(evaluator)
    worth = _paid_worth if decision.free_within is None else _order_worth
    groups = evaluator.stream.shuffled(decision.groups(game))
    best = max(groups, key=lambda g: worth(evaluator, game, g, decision.order, decision.advantage))
    return Action("activate", best.units[0])


def free_order(evaluator: Evaluator, decision: FreeOrder) -> Action:
    game = _guessed(evaluator)

    def merit(action: Action) -> float:
        groups = decision.picking(game, action).groups(game) if action != DONE else []
        return max(
            (_order_worth(evaluator, game, g, action.verb, bool(action.option)) for g in groups), default=0
        )

    return max(evaluator.view.legal_actions(), key=merit)


def pick_event(evaluator: Evaluator, _decision: PickEvent) -> Action:
    game, view = _guessed(evaluator), evaluator.view
    points, cap = pool_of(game, evaluator.side).points, game.command.settings.cap
    charges = (_order_worth(evaluator, game, g, "charge", False) for g in groups_of(game, evaluator.side))
    repairs = (0.6 * DAMAGE * (1 - piece.figures / piece.full) for piece in view.friends)
    worth = {
        "gain": _pool_worth(points + 4, cap) - _pool_worth(points, cap),
        "take": 0,
        "enemy-charge": 0,
        "drain": POINT * min(2, pool_of(game, 1 - evaluator.side).points) / 2,
        "any-group": max(charges, default=0),
        "two-groups": 4 * STEP,
        "enemy-march": 0.1,
        "restore": max(repairs, default=0),
        "rally-bonus": 0.01,
        "advantage": ADVANTAGE,
    }
    return max(view.legal_actions(), key=lambda action: worth.get(action.option, POINT))


def volley(evaluator: Evaluator, _decision: CallVolley) -> Action:
    game = _guessed(evaluator)

    def weight(side: int) -> float:
        shots = (
            game.combat.targets(game, piece, piece.hex, PLAIN_ORDERS) for piece in firing_line(game, side)
        )
        return fsum(
            max(evaluator.attack_values(target)[dice] for target, dice in targets) for targets in shots
        )

    reply = weight(1 - evaluator.side) if game.command.settings.return_volley else 0
    # Some of the enemy will have fallen back before they can reply.
    if weight(evaluator.side) < 0.7 * reply:
        return DONE
    boosted = advantages_of(game, evaluator.side) and len(firing_line(game, evaluator.side)) > 1
    return Action("volley", option="advantage" if boosted else "")


def aim_volley(evaluator: Evaluator, decision: AimVolley) -> Action:
    view = evaluator.view

    def merit(action: Action) -> float:
        target = view.pieces[action.target]
        return evaluator.attack_values(target)[
            view.odds(view.pieces[decision.unit], target, decision.orders).dice
        ]

    return max(view.legal_actions(), key=merit)


def move_general(evaluator: Evaluator, _decision: MoveGeneral) -> Action:
    """Follow the groups that will be ordered most: the large, and those near the enemy."""
    game, grid = _guessed(evaluator), evaluator.grid
    settings, pool = game.command.settings, pool_of(game, evaluator.side)
    groups = [
        ([game.pieces[unit].hex for unit in group.units], group) for group in groups_of(game, evaluator.side)
    ]
    weights = [len(places) * (3 if evaluator.near[3] & group.hexes else 1) for places, group in groups]

    def mean_cost(post: int) -> float:
        distance = grid.distance[post]
        costs = (cost_at(settings, min(map(distance.__getitem__, places))) for places, _ in groups)
        return fsum(cost * weight for cost, weight in zip(costs, weights, strict=True)) / max(
            1, fsum(weights)
        )

    posts = [action for action in evaluator.view.legal_actions() if action != DONE]
    if groups and not any(group.has_path for _, group in groups):
        return evaluator.stream.choice(posts)
    here, enough = mean_cost(pool.general), 0.05 if pool.points > settings.cap else 0.35
    if here - enough < 1:
        return DONE
    best = min(posts, key=lambda action: mean_cost(action.hex))
    return best if here - mean_cost(best.hex) > enough else DONE


def _exposure(evaluator: Evaluator, piece: Piece, place: int) -> float:
    """How much this side would like an enemy unit to be on a hex."""
    view = evaluator.view
    tile = view.ground.tiles[place]
    friends_near = (evaluator.grid.within[2][place] & view.occupied[evaluator.side]).bit_count()
    cover = tile.cover[piece.side, "infantry", 0].amount
    return 0.2 * min(2, friends_near) - cover - 2 * (place in evaluator.goals)


def mislead(evaluator: Evaluator, _decision: Mislead) -> Action:
    """Draw out the enemy that is best dug in."""
    enemies = {a: evaluator.view.unit(a.target) for a in evaluator.view.legal_actions() if a != DONE}
    return min(enemies, key=lambda a: _exposure(evaluator, enemies[a], enemies[a].hex), default=DONE)


def choose_for_enemy(evaluator: Evaluator) -> Action:
    """A choice for an enemy unit: walk it into the open, and have it do nothing else."""
    actions = evaluator.view.legal_actions()
    moves = [action for action in actions if action.verb == "move"]
    if moves:
        return max(
            moves, key=lambda action: _exposure(evaluator, evaluator.view.pieces[action.unit], action.hex)
        )
    return DONE if DONE in actions else evaluator.stream.choice(actions)


TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {
    Declare.kind: declare,
    PickGroup.kind: pick_group,
    FreeOrder.kind: free_order,
    PickEvent.kind: pick_event,
    CallVolley.kind: volley,
    AimVolley.kind: aim_volley,
    MoveGeneral.kind: move_general,
    Mislead.kind: mislead,
}
