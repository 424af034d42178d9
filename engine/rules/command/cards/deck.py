"""The deck, the discards and the hands."""

from typing import TYPE_CHECKING

from hexwright.engine.base.chance import Stream
from hexwright.engine.core.actions import Event

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

DECK, DISCARDS, IN_PLAY = "cards.deck", "cards.discards", "cards.in-play"
HANDS = ("cards.hand.0", "cards.hand.1")


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def shuffle_new(game: "Game") -> None:
    cards = [name for name, card in game.setup.rules.cards.items() for _ in range(card.count)]
    game.state.update(dict.fromkeys((DISCARDS, IN_PLAY, *HANDS), ()))
    game.state[DECK] = game.shuffler.shuffled(cards)


def reshuffle(game: "Game") -> None:
    if not game.command.settings.reshuffle:
        return
    state = game.state
    state[DECK], state[DISCARDS] = game.shuffler.shuffled(state[DECK] + state[DISCARDS]), ()
    game.emit(Event("reshuffled"))


def draw(game: "Game", side: int, count: int) -> tuple[str, ...]:
    """Draw as many of `count` cards as there are, remaking an empty deck from the discards."""
    state = game.state
    drawn: tuple[str, ...] = ()
    while len(drawn) < count and (state[DECK] or state[DISCARDS]):
        if not state[DECK]:
            reshuffle(game)
            if not state[DECK]:
                break
        wanted = count - len(drawn)
        drawn, state[DECK] = drawn + state[DECK][:wanted], state[DECK][wanted:]
    if drawn:
        state[HANDS[side]] += drawn
        game.emit(Event("drew", side, amount=len(drawn), words=drawn, secret=True))
    return drawn


def spend(game: "Game", side: int, card: str, pile: str = DISCARDS) -> None:
    """Move a card from a hand to the discards, or into play."""
    game.state[HANDS[side]] = without(game.state[HANDS[side]], card)
    game.state[pile] += (card,)


def stack_hand(game: "Game", side: int, cards: tuple[str, ...]) -> None:
    """Give a side just these cards. Its old ones go under the deck; the other side replaces any it loses."""
    state, theirs = game.state, HANDS[1 - side]
    held = len(state[theirs])
    state[DECK] += state[HANDS[side]]
    for card in cards:
        pile = next(pile for pile in (DECK, DISCARDS, theirs) if card in state[pile])
        state[pile] = without(state[pile], card)
    state[HANDS[side]] = cards
    draw(game, 1 - side, held - len(state[theirs]))


def forget(game: "Game", side: int, stream: Stream, shown: str = "") -> None:
    """Deal the other side's hand again from all the cards that `side` has not seen. A `shown` one stays."""
    state, theirs = game.state, HANDS[1 - side]
    kept, hidden = ((shown,), without(state[theirs], shown)) if shown else ((), state[theirs])
    unseen = stream.shuffled(sorted(state[DECK] + hidden))
    state[theirs], state[DECK] = kept + unseen[: len(hidden)], unseen[len(hidden) :]
