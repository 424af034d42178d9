"""What each side has to command with: its points, its decks and the cards in front of it."""

from operator import attrgetter
from typing import Any, NamedTuple

from hexwright.engine.base.chance import without
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.schema.model.squads import Token

RESOURCES = ("actions.staff.0", "actions.staff.1")
INITIATIVE, PHASE, LEFT = "actions.initiative", "actions.phase", "actions.left"
_DECK = attrgetter("deck")


class Held(NamedTuple):
    card: str
    deck: str
    paid: bool = False
    """Artillery that has been paid for and has not answered."""
    tried: int = 0
    """The round in which it last failed to."""


class Resources(NamedTuple):
    points: int = 0
    pool: int = 0
    """What it has bid for the initiative."""
    hand: tuple[Held, ...] = ()
    piles: tuple[Held, ...] = ()
    """The cards not yet drawn, of all its decks together, in the order in which they will come."""
    free_used: tuple[str, ...] = ()
    """A deck for each free play that a hero has used in this round."""
    ordered: tuple[int, ...] = ()
    """Units that it has bought and that have not arrived."""


def resources_of(game: Game, side: int) -> Resources:
    own: Resources = game.state[RESOURCES[side]]
    return own


def update(game: Game, side: int, **values: Any) -> None:
    game.state[RESOURCES[side]] = resources_of(game, side)._replace(**values)


def heroes_of(setup: Setup, side: int) -> list[Token]:
    name, decks = setup.sides[side].id, setup.rules.decks
    return [token for token in setup.scenario.tokens if token.deck in decks and token.side == name]


def is_alive(game: Game, side: int, hero: Token) -> bool:
    return any(
        piece.side == side and piece.status in ("on-map", "waiting") and hero.badge in game.combat.tags(piece)
        for piece in game.pieces
    )


def cards_of(setup: Setup, side: int) -> list[Held]:
    """Every card of a side's decks, its heroes' too."""
    rules = setup.rules
    decks = dict.fromkeys((*setup.sides[side].hq.decks, *(hero.deck for hero in heroes_of(setup, side))))
    return [
        Held(card, deck)
        for deck in decks
        if deck in rules.decks
        for card in rules.decks[deck].cards * rules.decks[deck].copies
        if card in rules.strategy
    ]


def draw(game: Game, side: int, deck: str) -> str:
    """Turn up the top card of a deck. Returns its id, or nothing if the deck is used up."""
    own = resources_of(game, side)
    held = next((held for held in own.piles if held.deck == deck), None)
    if held is None:
        return ""
    update(game, side, hand=(*own.hand, held), piles=without(own.piles, held))
    game.emit(Event("turned-up", side, words=(held.card,), text=game.setup.rules.strategy[held.card].name))
    return held.card


def gain(game: Game, side: int, points: int) -> None:
    """Add command points, or spend them. They never go below none."""
    update(game, side, points=max(0, resources_of(game, side).points + points))


def lose_dead_heroes(game: Game, side: int) -> None:
    for hero in heroes_of(game.setup, side):
        own = resources_of(game, side)
        if hero.deck in map(_DECK, own.hand + own.piles) and not is_alive(game, side, hero):
            hand, piles = (
                tuple(held for held in cards if held.deck != hero.deck) for cards in (own.hand, own.piles)
            )
            update(game, side, hand=hand, piles=piles)
            names = game.setup.rules.badges[hero.badge].name, game.setup.rules.decks[hero.deck].name
            game.emit(Event("hero-lost", side, text="{} is gone, and the {} deck with him".format(*names)))
