"""A choice in a squad battle, as numbers: the battle, the unit that acts, where it ends up and what it does.

Each is about 1 at its greatest. They come only from the player's own view.
"""

from math import fsum
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import assault_prospects, attack_worth, strength, worth
from hexwright.engine.bots.search.squads.menace import WeighedContacts
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.rules.combat.firepower.acting import Act
from hexwright.engine.rules.combat.firepower.assault import unfit
from hexwright.engine.rules.combat.firepower.firing import Attack, Support
from hexwright.engine.rules.combat.firepower.op_fire import OpFire

_NEAR = 4


class Battle(NamedTuple):
    soon: float
    is_last_round: bool
    is_last_but_one: bool
    has_clock: bool
    kills_score: bool
    goals_lead: float
    """If the round ended now."""
    score_lead: float
    strength_lead: float
    fresh: float
    enemy_fresh: float
    enemy_is_done: bool
    is_last_action: bool
    coming: float
    enemy_coming: float


class Unit(NamedTuple):
    worth: float = 0
    is_vehicle: bool = False
    is_gun: bool = False
    assault: float = 0
    range: float = 0
    shaken: float = 0
    is_hidden: bool = False
    has_moved: bool = False
    may_fire: bool = False
    shot: float = 0
    goal_is_ours: bool = False
    friends_on_goal: float = 0
    enemies_on_goal: float = 0
    goal_can_be_stormed: bool = False
    friends_near_goal: float = 0
    enemies_near_goal: float = 0
    fresh_friends_near_goal: float = 0
    fresh_enemies_near_goal: float = 0


class Place(NamedTuple):
    rounds_to_goal: float = 0
    progress: float = 0
    spare_rounds: float = 0
    is_too_late: bool = False
    is_goal: bool = False
    is_alone_on_goal: bool = False
    is_beside_goal: bool = False
    is_a_move_from_goal: bool = False
    is_an_assault_from_goal: bool = False
    cover: float = 0
    friends: float = 0
    nearness: float = 0
    is_seen: bool = False
    danger_now: float = 0
    danger_later: float = 0
    worst_danger: float = 0
    storm_now: float = 0
    storm_later: float = 0
    shot_later: float = 0
    shot_at_goal: float = 0
    covers_goal: bool = False


class Deed(NamedTuple):
    shortfall: float = 0
    """How much worse it looks to `greedy` than its best."""
    merit: float = 0
    activates: bool = False
    moves: bool = False
    fires: bool = False
    assaults: bool = False
    watches: bool = False
    supports: bool = False
    replies: bool = False
    regroups: bool = False
    op_fire_on_the_way: float = 0
    shot_on_arrival: float = 0
    may_assault_on_arrival: bool = False
    harm: float = 0
    loss: float = 0
    takes_hex: float = 0
    takes_goal: float = 0
    kill_chance: float = 0
    hit_chance: float = 0
    suppresses: bool = False
    then_moves: bool = False
    at_vehicle: bool = False
    at_fresh: bool = False
    at_watcher: bool = False
    at_shaken: bool = False
    at_goal: bool = False
    at_a_move_from_goal: bool = False
    at_assault_troops: bool = False
    menace: float = 0


NAMES = (*Battle._fields, *Unit._fields, *Place._fields, *Deed._fields)
Description = tuple[Battle, Unit, Place, Deed]


