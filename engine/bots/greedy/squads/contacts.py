"""The enemies that a side can see, each with what the bots keep asking about it."""

from hexwright.engine.base.cache import Memo
from hexwright.engine.bots.greedy.squads.estimates import Estimates
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.land import Land
from hexwright.engine.rules.combat.firepower.profiles import Condition
from hexwright.engine.rules.combat.firepower.view import SquadView


class Contact:
    """It holds until the unit moves, acts or is hit."""

    __slots__ = ("covers", "distance", "fire", "hex", "sees", "sort", "stance", "unit", "weight", "worth")

    def __init__(self, unit: Piece, view: SquadView, land: Land, estimates: Estimates) -> None:
        condition, place = unit.condition, unit.hex
        self.unit, self.hex, self.stance = unit, place, unit.stance
        self.distance, self.sees = view.grid.distance[place], land.seen[place]
        self.covers = self.sees & view.grid.within[condition.profile.range][place]
        """The mask of the hexes that it has within normal range."""
        self.sort = estimates.sorts[condition, land.tiles[place], unit.stance == "fatigued"]
        self.fire, self.worth = estimates.of[condition], worth(condition.profile)
        self.weight = 0.0
        """What it is worth to destroy it, once a commander has worked that out."""


class Contacts:
    """For one round on one land."""

    def __init__(self, view: SquadView, land: Land, estimates: Estimates) -> None:
        self._view = view
        self._known: Memo[tuple[Piece, int, str, Condition], Contact] = Memo(
            lambda state: Contact(state[0], view, land, estimates)
        )

    def of(self, unit: Piece) -> Contact:
        return self._known[unit, unit.hex, unit.stance, unit.condition]

    def at(self, places: int = -1) -> list[Contact]:
        return list(map(self.of, self._view.units_in(places, 1 - self._view.side)))

    def facing(self, places: int, piece: Piece) -> list[Contact]:
        """Those that a unit could fire at, or be fired at by, in any of some hexes."""
        return list(map(self.of, self._view.enemies_facing(places, piece.condition.profile.range)))
