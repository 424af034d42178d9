"""What the enemy could do in reply, if a side's units stood on some hexes."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from hexwright.engine.bots.judging.attack_values import AttackValues
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.view import View
from hexwright.schema.model.board import PARTS

ORDERED = (1, 0.85, 0.55, 0.25)
"""The chance that a card has an order for the best attacker in its section, the second best, and so on."""
CHOSEN = (0.55, 0.2, 0.07)
"""The chance that the enemy plays in the section that is best for it, the second best and the third."""
ANYWHERE = 0.25
"""The chance that its card reaches the whole board."""
MASSED = 0.9
"""The chance that several attacks on one unit add up, since a flag may take it out of reach."""


class Shot(NamedTuple):
    worth: float
    by: int
    unit: int
    """Whom it falls on."""
    dice: int
    values: AttackValues


NO_SHOT = Shot(0, -1, -1, 0, AttackValues(float))
Exposure = tuple[Shot, ...]
"""What each enemy could do to one unit on one hex."""


def massed(shot: Shot, earlier: int) -> float:
    """What a shot is worth after some dice have been rolled at the same unit."""
    values = shot.values
    return shot.worth + MASSED * (values[earlier + shot.dice] - values[earlier] - values[shot.dice])


class Threats:
    def __init__(self, view: View, shot: Callable[[Piece, Piece, int, int, int], Shot]) -> None:
        """`shot` takes an attacker, a target, the target's hex, the range and the dice."""
        self._view, self._shot = view, shot
        self.enemies = [enemy for enemy in view.enemies if enemy.number >= 0]
        self._bands = [self._bands_of(enemy) for enemy in self.enemies]
        areas = (view.setup.section(1 - view.side, part) for part in PARTS)
        self._sections = [[n for n, e in enumerate(self.enemies) if area >> e.hex & 1] for area in areas]
        self._known: dict[tuple[int, int, int], Exposure] = {}
        self.nothing: Exposure = (NO_SHOT,) * len(self.enemies)

    def _bands_of(self, enemy: Piece) -> list[int]:
        """The hexes that it could fire at from range 1, 2 and so on, after moving."""
        view, bands = self._view, []
        hexes = view.reach(enemy).battle | (not view.ground.tiles[enemy.hex].no_battle) << enemy.hex
        for _ in enemy.kind.dice:
            bands.append(hexes := view.grid.spread(hexes))
        return bands

    def exposure(self, piece: Piece, place: int) -> Exposure:
        key = (piece.number, piece.figures, place)
        if key not in self._known:
            cover, shots = self._view.ground.tiles[place].cover, list(self.nothing)
            for n, (enemy, bands) in enumerate(zip(self.enemies, self._bands, strict=True)):
                if bands and bands[-1] >> place & 1:
                    lost = cover[piece.side, enemy.kind.unit_class, 0].amount
                    # Skirmishers do better from a distance.
                    for distance, (dice, band) in enumerate(zip(enemy.kind.dice, bands, strict=True), 1):
                        if band >> place & 1 and dice > lost:
                            shot = self._shot(enemy, piece, place, distance, dice - lost)
                            shots[n] = shot if shot.worth > shots[n].worth else shots[n]
            self._known[key] = tuple(shots)
        return self._known[key]

    def worst(self, exposures: Iterable[Exposure]) -> Exposure:
        """Each enemy's best shot."""
        return tuple(map(max, zip(self.nothing, *exposures, strict=True)))

    def reply(self, shots: Exposure, stopped: Mapping[int, float]) -> float:
        """What the enemy's turn will cost. `stopped` is the chance, by unit, that one will be out of the fight."""
        ranked = [
            (shot.worth * (left := 1 - stopped.get(enemy.number, 0)), n, left, shot)
            for n, (enemy, shot) in enumerate(zip(self.enemies, shots, strict=True))
            if shot.worth
        ]
        if not ranked:
            return 0
        ranked.sort(reverse=True)
        each = [_turn([entry for entry in ranked if entry[1] in section]) for section in self._sections]
        first, second, third = sorted(each, reverse=True)
        return CHOSEN[0] * first + CHOSEN[1] * second + CHOSEN[2] * third + ANYWHERE * _turn(ranked)


def _turn(ranked: list[tuple[float, int, float, Shot]]) -> float:
    total = 0.0
    rolled: dict[int, int] = {}
    for chance, (_, _, left, shot) in zip(ORDERED, ranked, strict=False):
        earlier = rolled.get(shot.unit, 0)
        total += chance * left * (massed(shot, earlier) if earlier else shot.worth)
        rolled[shot.unit] = earlier + shot.dice
    return total
