"""The greedy bot's squads on the map: deploying, supporting and waiting in ambush."""

from collections.abc import Callable
from math import fsum, inf
from typing import Any

from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.bots.greedy.squads.acting import act
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import strength, worth
from hexwright.engine.core.actions import DONE, Action, new_action
from hexwright.engine.core.arrivals import PickGroup, Place
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.acting import Act, NextUnit
from hexwright.engine.rules.combat.firepower.assault import FallBack, Gather, MoveIn
from hexwright.engine.rules.combat.firepower.damage import Casualties
from hexwright.engine.rules.combat.firepower.firing import Support
from hexwright.engine.rules.combat.firepower.op_fire import WAIT, OpFire
from hexwright.engine.rules.combat.firepower.tokens import Assign
from hexwright.engine.rules.combat.firepower.upkeep import Regroup

_SURE = 0.12


def support(commander: Commander, decision: Support) -> Action:
    view, attack, merits = commander.view, decision.attack, {DONE: 0.0}
    least, best = commander.weights.action, 0.0
    worths: dict[int, float] = {}
    for shot in view.support(decision):
        if shot.needs <= attack.needs:
            if not worths:
                worths[0] = commander.weigh(attack)
            if shot.dice not in worths:
                worths[shot.dice] = commander.weigh(attack.joined(shot))
            if (gain := worths[shot.dice] - worths[0]) - least > best - commander.slack / 3:
                piece = view.unit(shot.unit)
                cost = max(least, commander.shot(piece), 0 if attack.aim.op_fire else commander.errand(piece))
                merits[Action("support", shot.unit, amount=shot.volley)] = gain - cost
                best = max(best, gain - cost)
    return commander.settle(merits)


def op_fire(commander: Commander, decision: OpFire) -> Action:
    """A crew that does not tire fires at anything. The others keep their one shot for a good one."""
    view, merits = commander.view, {WAIT: 0.0}
    for action, attack in view.op_fire(decision).items():
        volleys = view.unit(action.unit).condition.profile.volleys
        tireless = volleys[view.unit(action.target).condition.profile.vehicle][action.amount].sustained
        merits[action] = commander.weigh(attack) - (0.02 if tireless else commander.weights.patient)
    return commander.settle(merits)


def fall_back(commander: Commander, decision: FallBack) -> Action:
    view, actions = commander.view, commander.view.legal_actions()
    piece, places = view.unit(decision.unit), mask_of(action.hex for action in actions)
    values = commander.standing(piece, places)
    exchanges = commander.exchanges(piece, values, commander.contacts.facing(places, piece))
    return commander.settle({action: values[action.hex] + exchanges[action.hex][1] for action in actions})


def gather(commander: Commander, decision: Gather) -> Action:
    view = commander.view
    return Action(
        "support", max(view.helpers(decision), key=lambda u: view.unit(u).condition.profile.assault)
    )


def move_in(commander: Commander, decision: MoveIn) -> Action:
    merits = {DONE: 0.0}
    for action in commander.view.legal_actions()[:-1]:
        piece = commander.view.unit(action.unit)
        values = commander.standing(piece, 1 << piece.hex | 1 << decision.hex)
        merits[action] = values[decision.hex] - values[piece.hex]
    return commander.settle(merits)


def _is_in_place(commander: Commander, piece: Piece) -> bool:
    has_stayed = commander.round - commander.stayed.get(piece.number, -inf) < commander.weights.settled
    if has_stayed and commander.objectives.left > commander.weights.last_rounds:
        return True
    if piece.condition.profile.abilities.equipment:
        return commander.is_enemy_near(piece, 9)
    task = commander.task(piece)
    return task.way.points[piece.hex] <= 2 and bool(commander.friends >> task.goal & 1)


def _lies_in_wait(commander: Commander, piece: Piece) -> bool:
    """It is where it wants to be, with nothing good to fire at yet."""
    return (
        _is_in_place(commander, piece)
        and commander.shot(piece) < commander.weights.vigil
        and commander.view.can_watch(piece)
    )


def _would_watch(commander: Commander, piece: Piece) -> bool:
    lies_in_wait = _lies_in_wait(commander, piece)
    if not (commander.slack and commander.view.can_watch(piece)):
        return lies_in_wait
    merits = {
        Action("op-fire", piece.number): _SURE * lies_in_wait,
        Action("stand-down", piece.number): _SURE / 2,
    }
    return commander.settle(merits).verb == "op-fire"


def regroup(commander: Commander, _decision: Regroup) -> Action:
    view = commander.view
    if commander.regrouping[0] != view.round:
        commander.regrouping = view.round, view.friends[::-1] * view.setup.command.interrupts
    while waiting := commander.regrouping[1]:
        piece = waiting.pop()
        if piece.hex != OFF and _would_watch(commander, piece) != (piece.stance == "op-fire"):
            return new_action("stand-down" if piece.stance == "op-fire" else "op-fire", piece.number)
    return DONE


def place(commander: Commander, decision: Place) -> Action:
    view = commander.view
    piece, room = view.room(decision)
    newcomer, places, profile = piece.copy(), members(room), piece.condition.profile
    newcomer.hex = places[len(places) // 2]
    values = commander.standing(newcomer, room)
    for place in members(room & commander.friends):
        stack = [unit.condition.profile for unit in view.seen_at(place, view.side)]
        uncrewed = any(each.abilities.equipment for each in stack) and all(each.vehicle for each in stack)
        values[place] += 2 * (uncrewed and not profile.vehicle) - 0.12 * len(stack)
    for place in places if profile.abilities.equipment else ():
        values[place] += 0.01 * view.land.seen[place].bit_count()
    best = max(values.values())
    return new_action(
        "place", piece.number, commander.stream.choice([p for p in places if values[p] == best])
    )


def pick_group(commander: Commander, decision: PickGroup) -> Action:
    """The strongest, unless a house rule may care which."""
    view = commander.view
    if view.setup.moments:
        return commander.trials().best(view.legal_actions())
    best = max(decision.columns, key=lambda column: fsum(strength(view.unit(n)) for n in column.pieces))
    return Action("group", option=best.group.id)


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
    FallBack.kind: fall_back,
    Casualties.kind: lambda commander, _: DONE,
    Regroup.kind: regroup,
    Place.kind: place,
    PickGroup.kind: pick_group,
    Assign.kind: assign,
    NextUnit.kind: next_unit,
}
