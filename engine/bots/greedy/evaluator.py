"""The greedy bot's estimates: where a unit should go, and what an order to it is worth."""

from collections.abc import Callable
from typing import Self

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import members
from hexwright.engine.board.movement import NO_REACH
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
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.symbol_dice.damage import Retreat

LOOKED_AT = 4
"""Where the rules change attacks, how many hexes next to an enemy are looked into, and as many further off."""
CHECKED = 3
"""How many hexes are tried, at most, where a rule waits for a unit that moves."""
_ON_MOVING = frozenset({"moved", "stepping"})


class Evaluator(Standing):
    tries = True
    """False inside a rollout, where a rule's questions get the first answer that will do."""

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        super().__init__(view, stream, earlier)
        self.content: set[int] = set()
        """Ordered units that are best where they are."""
        self.playable: list[Action] = []
        """The cards that could be played, while one is being chosen. Only those can be tried."""
        self._backed: dict[int, int] | None = None
        self._order_values: dict[tuple[object, ...], dict[int, float]] = {}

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

    def best_move(self, piece: Piece, orders: Orders) -> int:
        """The best hex to end on, with the attack that it allows."""
        (hexes, battle, ways), here = self.view.reach(piece, orders), piece.hex
        if not hexes:
            return here
        values = self.standing(piece, hexes | 1 << here)
        if self.aims.is_surveyed:
            self.allow_for_crossings(piece, ways, values)
        best = self._best_of(piece, orders, battle, values)
        if not (self.tries and self._survey.interests.has_ambushes):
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
        if not self._is_plain and self._is_modified(piece):
            firing = self._firing_hexes(piece, battle | 1 << here, values.__getitem__, LOOKED_AT)
            totals = values | {
                place: values[place] + self.best_attack(piece, place, orders) for place in firing
            }
            totals[here] += 1e-9
            return max(totals, key=totals.__getitem__)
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

    def _firing_hexes(self, piece: Piece, hexes: int, merit: Callable[[int], float], most: int) -> list[int]:
        """Its own hex, and the best few of some others that are next to an enemy or in range of one."""
        here, far = 1 << piece.hex, len(piece.kind.dice) + 2 * ("range" in self.rules.changed(piece))
        hexes &= self.grid.widened(self.enemy, far) if far > 3 else self.near[far]
        bands = (hexes & self.near[1] & ~here, hexes & ~self.near[1] & ~here)
        best = [
            place
            for band in bands
            for place in sorted(self.grid.members(band), key=merit, reverse=True)[:most]
        ]
        return [piece.hex] * bool(hexes & here) + best

    def order_value(self, piece: Piece, orders: Orders) -> float:
        """A quick guess at what ordering a unit would gain, for choosing cards and units."""
        return self.order_values([piece], orders)[0]

    def order_values(self, pieces: list[Piece], orders: Orders) -> list[float]:
        key = (orders.move, orders.move_and_battle, orders.bonus, orders.battles, orders.played)
        known, found = self._order_values.setdefault(key, {}), []
        for piece in pieces:
            # A leader shares his hex.
            spot = ~piece.hex if piece.kind.joins else piece.hex
            if (value := known.get(spot)) is None:
                value = known[spot] = self._order_value(piece, orders)
            found.append(value)
        return found

    def _backing(self, place: int) -> int:
        """How many more cards than one the hand holds for a hex's section. An attack is built up where they are."""
        if self._backed is None:
            self._backed = {}
            for card in self.view.hand:
                for area in self._survey.sections[self.side, card]:
                    self._backed[area] = self._backed.get(area, 0) + 1
        most = 0
        for area, count in self._backed.items():
            if count > most and area >> place & 1:
                most = count
        return most - 1

    def _order_value(self, piece: Piece, orders: Orders) -> float:
        view, here = self.view, 1 << piece.hex
        if piece.kind.joins:
            return 0 if sum(friend.hex == piece.hex for friend in view.friends) > 1 else GOAL / 3
        own = self.aims.mask_for(piece) if self.aims.is_surveyed else self.aims.mask
        moves, fights, _ = NO_REACH if here & own & ~self.exits else view.reach(piece, orders)
        if not here & view.ground.disarming:
            fights |= here
        value = 0.0
        if not self._is_plain and self._is_modified(piece):
            nearness = self.grid.distance[piece.hex]
            tried = self._firing_hexes(piece, fights, lambda place: -nearness[place], 2)
            value = max((self.best_attack(piece, place, orders) for place in tried), default=0)
        elif fights & self.near[3] or len(piece.kind.dice) > 3:
            for bound, origins in self._attack_bounds(piece.kind, orders.bonus):
                if origins & fights:
                    value = bound * orders.battles
                    break
        if not moves:
            return value
        if piece.figures < piece.full and here & self.near[2]:
            danger = {piece.hex: 0.0}
            self.allow_for_fire(piece, here, danger)
            value -= ESCAPE * danger[piece.hex]
        elif value and not here & self.near[1]:
            value -= EXPOSURE / piece.figures
        if piece.figures == 1 < piece.full:
            value = BOLDNESS * value + RESCUE * bool(here & self.near[2])
        else:
            value += CLOSING if value else MARCH * (1 + BACKING * self._backing(piece.hex))
        return (
            value + self._errand(piece, moves | here & self.exits, own & (self._wanted | self.exits))
            if own
            else value
        )

    def _errand(self, piece: Piece, moves: int, wanted: int) -> float:
        """What an order is worth for taking a goal, or for getting to one in time."""
        if moves & wanted:
            return GOAL * max(self.goals[place] for place in members(moves & wanted))
        if not wanted or not (self.aims.must_hurry or self.aims.has_better_ways):
            return 0
        nearest = min(map(self.grid.distance[piece.hex].__getitem__, members(wanted)))
        return 8 * self._goal_pull / (1 + nearest / 2)
