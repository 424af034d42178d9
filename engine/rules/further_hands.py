"""Giving a side chosen cards of the further decks, to stage a position."""

from collections.abc import Sequence

from hexwright.engine.base.chance import without
from hexwright.engine.core.game import Game
from hexwright.engine.language.effects.decks import FurtherDeck
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.schema.base.problems import quoted


def decks_of(game: Game) -> list[FurtherDeck]:
    return list(house_rules_of(game.setup).decks.values())


def _piles(deck: FurtherDeck) -> tuple[str, ...]:
    return deck.pile, deck.discards, *deck.face_down, *deck.hands


def cannot_hold(game: Game, cards: Sequence[str]) -> str:
    decks = decks_of(game)
    in_the_game = [card for deck in decks for pile in _piles(deck) for card in game.state[pile]]
    lacking = next((card for card in cards if cards.count(card) > in_the_game.count(card)), "")
    return f"There are not so many of {quoted(game.setup.rules.name_of('cards', lacking))} to be had." * bool(
        lacking
    )


def hold(game: Game, side: int, cards: Sequence[str]) -> None:
    """The side's old cards go under their piles. The new come from there or, failing that, from the other hand."""
    state = game.state
    for deck in decks_of(game):
        state[deck.pile], state[deck.hands[side]] = state[deck.pile] + state[deck.hands[side]], ()
        own = tuple(card for card in cards if game.setup.rules.cards[card].deck == deck.name)
        for card in own:
            pile = next(pile for pile in _piles(deck) if card in state[pile])
            state[pile] = without(state[pile], card)
        state[deck.hands[side]] = own
