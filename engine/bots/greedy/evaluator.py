"""What hexes and attacks are worth to the greedy bot, in units eliminated.

This is where a batch of games spends most of its time, so it works on masks and looks values up in tables.
"""

from collections.abc import Sequence
from functools import cache, partial
from operator import itemgetter
from typing import TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import Grid, mask_of, members
from hexwright.engine.board.movement import NO_REACH
from hexwright.engine.board.tiles import Tile
from hexwright.engine.board.travel import CUT_OFF, steps_to
from hexwright.engine.bots.greedy.attack_values import AttackValues, attack_value_table, weight_of
from hexwright.engine.bots.greedy.crowding import Shelters, crowding, shelters
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.view import ScriptsView
from hexwright.schema.model.rules import UnitType

GOAL = 0.75
DENIAL = 0.15
"""Standing on a hex that the enemy wants."""
CAUTION = 0.27
HAZARD = 0.06
"""Stepping on mines or thin ice."""
HELPLESS = 0.06
"""Standing where no unit can battle."""
STEADY = 0.015
"""Being able to ignore a flag."""
STEP = 0.035
"""Each hex nearer to the enemy."""
GOAL_STEP = 0.02
PATIENCE = 50
"""Rounds after which a bot has no caution left, so that two of them never wait each other out."""


@cache
def _costs(pull: float, close_enough: int) -> Memo[int, float]:
    """What being each number of steps from the enemy is worth."""
    return Memo(lambda steps: -pull * max(steps, close_enough))


AttackBounds: TypeAlias = list[tuple[float, int]]
"""Attacks that sight might allow: what each is worth, and the mask of the hexes that it could be made from."""

_WORTH = itemgetter(0)


def _attack_bounds_at(
    grid: Grid,
    side: int,
    unit_class: str,
    dice: tuple[int, ...],
    bonus: int,
    target: tuple[int, AttackValues, Tile],
) -> AttackBounds:
    place, attack_values, tile = target
    cover, within = tile.cover[1 - side, unit_class, 0].amount, grid.within
    origins: dict[int, int] = {}
    for distance, count in enumerate(dice, 1):
        if count + bonus > cover:
            origins[count] = origins.get(count, 0) | within[distance][place] ^ within[distance - 1][place]
    return [(attack_values[count + bonus - cover], hexes) for count, hexes in origins.items()]


