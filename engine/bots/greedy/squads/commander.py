"""One player's reading of a squad battle: what each hex is worth to a unit, and what it could do from there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.bots.greedy.squads import event
from hexwright.engine.bots.greedy.squads.contacts import Contact, Contacts
from hexwright.engine.bots.greedy.squads.estimates import estimates_of
from hexwright.engine.bots.greedy.squads.objectives import Objectives, Task
from hexwright.engine.bots.greedy.squads.ways import EASE, grades
from hexwright.engine.bots.greedy.squads.weights import EVENT, Weights
from hexwright.engine.bots.greedy.squads.worth import SCALE, attack_worth, worth
from hexwright.engine.bots.judging.staging import offhand
from hexwright.engine.bots.judging.trials import Trials
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.land import FARTHEST
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, Condition
from hexwright.engine.rules.combat.firepower.view import SquadView
from hexwright.engine.rules.command.actions.view import ResourcesView

PIN = 1.3
"""How much more it is worth to suppress in the last round, when a unit that cannot act is as good as gone."""
STORM = 2.4
"""The same for the squads on a goal, if others stand ready to assault it."""
LAST_STAND = 1.0
"""How much more a side's last unit fears fire, since the game is lost with it."""
EVENT_HASTE = 0.8
"""Every turn of an event scores alike, and a lost squad is soon replaced."""
_NEAR = 11
"""The hexes within which an enemy could move and fire, and so cover counts."""
_RESTED = 4
"""Rounds after which a unit that would not move is expected to again."""


Prospect: TypeAlias = tuple[float, int, bool]
"""About what an attack is worth, the mask of the hex to fire at, and whether to think of suppressing it."""
_NO_PROSPECT: Prospect = 0, 0, False


@dataclass(slots=True)
class _Shot:
    hex: int
    condition: Condition
    field: int
    """The mask of the hexes that a unit has within normal range."""
    marks: int
    value: float


