"""One player's reading of a squad battle: what each hex is worth to a unit, and what it could do from there."""

from collections.abc import Collection

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.bots.greedy.squads import event
from hexwright.engine.bots.greedy.squads.estimates import estimates_of
from hexwright.engine.bots.greedy.squads.objectives import EASE, FAR, Objectives, Task
from hexwright.engine.bots.greedy.squads.worth import SCALE, attack_worth, worth
from hexwright.engine.bots.judging.staging import offhand
from hexwright.engine.bots.judging.trials import Trials
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.land import FARTHEST
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.view import SquadView

HOLD = 0.25
"""Standing on a goal, for each point of its worth."""
SECOND = 0.3
"""The share of that for a unit that is not the first there."""
FINAL = 4.0
"""How much more a goal counts in the last round."""
FOCUS = 0.2
"""How much more it is worth to hit a unit on a goal, for each point of the goal's worth."""
EARLY = 0.5
"""The share of that as the game starts."""
MENACE = 1.0
"""How much more it is worth to hit a unit whose best shot is worth as much as it is."""
ARMOR = 1.0
PIN = 1.0
COVER = 0.025
"""Each die of cover, whether or not any enemy is in sight."""
REPLY = 0.7
"""The share of the enemy's possible fire that is feared at the start."""
DARING = 0.6
"""How much of that fear is gone by the last round."""
LATER = 0.5
"""The same for an enemy that has acted in this round, as a share of that."""
AMBUSH = 0.7
"""The share of an enemy's op fire that is feared by a unit that moves in its sight."""
DECOYS = 1.0
"""How much each friend in an enemy's range draws its fire away."""
NEXT_ROUND = 0.5
"""What a shot in the next round is worth, beside one now."""
STORM = 1.5
"""How much more it is worth to suppress the squads on a goal that others stand ready to assault."""
EVENT_HASTE = 0.8
"""Every turn of an event scores alike, and a lost squad is soon replaced."""
_RESTED = 4
"""Rounds after which a unit that would not move is expected to again."""


