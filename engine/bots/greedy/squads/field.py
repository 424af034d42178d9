"""The greedy bot's squads on the map: deploying, acting, supporting and waiting in ambush."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.bots.greedy.squads.commander import FAR, Commander
from hexwright.engine.bots.greedy.squads.worth import assault_worth, attack_worth, worth
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.arrivals import Place
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.acting import Act, NextUnit, action_of
from hexwright.engine.rules.combat.firepower.assault import FallBack, Gather, MoveIn
from hexwright.engine.rules.combat.firepower.damage import Casualties
from hexwright.engine.rules.combat.firepower.firing import Support
from hexwright.engine.rules.combat.firepower.op_fire import WAIT, OpFire
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.tokens import Assign
from hexwright.engine.rules.combat.firepower.upkeep import Regroup

WATCH = 0.12
"""Being in op-fire mode with the enemy near."""
ACTION = 0.15
"""What a unit gives up, at the least, by spending its round on another's attack."""
SITTER = 0.7
"""A shot so good that no move is looked at."""
_TRIED = 3
"""Hexes from which the attacks are worked out in full."""


def _assault(commander: Commander, piece: Piece, origin: int, now: Act | None = None) -> tuple[float, Action]:
    view, best = commander.view, (0.0, DONE)
    for attempt in view.assaults_now(now) if now else view.assaults(piece, origin):
        prize = 0.3 * commander.wanted.get(attempt.hex, 0)
        best = max(
            best, (assault_worth(view, attempt, origin, prize), Action("assault", piece.number, attempt.hex))
        )
    return best


def _here(commander: Commander, decision: Act, piece: Piece) -> tuple[float, Action]:
    """The best that a unit can do without moving on."""
    view, able = commander.view, piece.condition.profile.abilities
    # A card may limit the targets, so then all are looked at.
    marks = -1 if piece.orders and piece.orders.card else commander.prospect(piece, piece.hex)[1]
    value, attack = commander.best(view.attacks_now(decision, marks) if marks else [])
    best = max(
        (value, action_of(attack) if attack else DONE), _assault(commander, piece, piece.hex, decision)
    )
    near = commander.is_enemy_near(piece, 9)
    merits = {
        "take-over": 1.5 * bool(able.takes_over),
        "heal": 0.17 * bool(able.heals_on),
        "clear": 0.05 * bool(able.clears),
        "fortify": 0.14,
        "dig": 0.13
        * (bool(able.digs) and not view.land.shelter[view.ground.tiles[piece.hex]].fortifications),
        "op-fire": WATCH if near else 0.01,
    }
    if near and view.setup.moments and view.specials(decision, "use"):
        # Nothing says what a designer's action is worth, so it is taken about as often as op fire.
        merits["use"] = 2 * WATCH * commander.stream.below(100) / 100
    for verb, merit in merits.items():
        if merit > best[0] and (options := view.specials(decision, verb)):
            best = (merit, max(options, key=lambda action: _target_worth(commander, action)))
    return best


def _target_worth(commander: Commander, action: Action) -> float:
    if action.target < 0:
        return 0
    condition = commander.view.unit(action.target).condition
    return float(worth(condition.profile) - condition.shaken)


def _elsewhere(commander: Commander, decision: Act, piece: Piece) -> tuple[float, Action]:
    """The best move, with whatever attack it leaves open, and what it gains over staying."""
    view, grid = commander.view, commander.grid
    routes, fire, close = view.routes(decision)
    if not routes.ends:
        return 0, DONE
    values = commander.standing(piece, routes.ends | 1 << piece.hex)
    staying = values.pop(piece.hex) + 0.1 * bool(piece.condition.fortification)
    enemy, seen, profile = view.occupied[1 - view.side], view.land.seen, piece.condition.profile
    in_range = 0
    for place in members(enemy & grid.widened(fire, profile.range)) if fire else ():
        if view.seen_at(place, 1 - view.side):
            in_range |= seen[place] & grid.within[profile.range][place]
    beside = grid.spread(enemy)
    gains: dict[int, float] = {}
    for place in sorted(members(fire & in_range), key=lambda p: -values[p] - 0.1 * (beside >> p & 1))[
        :_TRIED
    ]:
        gains[place] = commander.prospect(piece, place)[0]
    for place in sorted(members(close & beside), key=values.__getitem__)[-2:]:
        gains[place] = max(gains.get(place, 0), _assault(commander, piece, place)[0])
    for place, gain in gains.items():
        values[place] += gain
    best = max(values, key=values.__getitem__)
    return values[best] - staying, Action("move", piece.number, best)


def _serves_a_gun(commander: Commander, piece: Piece) -> bool:
    """A gun's only crew stays with it."""
    stack = commander.view.seen_at(piece.hex, piece.side)
    squads = [unit for unit in stack if not unit.condition.profile.vehicle]
    guns = sum(unit.condition.profile.abilities.equipment for unit in stack)
    return piece in squads and len(squads) <= guns


def act(commander: Commander, decision: Act) -> Action:
    view = commander.view
    piece = view.unit(decision.unit)
    if piece.condition.carrier != NO_UNIT:
        carrier = view.unit(piece.condition.carrier)
        arrived = commander.is_enemy_near(piece, 5) or commander.way(piece).get(piece.hex, 0) <= 4
        ways_out = view.specials(decision, "unload") if arrived or carrier.condition.shaken else []
        return ways_out[0] if ways_out else DONE
    if view.setup.exits[view.side] >> piece.hex & 1 and piece.hex in commander.wanted:
        leaving = Action("exit", piece.number, piece.hex)
        if leaving in view.legal_actions():
            return leaving
    best, walked = _here(commander, decision, piece), ("walked", piece.number)
    if (piece.moved and walked in commander.tried) or best[0] > SITTER or _serves_a_gun(commander, piece):
        return best[1]
    commander.tried.add(walked)
    move = _elsewhere(commander, decision, piece)
    return move[1] if move[0] > best[0] else best[1]


