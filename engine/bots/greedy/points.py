"""The greedy bot under command points: it weighs what a group could do against what its points are worth."""

from collections.abc import Callable
from math import fsum
from typing import Any

from hexwright.engine.actions import DONE, Action
from hexwright.engine.bots.greedy.blows import DAMAGE
from hexwright.engine.bots.greedy.judgement import STEP, Judge
from hexwright.engine.command.points.events import FreeOrder, Mislead, PickEvent, Restore
from hexwright.engine.command.points.orders import PickGroup, advantage_dice, can_rally, orders_for
from hexwright.engine.command.points.staff import Group, cost_at, groups_of, staff_of
from hexwright.engine.command.points.system import Declare, MoveGeneral
from hexwright.engine.command.points.volley import AimVolley, CallVolley, firing_line
from hexwright.engine.game import Game
from hexwright.engine.pieces import PLAIN_ORDERS, Piece

POINT = 0.06
"""The worth of a side's first command point. Each further one is worth a little less, and past the cap nothing."""
EVENT = 0.16
ADVANTAGE = 0.1


def _table(judge: Judge) -> Game:
    """Nothing is hidden under command points but the dice, so a guess at the game serves for asking the rules."""
    return judge.view.guess(judge.stream)


def _pool_worth(points: int, cap: int) -> float:
    kept = min(points, cap)
    return POINT * kept * (1 - kept / (2.4 * cap))


def _order_worth(judge: Judge, game: Game, group: Group, order: str, advantage: bool) -> float:
    pieces = [judge.view.pieces[unit] for unit in group.units]
    settings = game.command.settings
    if order == "rally":
        chance = (7 - settings.rally_needs + staff_of(game, judge.side).rally_bonus) / 6
        return fsum(0.6 * DAMAGE * chance * (1 - p.figures / p.full) for p in pieces if can_rally(game, p))
    total = 0.0
    for piece in pieces:
        orders = orders_for(order, advantage * advantage_dice(settings, order, piece.kind.unit_class))
        if order == "march":
            # Marching up to the enemy only offers the first shot.
            value = judge.promise(piece, orders)
            total += value if value > 2 * STEP or not judge.near[2] >> piece.hex & 1 else 0
        else:
            total += judge.promise(piece, orders) - STEP * (order == "charge")
    return total - ADVANTAGE * advantage


def _paid_worth(judge: Judge, game: Game, group: Group, order: str, advantage: bool) -> float:
    settings, points = game.command.settings, staff_of(game, judge.side).points
    left = _pool_worth(points + settings.gain(order) - group.cost, settings.cap)
    return _order_worth(judge, game, group, order, advantage) + left


def declare(judge: Judge, decision: Declare) -> Action:
    game = _table(judge)
    settings, points = game.command.settings, staff_of(game, judge.side).points
    merits = {Action("pass"): _pool_worth(points + settings.gain("pass"), settings.cap)}
    for action, groups in decision.offers(game).items():
        merits[action] = max(
            _paid_worth(judge, game, group, action.verb, bool(action.option)) for group in groups
        )
    if points >= 2:
        # The longer a game drags on, the less a bot leaves to luck.
        luck = EVENT * judge.stream.below(100) / 100 * max(0, 1 - judge.view.round / 60)
        merits[Action("event", amount=2)] = luck + _pool_worth(
            points + settings.gain("event") - 2, settings.cap
        )
    return max(merits, key=merits.__getitem__)


def pick_group(judge: Judge, decision: PickGroup) -> Action:
    game = _table(judge)
    worth = _paid_worth if decision.free_within is None else _order_worth
    groups = judge.stream.shuffled(decision.groups(game))
    return Action(
        "activate",
        max(groups, key=lambda g: worth(judge, game, g, decision.order, decision.advantage)).units[0],
    )


def free_order(judge: Judge, decision: FreeOrder) -> Action:
    game = _table(judge)

    def merit(action: Action) -> float:
        groups = decision.picking(game, action).groups(game) if action != DONE else []
        return max(
            (_order_worth(judge, game, g, action.verb, bool(action.option)) for g in groups), default=0
        )

    return max(judge.view.legal_actions(), key=merit)


