"""One player's reading of the position: where the enemy is, what the side is after, and what attacks are worth.

A batch of games spends most of its time here, so it works on masks and looks values up in tables.
"""

from functools import partial
from operator import itemgetter
from typing import Self, TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import Grid
from hexwright.engine.board.tiles import Tile
from hexwright.engine.bots.greedy.weights import CORNERED, FINISH, LAST_MEDAL, REPLY
from hexwright.engine.bots.judging.aims import Aims
from hexwright.engine.bots.judging.attack_values import KILL, AttackValues, attack_value_table, weight_of
from hexwright.engine.bots.judging.interests import kind_of
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.view import View
from hexwright.schema.model.rules import UnitType

AttackBounds: TypeAlias = list[tuple[float, int]]
"""Attacks that sight might allow: what each is worth, and the mask of the hexes that it could be made from."""
_AIMING = frozenset({"dice", "range", "cover"})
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


class Reading:
    """It holds until a new round, or until the enemy or the score moves."""

    # Past 30 attributes, every one is slow to read unless it is a slot.
    __slots__ = (
        "_bounds", "_cornered", "_disarming", "_first", "_free", "_has_exchanges", "_is_plain", "_needs_one",
        "_occupied", "_prized", "_round", "_score", "_scores", "_tables", "_targets", "aims", "enemy",
        "goals", "grid", "near", "rules", "side", "stream", "survey", "view",
    )  # fmt: skip

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        """It takes over what an `earlier` one in the same game has worked out that still holds."""
        self.view, self.stream = view, stream
        self.rules: SurveyView = earlier.rules if earlier else view.widened(SurveyView)
        survey = self.survey = self.rules.survey
        setup = view.setup
        side, grid = self.side, self.grid = view.side, view.grid
        self._occupied, self._scores = view.occupied, view.scores
        enemy = self.enemy = self._occupied[1 - side]
        self._round, self._score = view.round, self._scores[side]
        self.aims: Aims = earlier.aims if earlier and earlier.aims.is_current() else Aims(self.rules)
        self.goals, self._prized = self.aims.goals, self.aims.prized
        one = grid.spread(enemy)
        two = grid.spread(one)
        self.near = (enemy, one, two, grid.spread(two))
        """The hexes within no, one, two and three steps of an enemy."""
        self._free = survey.open & ~enemy
        self._cornered = enemy & ~setup.behind(side, self._free & ~self._occupied[side])
        """The enemies that have no way back."""
        self._needs_one = [
            self._scores[0] >= survey.last_but_one[0],
            self._scores[1] >= survey.last_but_one[1],
        ]
        """Whether each side would win by eliminating one more unit."""
        self._disarming = view.ground.disarming
        self._has_exchanges = survey.has_exchanges
        self._is_plain = not (self._has_exchanges or setup.modifiers.any)
        self._tables, self._first = survey.attack_tables, setup.pieces
        self._targets: list[tuple[int, AttackValues, Tile]] = []
        self._bounds: dict[tuple[str, tuple[int, ...], int], AttackBounds] = {}

    def is_current(self) -> bool:
        return (
            self.enemy == self._occupied[1 - self.side]
            and self._score == self._scores[self.side]
            and self._round == self.view.round
        )

    def attack_values(self, target: Piece, chance: float = 0) -> AttackValues:
        """The worth of rolling each number of dice at a unit."""
        place, number, is_last = target.hex, target.number, self._needs_one[1 - target.side]
        contested, cornered = self._prized >> place & 1, self._cornered >> place & 1
        key = (number, id(target.kind), target.figures, contested, cornered, is_last, chance)
        if (table := self._tables.get(key)) is not None:
            return table
        hits = min(1, (chance or self.view.setup.combat.hit_chance(target)) + CORNERED * cornered)
        weight, kill = self.weight(target, contested), KILL + FINISH + LAST_MEDAL * is_last
        table = attack_value_table(hits, target.figures, target.full, weight, kill)
        # A number stands for the same unit in every game, unless a rule has made or changed the unit.
        if 0 <= number < len(self._first) and self._first[number].kind is target.kind:
            self._tables[key] = table
        return table

    def weight(self, target: Piece, contested: int = 0) -> float:
        """How much it matters to hurt a unit."""
        survey = self.survey
        extra = round(survey.losses[target.number], 1) if survey.interests.has_losses else 0
        return weight_of(self.view.setup.victory.worth(target) / survey.judge.usual + extra, contested)

    def attack_worth(self, piece: Piece, origin: int, target: Piece, dice: int) -> float:
        distance = self._has_exchanges and min(2, self.grid.distance[origin][target.hex])
        if not (distance and (exchange := self.survey.exchanges[kind_of(piece), kind_of(target), distance])):
            return self.attack_values(target)[dice]
        # The rules change this attack. A reply is less likely after a good one, and worse for a worn unit.
        value = self.attack_values(target, exchange.chance or 1e-9)[dice]
        return value + REPLY * exchange.extra * max(0, 1 - value) * (2 - piece.figures / piece.full)

    def best_attack(self, piece: Piece, place: int, orders: Orders) -> float:
        best = 0.0
        for target, dice in self.view.targets(piece, place, orders) if orders.battles else ():
            value = (
                self.attack_worth(piece, place, target, dice)
                if self._has_exchanges
                else self.attack_values(target)[dice]
            )
            if value > best:
                best = value
        return best * orders.battles

    def _is_modified(self, piece: Piece) -> bool:
        """Whether the rules may make its attacks other than its type's dice and the cover say."""
        if self._has_exchanges and self.survey.attacks_oddly[kind_of(piece)]:
            return True
        return not _AIMING.isdisjoint(self.rules.changed(piece))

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