class Evaluator:
    """One player's reading of the position. It holds until a new round, or until the enemy or score moves."""

    def __init__(self, view: View, stream: Stream, earlier: "Evaluator | None" = None) -> None:
        """It takes over what an `earlier` evaluator in the same game has worked out that still holds."""
        self.view, self.stream = view, stream
        self.cards: ScriptsView = earlier.cards if earlier else view.widened(ScriptsView)
        side, grid = self.side, self.grid = view.side, view.grid
        self._occupied, self._scores = view.occupied, view.scores
        enemy = self.enemy = self._occupied[1 - side]
        self._round, self._score = view.round, self._scores[side]
        self.goals, self._their_goals = view.goals(side), view.goals(1 - side)
        goals = mask_of(self.goals)
        self._prized = goals | mask_of(self._their_goals)
        self._wanted = goals & ~self._occupied[side]
        self.exits = goals & view.setup.exits[side]
        """Where leaving the board scores."""
        self.wariness = max(0, 1 - self._round / PATIENCE)
        one = grid.spread(enemy)
        two = grid.spread(one)
        self.near = (enemy, one, two, grid.spread(two))
        """The hexes within no, one, two and three steps of an enemy."""
        self.content: set[int] = set()
        """Ordered units that are best where they are."""
        self._tables: dict[tuple[int, int, int], AttackValues] = earlier._tables if earlier else {}
        self._shelters: Memo[str, Shelters] = earlier._shelters if earlier else Memo(partial(shelters, side))
        self._crowding: Sequence[int] = ()
        self._targets: list[tuple[int, AttackValues, Tile]] = []
        self._bounds: dict[tuple[str, tuple[int, ...], int], AttackBounds] = {}
        self._order_values: dict[tuple[int | None, int | None, int, int], dict[int, float]] = {}

    def is_current(self) -> bool:
        return (
            self.enemy == self._occupied[1 - self.side]
            and self._score == self._scores[self.side]
            and self._round == self.view.round
        )

    def attack_values(self, target: Piece, chance: float = 0) -> AttackValues:
        """The worth of rolling each number of dice at a unit."""
        key = (target.number, target.figures, target.hex in self.goals or target.hex in self._their_goals)
        table = None if chance else self._tables.get(key)
        if table is None:
            setup = self.view.setup
            weight = weight_of(setup.victory.worth(target), key[2])
            hits = chance or setup.combat.hit_chance(target)
            table = attack_value_table(hits, target.figures, target.full, weight)
            if not chance:
                self._tables[key] = table
        return table

    def best_attack(self, piece: Piece, place: int, orders: Orders) -> float:
        best = 0.0
        for target, dice in self.view.targets(piece, place, orders):
            value = self.attack_values(target)[dice]
            if value > best:
                best = value
        return best * orders.battles

    def _attack_bounds(self, kind: UnitType, bonus: int) -> AttackBounds:
        """For a type of unit against the whole enemy, best first."""
        weapon = (kind.unit_class, kind.dice, bonus)
        found = self._bounds.get(weapon)
        if found is None:
            ground = self.view.ground
            if not self._targets:
                tiles = ground.tiles
                self._targets = [
                    (unit.hex, self.attack_values(unit), tiles[unit.hex]) for unit in self.view.enemies
                ]
            board_cache, aim = ground.board_cache, (self.side, *weapon)
            known = board_cache.entries.get(aim) or board_cache.remember(
                aim, Memo(partial(_attack_bounds_at, self.grid, *aim), board_cache.room // 6)
            )
            found = self._bounds[weapon] = []
            for target in self._targets:
                found += known[target]
            found.sort(key=_WORTH, reverse=True)
        return found

    def _way_to(self, piece: Piece, sought: int) -> Sequence[int] | None:
        """The steps from each hex to the nearest of some hexes, or to one of the next if the way is long."""
        best, fewest, distance = None, CUT_OFF, self.grid.distance[piece.hex]
        for place in sorted(self.grid.members(sought), key=distance.__getitem__)[:4]:
            if distance[place] >= fewest:
                break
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
        kind, ground, members = piece.kind, self.view.ground, self.grid.members
        # A gun wants only to be in range, and a unit's last figure not to be sought out.
        close_enough = 1 if kind.needs_sight else max(1, len(kind.dice) - 2)
        pull = STEP if piece.figures > 1 or piece.full == 1 or not self.wariness else STEP / 4
        costs, to_enemy = _costs(pull, close_enough), self._way_to(piece, self.enemy)
        to_goal = self._way_to(piece, self._wanted) if self._wanted else None
        if to_enemy and to_goal:
            values = {place: costs[to_enemy[place]] - GOAL_STEP * to_goal[place] for place in members(places)}
        elif to_enemy:
            values = {place: costs[to_enemy[place]] for place in members(places)}
        else:
            values = {place: -GOAL_STEP * to_goal[place] if to_goal else 0 for place in members(places)}
        for place in members(places & ground.disarming):
            values[place] -= HELPLESS
        for place in members(places & self._prized & ~self.exits) if places & self._prized else ():
            contested = place in self._their_goals and self.near[3] >> place & 1
            values[place] += GOAL * self.goals.get(place, 0) + DENIAL * contested
        if "stepping" in self.view.setup.moments:
            for place in members(places & self.view.hazards & ~(1 << piece.hex)):
                values[place] -= HAZARD * self.wariness
        self.allow_for_fire(piece, places, values)
        return values

    def allow_for_fire(self, piece: Piece, places: int, values: dict[int, float]) -> None:
        """Take from each hex's value what the enemy would do to a unit there, going by how many are near."""
        if places & self.near[3]:
            view = self.view
            crowds = self._crowding = self._crowding or crowding(self.grid, self.enemy)
            tiles, shelter = view.ground.tiles, self._shelters[view.enemies[0].kind.unit_class]
            fear = CAUTION * self.wariness * view.setup.combat.hit_chance(piece) / piece.figures
            for place in values:
                if crowd := crowds[place]:
                    flags, incoming = shelter[tiles[place]]
                    values[place] += STEADY * flags - fear * incoming[crowd]

    def best_move(self, piece: Piece, orders: Orders) -> int:
        """The best hex to end on, with the attack that it allows."""
        (hexes, battle, _), here = self.view.reach(piece, orders), piece.hex
        if not hexes:
            return here
        values = self.standing(piece, hexes | 1 << here)
        best, where = values[here] + self.best_attack(piece, here, orders) + 1e-9, here
        quiet = max(values, key=values.__getitem__)
        most = values[quiet]
        if most > best:
            best, where = most, quiet
        # Sight is slow to work out, so try the hexes in order of what they could give at most.
        bounded = []
        for bound, origins in self._attack_bounds(piece.kind, orders.bonus):
            if origins & battle:
                if most + bound <= best:
                    break
                bounded += [(values[place] + bound, place) for place in self.grid.members(origins & battle)]
                battle &= ~origins
        for bound, place in sorted(bounded, reverse=True):
            if bound <= best:
                break
            value = values[place] + self.best_attack(piece, place, orders)
            if value > best:
                best, where = value, place
        return where

    def order_value(self, piece: Piece, orders: Orders) -> float:
        """A quick guess at what ordering a unit would gain, for choosing cards and units."""
        return self.order_values([piece], orders)[0]

    def order_values(self, pieces: list[Piece], orders: Orders) -> list[float]:
        key = (orders.move, orders.move_and_battle, orders.bonus, orders.battles)
        known, found = self._order_values.setdefault(key, {}), []
        for piece in pieces:
            if (value := known.get(piece.hex)) is None:
                value = known[piece.hex] = self._order_value(piece, orders)
            found.append(value)
        return found

    def _order_value(self, piece: Piece, orders: Orders) -> float:
        view, here = self.view, 1 << piece.hex
        holding = piece.hex in self.goals and not self.exits & here
        moves, fights, _ = NO_REACH if holding else view.reach(piece, orders)
        if not here & view.ground.disarming:
            fights |= here
        value = 0.0
        if fights & self.near[3] or len(piece.kind.dice) > 3:
            for bound, origins in self._attack_bounds(piece.kind, orders.bonus):
                if origins & fights:
                    value = bound * orders.battles
                    break
        if moves:
            if piece.figures == 1 < piece.full:
                value = value / 2 + 0.1 * bool(here & self.near[2])
            else:
                value += STEP if value else 2 * STEP
            if moves & self._wanted or here & self.exits:
                value += GOAL
        return value
