"""The enemies that a side can see, each with what the bots keep asking about it."""

from hexwright.engine.bots.greedy.squads.estimates import Estimates
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.land import Land
from hexwright.engine.rules.combat.firepower.view import SquadView


class Contact:
    """It holds until the unit moves or is hit."""

    __slots__ = (
        "condition", "covers", "distance", "fire", "hex", "sees", "sort", "stance", "unit", "weight", "worth",
    )  # fmt: skip

    def __init__(self, unit: Piece, view: SquadView, land: Land, estimates: Estimates) -> None:
        condition, place = unit.condition, unit.hex
        self.unit, self.hex, self.stance, self.condition = unit, place, unit.stance, condition
        self.distance, self.sees = view.grid.distance[place], land.seen[place]
        self.covers = self.sees & view.grid.within[condition.profile.range][place]
        """The mask of the hexes that it has within normal range."""
        self.sort = estimates.sorts[condition, unit.stance == "fatigued"][land.tiles[place]]
        self.fire, self.worth = estimates.of[condition], worth(condition.profile)
        self.weight = self.worth
        """What it is worth to destroy it, wherever it stands."""


class Contacts:
    """For one land."""

    def __init__(self, view: SquadView, land: Land, estimates: Estimates) -> None:
        self._view, self._land, self._estimates = view, land, estimates
        self._known: dict[Piece, Contact] = {}

    def _made(self, unit: Piece) -> Contact:
        return Contact(unit, self._view, self._land, self._estimates)

    def of(self, unit: Piece) -> Contact:
        known = self._known.get(unit)
        if known is None or known.condition is not unit.condition or known.hex != unit.hex:
            known = self._known[unit] = self._made(unit)
        elif known.stance != unit.stance:
            known.stance = unit.stance
            sorts = self._estimates.sorts[unit.condition, unit.stance == "fatigued"]
            known.sort = sorts[self._land.tiles[unit.hex]]
        return known

    def at(self, places: int = -1) -> list[Contact]:
        return [self.of(unit) for unit in self._view.units_in(places, 1 - self._view.side)]

    def facing(self, places: int, piece: Piece) -> list[Contact]:
        """Those that a unit could fire at, or be fired at by, in any of some hexes."""
        return [self.of(unit) for unit in self._view.enemies_facing(places, piece.condition.profile.range)]
