"""The greedy bot's estimates: where a unit should go, and what an order to it is worth."""

from collections.abc import Callable
from operator import attrgetter, itemgetter
from typing import Self, TypeAlias

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import members
from hexwright.engine.board.movement import Reach
from hexwright.engine.bots.greedy.standing import Standing
from hexwright.engine.bots.greedy.weights import (
    BACKING,
    BOLDNESS,
    CLOSING,
    ESCAPE,
    EXPOSURE,
    GOAL,
    MARCH,
    RESCUE,
)
from hexwright.engine.bots.judging.staging import offhand
from hexwright.engine.bots.judging.trials import Trials
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.ordering import NameUnits
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.symbol_dice.damage import Retreat

LOOKED_AT = 4
"""Where the rules change attacks, how many hexes next to an enemy are looked into, and as many further off."""
CHECKED = 3
"""How many hexes are tried, at most, where a rule waits for a unit that moves."""
_TYPE, _WORTH = attrgetter("troops.type"), itemgetter(0)
_ON_MOVING = frozenset({"moved", "stepping"})
Estimates: TypeAlias = dict[Piece, float]
"""What an order to each unit is worth."""
Ranking: TypeAlias = list[tuple[float, int, int]]
"""Units, best first: what an order to each is worth, the mask of its hex, and a bit that is its own."""
Attack: TypeAlias = tuple[bool, float, int, int]
"""Whether it is from a distance, what it is worth, the unit and its target."""


