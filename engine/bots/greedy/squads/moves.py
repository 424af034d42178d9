"""Where the greedy bot would move a squad or a vehicle."""

from functools import reduce
from math import fsum
from operator import or_

from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.contacts import Contact
from hexwright.engine.bots.greedy.squads.storming import assault_merit
from hexwright.engine.bots.greedy.squads.worth import SCALE
from hexwright.engine.core.actions import Action, new_action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.acting import Act, action_of
from hexwright.engine.rules.combat.firepower.moving import Routes

DUG_IN = 0.06
"""What leaving a fortification costs, beyond its cover."""
LOOKED_AT = 2
"""How many hexes of each sort are looked into for one move."""
CHECKED = 3
"""How many moves are tried, at most, where a rule waits for a unit that moves."""
_ON_MOVING = frozenset({"moved", "stepping"})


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
        for place in ranked if sort.bit_count() > left else ():
            if sort >> place & 1:
                if place not in places:
                    places.append(place)
                if not (left := left - 1):
                    break
        # So few need no ranking.
        while sort and left:
            sort ^= 1 << (place := sort.bit_length() - 1)
            if place not in places:
                places.append(place)
    return places


def _facing(
    commander: Commander, piece: Piece, ends: int, fire: int, beside: int, enemies: list[Contact]
) -> list[int]:
    """The sorts of hex that matter among enemies: to fire from, to fire from close by, and to be safe in."""
    in_range, exposed, within = 0, 0, commander.grid.within[piece.condition.profile.range]
    for enemy in enemies:
        in_range, exposed = in_range | enemy.sees & within[enemy.hex], exposed | enemy.covers
    safe = fire & ~exposed or ends & ~exposed
    return [fire & in_range, fire & beside, safe, *commander.hexes_of_interest(piece, ends, enemies)]


def _best_assault(commander: Commander, piece: Piece, origin: int, known: dict[int, float]) -> float:
    """`known` has each target's worth from the first hex that was looked at. Another differs little."""
    best = 0.0
    for place in commander.view.open_to_assault(origin):
        if place not in known:
            known[place] = assault_merit(commander, piece, origin, place) or 0
        best = max(best, known[place])
    return best


def _try(commander: Commander, piece: Piece, moves: dict[Action, float]) -> None:
    """Some rules go by where other units are, which no survey can foresee."""
    checked: set[Action] = set()
    while (best := highest(moves)) not in checked and len(checked) < CHECKED:
        checked.add(best)
        if commander.rules.may_fire(piece, best.hex, _ON_MOVING):
            moves[best] += min(0, commander.trials().harm_of(best)) / SCALE


def _as_actions(
    commander: Commander, piece: Piece, values: dict[int, float], staying: float
) -> dict[Action, float]:
    is_tried = commander.tries and commander.is_wary
    if not is_tried and commander.candidates == 1:
        best = highest(values)
        return {new_action("move", piece.number, best): values[best] - staying}
    found = {new_action("move", piece.number, place): value - staying for place, value in values.items()}
    if is_tried:
        _try(commander, piece, found)
    return found


def moves(commander: Commander, decision: Act, piece: Piece) -> dict[Action, float]:
    """The best few, each with whatever attack it leaves open, by what they gain over staying."""
    view, here, routes = commander.view, piece.hex, commander.view.routes(decision)
    if not (ends := routes.ends):
        return {}
    harms, enemies = commander.harms(piece), commander.contacts.facing(ends | 1 << here, piece)
    sorts, fire, close = [ends & commander.task(piece).goals, ends], 0, 0
    if enemies:
        fire, beside = view.firing_ends(decision), ends & commander.grid.spread(commander.enemy)
        if beside and not piece.condition.profile.vehicle:
            close = beside & view.assault_ends(decision)
        sorts += close, *_facing(commander, piece, ends, fire, beside, enemies)
    if commander.objectives.aims.is_surveyed:
        harms += _crossings(commander, piece, routes)
    if harms:
        harmful = reduce(or_, (mask for mask, _ in harms))
        sorts = [part for sort in sorts for part in (sort & ~harmful, sort & harmful)]
    # `near` is listed already, and `ends` is not.
    places = [here, *_shortlist(commander.ranked(piece, routes.near), sorts)]
    values = commander.values(piece, places, harms)
    staying = values.pop(here) + commander.weights.inertia + (DUG_IN if piece.condition.fortification else 0)
    if not enemies:
        return _as_actions(commander, piece, values, staying)
    assaults: dict[int, float] = {}
    exchanges = commander.exchanges(piece, places, enemies)
    opening, later = exchanges.pop(here)
    staying, parting = staying + later, 0.0
    for place, (now, later) in exchanges.items():
        if not fire >> place & 1:
            now = 0
        else:
            if (gain := values[place] + opening + later - staying) > parting:
                parting = gain
            now = commander.fire_from(piece, place) if commander.is_exact and now else now
        if close and close >> place & 1:
            now = max(now, _best_assault(commander, piece, place, assaults))
        values[place] += now + later
    found = _as_actions(commander, piece, values, staying)
    if opening and parting > max(0, *found.values()) + 1e-9:
        # It does better to fire first, and move after.
        marks = commander.prospect(piece, here, moved=True)[1]
        value, attack = commander.best(view.attacks_now(decision, marks, then_moves=True))
        found |= {action_of(attack): parting - opening + value} if attack else {}
    return found
