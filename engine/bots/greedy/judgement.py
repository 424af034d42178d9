"""What hexes and attacks are worth to the greedy bot, in units eliminated.

This is where a batch of games spends most of its time, so it works on masks and looks values up in tables.
"""

from collections.abc import Iterator

from hexwright.engine.board.grid import mask_of, members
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


def _blows(key: tuple[float, int, int, float]) -> Memo[int, float]:
    """The worth of each number of dice against a unit."""
    chance, figures, full, weight = key

    def worth(dice: int) -> float:
        if dice <= 0:
            return 0
        hits = sum(chance_of_at_least(count, dice, chance) for count in range(1, figures + 1))
        kill = chance_of_at_least(figures, dice, chance)
        return weight * (DAMAGE * hits / max(full, 2) + KILL * kill + 0.01 * dice)

    return Memo(worth)


def _incoming(key: tuple[int, int, int, int]) -> float:
    """The dice to expect from enemies within one, two and three hexes, less cover. Not all will be ordered."""
    one, two, three, cover = key
    dice = one * max(0, 3 - cover) + (two - one) * max(0, 2.4 - cover) + (three - two) * max(0, 1.5 - cover)
    return dice if dice < 4 else 2 + dice / 2


_BLOWS, _INCOMING = Memo(_blows), Memo(_incoming)


class _Field:
    """How many steps each hex is from some places, found only as far out as is asked."""

    def __init__(self, source: Iterator[int]) -> None:
        self._source = source
        self._rings = [next(source, 0)]

    def around(self, place: int, span: int) -> tuple[int, list[int]]:
        """The rings within `span` steps of a hex's own, with the distance of the first. None if cut off."""
        found, distance = self._rings, 0
        while not found[distance] >> place & 1:
            if not found[distance]:
                return 0, []
            distance += 1
            if distance == len(found):
                found.append(next(self._source, 0))
        while len(found) <= distance + span and found[-1]:
            found.append(next(self._source, 0))
        first = max(0, distance - span)
        return first, found[first : distance + span + 1]


class Judge:
    """One player's reading of the position. It holds until a new round, or until the enemy or score moves."""

    def __init__(self, view: View, stream: Stream) -> None:
        self.view, self.stream = view, stream
        self.side, self.grid = view.side, view.grid
        self.enemy = view.occupied[1 - view.side]
        self._round, self._score = view.round, view.scores[view.side]
        self.goals, self._their_goals = view.goals(view.side), view.goals(1 - view.side)
        goals = mask_of(self.goals)
        self._wanted = goals & ~view.occupied[view.side]
        self.exits = goals & view.setup.exits[view.side]
        """Where leaving the board scores."""
        self._caution = CAUTION * max(0, 1 - view.round / PATIENCE)
        self._fields: dict[tuple[str, int], _Field] = {}
        self.near: Memo[int, int] = Memo(lambda steps: self.grid.spread(self.near[steps - 1]))
        """The hexes within so many steps of an enemy."""
        self.near[0] = self.enemy
        self._quarry: Memo[str, dict[int, tuple[Memo[int, float], int]]] = Memo(self._enemies_as_seen_by)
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
        return _BLOWS[chance or setup.combat.hit_chance(target), target.figures, target.full, weight]

    def _enemies_as_seen_by(self, unit_class: str) -> dict[int, tuple[Memo[int, float], int]]:
        tiles, key = self.view.ground.tiles, (1 - self.side, unit_class, 0)
        return {unit.hex: (self.blows(unit), tiles[unit.hex].cover[key].amount) for unit in self.view.enemies}

    def best_attack(self, piece: Piece, place: int, orders: Orders) -> float:
        best, quarry = 0.0, self._quarry[piece.kind.unit_class]
        for target, dice in self.view.targets(piece, place, orders):
            value = quarry[target.hex][0][dice]
            if value > best:
                best = value
        return best * orders.battles

    def _hopes(self, piece: Piece, places: int, bonus: int) -> list[tuple[float, int]]:
        """The best attacks that sight might allow from some hexes, best first, with the hexes for each."""
        dice, within, found = piece.kind.dice, self.grid.within, []
        if places & self.near[len(dice)]:
            quarry = self._quarry[piece.kind.unit_class]
            for place in members(self.grid.widened(places, len(dice)) & self.enemy):
                blows, cover = quarry[place]
                for distance, count in enumerate(dice, 1):
                    if count + bonus > cover and (origins := within[distance][place] & places):
                        found.append((blows[count + bonus - cover], origins))
            found.sort(reverse=True)
        return found

    def standing(self, piece: Piece, places: int, span: int) -> dict[int, float]:
        """What each of some hexes within `span` of a unit is worth to stand on, attacks aside."""
        values = self._shelter(piece, places)
        kind = piece.kind
        # A gun wants only to be in range, and a unit's last figure not to be sought out.
        close_enough = 1 if kind.needs_sight else max(1, len(kind.dice) - 2)
        pull = STEP if piece.figures > 1 or piece.full == 1 or not self._caution else STEP / 4
        for sought, weight, least in ((self.enemy, pull, close_enough), (self._wanted, GOAL_STEP, 0)):
            if sought:
                field = self._fields.get((kind.unit_class, sought))
                if field is None:
                    field = _Field(rings(self.view.ground, kind.unit_class, sought))
                    self._fields[kind.unit_class, sought] = field
                first, bands = field.around(piece.hex, span)
                for distance, ring in enumerate(bands, first):
                    if ring & places:
                        gain = weight * (first + len(bands) - (distance if distance > least else least))
                        for place in members(ring & places):
                            values[place] += gain
        return values

    def _shelter(self, piece: Piece, places: int) -> dict[int, float]:
        tiles, within, enemy, side = self.view.ground.tiles, self.grid.within, self.enemy, self.side
        one, two, three = within[1], within[2], within[3]
        fear = self._caution * self.view.setup.combat.hit_chance(piece) / piece.figures
        threat = (side, self.view.enemies[0].kind.unit_class if enemy else "", 0)
        goals, their_goals = self.goals, self._their_goals
        values = {}
        for place in members(places):
            tile = tiles[place]
            value = -0.06 if tile.no_battle else 0.0
            if around := three[place] & enemy:
                close, near = (one[place] & around).bit_count(), (two[place] & around).bit_count()
                value += 0.015 * tile.flags[side] + DENIAL * (place in their_goals)
                value -= fear * _INCOMING[close, near, around.bit_count(), tile.cover[threat].amount]
            if place in goals and not self.exits >> place & 1:
                value += GOAL * goals[place]
            values[place] = value
        return values

    def best_move(self, piece: Piece, orders: Orders) -> int:
        """The best hex to end on, with the attack that it allows."""
        (hexes, battle, ways), here = self.view.reach(piece, orders), piece.hex
        if not hexes:
            return here
        values = self.standing(piece, hexes | 1 << here, len(ways[-1].arrived))
        best, where = values[here] + self.best_attack(piece, here, orders) + 1e-9, here
        quiet = max(values, key=values.__getitem__)
        if values[quiet] > best:
            best, where = values[quiet], quiet
        # Sight is slow to work out, so try the hexes in order of what they could give at most.
        hoped = []
        for hope, origins in self._hopes(piece, battle, orders.bonus):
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
        moves, fights, _ = (0, 0, None) if holding else self.view.reach(piece, orders)
        if not self.view.ground.tiles[piece.hex].no_battle:
            fights |= here
        value = 0.0
        if fights & self.near[len(dice)]:
            for place, (blows, cover) in self._quarry[piece.kind.unit_class].items():
                if within[len(dice)][place] & fights:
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
