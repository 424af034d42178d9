"""What hexes and attacks are worth to the greedy bot, in units eliminated.

This is where a batch of games spends most of its time, so it works on masks and looks values up in tables.
"""

from collections.abc import Sequence
from functools import lru_cache

from hexwright.engine.board.grid import mask_of, members
from hexwright.engine.board.movement import NO_REACH
from hexwright.engine.board.travel import CUT_OFF, steps_to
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
CAUTION = 0.27
HAZARD = 0.06
"""Stepping on mines or thin ice."""
STEADY = 0.015
"""Being able to ignore a flag."""
STEP = 0.035
"""Each hex nearer to the enemy."""
GOAL_STEP = 0.02
PATIENCE = 50
"""Rounds after which a bot has no caution left, so that two of them never wait each other out."""


@lru_cache(maxsize=4096)
def blow_table(chance: float, figures: int, full: int, weight: float, kill: float = KILL) -> Memo[int, float]:
    """The worth of each number of dice against a unit."""

    def worth(dice: int) -> float:
        if dice <= 0:
            return 0
        hits = sum(chance_of_at_least(count, dice, chance) for count in range(1, figures + 1))
        deadly = chance_of_at_least(figures, dice, chance)
        return weight * (DAMAGE * hits / max(full, 2) + kill * deadly + 0.01 * dice)

    return Memo(worth)


def _incoming(key: tuple[int, int, int, int]) -> float:
    """The dice to expect from enemies within one, two and three hexes, less cover. Not all will come."""
    one, two, three, cover = key
    dice = one * max(0, 3 - cover) + (two - one) * max(0, 2.4 - cover) + (three - two) * max(0, 1.5 - cover)
    return dice if dice < 4 else 2 + dice / 2


_INCOMING = Memo(_incoming)


