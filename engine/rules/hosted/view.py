"""The questions about an event that a player may ask. Nothing in one is secret."""

from hexwright.engine.core.actions import Action
from hexwright.engine.core.view import View
from hexwright.engine.rules.hosted import roster, supply
from hexwright.engine.rules.hosted.settings import EventRules, rules_of
from hexwright.engine.rules.hosted.squads import Squad


class EventView(View):
    """Get one from any view with `view.widened(EventView)`."""

    @property
    def rules(self) -> EventRules:
        return rules_of(self._game)

    @property
    def rally_points(self) -> tuple[int, ...]:
        return supply.rally_points(self._game)

    @property
    def turns_left(self) -> int | None:
        """After this one. None where the referee has not said."""
        last = roster.last_turn(self._game)
        return last - self.round if last else None

    def entrant(self, number: int) -> roster.Entrant:
        return roster.entrants(self._game)[number]

    def owner(self, unit: int) -> roster.Entrant | None:
        return roster.owner(self._game, unit)

    def ways(self, decision: supply.TakeSupplies) -> dict[Action, Squad]:
        return decision.ways(self._game)
