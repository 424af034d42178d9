"""What hexes and attacks are worth to the greedy bot, in units eliminated.

The weights were set by playing the bot against itself on many maps, never on one scenario.
"""

from collections.abc import Iterator

from hexwright.engine.board.grid import members
from hexwright.engine.board.travel import rings
from hexwright.engine.chance import Stream, chance_of_at_least
from hexwright.engine.memo import Memo
from hexwright.engine.pieces import Orders, Piece
from hexwright.engine.view import View

DAMAGE = 0.75
"""Taking every figure of a unit, over and above the kill itself."""
KILL = 0.55
GOAL = 0.75
DENIAL = 0.15
"""Standing on a hex that the enemy wants."""
CAUTION = 0.2
STEP = 0.035
"""Each hex nearer to the enemy."""
GOAL_STEP = 0.02
PATIENCE = 50
"""Rounds after which a bot has no caution left, so that two of them never wait each other out."""


def _blow(key: tuple[int, float, int, int]) -> float:
    dice, chance, figures, full = key
    hits = sum(chance_of_at_least(count, dice, chance) for count in range(1, figures + 1))
    return DAMAGE * hits / max(full, 2) + KILL * chance_of_at_least(figures, dice, chance) + 0.01 * dice


_BLOWS = Memo(_blow)


class _Field:
    """How many steps each hex is from some places, found only as far out as is asked."""

    def __init__(self, source: Iterator[int]) -> None:
        self._source = source
        self._rings: list[int] = []

    def around(self, place: int, span: int) -> list[tuple[int, int]]:
        """The rings within `span` steps of a hex's own, each with its distance. None if it is cut off."""
        found, distance = self._rings, 0
        while True:
            if distance == len(found):
                found.append(next(self._source, 0))
            if found[distance] >> place & 1 or not found[distance]:
                break
            distance += 1
        if not found[distance]:
            return []
        while len(found) <= distance + span and found[-1]:
            found.append(next(self._source, 0))
        return list(enumerate(found))[max(0, distance - span) : distance + span + 1]


