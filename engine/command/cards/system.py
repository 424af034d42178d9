"""A turn under cards: play, carry out, discard, draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexwright.engine.actions import DONE, Action, Event
from hexwright.engine.board.grid import SECTIONS
from hexwright.engine.chance import Stream
from hexwright.engine.command.cards import deck
from hexwright.engine.command.cards.allowance import Played
from hexwright.engine.command.cards.tactics import EFFECTS, LAST_PLAYED, OWED, Ambush
from hexwright.engine.pieces import Piece
from hexwright.engine.seams import CommandSystem
from hexwright.engine.steps import Decision, Then
from hexwright.engine.words import counted, listed
from hexwright.schema.effects import formula
from hexwright.schema.problems import Fix, Problem, quoted, suggestion
from hexwright.schema.records import Record

if TYPE_CHECKING:
    from hexwright.engine.game import Game
    from hexwright.engine.setup import Setup


@dataclass(frozen=True, kw_only=True)
class CardSettings(Record):
    hand: str = formula(
        "The size of a side's hand, from the `cards` that the scenario gives it and whether it is `first`.",
        "cards",
    )


class Cards(CommandSystem):
    title = "Command cards"
    uses_cards = True
    Settings = CardSettings
    settings: CardSettings

    def __init__(self, setup: "Setup", settings: CardSettings) -> None:
        self.setup, self.settings = setup, settings
        path, workshop = ("rules", "command", "with", "hand"), setup.effects.workshop
        sums = ({"cards": side.cards, "first": n == setup.first} for n, side in enumerate(setup.sides))
        self._hands = [
            max(0, int(workshop.arithmetic(settings.hand, each, "The hand", path))) for each in sums
        ]

    def problems(self) -> Iterator[Problem]:
        cards, sides = self.setup.rules.cards, self.setup.scenario.sides[:2]
        size, dealt = sum(card.count for card in cards.values()), sum(self._hands[: len(sides)])
        for number, side in enumerate(sides):
            path = ("sides", number, "cards")
            if self._hands[number] == 0:
                message = f"{side.title}: with no cards in hand, no unit can ever be ordered."
                yield Problem("error", "empty-hand", message, path, fix=Fix("Deal 4 cards", path, 4))
            elif dealt > size and number == self._hands.index(max(self._hands)):
                message = f"The two hands need {dealt} cards, and the deck has only {size}."
                yield Problem("error", "hand-too-large", message, path)
        for name, card in cards.items():
            for section in sorted(card.sections.keys() - SECTIONS):
                message = f"There is no section called {quoted(section)}. {suggestion(section, SECTIONS)}"
                yield Problem("error", "unknown-name", message, ("rules", "cards", name, "sections", section))

    def sentences(self) -> list[str]:
        size = sum(card.count for card in self.setup.rules.cards.values())
        found = [
            f"Each turn a player plays one card from a deck of {size}, carries it out and draws another."
        ]
        for side, hand in zip(self.setup.sides, self._hands, strict=True):
            draws = listed(f"{count} after turn {turn}" for turn, count in enumerate(side.draws, 1))
            growing = f", drawing {draws}" if draws else ""
            found.append(f"{side.title}: {counted(hand, 'card')} at the start{growing}.")
        return found

    def start(self, game: "Game") -> None:
        deck.shuffle_new(game)
        game.state.update(dict.fromkeys(LAST_PLAYED) | dict.fromkeys(OWED, 0))
        for side in (self.setup.first, 1 - self.setup.first):
            deck.draw(game, side, self._hands[side])

    def turn(self, game: "Game", side: int) -> None:
        game.push(PlayCard(side, game.state[LAST_PLAYED[1 - side]]))

    def react(self, game: "Game", attacker: Piece, target: Piece) -> None:
        if game.grid.distance[attacker.hex][target.hex] == 1:
            for card in self.hand(game, target.side):
                if self.setup.rules.cards[card].effect == "ambush":
                    game.push(Ambush(target.side, card, target.number, attacker.number))
                    return

    def hand(self, game: "Game", side: int) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state[deck.HANDS[side]]
        return cards

    def deal(self, game: "Game", side: int, count: int) -> None:
        deck.draw(game, side, count)
        for _ in range(min(-count, len(self.hand(game, side)))):
            card = game.shuffler.choice(self.hand(game, side))
            deck.spend(game, side, card)
            game.emit(Event("discarded", side, words=(card,)))

    def cannot_hold(self, game: "Game", cards: tuple[str, ...]) -> str:
        known = self.setup.rules.cards
        for card in cards:
            if card not in known:
                return f"There is no card called {quoted(card)}. {suggestion(card, known)}"
            if cards.count(card) > (free := known[card].count - game.state[deck.IN_PLAY].count(card)):
                return f"There are not so many of {known[card].name} to be had: only {free}."
        return ""

    def set_hand(self, game: "Game", side: int, cards: tuple[str, ...]) -> None:
        deck.stack_hand(game, side, cards)

    def status(self, game: "Game", side: int) -> dict[str, str]:
        return {"Cards": str(len(self.hand(game, side)))}

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        # A choice that the other side is making names its cards, and must fit the hand that is made up.
        theirs = game.decision if game.decision and game.decision.side != side else None
        deck.forget(game, side, stream, theirs.card if isinstance(theirs, Ambush) else "")
        if isinstance(theirs, Discard):
            game.stack[-1] = Discard(
                theirs.side, self.hand(game, theirs.side)[-len(theirs.drawn) :], theirs.keep
            )


@dataclass(slots=True)
class PlayCard(Decision):
    kind = "card"
    side: int
    theirs: Played | None
    """The other side's last card, which a counter-attack would copy."""

    def actions(self, game: "Game") -> list[Action]:
        hand, cards = sorted(set(game.state[deck.HANDS[self.side]])), game.setup.rules.cards
        # A hand of nothing but ambushes must still give a turn.
        playable = [card for card in hand if cards[card].effect != "ambush"] or hand
        return [Action("play", option=card) for card in playable] or [DONE]

    def prompt(self, game: "Game") -> str:
        return "Play a card."

    def label(self, game: "Game", action: Action) -> str:
        return "Pass" if action == DONE else game.setup.rules.cards[action.option].name

    def why_not(self, game: "Game", action: Action) -> str:
        if action.verb != "play":
            return "A turn starts with a card. Play one first."
        if action.option in game.state[deck.HANDS[self.side]]:
            return "An ambush is played only in reply to a close assault."
        return "That card is not in your hand."

    def carry_out(self, game: "Game", action: Action) -> None:
        cards = game.setup.rules.cards
        played = None
        if action != DONE:
            deck.spend(game, self.side, action.option, deck.IN_PLAY)
            played = (
                self.theirs if cards[action.option].effect == "copy" else Played(action.option, self.side)
            )
            copied = (played.card,) if played and played.card != action.option else ()
            game.emit(Event("played", self.side, words=(action.option, *copied)))
        game.state[LAST_PLAYED[self.side]] = played
        game.push(Then(_end_turn, self.side, played))
        if played and (effect := EFFECTS.get(cards[played.card].effect)):
            game.push(Then(effect, self.side, played))


