"""What the greedy bot does with one unit's action: fire, assault, move, or something special."""

from functools import partial, reduce
from math import fsum
from operator import or_

from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import SCALE, assault_worth, worth
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.acting import Act, action_of
from hexwright.engine.rules.combat.firepower.assault import Assault
from hexwright.engine.rules.combat.firepower.moving import Routes
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT

WATCH = 0.074
"""Being in op-fire mode where the enemy is expected."""
SITTER = 0.22
"""A shot so good that no move is looked at, but to a goal in the last round."""
STORMING = 1.7
"""What winning an assault on a goal is worth, beside standing on it."""
DUG_IN = 0.06
"""What leaving a fortification costs, beyond its cover."""
INERTIA = 0.013
"""What any move must gain."""
CLOSE = 1.1
"""How much more an assault is worth than its losses show, since it also takes the hex."""
LOOKED_AT = 2
"""How many hexes of each sort are looked into for one move."""
DOUBT = 1.3
"""How much better than its estimate a shot may turn out."""
CHECKED = 3
"""How many moves are tried, at most, where a rule waits for a unit that moves."""
_SPECIAL = 0.17
"""The most that a special action is worth, taking over a tank aside."""
_ON_MOVING = frozenset({"moved", "stepping"})
Merits = dict[Action, float]


def _is_hopeless(commander: Commander, attempt: Assault) -> bool:
    """Whether the defenders are so plainly stronger that the odds need not be worked out."""
    view = commander.view
    if commander.is_exact or commander.candidates > 1 or commander.prize(attempt.hex):
        return False
    leader, *helpers = map(view.unit, attempt.units)
    ours = 2 * leader.condition.profile.assault + sum([unit.condition.profile.assault for unit in helpers])
    defenders = [unit.condition for unit in view.seen_at(attempt.hex, 1 - view.side)]
    theirs = sum([condition.profile.assault for condition in defenders if not condition.shaken])
    return ours < theirs + 2 * view.cover_at(leader, attempt.hex)


def _assaults(commander: Commander, attempts: list[Assault], origin: int) -> Merits:
    return {
        Action("assault", attempt.units[0], attempt.hex): CLOSE
        * assault_worth(commander.view, attempt, origin, STORMING * commander.prize(attempt.hex))
        for attempt in attempts
        if not _is_hopeless(commander, attempt)
    }


