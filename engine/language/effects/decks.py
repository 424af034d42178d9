"""Further decks, each with its own pile, discards and secret hands."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from hexwright.engine.base.chance import Stream, without
from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision
from hexwright.engine.language.effects.cards import CardScripts, Hand
from hexwright.engine.language.formulas.values import Getter, Scope
from hexwright.engine.language.formulas.vocabulary import HELD
from hexwright.schema.model.squads import Deck


class FurtherDeck:
    verb = "play"

    def __init__(self, name: str, deck: Deck, cards: CardScripts, only_for: Getter | None) -> None:
        self.name, self.deck, self._cards, self._only_for = name, deck, cards, only_for
        self.pile, self.discards, self._plays = (
            f"deck.{name}.{key}" for key in ("pile", "discards", "plays.{}")
        )
        self.hands = [HELD.format(name, side) for side in (0, 1)]
        self.face_down = [f"deck.{name}.face-down.{side}" for side in (0, 1)]
        """What each side has discarded unseen."""

    def shuffle(self, game: Game) -> None:
        cards = [
            key for key, card in self._cards.all.items() if card.deck == self.name for _ in range(card.count)
        ]
        game.state.update(dict.fromkeys((self.discards, *self.hands, *self.face_down), ()))
        game.state[self.pile] = game.shuffler.shuffled(cards)

    def _top(self, game: Game) -> str:
        """Take a card, if there is one. The discards are shuffled only when the pile is empty."""
        state, piles = game.state, (self.discards, *self.face_down)
        if not state[self.pile] and (spent := [card for pile in piles for card in state[pile]]):
            state.update(dict.fromkeys(piles, ()) | {self.pile: game.shuffler.shuffled(spent)})
            game.emit(Event("note", text=f"{self.deck.name}: the discards are shuffled."))
        top, state[self.pile] = state[self.pile][:1], state[self.pile][1:]
        return "".join(top)

    def deal(self, game: Game, side: int, count: int) -> None:
        """Below 0, the side loses cards at random."""
        if self._only_for and self._only_for(Scope(game)) != side:
            return
        if drawn := tuple(filter(None, (self._top(game) for _ in range(count)))):
            game.state[self.hands[side]] += drawn
            game.emit(Event("drew", side, amount=len(drawn), words=drawn, text=self.deck.name, secret=True))
            if (most := self.deck.most) is not None:
                question = f"{self.deck.name}: you may keep {counted(most, 'card')}. Discard one, face down."
                game.push(DiscardDown(side, self, most, question))
        for _ in range(min(-count, len(self.held(game, side)))):
            self.discard(game, side, game.shuffler.choice(self.held(game, side)))

    def discard(self, game: Game, side: int, card: str) -> None:
        game.state[self.hands[side]] = without(self.held(game, side), card)
        game.state[self.face_down[side]] += (card,)
        game.emit(Event("put-away", side, amount=1, words=(card,), secret=True))

    def turn_up(self, scope: Scope, side: int) -> None:
        if card := self._top(scope.game):
            self._put_by(scope.game, card)
            scope.game.emit(Event("card-up", words=(card,), text=self.deck.name))
            if self._cards.is_playable(card, own := replace(scope, side=side)):
                self._cards.play_now(card, own)

    def _put_by(self, game: Game, card: str) -> None:
        game.state[self.discards] += (card,) * (not self._cards.all[card].leaves)

    def held(self, game: Game, side: int) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state.get(self.hands[side], ())
        return cards

    def unseen(self, game: Game) -> Collection[str]:
        return {card for pile in (self.pile, *self.hands, *self.face_down) for card in game.state[pile]}

    def _played(self, game: Game, side: int) -> int:
        turn, count = game.state.get(self._plays.format(side), (0, 0))
        return int(count) if turn == game.turns else 0

    def may_play(self, game: Game, side: int) -> bool:
        return self.deck.plays is None or self._played(game, side) < self.deck.plays

    def spend(self, game: Game, side: int, card: str) -> None:
        game.state[self._plays.format(side)] = game.turns, self._played(game, side) + 1
        game.state[self.hands[side]] = without(self.held(game, side), card)
        self._put_by(game, card)

    def forget(self, game: Game, side: int, stream: Stream) -> None:
        piles = (self.hands[1 - side], self.face_down[1 - side], self.pile)
        unseen = stream.shuffled(sorted(card for pile in piles for card in game.state[pile]))
        for pile in piles:
            count = len(game.state[pile])
            game.state[pile], unseen = unseen[:count], unseen[count:]


@dataclass(slots=True)
class DiscardDown(Decision):
    """A side picks cards to give up, until it holds no more than it may keep."""

    kind = "discard-down"
    display = Display(By.CARD, "Click the card to give up.", secret=True)
    side: int
    hand: Hand
    keep: int
    question: str

    def _is_over(self, game: Game) -> bool:
        return len(self.hand.held(game, self.side)) > self.keep

    def waits(self, game: Game) -> bool:
        return self._is_over(game) and game.chooses(self.side)

    def run(self, game: Game) -> None:
        if self._is_over(game):
            self.carry_out(game, self.actions(game)[0])

    def actions(self, game: Game) -> list[Action]:
        return [Action("discard", option=card) for card in sorted(set(self.hand.held(game, self.side)))]

    def prompt(self, game: Game) -> str:
        return self.question

    def label(self, game: Game, action: Action) -> str:
        return f"Discard {game.setup.rules.cards[action.option].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        self.hand.discard(game, self.side, action.option)
        game.push(self)
