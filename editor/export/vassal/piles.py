"""Decks as VASSAL has them: piles beside the map, a window for each hand, and commands that move the cards."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from PySide6.QtCore import QPoint, QSize

from hexwright.editor.export.vassal import traits
from hexwright.editor.export.vassal.board import FELT, PLAIN, Table
from hexwright.editor.export.vassal.cards import Card, Deck, Hand
from hexwright.editor.export.vassal.commands import (
    DISCARD,
    LEAVE,
    PLAY,
    SET_ASIDE,
    TO_DECK,
    TURN_OVER,
    Command,
    to_hand,
)
from hexwright.editor.export.vassal.seats import Seats
from hexwright.editor.export.vassal.text import inert, join
from hexwright.editor.export.vassal.traits import Piece
from hexwright.editor.export.vassal.tree import BOARD, MAP, Tree, add, add_controls, rgb

_BETWEEN_CARDS = 16


class Piles:
    def __init__(self, tree: Tree, decks: Sequence[Deck]) -> None:
        self._tree, self._decks = tree, decks
        hands = dict.fromkeys(hand for deck in decks for hand in deck.dealt)
        self._hands = {hand: number for number, hand in enumerate(hands, 1)}

    def _to_hand(self, hand: Hand) -> Command:
        return to_hand(f"Pass to {inert(hand.title)}", self._hands[hand])

    def _window(self, hand: Hand) -> str:
        """The name of a hand's map, and of its board."""
        return f"Hand {self._hands[hand]}"

    def _pile(self, deck: Deck, kind: str = "Deck") -> str:
        number = self._decks.index(deck) + 1
        return f"{kind} {number}" if number > 1 else kind

    def _card(self, card: Card, deck: Deck, in_play: QPoint) -> Piece:
        corner = (card.image.width + _BETWEEN_CARDS) // 2, (card.image.height + _BETWEEN_CARDS) // 2
        own = [
            traits.report(f"$PlayerSide$ {'plays' if deck.dealt else 'turns up'} $newPieceName$", PLAY),
            traits.report("$PlayerSide$ discards $newPieceName$", DISCARD),
            traits.report("$PlayerSide$ puts a card away", TO_DECK, *[SET_ASIDE] * deck.has_secret_discards),
            *[traits.delete(LEAVE)] * card.leaves,
            traits.to_pile(TO_DECK, self._pile(deck)),
            *(
                traits.send(self._to_hand(hand), self._window(hand), self._window(hand), *corner)
                for hand in deck.dealt
            ),
            *[traits.to_pile(SET_ASIDE, self._pile(deck, "Set aside"))] * deck.has_secret_discards,
            traits.to_pile(DISCARD, self._pile(deck, "Discards")),
            traits.send(PLAY, MAP, BOARD, in_play.x(), in_play.y()),
            traits.mask(TURN_OVER, deck.back, "Card"),
        ]
        return Piece(card.name, card.image, own)

    def add_piles(self, field: Element, table: Table) -> None:
        sizes = {deck: QSize(deck.back.width, deck.back.height) for deck in self._decks}
        spots = {}
        for deck in self._decks:
            labels = ["Deck", "Discards", *["Set aside"] * deck.has_secret_discards]
            spots[deck] = dict(
                zip(labels, table.add_panel(deck.title, "", PLAIN, sizes[deck], labels), strict=True)
            )
            if deck is self._decks[0]:
                largest = max(sizes.values(), key=QSize.width)
                in_play = table.add_panel("In play", "", PLAIN, largest, ["Just played", "Still in force"])[0]
        for deck in self._decks:
            for kind, at in spots[deck].items():
                where = {"x": at.x(), "y": at.y(), "width": deck.back.width, "height": deck.back.height}
                pile = add(field, "~map.DrawPile", name=self._pile(deck, kind), owningBoard=BOARD, **where)
                face_down = "Never" if kind == "Discards" else "Always"
                pile.attrib |= {
                    "draw": "true",
                    "color": rgb(PLAIN),
                    "faceDown": face_down,
                    "shuffle": face_down,
                }
                if kind == "Deck":
                    pile.attrib |= {"drawFaceUp": "true", "allowMultiple": "true", "allowSelect": "false"}
                    for card in deck.cards:
                        for piece in [self._card(card, deck, in_play)] * card.copies:
                            self._tree.add_slot(pile, piece, "^CardSlot")
                else:
                    pile.attrib |= {
                        "reshufflable": "true",
                        "reshuffleCommand": "Shuffle into the deck",
                        "reshuffleTarget": self._pile(deck),
                        "reshuffleMessage": "",
                    }

    def add_hands(self, seats: Seats) -> None:
        for hand in self._hands:
            name, decks = self._window(hand), [deck for deck in self._decks if hand in deck.dealt]
            window = add(
                self._tree.root,
                "~PlayerHand",
                mapName=name,
                side=join(",", seats.sharing(hand.owners)),
                visible=hand.is_open,
                launch=True,
                buttonName=f"{'Cards' if hand.is_open else 'Hand'}: {inert(hand.title)}",
                markMoved="Never",
                moveToFormat="$PlayerSide$ takes a card",
                moveWithinFormat="",
                createFormat="",
            )
            card, room = decks[0].back, max(7, sum(deck.dealt[hand] for deck in decks) + 3)
            size = {"width": room * (card.width + _BETWEEN_CARDS), "height": card.height + _BETWEEN_CARDS}
            add(add(window, "~map.BoardPicker"), "~map.boardPicker.Board", name=name, color=rgb(FELT), **size)
            add_controls(window, stacks=False)
        for deck in self._decks:
            self._add_drawing(deck)

    def _add_drawing(self, deck: Deck) -> None:
        title, among = inert(deck.title), f'{{DeckName=="{self._pile(deck)}"}}'
        for hand, count in deck.dealt.items():
            if count:
                name = f"Deal from {self._pile(deck)} to {self._window(hand)}"
                dealt = {"hotkey": self._to_hand(hand).key, "deckCount": count, "filter": among}
                add(
                    self._tree.root,
                    "~StartupGlobalKeyCommand",
                    name=name,
                    whenToApply="startOfGameOnly",
                    **dealt,
                )
        for hand in deck.drawers:
            who = inert(hand.title)
            text = title if hand.is_open else who if deck is self._decks[0] else f"{who}, {title}"
            deed = f"draws a card for {who} ({title})"
            self._tree.add_button(
                f"Draw: {text}", f"Draw a card for {who}", deed, self._to_hand(hand), among, deckCount=1
            )
        if not deck.dealt:
            self._tree.add_button(
                f"Turn up: {title}", "Turn up the top one", f"draws from {title}", PLAY, among, deckCount=1
            )