class Commander:
    candidates = 1
    """How many units, or actions of one, are weighed against each other."""
    slack = 0.0
    """How much worse than the best an action may look, and still be weighed."""
    usual_weights, contacts_kind = Weights(), Contacts
    tries = True
    """False inside a rollout, where a rule's questions get the first answer that will do."""

    def __init__(self, view: View, stream: Stream) -> None:
        self.source, self.view, self.stream = view, view.widened(SquadView), stream
        self.resources = view.widened(ResourcesView)
        self.rules = view.widened(SurveyView)
        self.side, self.grid = view.side, view.grid
        self.round = -1
        self.objectives: Objectives
        self.stake = 1.0
        """How much the goals count in this round."""
        self.tried: set[object] = set()
        """What has been looked into in this round, and need not be again."""
        self.stayed: dict[int, int] = {}
        """By unit: the last round in which it could have moved and did nothing."""
        self.picked = NO_UNIT
        """The unit that the card just played is meant for."""
        self.queue: tuple[int, list[Piece]] = -1, []
        """A turn, and the units that are to act in it, last first."""
        self.regrouping: tuple[int, list[Piece]] = -1, []
        """A round, and the units that have yet to be looked at as it ends."""
        self.is_exact = self.view.has_designed_modifiers
        """Whether house rules change fire, so that estimates of it need checking."""
        self.is_wary = self.rules.survey.interests.has_ambushes
        """Whether some rule waits for a unit that moves."""
        estimates = self._estimates = estimates_of(view.setup)
        self.fire, self._sorts = estimates.of, estimates.sorts
        self._focus: dict[int, float] = {}
        """By goal: how many times more it is worth to hit a unit there."""
        self._shots: dict[int, _Shot] = {}
        self._land, self._tiles = self.view.land, view.ground.tiles
        self.contacts = self.contacts_kind(self.view, self._land, estimates)
        self.friends = self.enemy = 0
        """The masks of the hexes that each side is on."""
        self.in_event = view.setup.command.recruits(view.side)
        self.weights = EVENT if self.in_event else self.usual_weights

    def look(self) -> None:
        """Take in the board as it is now, and make new plans if a new round has begun."""
        view = self.view
        current, land, self.friends, self.enemy = view.situation()
        if land is not self._land:
            self._land, self._tiles, self._shots = land, land.tiles, {}
            self.contacts = self.contacts_kind(view, land, self._estimates)
        if current != self.round:
            self.round, self.tried = current, set()
            self.objectives = objectives = Objectives(view, self.rules, self.weights)
            if self.in_event:
                objectives.haste, objectives.has_clock = EVENT_HASTE, False
            elif view.round:
                objectives.share_out()
            weights = self.weights
            self.stake = weights.final if objectives.has_clock and objectives.left == 1 else 1
            focus = weights.focus * self.stake * (weights.early + (1 - weights.early) * objectives.haste)
            self._focus = {place: 1 + focus * value for place, value in objectives.prizes.items()}

    def sort_at(self, piece: Piece, place: int) -> int:
        """What sort of target a unit would be in a hex."""
        own = piece.condition
        if own.fortification and place != piece.hex:
            own = own._replace(fortification="")
        return self._sorts[own, True][self._tiles[place]]

    def has_forts(self, place: int) -> bool:
        return bool(self._land.shelter[self._tiles[place]].fortifications)

    def settle(self, merits: dict[Action, float]) -> Action:
        """Which of some actions to take."""
        return highest(merits)

    def hexes_of_interest(self, piece: Piece, ends: int, enemies: list[Contact]) -> list[int]:
        """Further masks, within where a unit can go, of which the best hexes are looked into."""
        return []

    def trials(self) -> Trials:
        """For the decision in hand."""
        return Trials(self.source, self.stream, self, offhand, is_thorough=self.tries)

    def task(self, piece: Piece) -> Task:
        objectives = self.objectives
        return objectives.tasks.get(piece.number) or objectives.assign(
            piece, event.aims(self, piece) if self.in_event else objectives.wanted_by(piece)
        )

    def prize(self, place: int) -> float:
        """What it is worth to have a hex and deny it to the enemy."""
        return self.weights.hold * self.stake * self.objectives.prizes.get(place, 0)

    def _near(self, piece: Piece, goal: int) -> int:
        """Within a move of a goal that it cannot or need not enter, a unit picks its ground."""
        bit = 1 << goal
        is_taken = self.objectives.quiet & bit or (goal != piece.hex and (self.friends | self.enemy) & bit)
        return piece.kind.move - 1 if is_taken else 0

    def _cover(self, piece: Piece) -> float:
        return self.weights.cover if self.grid.within[_NEAR][piece.hex] & self.enemy else 0.0

    def harms(self, piece: Piece) -> list[tuple[int, float]]:
        """Masks of hexes, each with what it costs a unit to end its action there."""
        profile, aims, found = piece.condition.profile, self.objectives.aims, []
        if mined := self._land.passability[profile.move_profile].mined | self.view.hazards:
            found.append((mined & ~(1 << piece.hex), worth(profile) / 2))
        if aims.is_surveyed:
            _, harms, drains, _ = aims.of(piece)
            found += [(mask & ~(1 << piece.hex), cost / SCALE) for mask, cost in harms]
            found += [(mask, cost / SCALE) for mask, cost in drains]
        return found

    def ranked(self, piece: Piece, places: Iterable[int]) -> list[int]:
        """Some hexes in about the order of their `standing`, goals and harms aside."""
        task = self.task(piece)
        shelter = round(self._cover(piece) / task.pull)
        order = grades(task.way, self._land.cover, shelter, self._near(piece, task.goal))
        return sorted(places, key=order.__getitem__)

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        """What each of some hexes is worth to end an action on, fire aside."""
        return self.values(piece, members(places), self.harms(piece))

    def values(self, piece: Piece, places: Iterable[int], harms: list[tuple[int, float]]) -> dict[int, float]:
        """The `standing` of some hexes, given what is harmful."""
        task, cover, weights, found = self.task(piece), self._land.cover, self.weights, {}
        way, wanted, pull = task.way.points, task.wanted, task.pull
        near, each = self._near(piece, task.goal), self._cover(piece)
        for place in places:
            points = way[place]
            value = each * cover[place] - pull * (near - EASE * (near - points) if points < near else points)
            if place in wanted:
                alone = not self.friends >> place & 1 or self.view.seen_at(place, self.side) == [piece]
                is_quiet = self.objectives.quiet >> place & 1
                share = (1 if alone else weights.second) * (weights.lull if is_quiet else 1)
                value += weights.hold * self.stake * wanted[place] * share
            for mask, cost in harms:
                value -= cost * (mask >> place & 1)
            found[place] = value
        return found

    def errand(self, piece: Piece) -> float:
        """About what a unit would gain by moving."""
        task = self.task(piece)
        points, pace = task.way.points[piece.hex], piece.kind.move
        if points > pace:
            return task.pull * pace
        if (self.friends | self.objectives.quiet) >> task.goal & 1:
            return task.pull * points * EASE
        return task.pull * points + self.weights.hold * self.stake * task.wanted.get(task.goal, 0)

    def order_value(self, piece: Piece, orders: Orders) -> float:
        """About what a unit would gain by some orders."""
        if piece.side != self.side or not self.view.can_act(piece):
            return 0
        shot = self.prospect(piece, piece.hex)[0] if orders.battles else 0
        if not self.view.reach(piece, orders).hexes:
            return shot
        rested = min(_RESTED, self.round - self.stayed.get(piece.number, -_RESTED)) / _RESTED
        return max(shot, rested * self.errand(piece))

    def exchanges(
        self, piece: Piece, places: Collection[int], enemies: list[Contact]
    ) -> dict[int, tuple[float, float]]:
        """By hex: the worth of a unit's best fire on getting there, and of all the fire to come, given and taken."""
        here, own, weights, tiles = piece.hex, piece.condition, self.weights, self._tiles
        mine, outside = self.fire[own], own._replace(fortification="") if own.fortification else own
        has_next, others, rows = self.stake == 1, self.friends & ~(1 << here), []
        fear = weights.reply * (1 - weights.daring * self.objectives.haste) * worth(own.profile)
        fear *= 1 + LAST_STAND / len(self.view.friends) ** 2
        later, mask, focus, seen = weights.later * has_next, mask_of(places), self._focus, 0
        for enemy in enemies:
            if sees := enemy.sees & mask:
                share = fear / (1 + weights.decoys * (enemy.covers & others).bit_count())
                share *= 1 if enemy.stance == "fresh" else later
                ambush = share + weights.ambush * fear if enemy.stance == "op-fire" else share
                weight, seen = enemy.weight * focus.get(enemy.hex, 1.0), seen | sees
                rows.append((sees, (enemy.distance, mine[enemy.sort], weight, enemy.fire, share, ambush)))
        found, sorts, next_round = {}, self._sorts[outside, True], weights.next_round * has_next
        for place in places:
            now = then = taken = 0.0
            if seen & (bit := 1 << place):
                moves = place != here
                sort = sorts[tiles[place]] if moves else self.sort_at(piece, here)
                for sees, row in rows:
                    if sees & bit:
                        distance, ranges, weight, theirs, share, ambush = row
                        hexes = distance[place]
                        if (value := weight * ranges.moving[hexes]) > now:
                            now = value
                        if (value := weight * ranges.still[hexes]) > then:
                            then = value
                        taken += (ambush if moves else share) * theirs[sort].still[hexes]
            found[place] = now, next_round * then - taken
        return found

    def weigh(self, attack: Attack) -> float:
        view, aim = self.view, attack.aim
        is_last = aim.suppressive and self.stake > 1
        if not (is_last or self.is_exact or attack.orders.card or aim.target == NO_UNIT):
            enemy, firer = self.contacts.of(view.unit(aim.target)), view.unit(attack.shots[0].unit)
            share = self._estimates.share(
                firer.condition.profile, enemy.sort, attack.dice, attack.needs, aim.suppressive
            )
            return share * enemy.weight * self._focus.get(aim.hex, 1.0)
        storming = (
            is_last
            and aim.hex in self.objectives.prizes
            and view.assault_troops(aim.hex, attack.shots[0].unit)
        )
        value = attack_worth(view, attack, storming=storming)
        if is_last:
            value *= STORM if storming else PIN
        if aim.target != NO_UNIT:
            enemy = self.contacts.of(view.unit(aim.target))
            value *= enemy.weight / enemy.worth
        return value * self._focus.get(aim.hex, 1.0)

    def best(self, attacks: list[Attack]) -> tuple[float, Attack | None]:
        top, chosen = 0.0, None
        for attack in attacks:
            if (value := self.weigh(attack)) > top:
                top, chosen = value, attack
        return top, chosen

    def prospect(self, piece: Piece, here: int, *, moved: bool = False) -> Prospect:
        """For a unit's best fire from a hex."""
        profile, moved = piece.condition.profile, moved or piece.moved or here != piece.hex
        marks, mortar = self._land.seen[here] & self.enemy, profile.mortar
        if mortar and not moved:
            near = self.enemy & self.grid.within[min(mortar.range, FARTHEST)][here]
            marks = near and near & (marks | self.view.spotted())
        # Long range is for a unit that has nothing nearer.
        within = self.grid.within
        marks = marks and (marks & within[profile.longest][here] or marks & within[2 * profile.longest][here])
        if not marks:
            return _NO_PROSPECT
        mine, best, place, may_pin = self.fire[piece.condition], 0.0, OFF, False
        for unit in self.view.units_in(marks, 1 - self.side):
            enemy = self.contacts.of(unit)
            ranges = mine[enemy.sort]
            if value := (ranges.moving if moved else ranges.still)[enemy.distance[here]]:
                value *= enemy.weight * self._focus.get(enemy.hex, 1.0)
                if value > best:
                    best, place, may_pin = value, enemy.hex, ranges.may_pin
        return (best, 1 << place, may_pin) if best else (0.05, marks, True) if mortar else _NO_PROSPECT

    def fire_from(self, piece: Piece, place: int) -> float:
        """By the engine's own odds, at the target that looks best."""
        return self.best(self.view.attacks(piece, place, among=self.prospect(piece, place)[1]))[0]

    def shot(self, piece: Piece) -> float:
        """What a unit's best fire at normal range was worth when it last moved, was hit or saw something new."""
        here, condition, known = piece.hex, piece.condition, self._shots.get(piece.number)
        if known and known.hex == here and known.condition is condition:
            if known.field & self.enemy == known.marks:
                return known.value
            field = known.field
        else:
            longest = condition.profile.longest
            field = self.grid.within[longest if longest < FARTHEST else FARTHEST][here]
            field &= -1 if condition.profile.mortar else self._land.seen[here]
        marks = field & self.enemy
        value = self.prospect(piece, here)[0] if marks else 0
        self._shots[piece.number] = _Shot(here, condition, field, marks, value)
        return value

    def expects_attack(self, piece: Piece) -> bool:
        """Whether the enemy has reason to move within a unit's range."""
        goal = self.task(piece).goal
        is_defender = (self.objectives.held | self.friends) >> goal & 1 or not self.objectives.has_clock
        return bool(is_defender) and self.is_enemy_near(piece, piece.condition.profile.range + 4)

    def is_enemy_near(self, piece: Piece, hexes: int) -> bool:
        return bool(self.grid.within[hexes][piece.hex] & self.enemy)