class Evaluator(Standing):
    __slots__ = (
        "_altered", "_backed", "_order_values", "_ranking", "card_values", "content", "playable", "tries",
    )  # fmt: skip

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        super().__init__(view, stream, earlier)
        self.tries = True
        """False inside a rollout, where a rule's questions get the first answer that will do."""
        self.content: set[int] = set()
        """Ordered units that are best where they are."""
        self.playable: list[Action] = []
        """The cards that could be played, while one is being chosen. Only those can be tried."""
        self.card_values: dict[object, float] = {}
        """While a commander hands cards out: what each way to play one is worth."""
        self._backed: list[tuple[int, int]] | None = None
        altered = view.ground.altered
        self._altered = -1 if view.setup.has_joiners else altered and self.grid.spread(altered)
        """Where a unit's moves may not be as they were on the board as it was set up."""
        self._ranking: tuple[int, Ranking] = (0, [])
        self._order_values: dict[tuple[object, ...], Estimates] = {}

    def trials(self) -> Trials:
        """For the decision in hand."""
        return Trials(self.view, self.stream, self, self._routine, is_thorough=self.tries)

    def _routine(self, game: Game, decision: Decision) -> Action:
        """Inside a trial: name the units that can do most, and give no thought to the rest."""
        if isinstance(decision, Retreat):
            return decision.safest(game.view(game.to_act or ""))
        if isinstance(decision, NameUnits) and decision.side == self.side:
            pieces = self.view.pieces
            known = [a for a in game.legal_actions() if 0 <= a.unit < len(pieces) and pieces[a.unit].hex >= 0]
            return max(known, key=lambda a: self.order_value(pieces[a.unit], decision.orders), default=DONE)
        return offhand(game, decision)

    def next_to_order(self, decision: NameUnits, units: list[Piece]) -> Piece:
        values = self.order_values(units, decision.orders)
        return units[values.index(max(values))]

    def first_attack(self, attacks: list[Attack]) -> Attack:
        return max(attacks)

    def best_move(self, piece: Piece, orders: Orders, reach: Reach) -> int:
        """The best hex to end on, with the attack that it allows."""
        (hexes, battle, ways), here = reach, piece.hex
        if not hexes:
            return here
        # A subclass adds what depends on other units' moves in `_best_of`.
        values = Standing.standing(self, piece, hexes | 1 << here)
        values[here] += 1e-9
        if self.aims.is_surveyed:
            self.allow_for_crossings(piece, ways, values)
        best = self._best_of(piece, orders, battle, values)
        if not (self.tries and self.survey.interests.has_ambushes):
            return best
        checked = {here}
        while (
            best not in checked and len(checked) <= CHECKED and self.rules.may_fire(piece, best, _ON_MOVING)
        ):
            checked.add(best)
            # What the survey knows of the hex is in its value already.
            known = sum(cost for mask, cost in self.aims.of(piece).harms if mask >> best & 1)
            harm = min(0, self.trials().harm_of(Action("move", piece.number, best)) + known)
            # Until they are tried, hexes that are as near to the enemy are taken to be as bad.
            ring = next((near for near in self.near if near >> best & 1), 1 << best)
            for place in values:
                values[place] += harm * (place == best or (place not in checked and ring >> place & 1))
            best = self._best_of(piece, orders, battle, values)
        return best

    def _best_of(self, piece: Piece, orders: Orders, battle: int, values: dict[int, float]) -> int:
        here = piece.hex
        if not orders.battles:
            return highest(values)
        if not self._is_plain and self._is_modified(piece):
            firing = self._firing_hexes(piece, battle | 1 << here, values.__getitem__, LOOKED_AT)
            totals = values | {
                place: values[place] + self.best_attack(piece, place, orders) for place in firing
            }
            return highest(totals)
        where = highest(values)
        best = most = values[where]
        battle |= 1 << here
        # Sight is slow to work out, so try the hexes in order of what they could give at most.
        bounded, order = [], -self.view.order
        for bound, origins in self._attack_bounds(piece.kind, orders.bonus):
            if origins & battle:
                if most + bound <= best:
                    break
                origins &= battle
                battle ^= origins
                while origins:
                    place = origins.bit_length() - 1
                    origins ^= 1 << place
                    if (total := values[place] + bound) > best:
                        bounded.append((total, order * place, place))
        bounded.sort(reverse=True)
        for bound, _, place in bounded:
            if bound <= best:
                break
            value = values[place] + self.best_attack(piece, place, orders)
            if value > best:
                best, where = value, place
        return where

    def _firing_hexes(self, piece: Piece, hexes: int, merit: Callable[[int], float], most: int) -> list[int]:
        """Its own hex, and the best few of some others that are next to an enemy or in range of one."""
        here, far = 1 << piece.hex, len(piece.kind.dice) + 2 * ("range" in self.rules.changed(piece))
        hexes &= self.grid.widened(self.enemy, far) if far > 3 else self.near[far]
        bands = (hexes & self.near[1] & ~here, hexes & ~self.near[1] & ~here)
        best = [
            place
            for band in bands
            for place in sorted(self.grid.members(band)[:: self.view.order], key=merit, reverse=True)[:most]
        ]
        return [piece.hex] * bool(hexes & here) + best

    def order_value(self, piece: Piece, orders: Orders) -> float:
        """A quick guess at what ordering a unit would gain, for choosing cards and units."""
        return self.order_values([piece], orders)[0]

    def order_values(self, pieces: list[Piece], orders: Orders) -> list[float]:
        ours = self._occupied[self.side]
        key = (ours, orders.move, orders.move_and_battle, orders.bonus, orders.battles, orders.played)
        known = self._order_values.setdefault(key, {})
        values = []
        for piece in pieces:
            if piece not in known:
                self._estimate([each for each in pieces if each not in known], orders, known)
            values.append(known[piece])
        return values

    def ranked(self, pieces: list[Piece], orders: Orders) -> Ranking:
        values = Evaluator.order_values(self, pieces, orders)
        found = []
        for index, piece in enumerate(pieces):
            found.append((values[index], 1 << piece.hex, 1 << index))
        found.sort(key=_WORTH, reverse=True)
        return found

    def best_first(self) -> Ranking:
        """The whole side, under plain orders."""
        ours = self._occupied[self.side]
        if self._ranking[0] != ours:
            self._ranking = ours, self.ranked(self.view.friends, PLAIN_ORDERS)
        return self._ranking[1]

    def _backing(self, place: int) -> int:
        """How many more cards than one the hand holds for a hex's section. An attack is built up where they are."""
        if self._backed is None:
            self._backed = self.survey.backing(self.side, self.view.hand)
        for cards, area in self._backed:
            if area >> place & 1:
                return cards
        return -1

    def _estimate(self, pieces: list[Piece], orders: Orders, found: Estimates) -> None:
        """Most of a turn's thinking is done here, so what units have in common is worked out once."""
        aims, (_, beside, close, near), exits = self.aims, self.near, self.exits
        free, armed, wanted = ~(self._occupied[0] | self._occupied[1]), ~self._disarming, self._wanted | exits
        kind, armed = None, armed if orders.battles else 0
        for piece in sorted(pieces, key=_TYPE):
            place, figures, value = piece.hex, piece.figures, 0.0
            if piece.kind is not kind:
                kind = piece.kind
                bounds, sweeps = None, len(kind.dice) > 3
                # Near enough, and several times as quick as asking the rules.
                free_moves = self.survey.moves_of(kind, orders)
                charges = -(kind.charge >= kind.move) & beside
            if kind.joins:
                is_alone = sum(friend.hex == place for friend in self.view.friends) == 1
                found[piece] = GOAL / 3 * is_alone
                continue
            here, own = 1 << place, aims.mask_for(piece) if aims.is_surveyed else aims.mask
            is_plain = self._is_plain or not (self._has_exchanges or self.rules.changed(piece))
            if here & own and not here & exits:
                moves = fights = 0
            elif here & self._altered or not (is_plain or self.rules.moves_as_usual(piece)):
                moves, fights, _ = self.view.reach(piece, orders)
            else:
                moves, fights, _ = free_moves[place]
                moves &= free
                fights |= moves & charges
            fights = fights & free | here & armed
            if armed and not is_plain and self._is_modified(piece) and not self.rules.aims_as_usual(piece):
                value = self._modified_attack(piece, orders, fights)
            elif armed and (fights & near or sweeps):
                for bound, origins in bounds or (bounds := self._attack_bounds(kind, orders.bonus)):
                    if origins & fights:
                        value = bound * orders.battles
                        break
            if moves:
                if figures < piece.full and here & close:
                    danger = {place: 0.0}
                    self.allow_for_fire(piece, here, danger)
                    value -= ESCAPE * danger[place]
                elif value and not here & beside:
                    value -= EXPOSURE / figures
                is_last = figures == 1 < piece.full
                value = (
                    BOLDNESS * value + RESCUE * bool(here & close)
                    if is_last
                    else value + (CLOSING if value else MARCH * (1 + BACKING * self._backing(place)))
                )
                if own & wanted and (
                    own & wanted & (moves | here) or aims.must_hurry or aims.has_better_ways
                ):
                    value += self._errand(piece, moves | here & exits, own & wanted)
            found[piece] = value

    def _modified_attack(self, piece: Piece, orders: Orders, fights: int) -> float:
        tried = self._firing_hexes(piece, fights, lambda place: -self.grid.distance[piece.hex][place], 2)
        return max((self.best_attack(piece, place, orders) for place in tried), default=0)

    def _errand(self, piece: Piece, moves: int, wanted: int) -> float:
        """What an order is worth for taking a goal, or for getting to one in time."""
        if moves & wanted:
            return GOAL * max(self.goals[place] for place in members(moves & wanted))
        if not wanted or not (self.aims.must_hurry or self.aims.has_better_ways):
            return 0
        nearest = min(map(self.grid.distance[piece.hex].__getitem__, members(wanted)))
        return 8 * self._goal_pull / (1 + nearest / 2)