class Judge:
    """One player's reading of the position. It holds until a new round, or until the enemy or score moves."""

    def __init__(self, view: View, stream: Stream) -> None:
        self.view, self.stream = view, stream
        self.side, self.grid = view.side, view.grid
        self.enemy = view.occupied[1 - view.side]
        self._round, self._score = view.round, view.scores[view.side]
        self.goals, self._their_goals = view.goals(view.side), view.goals(1 - view.side)
        goals = mask_of(self.goals)
        self._prized = goals | mask_of(self._their_goals)
        self._wanted = goals & ~view.occupied[view.side]
        self.exits = goals & view.setup.exits[view.side]
        """Where leaving the board scores."""
        self.wariness = max(0, 1 - view.round / PATIENCE)
        self.near = [self.enemy]
        """The hexes within no, one, two and three steps of an enemy."""
        for _ in range(3):
            self.near.append(self.grid.spread(self.near[-1]))
        self._enemy_at = {unit.hex: unit for unit in view.enemies}
        self._quarry: dict[tuple[int, str], tuple[Memo[int, float], int]] = {}
        self.content: set[int] = set()
        """Ordered units that are best where they are."""
        self._promises: dict[tuple[int, int | None, int | None, int, int], float] = {}

    def is_current(self, view: View) -> bool:
        return (
            self.enemy == view.occupied[1 - self.side]
            and self._round == view.round
            and self._score == view.scores[self.side]
            and view is self.view
        )

    def blows(self, target: Piece, chance: float = 0) -> Memo[int, float]:
        """The worth of rolling each number of dice at a unit."""
        setup = self.view.setup
        contested = target.hex in self.goals or target.hex in self._their_goals
        weight = 0.5 + 0.5 * setup.victory.worth(target) + 0.3 * contested
        return blow_table(chance or setup.combat.hit_chance(target), target.figures, target.full, weight)

    def _size_up(self, key: tuple[int, str]) -> tuple[Memo[int, float], int]:
        """The enemy in a hex as a class sees it: what blows at it are worth, and its cover."""
        place, unit_class = key
        cover = self.view.ground.tiles[place].cover[1 - self.side, unit_class, 0]
        found = self._quarry[key] = self.blows(self._enemy_at[place]), cover.amount
        return found

    def best_attack(self, piece: Piece, place: int, orders: Orders) -> float:
        best = 0.0
        for target, dice in self.view.targets(piece, place, orders):
            key = (target.hex, piece.kind.unit_class)
            value = (self._quarry.get(key) or self._size_up(key))[0][dice]
            if value > best:
                best = value
        return best * orders.battles

    def _hopes(self, piece: Piece, places: int, span: int, bonus: int) -> list[tuple[float, int]]:
        """The best attacks that sight might allow from some hexes, best first, with the hexes for each."""
        dice, within, found = piece.kind.dice, self.grid.within, []
        farthest = within[len(dice)]
        for place in members(within[span + len(dice)][piece.hex] & self.enemy):
            if left := farthest[place] & places:
                key = (place, piece.kind.unit_class)
                blows, cover = self._quarry.get(key) or self._size_up(key)
                for distance, count in enumerate(dice, 1):
                    if count + bonus > cover and (origins := within[distance][place] & left):
                        found.append((blows[count + bonus - cover], origins))
                        left ^= origins
        found.sort(reverse=True)
        return found

    def _way_to(self, piece: Piece, sought: int) -> Sequence[int] | None:
        """The steps from each hex to the nearest of some hexes, or to one of the next if the way is long."""
        best, fewest, distance = None, CUT_OFF, self.grid.distance[piece.hex]
        for place in sorted(members(sought), key=distance.__getitem__)[:4]:
            if distance[place] < fewest:
                way = steps_to(self.view.ground, piece.kind.unit_class, place)
                steps = way[piece.hex]
                if steps == CUT_OFF:
                    # It may stand where it could not enter.
                    steps = min(map(way.__getitem__, members(self.grid.within[1][piece.hex])))
                if steps < fewest:
                    best, fewest = way, steps
        return best

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        """What each of some hexes is worth for a unit to stand on, attacks aside."""
        kind, tiles = piece.kind, self.view.ground.tiles
        # A gun wants only to be in range, and a unit's last figure not to be sought out.
        close_enough = 1 if kind.needs_sight else max(1, len(kind.dice) - 2)
        pull = STEP if piece.figures > 1 or piece.full == 1 or not self.wariness else STEP / 4
        to_enemy, to_goal = (
            self._way_to(piece, self.enemy),
            self._wanted and self._way_to(piece, self._wanted),
        )
        values = {}
        for place in members(places):
            value = -0.06 if tiles[place].no_battle else 0.0
            if to_enemy:
                value -= pull * (close_enough if to_enemy[place] < close_enough else to_enemy[place])
            if to_goal:
                value -= GOAL_STEP * to_goal[place]
            values[place] = value
        for place in members(places & self._prized & ~self.exits):
            contested = place in self._their_goals and self.near[3] >> place & 1
            values[place] += GOAL * self.goals.get(place, 0) + DENIAL * contested
        if self.view.ground.landscape.special:
            for place in members(places & self.view.ground.hazards[self.side] & ~(1 << piece.hex)):
                values[place] -= HAZARD * self.wariness
        self.allow_for_fire(piece, places, values)
        return values

    def allow_for_fire(self, piece: Piece, places: int, values: dict[int, float]) -> None:
        """Take from each hex's value what the enemy would do to a unit there, going by how many are near."""
        exposed = places & self.near[3]
        if exposed:
            tiles, within, enemy, side = self.view.ground.tiles, self.grid.within, self.enemy, self.side
            one, two, three = within[1], within[2], within[3]
            fear = CAUTION * self.wariness * self.view.setup.combat.hit_chance(piece) / piece.figures
            threat = (side, next(iter(self._enemy_at.values())).kind.unit_class, 0)
            for place in members(exposed):
                tile, around = tiles[place], three[place] & enemy
                close, near = (one[place] & around).bit_count(), (two[place] & around).bit_count()
                incoming = _INCOMING[close, near, around.bit_count(), tile.cover[threat].amount]
                values[place] += STEADY * tile.flags[side] - fear * incoming

    def best_move(self, piece: Piece, orders: Orders) -> int:
        """The best hex to end on, with the attack that it allows."""
        (hexes, battle, ways), here = self.view.reach(piece, orders), piece.hex
        if not hexes:
            return here
        values = self.standing(piece, hexes | 1 << here)
        best, where = values[here] + self.best_attack(piece, here, orders) + 1e-9, here
        quiet = max(values, key=values.__getitem__)
        if values[quiet] > best:
            best, where = values[quiet], quiet
        # Sight is slow to work out, so try the hexes in order of what they could give at most.
        hoped = []
        for hope, origins in self._hopes(piece, battle, len(ways[-1].arrived), orders.bonus):
            if origins & battle and values[quiet] + hope > best:
                hoped += [(values[place] + hope, place) for place in members(origins & battle)]
                battle &= ~origins
        for hope, place in sorted(hoped, reverse=True):
            if hope <= best:
                break
            value = values[place] + self.best_attack(piece, place, orders)
            if value > best:
                best, where = value, place
        return where

    def promise(self, piece: Piece, orders: Orders) -> float:
        """A quick guess at what ordering a unit would gain, for choosing cards and units."""
        key = (piece.hex, orders.move, orders.move_and_battle, orders.bonus, orders.battles)
        value = self._promises.get(key)
        if value is None:
            value = self._promises[key] = self._promise(piece, orders)
        return value

    def _promise(self, piece: Piece, orders: Orders) -> float:
        here, dice, within = 1 << piece.hex, piece.kind.dice, self.grid.within
        holding = piece.hex in self.goals and not self.exits & here
        moves, fights, ways = NO_REACH if holding else self.view.reach(piece, orders)
        if not self.view.ground.tiles[piece.hex].no_battle:
            fights |= here
        value = 0.0
        if fights & self.near[3] or len(dice) > 3:
            farthest = within[len(dice)]
            span = len(ways[-1].arrived) - 1 if ways else 0
            for place in members(within[span + len(dice)][piece.hex] & self.enemy):
                if not farthest[place] & fights:
                    continue
                key = (place, piece.kind.unit_class)
                blows, cover = self._quarry.get(key) or self._size_up(key)
                distance = 1
                while not within[distance][place] & fights:
                    distance += 1
                blow = blows[dice[distance - 1] + orders.bonus - cover]
                if blow > value:
                    value = blow
            value *= orders.battles
        if moves:
            if piece.figures == 1 < piece.full:
                value = value / 2 + 0.1 * bool(here & self.near[2])
            else:
                value += STEP if value else 2 * STEP
            if moves & self._wanted or here & self.exits:
                value += GOAL
        return value
