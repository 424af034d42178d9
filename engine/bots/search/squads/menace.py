"""How dangerous each enemy is, which `search` allows for in picking its targets."""

from hexwright.engine.bots.greedy.squads.contacts import Contact, Contacts
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.pieces import Piece

MENACE = 1.4
"""How much more it is worth to hit a unit whose best shot is worth as much as it is."""
_USUAL = 0.2


class WeighedContacts(Contacts):
    def menace(self, contact: Contact) -> float:
        """What an enemy's best shot is worth, as a share of what it is itself."""
        view, sorts, tiles = self._view, self._estimates.sorts, self._land.tiles
        reach = contact.sees & view.grid.within[contact.condition.profile.longest][contact.hex]
        harms = (
            worth(unit.condition.profile)
            * contact.fire[sorts[unit.condition, True][tiles[unit.hex]]].still[contact.distance[unit.hex]]
            for unit in view.units_in(reach, view.side)
        )
        return max(harms, default=0) / contact.worth

    def _made(self, unit: Piece) -> Contact:
        contact = super()._made(unit)
        contact.weight *= 1 + MENACE * (self.menace(contact) - _USUAL)
        return contact

    def forget(self) -> None:
        self._known.clear()
