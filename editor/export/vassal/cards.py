"""The decks that the rules have, and the hands that their cards are drawn into."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF

from hexwright.editor.art import cards, dice
from hexwright.editor.export.publish import usage
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.vassal.images import Image, Images, square
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.language.effects.decks import FurtherDeck
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.text.describe import card_text
from hexwright.engine.text.describe_rules import own_words
from hexwright.engine.text.describe_squads import describe_strategy
from hexwright.schema.model.features import has_headquarters

_ZOOM = 1.5
_CARD = QRectF(0, 0, cards.WIDTH, cards.HEIGHT).adjusted(-1, -1, 1, 1)
_BACKS = ("#33506e", "#63406e", "#8c2f23", "#3f5d2c")


class Hand(NamedTuple):
    title: str
    owners: tuple[Player, ...]
    is_open: bool = False
    """Whether everybody may look at it."""


class Card(NamedTuple):
    name: str
    text: str
    image: Image
    copies: int
    leaves: bool = False
    """Whether it leaves the game once it is played."""


@dataclass(eq=False)
class Deck:
    title: str
    back: Image
    cards: Sequence[Card]
    dealt: dict[Hand, int] = field(default_factory=dict)
    """The hands that can hold its cards, each with how many it starts with. With none, cards are turned up."""
    drawers: Sequence[Hand] = ()
    """The hands that draw from it. The others are passed their cards."""
    has_secret_discards: bool = False


def _hands(subject: Subject) -> list[Hand]:
    found: dict[int, list[Player]] = {}
    for player in (player for team in subject.setup.teams for player in team):
        found.setdefault(player.hand, []).append(player)
    return [
        Hand(subject.setup.sides[owners[0].side].title if owners[1:] else owners[0].title, tuple(owners))
        for owners in found.values()
    ]


def _drawn(subject: Subject, images: Images, art: Callable[..., None], what: Hashable) -> Image:
    return images.drawn("card", _CARD, _ZOOM, art, what, subject.rules)


def _is_dealt(deck: FurtherDeck, game: Game, side: int) -> bool:
    """Some decks are for one side only."""
    deck.shuffle(game)
    deck.deal(game, side, 1)
    return bool(deck.held(game, side))


def _played_decks(subject: Subject, game: Game, images: Images) -> Iterator[Deck]:
    """The command cards, and the further decks."""
    setup, rules, hands = subject.setup, subject.rules, _hands(subject)
    leaders = [hand for hand in hands if hand.owners[0] == setup.teams[hand.owners[0].side][0]]
    further = house_rules_of(setup).decks
    drawn_from = {effect.deck for effect in usage.effects_of(rules) if effect.draw}
    for number, name in enumerate([""] * setup.command.uses_cards + [*further]):
        faces = [
            Card(
                card.name,
                card_text(card, subject.context),
                _drawn(subject, images, cards.paint_face, cards.Face(card, "bottom")),
                card.count,
                card.leaves,
            )
            for card in rules.cards_of(name).values()
            if card.count
        ]
        deck = Deck(
            rules.name_of("decks", name) or "Command cards",
            _drawn(subject, images, cards.paint_back, _BACKS[number % 4]),
            faces,
        )
        if not name:
            deck.dealt = {hand: setup.command.opening_hand(hand.owners[0]) for hand in hands}
            deck.drawers = [hand for hand in hands if hand in leaders or deck.dealt[hand]]
        elif rules.decks[name].hand or name in drawn_from:
            deck.drawers = [hand for hand in leaders if _is_dealt(further[name], game, hand.owners[0].side)]
            deck.dealt = dict.fromkeys(deck.drawers, rules.decks[name].hand)
            deck.has_secret_discards = rules.decks[name].most is not None
        yield deck


def _strategy_decks(subject: Subject, images: Images) -> Iterator[Deck]:
    """Each side has its own, and its cards lie face up."""
    scenario, rules, setup = subject.scenario, subject.rules, subject.setup
    for side, team in zip(setup.sides, setup.teams, strict=True):
        hand, back = (
            Hand(side.title, tuple(team), is_open=True),
            _drawn(subject, images, cards.paint_back, subject.colour(side.id)),
        )
        for name in usage.decks_of(scenario, rules, side.id):
            deck, faces = rules.decks[name], []
            for key in (key for key in dict.fromkeys(deck.cards) if key in rules.strategy):
                card = rules.strategy[key]
                texts = describe_strategy(rules, card, subject.context), own_words(card, subject.context)
                face = FaceUp(key, card.name, " ".join(dict.fromkeys(texts)).strip(), card.cost, deck.name)
                image = _drawn(subject, images, cards.paint_face_up, face)
                faces.append(
                    Card(
                        card.name, f"{card.cost} CP. {face.text}", image, deck.copies * deck.cards.count(key)
                    )
                )
            heroes = sum(
                token.cards for token in scenario.tokens if (token.side, token.deck) == (side.id, name)
            )
            # A side with several decks picks which to draw its first cards from.
            dealt = heroes + side.cards * (set(side.hq.decks) == {name})
            yield Deck(f"{deck.name} ({side.title})", back, faces, {hand: dealt}, [hand])


def _bag(title: str, faces: Sequence[str], subject: Subject, images: Images) -> Deck:
    def tile(face: str) -> Image:
        return images.drawn("tile", square(17), 2.6, dice.paint_die, dice.picture_of(subject.rules, face))

    names = {face: dice.picture_of(subject.rules, face).name for face in faces}
    return Deck(
        title, tile("question"), [Card(names[face], "", tile(face), faces.count(face)) for face in names]
    )


def decks_of(subject: Subject, game: Game, images: Images, event_seats: Sequence[str]) -> list[Deck]:
    """A die whose faces are drawn from a bag is a deck too, and so are the lots for an event's order of play."""
    found = [*_played_decks(subject, game, images)]
    found += _strategy_decks(subject, images) if has_headquarters(subject.rules) else ()
    found += (_bag(die.name, die.faces, subject, images) for die in subject.rules.dice.values() if die.bag)
    found.append(_bag("Order of play", event_seats, subject, images))
    return [deck for deck in found if deck.cards]