def _within(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


class Features:
    """For one decision."""

    def __init__(self, commander: Commander, contacts: WeighedContacts, decision: Decision) -> None:
        self._commander, self._view, self._decision = commander, commander.view, decision
        self._forces = [
            [(piece.hex, strength(piece), piece.stance == "fresh") for piece in army]
            for army in (self._view.friends, self._view.enemies)
        ]
        self._contacts, self._enemies = contacts, contacts.at()
        self._goals = commander.objectives.aims.prized
        self.battle = self._battle()
        self._units: Memo[Piece, Unit] = Memo(self._unit)
        self._arrivals: dict[int, float] = {}
        """By hex: the best shot on getting there."""
        self._places: Memo[tuple[Piece, int], Place] = Memo(lambda key: self._place(*key))

    def _battle(self) -> Battle:
        commander, view, objectives = self._commander, self._view, self._commander.objectives
        ours = commander.friends | objectives.held & ~commander.enemy
        theirs = commander.enemy | objectives.lost & ~commander.friends
        goals = {**objectives.aims.their_goals, **objectives.aims.goals}
        lead = fsum(value * ((ours >> place & 1) - (theirs >> place & 1)) for place, value in goals.items())
        own, other = (fsum([unit[1] for unit in force]) for force in self._forces)
        fresh, enemy_fresh = (sum([unit[2] for unit in force]) for force in self._forces)
        return Battle(
            1 / objectives.left,
            objectives.left == 1,
            objectives.left == 2,
            objectives.has_clock,
            commander.rules.survey.judge.kills_score,
            lead / max(1, fsum(goals.values())),
            _within((view.scores[view.side] - view.scores[1 - view.side]) / 3, -1, 1),
            2 * (own - other) / (own + other + 1),
            min(6, fresh) / 4,
            min(6, enemy_fresh) / 4,
            not enemy_fresh,
            commander.resources.actions_left == 1,
            *(min(1, view.to_come(side) / 3) for side in (view.side, 1 - view.side)),
        )

    def _unit(self, piece: Piece) -> Unit:
        commander, profile = self._commander, piece.condition.profile
        goal = commander.task(piece).goal
        distance = self._view.grid.distance[goal]
        sums = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
        for totals, force in zip(sums, self._forces, strict=True):
            for place, value, is_fresh in force:
                if (hexes := distance[place]) <= _NEAR:
                    totals[0] += value * (not hexes)
                    totals[1] += value
                    totals[2] += value * is_fresh
        (on, near, fresh), (enemy_on, enemy_near, enemy_fresh) = sums
        own = strength(piece) * (distance[piece.hex] <= _NEAR)
        holders = self._view.seen_at(goal, 1 - piece.side) if enemy_on else ()
        return Unit(
            min(2, worth(profile) / 2),
            profile.vehicle,
            profile.heavy_weapon or profile.abilities.equipment,
            0 if unfit(piece) else profile.assault / 5,
            profile.range / 8,
            piece.condition.shaken / 2,
            piece.hidden,
            piece.moved,
            bool(piece.battles) or not piece.orders,
            min(1.5, 2 * commander.shot(piece)),
            bool(commander.objectives.held >> goal & 1),
            (on - own * (goal == piece.hex)) / 3,
            enemy_on / 3,
            bool(holders) and not any(each.condition.profile.abilities.heavy for each in holders),
            min(2, (near - own) / 5),
            min(2, enemy_near / 5),
            min(2, (fresh - own * (piece.stance == "fresh")) / 4),
            min(2, enemy_fresh / 4),
        )

    def _place(self, piece: Piece, place: int) -> Place:
        commander, view, bit = self._commander, self._view, 1 << place
        task, pace, left = commander.task(piece), max(1, piece.kind.move), commander.objectives.left
        goal, way = task.goal, task.way.points
        mine, sort = commander.fire[piece.condition], commander.sort_at(piece, place)
        now = later = worst = storm_now = storm_later = shot = at_goal = arrival = 0.0
        nearest = 12
        for enemy in self._enemies:
            hexes, is_fresh = enemy.distance[place], enemy.stance == "fresh"
            nearest = hexes if hexes < nearest else nearest
            if hexes <= enemy.unit.kind.move and not unfit(enemy.unit):
                storm_later += (assault := enemy.unit.condition.profile.assault)
                storm_now += assault * is_fresh
            if enemy.sees & bit:
                danger, ranges = enemy.fire[sort].still[hexes], mine[enemy.sort]
                still, moving = ranges.still, ranges.moving
                now, later, worst = now + danger * is_fresh, later + danger, max(worst, danger)
                arrival, shot = (
                    max(arrival, enemy.worth * moving[hexes]),
                    max(shot, enemy.worth * still[hexes]),
                )
                if enemy.distance[goal] <= 1:
                    at_goal = max(at_goal, enemy.worth * still[hexes])
        self._arrivals[place] = arrival
        points, away, is_goal = (
            min(way[place], 6 * pace),
            view.grid.distance[goal][place],
            bool(self._goals & bit),
        )
        friends = (
            len(view.seen_at(place, piece.side)) - (place == piece.hex) if commander.friends & bit else 0
        )
        to_beside = points - min(
            map(way.__getitem__, members(view.grid.within[1][goal] ^ 1 << goal)), default=0
        )
        return Place(
            points / pace / 3,
            _within((way[piece.hex] - way[place]) / pace, -1, 1),
            _within((left - 1 - points / pace) / 3, -1, 1),
            points > pace * (left - 1),
            is_goal,
            is_goal and not friends,
            away == 1,
            points <= pace,
            to_beside < pace,
            view.cover_at(piece, place) / 3,
            friends / 2,
            2 / (1 + nearest),
            bool(later),
            min(1.5, 2 * now),
            min(1.5, 1.5 * later),
            min(1.5, 2.5 * worst),
            min(1.5, storm_now / 8),
            min(1.5, storm_later / 8),
            min(1.5, 2 * shot),
            min(1.5, 2 * at_goal),
            bool(view.land.seen[goal] & bit) and away <= piece.condition.profile.longest,
        )

    def of(self, action: Action, merit: float, best: float) -> Description:
        """`merit` is what `greedy` makes of an action, and `best` what it makes of its best."""
        decision, verb, view = self._decision, action.verb, self._view
        attack = view.attack(decision, action) if isinstance(decision, Act | Support | OpFire) else None
        unit = (
            decision.unit if isinstance(decision, Act) else attack.shots[-1].unit if attack else action.unit
        )
        scale = self._commander.stake
        deed: dict[str, float] = {
            "shortfall": min(1.5, 2 * (best - merit) / scale),
            "merit": _within(merit / scale, -1, 2),
            "activates": verb in ("activate", "fatigue"),
            "watches": verb == "op-fire",
            "supports": verb == "support",
            "replies": isinstance(decision, OpFire),
            "regroups": decision.kind == "regroup",
        }
        if unit < 0:
            return self.battle, Unit(), Place(), Deed(**deed)  # type: ignore[arg-type]
        piece = view.unit(unit)
        place = self._places[piece, piece.hex if verb not in _GOING else action.hex]
        if attack:
            deed |= self._firing(attack)
        elif isinstance(decision, Act) and action != DONE:
            if verb == "move":
                deed |= self._moving(decision, piece, action.hex)
            elif verb == "assault":
                deed |= self._storming(decision, action.hex)
        return self.battle, self._units[piece], place, Deed(**deed)  # type: ignore[arg-type]

    def _moving(self, decision: Act, piece: Piece, place: int) -> dict[str, float]:
        commander, view, risk = self._commander, self._view, 0.0
        routes = view.routes(decision)
        for enemy in self._enemies if not piece.hidden else ():
            if enemy.stance == "op-fire" and enemy.sees & routes.ends:
                seen = (step for step in routes.path(place) if enemy.sees >> step & 1)
                shots = (
                    enemy.fire[commander.sort_at(piece, step)].still[enemy.distance[step]] for step in seen
                )
                risk += max(shots, default=0)
        may_fire, beside = (
            view.firing_ends(decision) >> place & 1,
            view.grid.within[1][place] & commander.enemy,
        )
        return {
            "moves": True,
            "op_fire_on_the_way": min(1.5, 2 * risk),
            "shot_on_arrival": min(1.5, 3 * self._arrivals[place]) * may_fire,
            "may_assault_on_arrival": bool(beside and view.assault_ends(decision) >> place & 1),
        }

    def _firing(self, attack: Attack) -> dict[str, float]:
        view, aim = self._view, attack.aim
        struck = [(unit, chances) for unit, chances in view.chances(attack) if unit.side != view.side]
        found = {"fires": True, "suppresses": aim.suppressive, "then_moves": aim.moving}
        if not struck:
            return dict(found)
        target, chances = struck[0]
        is_by_steps = aim.suppressive or target.condition.profile.vehicle
        deadly = (
            view.setup.combat.settings.hit_steps[-1 - target.condition.shaken]
            if is_by_steps
            else target.figures
        )
        return (
            found
            | self._aimed_at(target)
            | {
                "harm": min(2, 2 * attack_worth(view, attack)),
                "kill_chance": fsum(chances[deadly:]),
                "hit_chance": 1 - chances[0],
            }
        )

    def _storming(self, decision: Act, place: int) -> dict[str, float]:
        view = self._view
        attempt = view.supported(view.unit(decision.unit), place)
        harm, loss, wins = assault_prospects(view, attempt, view.unit(decision.unit).hex)
        found = {"harm": min(2, 2 * harm), "loss": min(2, 2 * loss), "takes_hex": wins, "assaults": True}
        found["takes_goal"] = wins * (self._goals >> place & 1)
        targets = view.seen_at(place, 1 - view.side)
        return found | (self._aimed_at(targets[0]) if targets else {})

    def _aimed_at(self, target: Piece) -> dict[str, float]:
        within = self._view.grid.within
        return {
            "at_vehicle": target.condition.profile.vehicle,
            "at_fresh": target.stance == "fresh",
            "at_watcher": target.stance == "op-fire",
            "at_shaken": bool(target.condition.shaken),
            "at_goal": self._goals >> target.hex & 1,
            "at_a_move_from_goal": bool(self._goals & within[max(1, target.kind.move - 1)][target.hex]),
            "at_assault_troops": not unfit(target),
            "menace": min(1.5, self._contacts.menace(self._contacts.of(target))),
        }


_GOING = frozenset({"move", "retreat", "take-ground"})
