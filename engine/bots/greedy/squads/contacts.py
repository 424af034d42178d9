"""The enemies that a side can see, each with what the bots keep asking about it."""

from hexwright.engine.base.cache import Memo
from hexwright.engine.bots.greedy.squads.estimates import Estimates
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.land import Land
from hexwright.engine.rules.combat.firepower.view import SquadView, State


class Contact:
    """It holds until the unit moves, acts or is hit."""

    __slots__ = (
        "bit", "covers", "distance", "fire", "hex", "reaches", "sees", "sort", "stance", "unit", "weight", "worth",
    )  # fmt: skip

    def __init__(self, unit: Piece, view: SquadView, land: Land, estimates: Estimates) -> None:
        condition, place, within = unit.condition, unit.hex, view.grid.within
        self.unit, self.hex, self.stance = unit, place, unit.stance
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
        self._states: list[State] = []
        self._known: dict[State, Contact] = {}
        self.all: list[Contact] = []
        self.exposed = self.reached = self._places = 0
        """The masks of the hexes that any has within normal range and within long, and that they are on."""
        self.in_range: Memo[int, int] = Memo(self._in_range)
        """By a range: the mask of the hexes that see one within it."""

    def update(self) -> None:
        view, known, land = self._view, self._known, self._view.land
        states = view.enemy_states()
        if land is not self._land:
            self._land, self._places = land, -1
            known.clear()
        elif states == self._states:
            return
        self._states, self.all, self.exposed, self.reached, places = states, [], 0, 0, 0
        for state in states:
            if (contact := known.get(state)) is None:
                contact = known[state] = Contact(view.unit(state[0]), view, land, self._estimates)
            self.all.append(contact)
            self.exposed |= contact.covers
            self.reached |= contact.reaches
            places |= contact.bit
        if places != self._places:
            self._places = places
            self.in_range.clear()

    def forget(self) -> None:
        self._known, self._states = {}, []

    def _in_range(self, hexes: int) -> int:
        within, mask = self._view.grid.within[hexes], 0
        for contact in self.all:
            mask |= contact.sees & within[contact.hex]
        return mask
