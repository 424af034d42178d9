"""The questions about points and strategy cards that a player may ask. Only the order of the decks is secret."""

from hexwright.engine.core.actions import Action
from hexwright.engine.core.view import View
from hexwright.engine.rules.command.actions import strategy
from hexwright.engine.rules.command.actions.phases import Spend
from hexwright.engine.rules.command.actions.resources import INITIATIVE, LEFT, Held, Resources, resources_of


class ResourcesView(View):
    """Get one from any view with `view.widened(ResourcesView)`."""

    def resources(self, side: int) -> Resources:
        points, pool, hand, _, free_used, ordered = resources_of(self._game, side)
        return Resources(points, pool, hand, (), free_used, ordered)

    @property
    def points(self) -> int:
        return resources_of(self._game, self.side).points

    @property
    def strategy_cards(self) -> tuple[Held, ...]:
        return resources_of(self._game, self.side).hand

    @property
    def has_initiative(self) -> bool:
        return bool(self._game.state.get(INITIATIVE) == self.side)

    @property
    def actions_left(self) -> int:
        """In this turn, the present one among them."""
        return int(self._game.state.get(LEFT, 0))

    def prices(self, card: str) -> dict[Action, int]:
        """Each way that the side can pay for a card, with its cost. It may be unplayable all the same."""
        found: dict[Action, int] = {}
        for action, play in strategy.payments(self._game, self.side, card):
            found.setdefault(action, play.cost)
        return found

    def for_sale(self, decision: Spend) -> list[str]:
        return list(decision.for_sale(self._game))

    def may_afford(self, card: str) -> bool:
        return next(strategy.payments(self._game, self.side, card), None) is not None

    def can_play(self, action: Action) -> bool:
        return not self._game.refusal(action)
