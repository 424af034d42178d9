"""Command cards, drawn from what the rules say of them."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from hexwright.editor.art import dice, ink
from hexwright.editor.art.geometry import hexagon
from hexwright.editor.art.silhouettes import UNIT_LOOKS
from hexwright.engine.base.words import signed
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.text.describe import describe_card
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import ALL, Card, Rules

WIDTH, HEIGHT = 116.0, 152.0
_PAPER, _INK, _BRASS = "#f8f1dc", "#2a2418", "#e2bd5b"
_SECTION_CARD, _TACTIC_CARD, _ATTACK_CARD = "#3f5d2c", "#33506e", "#8c2f23"
_BAND, _MARGIN = 23, 6
_ROOM = WIDTH - 2 * _MARGIN
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap

_PICTURES: dict[str, ink.Drawing] = {
    "heal": ("R-4.5 -14 9 28 1.5", "R-14 -4.5 28 9 1.5"),
    "copy": ("4:M-12 -5 6 -5 M12 6 -6 6", "M4 -13 15 -5 4 3Z", "M-4 -2 -15 6 -4 14Z"),
    "ambush": ("2.4:O0 0 11", "2.4:M0 -16 0 -6 M0 6 0 16 M-16 0 -6 0 M6 0 16 0", "O0 0 2.2"),
    "strike": (
        "M0 -16 3.5 -6 12 -12 8 -3 18 -1 8 3.5 13 12 3.5 8 0 16 -3.5 8 -13 12 -8 3.5 -18 -1 -8 -3 -12 -12 "
        "-3.5 -6Z",
        "-O0 0 3.5",
    ),
    "dig-in": ("R-18 3 17 9 4 R1 3 17 9 4", "R-9 -7.5 18 9 4"),
}
_PENNANT = ("2.2:M-10 -15 -10 15", "M-9 -14 14 -14 8 -6.5 14 1 -9 1Z")


class Face(NamedTuple):
    card: Card
    seat: str
    """Where its player sits, which decides where their left lies on the screen."""


def outline() -> ink.Shape:
    return ink.rounded(0, 0, WIDTH, HEIGHT, 8)


def paint_back(painter: QPainter, colour: str) -> None:
    ink.fill(painter, outline(), _PAPER, "#80000000")
    ink.fill(painter, ink.rounded(5, 5, WIDTH - 10, HEIGHT - 10, 5), ink.shade(colour, -0.15))
    ink.stroke(painter, ink.rounded(10, 10, WIDTH - 20, HEIGHT - 20, 3), _BRASS, 1)
    with ink.moved(painter, QPointF(WIDTH / 2, HEIGHT / 2)):
        ink.fill(painter, hexagon(32), colour, _BRASS, 2)
        ink.fill(painter, ink.star(18), _BRASS)


def colour_of(card: Card) -> str:
    attacks = card.effect in ("strike", "ambush")
    return _SECTION_CARD if card.sections else _ATTACK_CARD if attacks else _TACTIC_CARD


def paint_picture(painter: QPainter, box: QRectF, face: Face, rules: Rules) -> None:
    if face.card.sections:
        _paint_sections(painter, box, face, colour_of(face.card))
    else:
        _paint_tactic(painter, box, face.card, rules, colour_of(face.card))


def _paint_frame(painter: QPainter, name: str, colour: str, *, ruled: bool) -> None:
    """The paper, and the name on a coloured band."""
    ink.fill(painter, outline(), _PAPER)
    with ink.moved(painter):
        painter.setClipRect(QRectF(0, 0, WIDTH, _BAND), Qt.ClipOperation.IntersectClip)
        ink.fill(painter, outline(), colour)
    if ruled:
        ink.stroke(painter, f"M0.5 {_BAND} {WIDTH - 0.5} {_BAND}", _BRASS, 1.5, flat=True)
    ink.fill(painter, outline(), None, ink.shade(colour, -0.3), 1.2)
    titles = [ink.Type(size) for size in (13, 12, 11, 10)]
    title = next((style for style in titles if ink.text_width(name, style) <= _ROOM), titles[-1])
    ink.text(painter, ink.elided(name, title, _ROOM + 2), WIDTH / 2, _BAND / 2 + 0.5, title, _PAPER)


def paint_face(painter: QPainter, face: Face, rules: Rules) -> None:
    _paint_frame(painter, face.card.name, colour_of(face.card), ruled=True)

    layout = layout_of(face.card)
    picture = QRectF(_MARGIN, _BAND + 6, _ROOM, layout.picture)
    if layout.picture:
        paint_picture(painter, picture, face, rules)
    painter.setFont(ink.font(layout.style))
    painter.setPen(_INK)
    top = picture.bottom() + 2 if layout.picture else _BAND + 3
    painter.drawText(QRectF(_MARGIN - 1, top, _ROOM + 2, HEIGHT - 7 - top), _WRAPPED, layout.words)


def paint_face_up(painter: QPainter, card: FaceUp) -> None:
    """A strategy card: its name, its rule, its deck, and its price on a coin."""
    _paint_frame(painter, card.name, _TACTIC_CARD, ruled=False)
    ink.fill(painter, ink.rounded(_MARGIN - 1, _BAND + 4, 38, 17, 8.5), _BRASS, "#5e3f0c")
    ink.text(painter, f"{card.cost} CP", _MARGIN + 18, _BAND + 12.5, ink.Type(12), _INK)
    small = ink.Type(9, bold=False)
    ink.text(painter, ink.elided(card.deck, small, _ROOM - 38), WIDTH / 2 + 20, _BAND + 12.5, small, _INK)
    box = QRectF(_MARGIN - 1, _BAND + 23, _ROOM + 2, HEIGHT - _BAND - 32)
    for size in (13, 12, 11, 10, 9):
        painter.setFont(ink.font(ink.Type(size, bold=False)))
        if painter.boundingRect(box, _WRAPPED, card.text).height() <= box.height():
            break
    painter.setPen(_INK)
    painter.drawText(box, _WRAPPED, card.text)


class Layout(NamedTuple):
    words: str
    style: ink.Type
    picture: float
    """The height that is left for the picture, or 0 if there is no room for one."""


def layout_of(card: Card) -> Layout:
    """A long text takes smaller type, then the picture's place, and is then cut short."""
    words, width, free = describe_card(card), _ROOM + 2, HEIGHT - _BAND - 17

    def height(words: str, size: int) -> float:
        metrics = ink.metrics(ink.Type(size, bold=False))
        return metrics.boundingRect(QRectF(0, 0, width, 0), _WRAPPED, words).height()

    for size, least in ((12, 52), (11, 34), (10, 24), (9, 22)):
        if (left := free - height(words, size)) >= least:
            return Layout(words, ink.Type(size, bold=False), min(66, left))
    size = 10 if height(words, 10) <= free + 7 else 9
    while height(words, size) > free + 7 and " " in words:
        words = words.rpartition(" ")[0] + "…"
    return Layout(words, ink.Type(size, bold=False), 0)