def support(commander: Commander, decision: Support) -> Action:
    view, attack = commander.view, decision.attack
    alone, best = attack_worth(view, attack), (0.0, DONE)
    for shot in view.support(decision):
        if shot.needs <= attack.needs:
            gain = attack_worth(view, attack.joined(shot)) - alone - ACTION
            if gain > best[0] and gain > (own := 0.8 * commander.shot(view.unit(shot.unit))) - ACTION:
                best = max(best, (gain - own / 4, Action("support", shot.unit, amount=shot.volley)))
    return best[1]


def op_fire(commander: Commander, decision: OpFire) -> Action:
    """A crew that does not tire fires at anything. The others keep their one shot for a good one."""
    view, best = commander.view, (0.0, WAIT)
    for action, attack in view.op_fire(decision).items():
        volleys = view.unit(action.unit).condition.profile.volleys
        tireless = volleys[view.unit(action.target).condition.profile.vehicle][action.amount].sustained
        best = max(best, (attack_worth(view, attack) - (0.02 if tireless else WATCH), action))
    return best[1]


def gather(commander: Commander, decision: Gather) -> Action:
    view = commander.view
    return Action(
        "support", max(view.helpers(decision), key=lambda u: view.unit(u).condition.profile.assault)
    )


def move_in(commander: Commander, decision: MoveIn) -> Action:
    for action in commander.view.legal_actions()[:-1]:
        piece = commander.view.unit(action.unit)
        values = commander.standing(piece, 1 << piece.hex | 1 << decision.hex)
        if values[decision.hex] > values[piece.hex]:
            return action
    return DONE


def _lies_in_wait(commander: Commander, piece: Piece) -> bool:
    """It is where it wants to be, with the enemy near and nothing good to fire at yet."""
    view = commander.view
    if not commander.is_enemy_near(piece, 9):
        return False
    if not piece.condition.profile.abilities.equipment:
        held = view.occupied[view.side] >> commander.goal(piece) & 1
        if not held or commander.way(piece).get(piece.hex, FAR) > 2:
            return False
    return view.can_watch(piece) and commander.shot(piece) < 2 * WATCH


def regroup(commander: Commander, _decision: Regroup) -> Action:
    view = commander.view
    for piece in view.friends if view.setup.command.interrupts else ():
        if (mark := ("regrouped", piece.number)) not in commander.tried:
            commander.tried.add(mark)
            if _lies_in_wait(commander, piece) != (piece.stance == "op-fire"):
                return Action("stand-down" if piece.stance == "op-fire" else "op-fire", piece.number)
    return DONE


def place(commander: Commander, _decision: Place) -> Action:
    view, actions = commander.view, commander.view.legal_actions()
    newcomer = view.unit(actions[0].unit).copy()
    newcomer.hex = commander.stream.choice(actions).hex
    values = commander.standing(newcomer, mask_of(action.hex for action in actions))
    profile = newcomer.condition.profile

    def merit(action: Action) -> float:
        stack = [unit.condition.profile for unit in view.seen_at(action.hex, view.side)]
        uncrewed = any(each.abilities.equipment for each in stack) and all(each.vehicle for each in stack)
        field_of_fire = 0.01 * view.land.seen[action.hex].bit_count() if profile.abilities.equipment else 0
        bonus = 2 * (uncrewed and not profile.vehicle) + field_of_fire - 0.12 * len(stack)
        return values[action.hex] + bonus + commander.stream.below(100) / 600

    return max(actions, key=merit)


def assign(commander: Commander, decision: Assign) -> Action:
    """A gunner goes to a gun, camouflage to a unit in cover, and anything else to the best unit."""
    view = commander.view
    gives = view.setup.rules.badges[decision.token.badge].abilities

    def merit(action: Action) -> float:
        piece = view.unit(action.unit)
        by_a_gun = any(
            unit.condition.profile.abilities.equipment for unit in view.seen_at(piece.hex, view.side)
        )
        covered = view.land.shelter[view.ground.tiles[piece.hex]].cover
        profile, apt = piece.condition.profile, gives.crew_firepower * by_a_gun + gives.conceals * covered
        return worth(profile) - 0.3 * len(profile.make.badges) + 5 * (apt > 0)

    return max(commander.stream.shuffled(view.legal_actions()), key=merit)


def next_unit(commander: Commander, _decision: NextUnit) -> Action:
    view = commander.view
    return max(view.legal_actions(), key=lambda a: commander.shot(view.unit(a.unit)) if a != DONE else -1)


TACTICS: dict[str, Callable[[Commander, Any], Action]] = {
    Act.kind: act,
    Support.kind: support,
    OpFire.kind: op_fire,
    Gather.kind: gather,
    MoveIn.kind: move_in,
    FallBack.kind: lambda commander, _: commander.view.legal_actions()[0],
    Casualties.kind: lambda commander, _: DONE,
    Regroup.kind: regroup,
    Place.kind: place,
    Assign.kind: assign,
    NextUnit.kind: next_unit,
}
