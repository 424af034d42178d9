"""Works out the `Description` of each choice in a squad battle, from the player's own view."""

from collections.abc import Collection, Iterable
from math import fsum

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import ByHex, members
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.contacts import Contact
from hexwright.engine.bots.greedy.squads.worth import assault_prospects, attack_worth, strength, worth
from hexwright.engine.bots.search.squads.description import Battle, Deed, Description, Goal, Place, Unit
from hexwright.engine.bots.search.squads.menace import WeighedContacts
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.rules.combat.firepower.acting import Act
from hexwright.engine.rules.combat.firepower.assault import unfit
from hexwright.engine.rules.combat.firepower.firing import Attack, Support
from hexwright.engine.rules.combat.firepower.op_fire import OpFire

_NEAR = 4


def _within(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def _troops(army: Iterable[Piece], distance: ByHex) -> tuple[float, float, float, float]:
    """The assault dice that are on a hex, within an action of it, there and fresh, and beside it."""
    on = near = fresh = beside = 0
    for piece in army:
        hexes, dice = distance[piece.hex], piece.condition.profile.assault
        if not hexes:
            on += dice * (not piece.condition.shaken)
        elif hexes <= piece.kind.move and not unfit(piece):
            near, fresh = near + dice, fresh + dice * (piece.stance == "fresh")
            beside += dice * (hexes == 1)
    return min(2, on / 6), min(2, near / 8), min(2, fresh / 8), min(2, beside / 8)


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
        self._at_goals: Memo[int, Goal] = Memo(self._goal)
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
            min(1, view.to_come(view.side) / 3),
            min(1, view.to_come(1 - view.side) / 3),
            min(8, objectives.left) / 6,
            commander.resources.has_initiative,
            min(4, sum(piece.stance == "op-fire" for piece in view.friends)) / 3,
            min(4, sum(piece.stance == "op-fire" for piece in view.enemies)) / 3,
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
            piece.figures / piece.full,
            min(1.5, 2 * commander.errand(piece) / commander.stake),
            bool(profile.mortar),
            any(volley.sustained for volley in profile.volleys[0]),
            min(1, profile.abilities.vehicle_firepower / 3),
            profile.abilities.leads,
            bool(piece.condition.fortification),
        )

    def _goal(self, goal: int) -> Goal:
        view = self._view
        distance, holders = view.grid.distance[goal], self._contacts.at(1 << goal)
        return Goal(
            view.land.cover[goal] / 3,
            *_troops(view.friends, distance),
            *_troops([enemy.unit for enemy in self._enemies], distance),
            max(map(self._backing, holders), default=0),
        )

    def _backing(self, enemy: Contact, but: Collection[int] = ()) -> float:
        """What the side's fresh units could do to an enemy from where they stand."""
        shares = (
            self._commander.fire[piece.condition][enemy.sort].still[enemy.distance[piece.hex]]
            for piece in self._view.units_in(enemy.sees & self._commander.friends, self._view.side)
            if piece.stance == "fresh" and piece.number not in but
        )
        return min(1.5, 2 * fsum(shares))

    def _place(self, piece: Piece, place: int) -> Place:
        commander, view, bit = self._commander, self._view, 1 << place
        task, pace, left = commander.task(piece), max(1, piece.kind.move), commander.objectives.left
        goal, way = task.goal, task.way.points
        mine, sort = commander.fire[piece.condition], commander.sort_at(piece, place)
        now = later = worst = storm_now = storm_later = shot = at_goal = arrival = lurkers = at_fresh = 0.0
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
                if enemy.stance != "fatigued":
                    at_fresh = max(at_fresh, enemy.worth * still[hexes])
            elif is_fresh:
                lurkers += enemy.fire[sort].moving[max(1, hexes - enemy.unit.kind.move + 1)]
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
        within = view.grid.within
        around, approach = within[1][place] ^ bit, within[2][goal]
        covered = approach & view.land.seen[place] & within[piece.condition.profile.range][place]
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
            min(9, away) / 6,
            (around & commander.friends & ~(1 << piece.hex)).bit_count() / 2,
            (around & commander.enemy).bit_count() / 2,
            min(1.5, 2 * lurkers),
            min(1.5, 2 * at_fresh),
            covered.bit_count() / approach.bit_count(),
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
            return self.battle, Unit(), Goal(), Place(), Deed(**deed)  # type: ignore[arg-type]
        piece = view.unit(unit)
        place = self._places[piece, piece.hex if verb not in _GOING else action.hex]
        if attack:
            deed |= self._firing(attack)
        elif isinstance(decision, Act) and action != DONE:
            if verb == "move":
                deed |= self._moving(decision, piece, action.hex)
            elif verb == "assault":
                deed |= self._storming(decision, action.hex)
        goal = self._at_goals[self._commander.task(piece).goal]
        return self.battle, self._units[piece], goal, place, Deed(**deed)  # type: ignore[arg-type]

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
                "backing": self._backing(self._contacts.of(target), [shot.unit for shot in attack.shots]),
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
            "at_worth": min(2, strength(target) / 2),
            "at_health": target.figures / target.full,
            "at_beside_goal": bool(self._goals & within[1][target.hex]),
        }


_GOING = frozenset({"move", "retreat", "take-ground"})
