"""The row of cards: the last one played, and a hand."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from hexwright.editor.art import cards as card_art
from hexwright.editor.art import ink
from hexwright.editor.art.cards import Face
from hexwright.editor.widgets.basic import discard, tip
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text.describe import card_text
from hexwright.schema.model.rules import Rules

_RIM, _LIFT, _FOOT = 3, 5, 9
"""Room round a card for its glow, for rising under the pointer, and for its tag."""
_SIZE = QSize(round(card_art.WIDTH) + 2 * _RIM, round(card_art.HEIGHT) + _RIM + _LIFT + _FOOT)
_APART = 18
_ASIDE = 0.8
"""The size of the card that was played, beside those of the hand."""
_TAG = ink.Type(11)


class Held(NamedTuple):
    """A card as it is shown. One with no face lies face down."""

    id: str
    face: Face | FaceUp | None
    colour: str
    playable: bool = False
    faded: bool = False
    tag: str = ""
    """A few words across its foot."""


class CardButton(QAbstractButton):
    pointed = Signal(bool)

    def __init__(self, parent: QWidget, held: Held, rules: Rules) -> None:
        super().__init__(parent)
        self.held, self._rules = held, rules
        self._lifted = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("A card, face down")
        if isinstance(held.face, FaceUp):
            self.setAccessibleName(held.face.name)
            self.setAccessibleDescription(held.face.text)
            self.setToolTip(tip(f"{held.face.name} ({held.face.cost} CP)\n{held.face.text}"))
        elif held.face:
            card = held.face.card
            self.setAccessibleName(card.name)
            self.setAccessibleDescription(words := card_text(card, Context(rules)))
            # A tooltip covers the next card, so a card in the hand has one only if it adds something.
            is_hard_to_read = rules.art.pictures or card_art.layout_of(card, rules).style.size < 11
            if card.description or not held.playable or is_hard_to_read:
                self.setToolTip(tip(f"{card.name}\n{words}"))
        if held.playable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._point(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(False)

    def _point(self, pointed: bool) -> None:
        self._lifted = pointed and self.held.playable
        self.update()
        self.pointed.emit(pointed)

    def paintEvent(self, event: QPaintEvent) -> None:
        held = self.held
        with QPainter(self) as painter:
            ink.sharpen(painter)
            painter.scale(self.height() / _SIZE.height(), self.height() / _SIZE.height())
            painter.translate(_RIM, _RIM + _LIFT * (not self._lifted))
            ink.cast_shadow(painter, card_art.outline(), 2.5)
            if self._lifted:
                ink.stroke(painter, card_art.outline(), "#f2c13d", 5.5)
            if isinstance(held.face, FaceUp):
                card_art.paint_face_up(painter, held.face, self._rules)
            elif held.face:
                card_art.paint_face(painter, held.face, self._rules)
            else:
                card_art.paint_back(painter, held.colour, self._rules)
            if held.faded:
                ink.fill(painter, card_art.outline(), ink.faint(self.palette().window().color().name(), 0.4))
            if held.tag:
                words = ink.elided(held.tag, _TAG, card_art.WIDTH - 16)
                half = max(7.5, ink.text_width(words, _TAG) / 2 + 6)
                with ink.moved(painter, QPointF(card_art.WIDTH / 2, card_art.HEIGHT)):
                    ink.fill(painter, ink.rounded(-half, -7.5, 2 * half, 15, 7.5), held.colour, "#f8f1dc")
                    ink.text(painter, words, 0, 0, _TAG, ink.legible_on(held.colour))


class Hand(QWidget):
    """Cards shrink a little, and then overlap, where there is no room for them side by side."""

    picked = Signal(str)
    pointed = Signal(str)
    """The id of the card under the pointer, or nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CardButton] = []
        self.played: CardButton | None = None
        self.setAccessibleName("Hand")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(_SIZE.width() * 2, _SIZE.height() * 3 // 4)

    def _all(self) -> list[CardButton]:
        return [self.played, *self.cards] if self.played else self.cards

    def deal(self, cards: list[Held], played: Held | None, rules: Rules) -> None:
        self.setVisible(bool(cards or played))
        if (cards, played) == ([each.held for each in self.cards], self.played and self.played.held):
            return
        for button in self._all():
            discard(button)
        self.played = CardButton(self, played, rules) if played else None
        self.cards = [CardButton(self, held, rules) for held in cards]
        for button in self.cards:
            button.clicked.connect(lambda _=False, card=button.held.id: self.picked.emit(card))
            button.pointed.connect(lambda on, button=button: self._point(button, on))
        self._arrange()
        for button in self._all():
            button.show()
        self.update()

    def _point(self, button: CardButton, on: bool) -> None:
        for each in [button] if on else self.cards:
            each.raise_()
        self.pointed.emit(button.held.id if on else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.played:
            with QPainter(self) as painter:
                left = self.played.width() + _APART // 2
                painter.fillRect(left, _LIFT + _RIM, 1, self.height() - 2 * _FOOT, self.palette().mid())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self._all():
            return
        room = self.width() - _APART * bool(self.played)
        across = (len(self.cards) + _ASIDE * bool(self.played)) * _SIZE.width()
        scale = min(self.height() / _SIZE.height(), max(0.7, room / across), 1.6)
        width, height = round(_SIZE.width() * scale), round(_SIZE.height() * scale)
        top, start = (self.height() - height) // 2, 0
        if self.played:
            size = QSize(width, height) * _ASIDE
            self.played.setGeometry(QRect(QPoint(0, (self.height() - size.height()) // 2), size))
            start = size.width() + _APART
        step = min(width + 2, (self.width() - start - width) / max(1, len(self.cards) - 1))
        for index, button in enumerate(self.cards):
            button.setGeometry(QRect(start + round(index * step), top, width, height))