def counts_on_screen(face: Face) -> list[int]:
    """The orders in each section, from the left of the screen."""
    counts = [face.card.sections.get(name, 0) for name in PARTS]
    return counts[::-1] if face.seat == "top" else counts


def _paint_sections(painter: QPainter, box: QRectF, face: Face, colour: str) -> None:
    """The board in small, with an arrow from the player's edge in each section that gets orders."""
    third = box.width() / 3
    ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), "#e4dcbf")
    for index, count in enumerate(counts_on_screen(face)):
        left = box.x() + index * third
        if count:
            ink.fill(painter, ink.rounded(left, box.y(), third, box.height(), 3), "#b3c476")
            with ink.moved(
                painter, QPointF(left + third / 2, box.center().y()), scale=min(1, box.height() / 56)
            ):
                with ink.moved(painter, turn=180 * (face.seat == "top")):
                    arrow = "M0 -24 15 -7 10.5 -7 10.5 23 0 18 -10.5 23 -10.5 -7 -15 -7Z"
                    ink.cast_shadow(painter, arrow, 1.5)
                    ink.fill(painter, arrow, colour, _PAPER, 1)
                words, size = ("All", 13) if count == ALL else (str(count), 18)
                ink.text(painter, words, 0, 0, ink.Type(size), _PAPER)
    for left in (box.x() + third, box.x() + 2 * third):
        ink.stroke(
            painter, f"M{left} {box.y()} {left} {box.bottom()}", "#c22f25", 1.2, dash=(4, 3), flat=True
        )
    ink.stroke(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), "#70403820", 1)


def _paint_tactic(painter: QPainter, box: QRectF, card: Card, rules: Rules, colour: str) -> None:
    ground = ink.mix(_PAPER, colour, 0.17)
    ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), ground, "#50403820")
    looks = [
        next((kind.look for kind in rules.units.values() if kind.unit_class == name), "")
        for name in card.classes
    ]
    drawings = [UNIT_LOOKS[look] for look in looks if look in UNIT_LOOKS][:2]
    if card.effect in _PICTURES:
        drawings = [_PICTURES[card.effect]]
    note = _headline(card)
    count = max(1, len(drawings)) + bool(note)
    scale = min(box.height() / 40, box.width() / count / 40, 1.35)
    spots = [
        QPointF(box.center().x() + (n - (count - 1) / 2) * 38 * scale, box.center().y()) for n in range(count)
    ]
    for spot, drawing in zip(spots, drawings or [_PENNANT], strict=False):
        with ink.moved(painter, spot, scale=scale):
            if card.effect == "roll-orders":
                dice.paint_die(painter, "star")
            else:
                painter.translate(0, 3 * (drawing in UNIT_LOOKS.values()))
                ink.draw(painter, drawing, colour, ground)
    if note:
        with ink.moved(painter, spots[-1], scale=scale):
            ink.fill(painter, "O0 0 13.5", colour, _BRASS, 1.4)
            ink.text(painter, note, 0, 0, ink.Type(16 if len(note) < 3 else 12), _PAPER)


def _headline(card: Card) -> str:
    """The one figure that says most about a tactic card."""
    if card.effect == "strike":
        return f"×{card.units}" if card.units > 1 else ""
    if card.bonus:
        return signed(card.bonus)
    return "All" if card.units == ALL else str(card.units or "")