def _specials(commander: Commander, decision: Act, piece: Piece, least: float) -> Merits:
    """Those that are worth more than some `least`."""
    able, found = piece.condition.profile.abilities, {}
    if least >= _SPECIAL and not able.takes_over:
        return {}
    view, is_idle = commander.view, not piece.moved and piece.battles
    has_forts = bool(view.land.shelter[view.ground.tiles[piece.hex]].fortifications)
    for verb, merit in (
        ("take-over", is_idle and able.takes_over and 1.5),
        ("heal", is_idle and able.heals_on and _SPECIAL),
        ("clear", able.clears and 0.05),
        ("fortify", has_forts and 0.14),
        ("dig", is_idle and able.digs and not has_forts and 0.13),
        ("op-fire", is_idle and least < WATCH and (WATCH if commander.expects_attack(piece) else 0.01)),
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


def _crossings(commander: Commander, piece: Piece, routes: Routes) -> list[tuple[int, float]]:
    """Masks of where a unit could move to, each with the cost of some harm that lies on the way."""
    found: dict[float, int] = {}
    harms = [(mask, cost) for mask, cost in commander.objectives.aims.of(piece).harms if mask & routes.ends]
    for place in members(routes.ends) if harms else ():
        if toll := fsum(cost for step in routes.path(place)[:-1] for mask, cost in harms if mask >> step & 1):
            found[toll] = found.get(toll, 0) | 1 << place
    return [(mask, toll / SCALE) for toll, mask in found.items()]


def _shortlist(ranked: list[int], sorts: list[int]) -> list[int]:
    """The best few hexes of each of some masks."""
    places = []
    for sort in sorts:
        left = LOOKED_AT
        for place in ranked if sort else ():
            if sort >> place & 1:
                if place not in places:
                    places.append(place)
                sort ^= 1 << place
                if not (sort and (left := left - 1)):
                    break
    return places


def _moves(commander: Commander, decision: Act, piece: Piece) -> Merits:
    """The best few moves, each with whatever attack it leaves open, by what they gain over staying."""
    view, here, profile = commander.view, piece.hex, piece.condition.profile
    routes = view.routes(decision)
    if not (ends := routes.ends):
        return {}
    harms, enemies = commander.harms(piece), commander.contacts.facing(ends | 1 << here, piece)
    sorts, fire, close = [ends & commander.task(piece).goals, ends], 0, 0
    if enemies:
        in_range, exposed, within = 0, 0, commander.grid.within[profile.range]
        for enemy in enemies:
            in_range, exposed = in_range | enemy.sees & within[enemy.hex], exposed | enemy.covers
        beside, fire = commander.grid.spread(commander.enemy) & ends, view.firing_ends(decision)
        close = beside & view.assault_ends(decision) if beside and not profile.vehicle else 0
        sorts += fire & in_range, fire & beside, close, fire & ~exposed or ends & ~exposed
        sorts += commander.hexes_of_interest(piece, ends, enemies)
    if commander.objectives.aims.is_surveyed:
        harms += _crossings(commander, piece, routes)
    if harms:
        harmful = reduce(or_, (mask for mask, _ in harms))
        sorts = [part for sort in sorts for part in (sort & ~harmful, sort & harmful)]
    # The same few masks come up in every game, and are quicker to list than `ends`.
    places = _shortlist(commander.ranked(piece, routes.near), sorts)
    values = commander.values(piece, [here, *places], harms)
    staying = values.pop(here) + INERTIA + (DUG_IN if piece.condition.fortification else 0)
    opening = parting = 0.0
    if enemies:
        exchanges = commander.exchanges(piece, [here, *places], enemies)
        opening, later = exchanges.pop(here)
        staying += later
        for place, (now, later) in exchanges.items():
            if not fire >> place & 1:
                now = 0
            else:
                if (gain := values[place] + opening + later - staying) > parting:
                    parting = gain
                now = commander.fire_from(piece, place) if commander.is_exact and now else now
            if close and close >> place & 1:
                now = max([now, *_assaults(commander, view.assaults(piece, place), place).values()])
            values[place] += now + later
    best = max(places, key=values.__getitem__)
    is_tried, top = commander.tries and commander.is_wary, values[best] - staying
    found = {Action("move", piece.number, best): top}
    if is_tried or commander.candidates > 1:
        found |= {Action("move", piece.number, place): values[place] - staying for place in places}
    if is_tried:
        _try_moves(commander, piece, found)
        top = max(found.values())
    if opening and parting > 1e-9 and parting > top + 1e-9:
        # It does better to fire first, and move after.
        marks = commander.prospect(piece, here, moved=True)[1]
        value, attack = commander.best(view.attacks_now(decision, marks, then_moves=True))
        found |= {action_of(attack): parting - opening + value} if attack else {}
    return found


def _try_moves(commander: Commander, piece: Piece, moves: Merits) -> None:
    """Some rules go by where other units are, which no survey can foresee."""
    checked: set[Action] = set()
    while (best := max(moves, key=moves.__getitem__)) not in checked and len(checked) < CHECKED:
        checked.add(best)
        if commander.rules.may_fire(piece, best.hex, _ON_MOVING):
            moves[best] += min(0, commander.trials().harm_of(best)) / SCALE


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


def merits(commander: Commander, decision: Act) -> Merits:
    """What a unit might do, with the worth of each."""
    view = commander.view
    piece = view.unit(decision.unit)
    if piece.condition.carrier != NO_UNIT:
        carrier = view.unit(piece.condition.carrier)
        arrived = commander.is_enemy_near(piece, 5) or commander.task(piece).way.points[piece.hex] <= 4
        ways_out = view.specials(decision, "unload") if arrived or carrier.condition.shaken else []
        return {ways_out[0] if ways_out else DONE: 0}
    if view.setup.exits[view.side] >> piece.hex & 1 and piece.hex in commander.objectives.aims.goals_of(
        piece
    ):
        leaving = Action("exit", piece.number, piece.hex)
        if leaving in view.legal_actions():
            return {leaving: 0}
    found = {DONE: 0.0}
    shot, marks, may_pin = commander.prospect(piece, piece.hex) if piece.battles else (0, 0, False)
    if not piece.condition.profile.vehicle and commander.is_enemy_near(piece, 1):
        found |= _assaults(commander, view.assaults_now(decision), piece.hex)
    if (shot < SITTER * commander.candidates or commander.errand(piece) > shot) and _may_walk(
        commander, piece
    ):
        found |= _moves(commander, decision, piece)
    # A card may limit the targets, and a house rule change any shot, so then all are looked at.
    if commander.candidates > 1 or commander.is_exact or (piece.orders and piece.orders.card):
        found |= {action_of(attack): commander.weigh(attack) for attack in view.attacks_now(decision, -1)}
    elif DOUBT * shot > max(found.values()):
        value, attack = commander.best(view.attacks_now(decision, marks, pins=may_pin or commander.stake > 1))
        found[action_of(attack) if attack else DONE] = value
    found |= _specials(commander, decision, piece, max(found.values()) - commander.slack)
    return found | _offers(commander, decision) if view.setup.moments else found


def act(commander: Commander, decision: Act) -> Action:
    best = commander.settle(merits(commander, decision))
    if (best == DONE or best.verb == "op-fire") and not commander.view.unit(decision.unit).moved:
        commander.stayed[decision.unit] = commander.round
    return best