def _end_turn(game: "Game", side: int, played: Played | None) -> None:
    state, draws = game.state, game.setup.sides[side].draws
    card = game.setup.rules.cards[played.card] if played else None
    state[deck.DISCARDS], state[deck.IN_PLAY] = state[deck.DISCARDS] + state[deck.IN_PLAY], ()
    if card and card.reshuffle:
        deck.reshuffle(game)
    deck.draw(game, 1 - side, state[OWED[1 - side]])
    state[OWED[1 - side]] = 0
    keep = draws[game.round - 1] if game.round <= len(draws) else 1
    drawn = deck.draw(game, side, keep + (card.draw - 1 if card else 0))
    if len(drawn) > keep:
        game.push(Discard(side, drawn, keep))


@dataclass(slots=True)
class Discard(Decision):
    kind = "discard"
    side: int
    drawn: tuple[str, ...]
    keep: int

    def waits(self, game: "Game") -> bool:
        return len(self.drawn) > self.keep and bool(self.actions(game))

    def actions(self, game: "Game") -> list[Action]:
        held = set(self.drawn).intersection(game.state[deck.HANDS[self.side]])
        return [Action("discard", option=card) for card in sorted(held)]

    def prompt(self, game: "Game") -> str:
        return "Discard one of the cards that you have just drawn."

    def label(self, game: "Game", action: Action) -> str:
        return f"Discard {game.setup.rules.cards[action.option].name}"

    def carry_out(self, game: "Game", action: Action) -> None:
        deck.spend(game, self.side, action.option)
        game.emit(Event("discarded", self.side, words=(action.option,)))
        game.push(Discard(self.side, deck.without(self.drawn, action.option), self.keep))