def pick_event(judge: Judge, _decision: PickEvent) -> Action:
    game, view = _table(judge), judge.view
    points, cap = staff_of(game, judge.side).points, game.command.settings.cap
    worth = {
        "gain": _pool_worth(points + 4, cap) - _pool_worth(points, cap),
        "drain": POINT * min(2, staff_of(game, 1 - judge.side).points) / 2,
        "any-group": max(
            (_order_worth(judge, game, g, "charge", False) for g in groups_of(game, judge.side)), default=0
        ),
        "two-groups": 4 * STEP,
        "enemy-march": 0.1,
        "restore": max(
            (0.6 * DAMAGE * (1 - piece.figures / piece.full) for piece in view.friends), default=0
        ),
        "rally-bonus": 0.01,
        "advantage": ADVANTAGE,
    }
    return max(view.legal_actions(), key=lambda action: worth.get(action.option, 0))


def volley(judge: Judge, _decision: CallVolley) -> Action:
    game = _table(judge)

    def weight(side: int) -> float:
        shots = (
            game.combat.targets(game, piece, piece.hex, PLAIN_ORDERS) for piece in firing_line(game, side)
        )
        return fsum(max(judge.blows(target)[dice] for target, dice in targets) for targets in shots)

    reply = weight(1 - judge.side) if game.command.settings.return_volley else 0
    # Some of the enemy will have fallen back before they can reply.
    if weight(judge.side) < 0.7 * reply:
        return DONE
    boosted = staff_of(game, judge.side).advantages and len(firing_line(game, judge.side)) > 1
    return Action("volley", option="advantage" if boosted else "")


def aim_volley(judge: Judge, decision: AimVolley) -> Action:
    view = judge.view

    def merit(action: Action) -> float:
        target = view.pieces[action.target]
        return judge.blows(target)[view.odds(view.pieces[decision.unit], target, decision.orders).dice]

    return max(view.legal_actions(), key=merit)


def move_general(judge: Judge, _decision: MoveGeneral) -> Action:
    """Follow the groups that will be ordered most: the large, and those near the enemy."""
    game, grid = _table(judge), judge.grid
    settings, staff = game.command.settings, staff_of(game, judge.side)
    groups = [
        ([game.pieces[unit].hex for unit in group.units], group) for group in groups_of(game, judge.side)
    ]
    weights = [len(places) * (3 if judge.near[3] & group.hexes else 1) for places, group in groups]

    def mean_cost(post: int) -> float:
        distance = grid.distance[post]
        costs = (cost_at(settings, min(map(distance.__getitem__, places))) for places, _ in groups)
        return fsum(cost * weight for cost, weight in zip(costs, weights, strict=True)) / max(
            1, fsum(weights)
        )

    posts = [action for action in judge.view.legal_actions() if action != DONE]
    if groups and not any(group.has_path for _, group in groups):
        return judge.stream.choice(posts)
    here, enough = mean_cost(staff.general), 0.05 if staff.points > settings.cap else 0.35
    if here - enough < 1:
        return DONE
    best = min(posts, key=lambda action: mean_cost(action.hex))
    return best if here - mean_cost(best.hex) > enough else DONE


def _exposure(judge: Judge, piece: Piece, place: int) -> float:
    """How much this side would like an enemy unit to be on a hex."""
    view = judge.view
    tile = view.ground.tiles[place]
    friends_near = (judge.grid.within[2][place] & view.occupied[judge.side]).bit_count()
    return (
        0.2 * min(2, friends_near) - tile.cover[piece.side, "infantry", 0].amount - 2 * (place in judge.goals)
    )


def mislead(judge: Judge, _decision: Mislead) -> Action:
    """Draw out the enemy that is best dug in."""
    enemies = {a: judge.view.unit(a.target) for a in judge.view.legal_actions() if a != DONE}
    return min(enemies, key=lambda a: _exposure(judge, enemies[a], enemies[a].hex), default=DONE)


def pull_strings(judge: Judge) -> Action:
    """A choice for an enemy unit: walk it into the open, and have it do nothing else."""
    actions = judge.view.legal_actions()
    moves = [action for action in actions if action.verb == "move"]
    if moves:
        return max(moves, key=lambda action: _exposure(judge, judge.view.pieces[action.unit], action.hex))
    return DONE if DONE in actions else judge.stream.choice(actions)


def restore(judge: Judge, _decision: Restore) -> Action:
    pieces = judge.view.pieces
    return min(
        judge.view.legal_actions(), key=lambda action: pieces[action.unit].figures / pieces[action.unit].full
    )


TACTICS: dict[str, Callable[[Judge, Any], Action]] = {
    Declare.kind: declare,
    PickGroup.kind: pick_group,
    FreeOrder.kind: free_order,
    PickEvent.kind: pick_event,
    CallVolley.kind: volley,
    AimVolley.kind: aim_volley,
    MoveGeneral.kind: move_general,
    Mislead.kind: mislead,
    Restore.kind: restore,
}
