"""The enemies that a side can see, each with what the bots keep asking about it."""

from hexwright.engine.base.cache import Memo
from hexwright.engine.bots.greedy.squads.estimates import Estimates
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.land import Land
from hexwright.engine.rules.combat.firepower.view import SquadView


class Contact:
    """It holds until the unit moves, acts or is hit."""

    __slots__ = ("bit", "condition", "covers", "distance", "fire", "hex", "reaches", "sees", "sort", "stance", "unit", "weight", "worth")  # fmt: skip

    def __init__(self, unit: Piece, view: SquadView, land: Land, estimates: Estimates) -> None:
        condition, place, within = unit.condition, unit.hex, view.grid.within
        self.unit, self.condition, self.hex, self.stance = unit, condition, place, unit.stance
        self.bit, self.distance, self.sees = 1 << place, view.grid.distance[place], land.seen[place]
        self.covers = self.sees & within[condition.profile.range][place]
        """The mask of the hexes that it has within normal range."""
        self.reaches = self.sees & within[2 * condition.profile.range][place]
        self.sort = estimates.sorts[condition, land.tiles[place], unit.stance == "fatigued"]
        self.fire, self.worth = estimates.of[condition], worth(condition.profile)
        self.weight = 0.0
        """What it is worth to destroy it, once a commander has worked that out."""


class Contacts:
    def __init__(self, view: SquadView, estimates: Estimates) -> None:
        self._view, self._estimates, self._land = view, estimates, view.land
        self._known: dict[Piece, Contact] = {}
        self.all: list[Contact] = []
        self.exposed = self.reached = 0
        """The masks of the hexes that any has within normal range, and within long."""
        self.in_range: Memo[int, int] = Memo(self._in_range)
        """By a range: the mask of the hexes that see one within it."""

    def update(self) -> None:
        view, known, found = self._view, self._known, []
        if view.land is not self._land:
            self._land = view.land
            known.clear()
        for unit in view.targetable:
            last = known.get(unit)
            if not (last and last.condition is unit.condition and last.hex == unit.hex and last.stance == unit.stance):
                last = known[unit] = Contact(unit, view, self._land, self._estimates)
            found.append(last)
        if found != self.all:
            self.all, self.exposed, self.reached = found, 0, 0
            self.in_range.clear()
            for contact in found:
                self.exposed |= contact.covers
                self.reached |= contact.reaches

    def forget_weights(self) -> None:
        for contact in self._known.values():
            contact.weight = 0

    def _in_range(self, hexes: int) -> int:
        within, mask = self._view.grid.within[hexes], 0
        for contact in self.all:
            mask |= contact.sees & within[contact.hex]
        return mask
