"""What the enemy could do in reply, if a side's units stood on some hexes."""

from collections.abc import Iterable, Mapping

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import members
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.bots.search.duels import NO_SHOT, Duels, Shot
from hexwright.engine.core.pieces import Piece
from hexwright.schema.model.board import PARTS

ORDERED = (1, 0.85, 0.55, 0.25)
"""The chance that a card has an order for the best attacker in its section, the second best, and so on."""
CHOSEN = (0.55, 0.2, 0.07)
"""The chance that the enemy plays in the section that is best for it, the second best and the third."""
ANYWHERE = 0.25
"""The chance that its card reaches the whole board."""
MASSED = 0.9
"""The chance that several attacks on one unit add up, since a flag may take it out of reach."""


Exposure = tuple[Shot, ...]
"""What each enemy could do to one unit on one hex."""


def massed(shot: Shot, earlier: int) -> float:
    """What a shot is worth after some dice have been rolled at the same unit."""
    values = shot.outlook.worth
    return shot.worth + MASSED * (values[earlier + shot.dice] - values[earlier] - values[shot.dice])


class Threats:
    def __init__(self, view: SurveyView, duels: Duels) -> None:
        self._view, self._duels = view, duels
        self._approaches: Memo[tuple[int, int], list[tuple[int, int, int]]] = Memo(
            lambda key: self._approach(*key)
        )
        self.enemies = [enemy for enemy in view.enemies if enemy.number >= 0]
        self._bands = [self._bands_of(enemy) for enemy in self.enemies]
        areas = (view.setup.section(1 - view.side, part) for part in PARTS)
        self._sections = [[n for n, e in enumerate(self.enemies) if area >> e.hex & 1] for area in areas]
        self._known: dict[tuple[int, int, int], Exposure] = {}
        self.nothing: Exposure = (NO_SHOT,) * len(self.enemies)

    def _bands_of(self, enemy: Piece) -> list[int]:
        """The hexes that it could fire at from range 0, 1, 2 and so on, after moving."""
        view = self._view
        bands = [view.reach(enemy).battle | (not view.ground.tiles[enemy.hex].no_battle) << enemy.hex]
        for _ in enemy.kind.dice:
            bands.append(view.grid.spread(bands[-1]))
        return bands

    def _approach(self, index: int, place: int) -> list[tuple[int, int, int]]:
        """The ways in which an enemy could attack a hex: from where, at what range, and with how many dice."""
        enemy, origins, within = self.enemies[index], self._bands[index][0], self._view.grid.within
        found: list[tuple[int, int, int]] = []
        for distance in range(1, len(enemy.kind.dice) + 1):
            if ring := origins & within[distance][place] & ~within[distance - 1][place]:
                origin = (
                    enemy.hex
                    if ring >> enemy.hex & 1
                    else min(members(ring), key=self._view.grid.distance[enemy.hex].__getitem__)
                )
                if (dice := self._view.dice_between(enemy, origin, place)) > 0:
                    found.append((origin, distance, dice))
                # Skirmishers do better from a distance, but no unit does from further than it need be.
                if found and (distance > 1 or not self._view.survey.has_exchanges):
                    break
        return found

    def exposure(self, piece: Piece, place: int) -> Exposure:
        key = (piece.number, piece.figures, place)
        if key not in self._known:
            shots = list(self.nothing)
            for n, (enemy, bands) in enumerate(zip(self.enemies, self._bands, strict=True)):
                for origin, distance, dice in self._approaches[n, place] if bands[-1] >> place & 1 else ():
                    shot = self._duels.shot(enemy, origin, piece, place, distance, dice)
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
