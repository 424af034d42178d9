"""The greedy bot in a drop-in event: where it comes on, and what it spends its points on."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import Piece

if TYPE_CHECKING:
    from hexwright.engine.bots.greedy.squads.commander import Commander
    from hexwright.engine.rules.hosted.landing import PickBoard, Spawn
    from hexwright.engine.rules.hosted.supply import Resupply, TakeSupplies
    from hexwright.engine.rules.hosted.view import EventView

SUPPLIES, REPLACEMENTS = 2.5, 5.0
"""What a rally point is worth to a squad that wants each. An objective is worth 3."""
_TURNS_TO_PAY = 10
"""Replacements are dear, and are bought only with so many turns left to earn their price back."""


def _view(commander: "Commander") -> "EventView":
    # Most games are not events, and should not wait for the event's rules to be imported.
    from hexwright.engine.rules.hosted.view import EventView

    return commander.view.widened(EventView)


def _wants(view: "EventView", piece: Piece) -> tuple[bool, bool]:
    """Whether a unit's player would pay for supplies, and for replacements."""
    player, settings, profile = view.owner(piece.number), view.rules.settings, piece.condition.profile
    if player is None or profile.vehicle or not view.rules.roller(piece.side).faction.supply:
        return False, False
    left = view.turns_left
    plain = not (profile.heavy_weapon or piece.troops.badge)
    return (
        plain and piece.figures > 1 and player.points >= settings.supply_cost and (left is None or left > 2),
        2 * piece.figures <= piece.full
        and player.points >= settings.replacement_cost
        and (left is None or left >= _TURNS_TO_PAY),
    )


def aims(commander: "Commander", piece: Piece) -> dict[int, float]:
    """What each hex is worth to one player. An objective that a friend holds scores for the friend."""
    view, side = _view(commander), piece.side
    found = {place: float(value) for place, value in view.goals(side).items()}
    for place in found:
        holders = commander.view.seen_at(place, side)
        if holders and holders[0] is not piece:
            found[place] *= 0.1
    supplies, replacements = _wants(view, piece)
    if supplies or replacements:
        found |= dict.fromkeys(view.rally_points, REPLACEMENTS if replacements else SUPPLIES)
    return dict.fromkeys(members(view.occupied[1 - side]), 1.0) | found


def _nearness(commander: "Commander", place: int) -> float:
    view, distance = commander.view, commander.grid.distance[place]
    goals = view.goals(view.side) or members(view.occupied[1 - view.side])
    return -min((distance[goal] for goal in goals), default=0)


def pick_board(commander: "Commander", _decision: "PickBoard") -> Action:
    return max(commander.view.legal_actions(), key=lambda action: _nearness(commander, action.hex))


def spawn(commander: "Commander", _decision: "Spawn") -> Action:
    """Near the objectives, but not under the enemy's guns: a new squad must stand still for a turn."""
    view, within = commander.view, commander.grid.within[5]

    def merit(action: Action) -> float:
        watchers = view.land.seen[action.hex] & within[action.hex] & view.occupied[1 - view.side]
        return (
            _nearness(commander, action.hex)
            - 6 * watchers.bit_count()
            - 2 * (view.grid.within[2][action.hex] & view.occupied[view.side]).bit_count()
        )

    return max(commander.stream.shuffled(view.legal_actions()), key=merit)


def resupply(commander: "Commander", decision: "Resupply") -> Action:
    view = _view(commander)
    supplies, replacements = _wants(view, view.unit(view.entrant(decision.player).unit))
    wanted = {"replace": replacements, "supply": supplies}
    return next((action for action in view.legal_actions() if wanted.get(action.verb)), DONE)


def take_supplies(commander: "Commander", decision: "TakeSupplies") -> Action:
    """A crew is taken for its range, unless the men who would serve it fire far better as they are."""
    view = _view(commander)
    piece, combat = view.unit(view.entrant(decision.player).unit), view.setup.combat
    merits = {DONE: worth(piece.condition.profile) - 0.15}
    for action, squad in view.ways(decision).items():
        trial = view.setup.piece_of(-1, squad.troops(), piece.side)
        combat.muster([trial])
        profile = trial.condition.profile
        merits[action] = worth(profile) + 0.15 * profile.abilities.leads
    merits[DONE] += 0.15 * piece.condition.profile.abilities.leads
    return highest(merits)


TACTICS: dict[str, Callable[["Commander", Any], Action]] = {
    "board": pick_board,
    "spawn": spawn,
    "supply": resupply,
    "take-supplies": take_supplies,
}