class Commander:
    looks_at = 2
    """How many hexes of each sort are looked into for one move."""
    tries = True
    """False inside a rollout, where a rule's questions get the first answer that will do."""

    def __init__(self, view: View, stream: Stream) -> None:
        self.source, self.view, self.stream = view, view.widened(SquadView), stream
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
        self.is_exact = self.view.has_designed_modifiers
        """Whether house rules change fire, so that estimates of it need checking."""
        self._fire = estimates_of(view.setup).of
        self._focus: dict[int, float] = {}
        self._weights: Memo[tuple[int, int], float]
        self._in_event = view.setup.command.recruits(view.side)

    def look(self) -> None:
        """Take stock, if a new round has begun."""
        view = self.view
        if self.round != view.round:
            self.round, self.tried = view.round, set()
            self.objectives = objectives = Objectives(view, self.rules)
            if self._in_event:
                objectives.haste, objectives.has_clock = EVENT_HASTE, False
            elif view.round:
                objectives.share_out()
            self.stake = FINAL if objectives.has_clock and objectives.left == 1 else 1
            focus = FOCUS * self.stake * (EARLY + (1 - EARLY) * objectives.haste)
            self._focus = {place: focus * value for place, value in objectives.prizes.items()}
            self._weights = Memo(lambda key: self._weight(*key))

    def _weight(self, unit: int, place: int) -> float:
        """How much it matters to hit an enemy: for where it stands, and for the harm that it can do from there."""
        view, best = self.view, 0.0
        condition, tiles, distance = view.unit(unit).condition, view.ground.tiles, self.grid.distance[place]
        theirs, reach = self._fire[condition], self.grid.within[condition.profile.longest][place]
        for friend in view.friends_in(view.land.seen[place] & reach):
            best = max(best, theirs[friend.condition, tiles[friend.hex], True][0][distance[friend.hex]])
        return (1 + self._focus.get(place, 0) + MENACE * (best / worth(condition.profile) - 0.2)) * (
            ARMOR if condition.profile.vehicle else 1
        )

    def trials(self) -> Trials:
        """For the decision in hand."""
        return Trials(self.source, self.stream, self, offhand, is_thorough=self.tries)

    def task(self, piece: Piece) -> Task:
        objectives = self.objectives
        return objectives.tasks.get(piece.number) or objectives.assign(
            piece, event.aims(self, piece) if self._in_event else objectives.wanted_by(piece)
        )

    def prize(self, place: int) -> float:
        """What it is worth to have a hex and deny it to the enemy."""
        return HOLD * self.stake * self.objectives.prizes.get(place, 0)

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        """What each of some hexes is worth to end an action on, fire aside."""
        view, (goal, way, pull, wanted), here = self.view, self.task(piece), piece.hex
        friends, away = view.occupied[self.side], self.grid.distance[goal]
        # Next to a goal that it cannot or need not enter, a unit picks its ground.
        is_taken = goal != here and (friends | view.occupied[1 - self.side]) >> goal & 1
        near, eased = (piece.kind.move - 1) * is_taken, pull * (1 - EASE)
        values = {}
        for place in members(places):
            points = way.get(place)
            if points is None:
                points = FAR + away[place]
            values[place] = eased * (points if points < near else near) - pull * points
        for cover, hexes in view.land.covers.items():
            if cover and hexes & places:
                for place in members(hexes & places):
                    values[place] += COVER * cover
        for place in wanted.keys() & values.keys():
            alone = not friends >> place & 1 or view.seen_at(place, self.side) == [piece]
            values[place] += HOLD * self.stake * wanted[place] * (1 if alone else SECOND)
        if mined := places & (view.passability(piece).mined | view.hazards) & ~(1 << here):
            for place in members(mined):
                values[place] -= worth(piece.condition.profile) / 2
        if self.objectives.aims.is_surveyed:
            _, harms, drains, _ = self.objectives.aims.of(piece)
            for mask, cost in (*((mask & ~(1 << here), cost) for mask, cost in harms), *drains):
                for place in members(mask & places):
                    values[place] -= cost / SCALE
        return values

    def errand(self, piece: Piece) -> float:
        """About what a unit would gain by moving."""
        goal, way, pull, wanted = self.task(piece)
        points, pace = way.get(piece.hex, 0), piece.kind.move
        if points > pace:
            return pull * pace
        is_taken = self.view.occupied[self.side] >> goal & 1
        return pull * points * EASE if is_taken else pull * points + HOLD * self.stake * wanted.get(goal, 0)

    def order_value(self, piece: Piece, orders: Orders) -> float:
        """About what a unit would gain by some orders."""
        if piece.side != self.side or not self.view.can_act(piece):
            return 0
        shot = self.shot(piece) if orders.battles else 0
        if not self.view.reach(piece, orders).hexes:
            return shot
        rested = min(_RESTED, self.round - self.stayed.get(piece.number, -_RESTED)) / _RESTED
        return max(shot, rested * self.errand(piece))

    def exchanges(
        self, piece: Piece, places: Collection[int], enemies: list[Piece]
    ) -> dict[int, list[float]]:
        """By hex: the worth of a unit's best fire on getting there, and of all the fire to come, given and taken."""
        view, here, fire, objectives = self.view, piece.hex, self._fire, self.objectives
        seen, tiles, within = view.land.seen, view.ground.tiles, self.grid.within
        mine, outside = fire[piece.condition], piece.condition._replace(fortification="")
        others, mask = view.occupied[self.side] & ~(1 << here), mask_of(places)
        fear, has_next = REPLY * (1 - DARING * objectives.haste), self.stake == 1
        found = {place: [0.0, 0.0, 0.0] for place in places}
        for enemy in enemies:
            where = enemy.hex
            if not (sees := seen[where]) & mask:
                continue
            condition, stance, distance = enemy.condition, enemy.stance, self.grid.distance[where]
            still, moving = mine[condition, tiles[where], stance == "fatigued"]
            theirs, weight = fire[condition], self._weights[enemy.number, where]
            decoys = (sees & within[condition.profile.range][where] & others).bit_count()
            share = fear / (1 + DECOYS * decoys) * (1 if stance == "fresh" else LATER * has_next)
            for place, sums in found.items():
                if sees >> place & 1:
                    hexes = distance[place]
                    if (value := weight * moving[hexes]) > sums[0]:
                        sums[0] = value
                    if (value := weight * still[hexes]) > sums[1]:
                        sums[1] = value
                    if place == here:
                        sums[2] += share * theirs[piece.condition, tiles[place], True][0][hexes]
                    else:
                        risk = share + AMBUSH * fear if stance == "op-fire" else share
                        sums[2] += risk * theirs[outside, tiles[place], True][0][hexes]
        for sums in found.values():
            sums[1] = NEXT_ROUND * has_next * sums[1] - sums.pop()
        return found

    def weigh(self, attack: Attack) -> float:
        aim = attack.aim
        value = attack_worth(self.view, attack)
        if aim.target == NO_UNIT:
            return value * (1 + self._focus.get(aim.hex, 0))
        if aim.suppressive:
            value *= PIN
        if (
            aim.suppressive
            and aim.hex in self._focus
            and self.view.assault_troops(aim.hex, attack.shots[0].unit)
        ):
            value *= STORM
        return value * self._weights[aim.target, aim.hex]

    def best(self, attacks: list[Attack]) -> tuple[float, Attack | None]:
        top, chosen = 0.0, None
        for attack in attacks:
            if (value := self.weigh(attack)) > top:
                top, chosen = value, attack
        return top, chosen

    def prospect(self, piece: Piece, here: int, *, moved: bool = False) -> tuple[float, int]:
        """About what a unit's best fire from a hex is worth, with the mask of the hex to fire at."""
        view, mortar, moved = (
            self.view,
            piece.condition.profile.mortar,
            moved or piece.moved or here != piece.hex,
        )
        if mortar and not moved:
            marks = view.occupied[1 - self.side] & self.grid.within[min(mortar.range, FARTHEST)][here]
            marks = marks and marks & view.spotted() | view.land.seen[here] & marks
        elif not (marks := view.land.seen[here] & view.occupied[1 - self.side]):
            return 0, 0
        mine, tiles, distance = self._fire[piece.condition], view.ground.tiles, self.grid.distance[here]
        best, mark, weights = 0.0, 0, self._weights
        for enemy in view.targets_in(marks):
            where = enemy.hex
            value = mine[enemy.condition, tiles[where], enemy.stance == "fatigued"][moved][distance[where]]
            if value and (value := value * weights[enemy.number, where]) > best:
                best, mark = value, 1 << where
        return (0.05, marks) if mortar and marks and not mark else (best, mark)

    def shot(self, piece: Piece) -> float:
        return self.prospect(piece, piece.hex)[0]

    def is_enemy_near(self, piece: Piece, hexes: int) -> bool:
        return bool(self.grid.within[hexes][piece.hex] & self.view.occupied[1 - self.side])