class Judge:
    """One player's reading of the position. It holds for as long as the enemy and the score stand still."""

    def __init__(self, view: View, stream: Stream) -> None:
        self.view, self.stream = view, stream
        self.side, self.grid = view.side, view.grid
        self.enemy = view.occupied[1 - view.side]
        self._stamp = (view.round, self.enemy, *view.scores)
        self.goals, self._their_goals = view.goals(view.side), view.goals(1 - view.side)
        self._wanted = sum(1 << place for place in self.goals) & ~view.occupied[view.side]
        self.exits = view.setup.exits[view.side] & sum(1 << place for place in self.goals)
        """Where leaving the board scores."""
        self._caution = CAUTION * max(0, 1 - view.round / PATIENCE)
        self._to_enemy: dict[str, _Field] = {}
        self._to_goals: dict[str, _Field] = {}
        self.near: Memo[int, int] = Memo(lambda steps: self.grid.spread(self.near[steps - 1]))
        """The hexes within so many steps of an enemy."""
        self.near[0] = self.enemy
        self.content: set[int] = set()
        """Ordered units that are best where they are."""
        self._promises: dict[tuple[int, int, int | None, int | None, int, int], float] = {}

    def is_current(self, view: View) -> bool:
        return view is self.view and self._stamp == (view.round, view.occupied[1 - view.side], *view.scores)

    def blow(self, target: Piece, dice: int, chance: float = 0) -> float:
        """The worth of rolling at a unit."""
        if dice <= 0:
            return 0
        setup = self.view.setup
        value = _BLOWS[dice, chance or setup.combat.hit_chance(target), target.figures, target.full]
        contested = target.hex in self.goals or target.hex in self._their_goals
        return value * (0.5 + 0.5 * setup.victory.worth(target) + 0.3 * contested)

    def best_attack(self, piece: Piece, place: int, orders: Orders) -> float:
        best = 0.0
        for target, dice in self.view.targets(piece, place, orders):
            best = max(best, self.blow(target, dice))
        return best * (orders.battles if place == piece.hex else 1)

    def hopes(self, piece: Piece, places: int, orders: Orders) -> list[tuple[float, int]]:
        """The best attacks that sight might allow from some hexes, best first, with the hexes for each."""
        dice, tiles, within = piece.kind.dice, self.view.ground.tiles, self.grid.within
        found = []
        places &= self.near[len(dice)]
        key = (1 - self.side, piece.kind.unit_class, 0)
        for target in self.view.enemies if places else ():
            if within[len(dice)][target.hex] & places:
                extra = orders.bonus - tiles[target.hex].cover[key].amount
                for distance, count in enumerate(dice, 1):
                    if count + extra > 0 and (origins := within[distance][target.hex] & places):
                        found.append((self.blow(target, count + extra), origins))
        found.sort(reverse=True)
        return found

    def standing(self, piece: Piece, places: int, span: int = 4) -> dict[int, float]:
        """What each of some hexes near a unit is worth to stand on, attacks aside."""
        unit_class, ground = piece.kind.unit_class, self.view.ground
        values = dict.fromkeys(members(places), 0.0)
        # A gun wants to be in range, and the last figure of a unit not to be sought out.
        close_enough = 1 if piece.kind.needs_sight else max(1, len(piece.kind.dice) - 2)
        pull = STEP if piece.figures > 1 or piece.full == 1 or not self._caution else STEP / 4
        for fields, sought, weight, least in (
            (self._to_enemy, self.enemy, pull, close_enough),
            (self._to_goals, self._wanted, GOAL_STEP if self.enemy else STEP, 0),
        ):
            if sought:
                if unit_class not in fields:
                    fields[unit_class] = _Field(rings(ground, unit_class, sought))
                bands = fields[unit_class].around(piece.hex, span)
                for distance, ring in bands:
                    if ring & places:
                        gain = weight * (bands[-1][0] + 1 - max(distance, least))
                        for place in members(ring & places):
                            values[place] += gain
        self._add_risks(piece, values)
        return values

    def _add_risks(self, piece: Piece, values: dict[int, float]) -> None:
        tiles, within, enemy = self.view.ground.tiles, self.grid.within, self.enemy
        one, two, three = within[1], within[2], within[3]
        fear = self._caution * self.view.setup.combat.hit_chance(piece) / piece.figures
        threat = (self.side, self.view.enemies[0].kind.unit_class if enemy else "", 0)
        goals, their_goals, threatened = self.goals, self._their_goals, self.near[3]
        for place in values:
            tile = tiles[place]
            value = -0.06 if tile.no_battle else 0.0
            if threatened >> place & 1:
                close, near = (one[place] & enemy).bit_count(), (two[place] & enemy).bit_count()
                far = (three[place] & enemy).bit_count()
                cover = tile.cover[threat].amount
                dice = (
                    close * (3.0 - cover)
                    + (near - close) * (2.4 - cover)
                    + (far - near) * max(0, 1.5 - cover)
                )
                value -= fear * (dice if dice < 4 else 2 + dice / 2) - 0.015 * tile.flags[self.side]
                if place in their_goals:
                    value += DENIAL
            if place in goals and not self.exits >> place & 1:
                value += GOAL * goals[place]
            values[place] += value

    def best_move(self, piece: Piece, orders: Orders) -> int:
        """The best hex to end on, with the attack that it allows."""
        reach, here = self.view.reach(piece, orders), piece.hex
        values = self.standing(piece, reach.hexes | 1 << here, max(4, piece.kind.move + 1))
        best, where = values[here] + (self.best_attack(piece, here, orders) if orders.battles else 0), here
        hoped, seen = {}, 0
        for hope, origins in self.hopes(piece, reach.battle, orders):
            for place in members(origins & ~seen):
                hoped[place] = values[place] + hope
            seen |= origins
        for place, value in values.items():
            if value > best + 1e-9:
                best, where = value, place
        for place in sorted(hoped, key=hoped.__getitem__, reverse=True):
            if hoped[place] <= best:
                break
            value = values[place] + self.best_attack(piece, place, orders)
            if value > best + 1e-9:
                best, where = value, place
        return where

    def promise(self, piece: Piece, orders: Orders) -> float:
        """A quick guess at what ordering a unit would gain, for choosing cards and units."""
        key = (piece.number, piece.hex, orders.move, orders.move_and_battle, orders.bonus, orders.battles)
        if key not in self._promises:
            self._promises[key] = self._promise(piece, orders)
        return self._promises[key]

    def _promise(self, piece: Piece, orders: Orders) -> float:
        here = 1 << piece.hex
        holding = piece.hex in self.goals and not self.exits & here
        moves, fights = (0, 0) if holding else self.view.reach(piece, orders)[:2]
        if not self.view.ground.tiles[piece.hex].no_battle:
            fights |= here
        hopes = self.hopes(piece, fights, orders) if orders.battles else []
        value = hopes[0][0] * orders.battles if hopes else 0
        if moves:
            if piece.figures == 1 < piece.full:
                value = value / 2 + 0.1 * bool(here & self.near[2])
            else:
                value += STEP * (1 if hopes else 2)
            if moves & self._wanted or here & self.exits:
                value += GOAL
        return value
