"""A card as it will print, and the cards of a further deck."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import cards, ink
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.tally import DeckTally
from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import column, row
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.text.describe_squads import describe_strategy
from hexwright.schema.edits.keyed import unused_id

_SCALE = 1.55


class CardPreview(QWidget):
    def __init__(self, controller: RulesController, table: str) -> None:
        super().__init__()
        self._controller, self._table, self._key = controller, table, ""
        self.setObjectName("preview")
        self.setAccessibleName("The card as it will print")
        self.setFixedHeight(self.sizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(round(cards.WIDTH * _SCALE) + 4, round(cards.HEIGHT * _SCALE) + 4)

    def show_entry(self, key: str) -> None:
        self._key = key
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rules = self._controller.stack.rules
        if (card := getattr(rules, self._table).get(self._key)) is None:
            return
        with QPainter(self) as painter:
            ink.sharpen(painter)
            painter.translate((self.width() - cards.WIDTH * _SCALE) / 2, 2)
            painter.scale(_SCALE, _SCALE)
            if self._table == "cards":
                cards.paint_face(painter, cards.Face(card, "bottom"), rules)
            else:
                deck = next((deck.name for deck in rules.decks.values() if self._key in deck.cards), "")
                text = describe_strategy(rules, card)
                cards.paint_face_up(
                    painter, FaceUp(id=self._key, name=card.name, cost=card.cost, text=text, deck=deck), rules
                )


class DeckCards(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller, self._deck = controller, ""
        self._tally = DeckTally(controller)
        add = push_button("New card in this deck…", self._new_card)
        self.setLayout(
            column(label("Its cards", "heading"), self._tally, row(add, None), margin=(0, 8, 0, 0))
        )

    def show_entry(self, key: str) -> None:
        self._deck = key
        self.setVisible(not self._controller.stack.rules.decks[key].cards)
        self._tally.show_deck(key)

    def _new_card(self) -> None:
        controller = self._controller
        if name := " ".join((controller.shell.ask("New card", "What is the card called?") or "").split()):
            path = ("cards", unused_id(name, controller.stack.rules.cards, "card"))
            # A card that is held needs a moment to be played at.
            moment = {"when": "turn-starts"} if controller.stack.rules.decks[self._deck].hand else {}
            controller.put(f"Add the card {name}", path, {"name": name, "deck": self._deck, **moment})
            controller.go_to(path)
