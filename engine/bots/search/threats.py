"""A closer reading of a position than the greedy bot's: what each enemy could really do in reply."""

from math import fsum
from typing import NamedTuple, Self

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.evaluator import Estimates, Evaluator
from hexwright.engine.bots.greedy.weights import GOAL, STEADY
from hexwright.engine.bots.judging.attack_values import KILL, AttackValues, attack_value_table
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.view import View

ANYWAY = 0.7
"""How much of an attack is no loss, because the attacker had another target as good."""
FINISH = 0.4
"""What eliminating a unit is worth beyond the greedy bot's reckoning."""
LAST_MEDAL = 1.0
"""The same again, when that would win the game."""


def likely_total(attack_values: list[float]) -> float:
    """Only a few units act in a turn, so each further attacker is less likely."""
    return fsum(value * 0.75**rank for rank, value in enumerate(sorted(attack_values, reverse=True)[:4]))


class _Threat(NamedTuple):
    unit_class: str
    dice: tuple[int, ...]
    bands: list[int]
    """The hexes that it could fire at from range 1, 2 and so on, after moving."""
    elsewhere: list[tuple[float, int]]
    """Its two best attacks as things stand, each with the unit that it would fall on."""


class ThreatEvaluator(Evaluator):
    fear = 0.55
    """The share of the enemy's possible attacks that its cards will allow."""

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        super().__init__(view, stream, earlier)
        self._threats: list[_Threat] | None = None
        self._values: dict[tuple[int, int, int], AttackValues] = {}

    def attack_values(self, target: Piece, chance: float = 0) -> AttackValues:
        return super().attack_values(target, chance) if chance else self._values_at(target, target.hex)

    def _values_at(self, target: Piece, place: int) -> AttackValues:
        """Allowing for flags that it could not meet from that hex, and for how near the game is to its end."""
        key = (target.number, target.figures, place)
        if key not in self._values:
            view, victory = self.view, self.view.setup.victory
            worth, goal = victory.worth(target), victory.target(1 - target.side)
            decisive = goal is not None and view.scores[1 - target.side] + worth >= goal
            weight = self.weight(target, self._prized >> place & 1)
            chance = view.setup.combat.hit_chance(target) + view.cornered(target, place)
            kill = KILL + FINISH + LAST_MEDAL * decisive
            self._values[key] = attack_value_table(chance, target.figures, target.full, weight, kill)
        return self._values[key]

    def _threat_of(self, enemy: Piece) -> _Threat:
        tiles, dice = self.view.ground.tiles, enemy.kind.dice
        origins = self.view.reach(enemy).battle | (not tiles[enemy.hex].no_battle) << enemy.hex
        bands, seen = [], 0
        for _ in dice:
            origins = self.grid.spread(origins)
            bands.append(origins & ~seen)
            seen = origins
        threat = _Threat(enemy.kind.unit_class, dice, bands, [])
        attack_values = [
            (self.attack_values(friend)[count], friend.number)
            for friend in self.view.friends
            if seen >> friend.hex & 1 and (count := self._dice_on(threat, friend.hex)) > 0
        ]
        return threat._replace(elsewhere=sorted(attack_values, reverse=True)[:2])

    def _dice_on(self, threat: _Threat, place: int) -> int:
        for count, band in zip(threat.dice, threat.bands, strict=True):
            if band >> place & 1:
                return count - self.view.ground.tiles[place].cover[self.side, threat.unit_class, 0].amount
        return 0

    def allow_for_fire(self, piece: Piece, places: int, values: dict[int, float]) -> None:
        if self._threats is None:
            self._threats = [self._threat_of(enemy) for enemy in self.view.enemies if enemy.number >= 0]
        tiles = self.view.ground.tiles
        losses: dict[int, list[float]] = {}
        for threat in self._threats:
            other = next((worth for worth, unit in threat.elsewhere if unit != piece.number), 0)
            for count, band in zip(threat.dice, threat.bands, strict=True):
                for place in members(band & places):
                    cover = tiles[place].cover[self.side, threat.unit_class, 0].amount
                    value = self._values_at(piece, place)[count - cover]
                    losses.setdefault(place, []).append(value - ANYWAY * min(value, other))
        for place, each in losses.items():
            loss = likely_total(each)
            values[place] += STEADY * tiles[place].flags[self.side] - self.fear * self.wariness * loss

    def _attacks(self, piece: Piece, orders: Orders, battle: int) -> dict[int, float]:
        """The worth of a unit's attack from each hex where it could make one."""
        fighting = (battle | 1 << piece.hex) & (self.near[3] if len(piece.kind.dice) <= 3 else self.grid.all)
        return {place: self.best_attack(piece, place, orders) for place in members(fighting)}

    def _best_of(self, piece: Piece, orders: Orders, battle: int, values: dict[int, float]) -> int:
        attacks = self._attacks(piece, orders, battle)
        return max(
            values, key=lambda place: values[place] + attacks.get(place, 0) + 1e-9 * (place == piece.hex)
        )

    def _estimate(self, pieces: list[Piece], orders: Orders, found: Estimates) -> None:
        super()._estimate([piece for piece in pieces if piece.kind.joins], orders, found)
        found |= {p.number: (p.hex, self._gain(p, orders)) for p in pieces if not p.kind.joins}

    def _gain(self, piece: Piece, orders: Orders) -> float:
        hexes, battle, _ = self.view.reach(piece, orders)
        standing, attacks = self.standing(piece, hexes | 1 << piece.hex), self._attacks(piece, orders, battle)
        where = max(standing, key=lambda place: standing[place] + attacks.get(place, 0))
        leaving = GOAL * bool(self.exits and self.exits & self.view.reach(piece, orders).with_a_step_left)
        return attacks.get(where, 0) + standing[where] - standing[piece.hex] + leaving


class Wary(ThreatEvaluator):
    fear, boldness = 1.1, 0.4


class Bold(ThreatEvaluator):
    fear, boldness = 0.2, 1.5
