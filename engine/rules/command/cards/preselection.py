"""Picking each card a turn ahead. The card stays in the hand until it is played."""

from dataclasses import dataclass

from hexwright.engine.base.chance import without
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.rules.command.cards import deck

DUE = ("cards.due.0", "cards.due.1")
"""The card that a side must play next."""
AFTER = ("cards.after.0", "cards.after.1")
"""The one for the turn after that, while both are picked."""


def due(game: Game, side: int) -> str:
    """The card that a side must play, unless it has picked none or has lost it since."""
    card: str = game.state.get(DUE[side], "")
    return card if card in game.state[deck.HANDS[side]] else ""


def fulfil(game: Game, side: int) -> None:
    """A card has been played, so the next one falls due."""
    game.state[DUE[side]] = game.state.pop(AFTER[side], "")


def guess(game: Game, side: int) -> None:
    """Make a side's secret picks fit the hand that has been made up for it."""
    keys = [key for key in (DUE[side], AFTER[side]) if game.state.pop(key, "")]
    reactions = house_rules_of(game.setup).cards.reactions
    cards = [card for card in game.state[deck.HANDS[side]] if card not in reactions]
    game.state.update(zip(keys, cards, strict=False))


@dataclass(slots=True)
class Preselect(Decision):
    kind = "pledge"
    display = Display(By.CARD)
    side: int
    opening: bool = False
    """Whether this is the pick for the first turn."""

    def waits(self, game: Game) -> bool:
        hand = game.state[deck.HANDS[self.side]]
        return len(hand) > 1 and bool(self.actions(game))

    def actions(self, game: Game) -> list[Action]:
        hand, reactions = game.state[deck.HANDS[self.side]], house_rules_of(game.setup).cards.reactions
        free = without(hand, card) if (card := due(game, self.side)) else hand
        return [Action("pledge", option=card) for card in sorted(set(free)) if card not in reactions]

    def prompt(self, game: Game) -> str:
        if self.opening:
            return "Your cards are picked a turn ahead. Pick the one for your first turn."
        card = due(game, self.side)
        now = f"This turn you play {game.setup.rules.cards[card].name}. " if card else ""
        return f"{now}First pick the card for your next turn."

    def label(self, game: Game, action: Action) -> str:
        return game.setup.rules.cards[action.option].name

    def carry_out(self, game: Game, action: Action) -> None:
        game.state[(DUE if self.opening else AFTER)[self.side]] = action.option
        game.emit(Event("note", text=f"{game.setup.sides[self.side].title}: a card is set aside, face down."))
