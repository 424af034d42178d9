"""What the greedy bot does with one unit's action: fire, assault, move, or something special."""

from functools import partial

from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.moves import moves
from hexwright.engine.bots.greedy.squads.storming import assault_merit
from hexwright.engine.bots.greedy.squads.worth import SCALE, worth
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.acting import Act, action_of
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT

DOUBT = 1.3
"""How much better than its estimate a shot may turn out."""
_SPECIAL = 0.17
"""The most that a special action is worth, taking over a tank aside."""
Merits = dict[Action, float]


def _specials(commander: Commander, decision: Act, piece: Piece, least: float) -> Merits:
    """Those that are worth more than some `least`."""
    able, found = piece.condition.profile.abilities, {}
    if least >= _SPECIAL and not able.takes_over:
        return {}
    view, watch, is_idle = commander.view, commander.weights.watch, not piece.moved and piece.battles
    has_forts = commander.has_forts(piece.hex)
    if not (is_idle or has_forts or able.clears):
        return {}
    for verb, merit in (
        ("take-over", is_idle and able.takes_over and 1.5),
        ("heal", is_idle and able.heals_on and _SPECIAL),
        ("clear", able.clears and 0.05),
        ("fortify", has_forts and 0.14),
        ("dig", is_idle and able.digs and not has_forts and 0.13),
        ("op-fire", is_idle and least < watch and (watch if commander.expects_attack(piece) else 0.01)),
    ):
        if merit and merit > least and (options := view.specials(decision, verb)):
            found[max(options, key=partial(_target_worth, commander))] = merit
    return found


def _target_worth(commander: Commander, action: Action) -> float:
    if action.target < 0:
        return 0
    condition = commander.view.unit(action.target).condition
    return float(worth(condition.profile) - condition.shaken)


def _offers(commander: Commander, decision: Act) -> Merits:
    """A designer's own actions are tried, beside doing nothing."""
    if not (offers := commander.view.specials(decision, "use")):
        return {}
    gains = commander.trials().gains([*offers, DONE])
    return {action: (gains[action] - gains[DONE]) / SCALE for action in offers}


def _serves_a_gun(commander: Commander, piece: Piece) -> bool:
    """A gun's only crew stays with it."""
    if piece.condition.profile.vehicle or not commander.view.shared >> piece.hex & 1:
        return False
    stack = [unit.condition.profile for unit in commander.view.seen_at(piece.hex, piece.side)]
    return sum(not p.vehicle for p in stack) <= sum(p.abilities.equipment for p in stack)


def _may_walk(commander: Commander, piece: Piece) -> bool:
    """A unit moves once, unless it has harm to pick its way round."""
    if piece.moved and ("walked", piece.number) in commander.tried:
        return bool(commander.objectives.aims.of(piece).harms)
    commander.tried.add(("walked", piece.number))
    return not _serves_a_gun(commander, piece)


def _leaving(commander: Commander, decision: Act, piece: Piece) -> Action | None:
    """All that there is to think of for a rider, or for a unit that stands on its way off the board."""
    view = commander.view
    if piece.condition.carrier != NO_UNIT:
        carrier = view.unit(piece.condition.carrier)
        arrived = commander.is_enemy_near(piece, 5) or commander.task(piece).way.points[piece.hex] <= 4
        ways_out = view.specials(decision, "unload") if arrived or carrier.condition.shaken else []
        return ways_out[0] if ways_out else DONE
    leaving = Action("exit", piece.number, piece.hex)
    is_goal = piece.hex in commander.objectives.aims.goals_of(piece)
    return leaving if is_goal and leaving in view.legal_actions() else None


def merits(commander: Commander, decision: Act) -> Merits:
    """What a unit might do, with the worth of each."""
    view, piece = commander.view, commander.view.unit(decision.unit)
    may_leave = piece.condition.carrier != NO_UNIT or view.setup.exits[piece.side] >> piece.hex & 1
    if may_leave and (leaving := _leaving(commander, decision, piece)):
        return {leaving: 0}
    found = {DONE: 0.0}
    shot, marks, may_pin = commander.prospect(piece, piece.hex) if piece.battles else (0, 0, False)
    if not piece.condition.profile.vehicle and commander.is_enemy_near(piece, 1):
        for place in view.assaults_now(decision):
            if (merit := assault_merit(commander, piece, piece.hex, place)) is not None:
                found[Action("assault", piece.number, place)] = merit
    objectives, weights = commander.objectives, commander.weights
    is_restless = (
        shot < weights.sitter or objectives.left <= weights.last_rounds or objectives.aims.is_surveyed
    )
    if (is_restless or commander.errand(piece) > shot) and _may_walk(commander, piece):
        found |= moves(commander, decision, piece)
    top = max(found.values()) if len(found) > 1 else 0.0
    # A card may limit the targets, and a house rule change any shot, so then all are looked at.
    if commander.candidates > 1 or commander.is_exact or (piece.orders and piece.orders.card):
        found |= {action_of(attack): commander.weigh(attack) for attack in view.attacks_now(decision, -1)}
        top = max(found.values())
    elif DOUBT * shot > top:
        value, attack = commander.best(view.attacks_now(decision, marks, pins=may_pin or commander.stake > 1))
        if attack and value > top:
            top = found[action_of(attack)] = value
    found |= _specials(commander, decision, piece, top - commander.slack)
    return found | _offers(commander, decision) if view.setup.moments else found


def act(commander: Commander, decision: Act) -> Action:
    best = commander.settle(merits(commander, decision))
    if (best == DONE or best.verb == "op-fire") and not commander.view.unit(decision.unit).moved:
        commander.stayed[decision.unit] = commander.round
    return best
