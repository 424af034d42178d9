"""The command and status phases: points, purchases, the initiative and new cards."""

from dataclasses import dataclass
from functools import lru_cache

from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.arrivals import Column, Place
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision, remembered
from hexwright.engine.rules.command.actions import resources, strategy
from hexwright.engine.rules.command.actions.resources import (
    INITIATIVE,
    Held,
    resources_of,
)
from hexwright.schema.model.scenario import Group

_BIDS = (1, 2, 3, 5, 10)


@dataclass(slots=True)
class Spend(Decision):
    """Buy reinforcements, and bid for the initiative a few points at a time."""

    kind = "spend"
    display = Display(By.CARD | By.BUTTON, "To buy a card's units, click it.", pause=0.3)
    side: int

    @remembered
    def for_sale(self, game: Game) -> dict[str, Held]:
        own, cards = resources_of(game, self.side), game.setup.rules.strategy
        return {
            held.card: held
            for held in sorted(own.hand)
            if cards[held.card].is_bought
            and (held.paid or cards[held.card].cost <= own.points)
            and not strategy.unplayable(game, self.side, held, buying=True)
        }

    def waits(self, game: Game) -> bool:
        return bool(resources_of(game, self.side).points or self.for_sale(game))

    def actions(self, game: Game) -> list[Action]:
        points = resources_of(game, self.side).points
        bids = [Action("bid", amount=amount) for amount in _BIDS if amount <= points]
        return [*(Action("buy", option=card) for card in self.for_sale(game)), *bids, DONE]

    def allows(self, game: Game, action: Action) -> bool:
        return action == DONE or action in self.actions(game)

    def prompt(self, game: Game) -> str:
        own, theirs = resources_of(game, self.side), resources_of(game, 1 - self.side)
        tie = "you lose it" if game.state[INITIATIVE] == self.side else "you gain it"
        return (
            f"You have {counted(own.points, 'command point')}. Buy reinforcements, bid, or save them. The "
            f"initiative pools are {own.pool} (yours) and {theirs.pool}: the larger acts first, and on a tie {tie}."
        )

    def label(self, game: Game, action: Action) -> str:
        if action.verb == "buy":
            card = game.setup.rules.strategy[action.option]
            return f"Buy {card.name} ({card.cost} CP)"
        return "Keep the rest" if action == DONE else f"Bid {action.amount}"

    def why_not(self, game: Game, action: Action) -> str:
        card = game.setup.rules.strategy.get(action.option)
        held = next((held for held in resources_of(game, self.side).hand if held.card == action.option), None)
        if card and not held:
            return "You do not have that card."
        if held and (why := strategy.unplayable(game, self.side, held, buying=True)):
            return why
        if card or action.amount > resources_of(game, self.side).points:
            return "You do not have the command points for that."
        return Decision.why_not(self, game, action)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        game.push(self)
        own = resources_of(game, self.side)
        if action.verb == "bid":
            resources.update(
                game, self.side, points=own.points - action.amount, pool=own.pool + action.amount
            )
            game.emit(Event("bid", self.side, amount=action.amount))
        else:
            held = self.for_sale(game)[action.option]
            strategy.play(
                game, self.side, held, 0 if held.paid else game.setup.rules.strategy[held.card].cost
            )


def settle_initiative(game: Game) -> None:
    holder = game.state[INITIATIVE]
    if resources_of(game, holder).pool <= resources_of(game, 1 - holder).pool:
        holder = game.state[INITIATIVE] = 1 - holder
    pools = f"{resources_of(game, holder).pool} to {resources_of(game, 1 - holder).pool}"
    game.emit(Event("initiative", holder, text=pools))


@dataclass(slots=True)
class Draw(Decision):
    kind = "draw"
    requirement = "Draw from one of your decks that has cards left."
    display = Display(By.BUTTON, pause=0.3)
    side: int
    count: int = 1
    opening: bool = False
    """At the start, heroes' decks are drawn apart, and a plus gives nothing."""

    @remembered
    def decks(self, game: Game) -> list[str]:
        left = sorted({held.deck for held in resources_of(game, self.side).piles})
        own = game.setup.sides[self.side].hq.decks
        return [deck for deck in left if deck in own or not self.opening] if self.count > 0 else []

    def waits(self, game: Game) -> bool:
        return len(self.decks(game)) > 1

    def run(self, game: Game) -> None:
        for action in self.actions(game):
            self.carry_out(game, action)

    def actions(self, game: Game) -> list[Action]:
        return [Action("draw", option=deck) for deck in self.decks(game)]

    def prompt(self, game: Game) -> str:
        return f"Draw {counted(self.count, 'strategy card')}: pick a deck."

    def label(self, game: Game, action: Action) -> str:
        left = sum(held.deck == action.option for held in resources_of(game, self.side).piles)
        return f"{game.setup.rules.decks[action.option].name} ({left} left)"

    def carry_out(self, game: Game, action: Action) -> None:
        card = game.setup.rules.strategy[resources.draw(game, self.side, action.option)]
        game.push(Draw(self.side, self.count - 1 + (card.plus and not self.opening), self.opening))


@lru_cache(maxsize=16)
def _reserves(side: str) -> Group:
    return Group(name="Reserves", side=side, arrives="called")


def deliver(game: Game, side: int) -> None:
    """What a side has bought comes on at any of its entry zones, or failing those at its own edge."""
    setup, own = game.setup, resources_of(game, side)
    waiting = tuple(unit for unit in own.ordered if game.pieces[unit].status == "waiting")
    if waiting != own.ordered:
        resources.update(game, side, ordered=waiting)
    if waiting:
        name, entry = setup.sides[side].id, 0
        for zone in setup.scenario.zones:
            entry |= setup.zones[zone.id] * (zone.kind == "entry" and zone.side in ("", name))
        game.push(Place(side, Column(_reserves(name), side, waiting, entry or setup.arrivals.edge(side))))
