"""The deck, the discards and the hands."""

from hexwright.engine.base.chance import Stream, without
from hexwright.engine.core.actions import Event, new_event
from hexwright.engine.core.game import Game
from hexwright.engine.language.effects.house_rules import house_rules_of

DECK, DISCARDS, IN_PLAY = "cards.deck", "cards.discards", "cards.in-play"
HAND = "cards.hand.{}"
"""The key of a hand, by `Player.hand`."""
HANDS = (HAND.format(0), HAND.format(1))
"""Those of each side's first player, who draws and plays for it."""
OWED = ("cards.owed.0", "cards.owed.1")
"""Cards that a side has played out of turn, and draws for at the turn's end."""


class CommandHand:
    """The command cards, as rules and the cards that have a moment of their own see them."""

    verb = "ambush"

    def held(self, game: Game, side: int) -> tuple[str, ...]:
        cards: tuple[str, ...] = game.state[HANDS[side]]
        return cards

    def unseen(self, game: Game) -> set[str]:
        return {card for pile in (DECK, *hands(game, 0, 1)) for card in game.state[pile]}

    def may_play(self, game: Game, side: int) -> bool:
        return True

    def spend(self, game: Game, side: int, card: str) -> None:
        spend(game, side, card, is_played=True)
        if game.command.has_generals:
            draw(game, side, 1)
        else:
            game.state[OWED[side]] += 1

    def discard(self, game: Game, side: int, card: str) -> None:
        spend(game, side, card)
        game.emit(Event("discarded", side, words=(card,)))


def hands(game: Game, *sides: int) -> list[str]:
    """The keys of the hands that the players of these sides hold."""
    return sorted({HAND.format(player.hand) for side in sides for player in game.setup.teams[side]})


def shuffle_new(game: Game, cards: list[str]) -> None:
    game.state.update(dict.fromkeys((DISCARDS, IN_PLAY, *hands(game, 0, 1)), ()))
    game.state[DECK] = game.shuffler.shuffled(cards)


def reshuffle(game: Game) -> None:
    if not game.command.settings.reshuffle:
        return
    state = game.state
    state[DECK], state[DISCARDS] = game.shuffler.shuffled(state[DECK] + state[DISCARDS]), ()
    game.emit(Event("reshuffled"))


def draw(game: Game, side: int, count: int) -> tuple[str, ...]:
    """Draw as many of `count` cards as there are, remaking an empty deck from the discards."""
    state, scripts = game.state, house_rules_of(game.setup).cards
    drawn: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    while len(drawn) < count and (state[DECK] or state[DISCARDS]):
        if not state[DECK]:
            reshuffle(game)
            if not state[DECK]:
                break
        card, state[DECK] = state[DECK][0], state[DECK][1:]
        if card in scripts.redrawn and scripts.is_redrawn(game, side, card):
            refused += (card,)
            game.emit(Event("discarded", side, words=(card,)))
        else:
            drawn += (card,)
    state[DISCARDS] += refused
    if drawn:
        state[HANDS[side]] += drawn
        game.emit(new_event("drew", side, amount=len(drawn), words=drawn, secret=True))
    return drawn


def spend(game: Game, side: int, card: str, pile: str = DISCARDS, *, is_played: bool = False) -> None:
    """Move a card from a hand to the discards, or into play."""
    game.state[HANDS[side]] = without(game.state[HANDS[side]], card)
    game.state[pile] += (card,) * (not game.setup.rules.cards[card].leaves or not is_played)


def stack_hand(game: Game, side: int, cards: tuple[str, ...]) -> None:
    """Give a side just these cards. Its old ones go under the deck; the other side replaces any it loses."""
    state, theirs = game.state, HANDS[1 - side]
    held = len(state[theirs])
    state[DECK] += state[HANDS[side]]
    for card in cards:
        pile = next(pile for pile in (DECK, DISCARDS, theirs) if card in state[pile])
        state[pile] = without(state[pile], card)
    state[HANDS[side]] = cards
    draw(game, 1 - side, held - len(state[theirs]))


def forget(game: Game, side: int, stream: Stream, shown: str = "") -> None:
    """Deal the other side's hands again from all the cards that `side` has not seen. A `shown` one stays."""
    state, theirs = game.state, HANDS[1 - side]
    if shown:
        state[theirs] = without(state[theirs], shown)
    piles = [*hands(game, 1 - side), DECK]
    unseen = stream.shuffled(sorted(card for pile in piles for card in state[pile]))
    for pile in piles:
        count = len(state[pile])
        state[pile], unseen = unseen[:count], unseen[count:]
    if shown:
        state[theirs] = (shown, *state[theirs])
