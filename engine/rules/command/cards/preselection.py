"""Picking cards a turn ahead. They stay in the hand until they are played."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexwright.engine.base.chance import without
from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.sets import less
from hexwright.engine.rules.command.cards import deck

if TYPE_CHECKING:
    from hexwright.engine.rules.command.cards.system import PlayCard

DUE = ("cards.due.0", "cards.due.1")
"""The cards that a side must play next."""
AFTER = ("cards.after.0", "cards.after.1")
"""Those for the turn after that, while both are picked."""


def due(game: Game, side: int) -> tuple[str, ...]:
    """The cards that a side has picked for this turn, less any that it has lost since."""
    cards: tuple[str, ...] = game.state.get(DUE[side], ())
    return less(cards, less(cards, game.state[deck.HANDS[side]]))


def free(game: Game, side: int) -> tuple[str, ...]:
    """The cards in its hand that are picked for no turn."""
    return less(game.state[deck.HANDS[side]], (*due(game, side), *game.state.get(AFTER[side], ())))


def at_once(game: Game, side: int) -> list[str]:
    """Those of them that need not wait."""
    return [card for card in sorted(set(free(game, side))) if game.setup.rules.cards[card].at_once]


def strike_off(game: Game, side: int, card: str) -> None:
    if card in (cards := due(game, side)):
        game.state[DUE[side]] = without(cards, card)


def fulfil(game: Game, side: int) -> None:
    """A turn's cards have been played, so the next fall due."""
    game.state[DUE[side]] = game.state.pop(AFTER[side], ())


def guess(game: Game, side: int) -> None:
    """Make a side's secret picks fit the hand that has been made up for it."""
    if DUE[side] in game.state:
        reactions = house_rules_of(game.setup).cards.reactions
        cards = tuple(card for card in game.state[deck.HANDS[side]] if card not in reactions)
        for key in (DUE[side], AFTER[side]):
            count = len(game.state.get(key, ()))
            game.state[key], cards = cards[:count], cards[count:]


@dataclass(slots=True)
class Preselect(Decision):
    kind = "pledge"
    display = Display(By.CARD | By.HEX, "Click a card, or press its number.")
    side: int
    most: int = 1
    opening: bool = False
    """Whether this is the pick for the first turn."""
    then: "PlayCard | None" = None
    """The choice of a card that follows, unless one is played straight from the hand."""

    @property
    def _key(self) -> str:
        return (DUE if self.opening else AFTER)[self.side]

    def picked(self, game: Game) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state.get(self._key, ())
        return cards

    def _choice(self, game: Game) -> list[str]:
        reactions = house_rules_of(game.setup).cards.reactions
        return [card for card in sorted(set(free(game, self.side))) if card not in reactions]

    def waits(self, game: Game) -> bool:
        has_room = len(self.picked(game)) < self.most and len(game.state[deck.HANDS[self.side]]) > 1
        return has_room and bool(self._choice(game))

    def run(self, game: Game) -> None:
        if self.then:
            game.push(self.then)

    def actions(self, game: Game) -> list[Action]:
        found = [Action("pledge", option=card) for card in self._choice(game)]
        if self.then and due(game, self.side):
            found += [Action("play", option=card) for card in at_once(game, self.side)]
        return found + [DONE] * bool(self.picked(game))

    def prompt(self, game: Game) -> str:
        cards = game.setup.rules.cards
        what = "a card" if self.most == 1 else f"up to {self.most} cards"
        if self.opening:
            return f"Your cards are picked a turn ahead. Set {what} aside for your first turn."
        waiting = listed(cards[card].name for card in due(game, self.side))
        quick = listed((cards[a.option].name for a in self.actions(game) if a.verb == "play"), "or")
        words = f"Set {what} aside for your next turn" + f", and then play {waiting}" * bool(waiting)
        return f"{words}." + f" Or play {quick} straight from your hand." * bool(quick)

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "No more"
        name = game.setup.rules.cards[action.option].name
        return f"Play {name} now" if action.verb == "play" else f"Set {name} aside"

    def why_not(self, game: Game, action: Action) -> str:
        if action.option in due(game, self.side):
            return "That card is waiting already. Set another aside, and then play it."
        if action.verb == "play" and action.option in self._choice(game):
            return "That card must be set aside a turn before it is played."
        return Decision.why_not(self, game, action)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            self.run(game)
        elif self.then and action.verb == "play":
            self.then.play(game, action)
        else:
            game.state[self._key] = (*self.picked(game), action.option)
            title = game.setup.sides[self.side].title
            game.emit(Event("note", text=f"{title}: a card is set aside, face down."))
            game.push(self)
