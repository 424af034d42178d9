"""Cards, drawn from what the rules say of them."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QTextLayout, QTextOption

from hexwright.editor.art import dice, ink, symbols
from hexwright.editor.art.card_motifs import Motif, motif_of
from hexwright.editor.art.geometry import hexagon
from hexwright.editor.art.lookup import from_art_set, key_of, photo_of
from hexwright.editor.art.photos import Photo
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text.describe import describe_card
from hexwright.schema.model.art_sets import CARD_BACK
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card, Rules

WIDTH, HEIGHT = 116.0, 152.0
_PAPER, _INK, _BRASS = "#f8f1dc", "#2a2418", "#e2bd5b"
_SECTION_CARD, _TACTIC_CARD, _ATTACK_CARD, _DECK_CARD = "#3f5d2c", "#33506e", "#8c2f23", "#63406e"
_BAND, _MARGIN = 23, 6
_ROOM = WIDTH - 2 * _MARGIN
_LEADING = 1.13
_SIZES = (13, 12, 11, 10, 9, 8, 7)

_PENNANT = ("2.2:M-10 -15 -10 15", "M-9 -14 14 -14 8 -6.5 14 1 -9 1Z")


class Face(NamedTuple):
    card: Card
    seat: str
    """Where its player sits, which decides where their left lies on the screen."""


def outline() -> QPainterPath:
    return ink.rounded(0, 0, WIDTH, HEIGHT, 8)


def _photo_of(card: Card, rules: Rules) -> Photo | None:
    """That of the art set. A picture in the card's own look is one of its motifs."""
    return photo_of(rules, "cards", key_of(rules.cards, card)) if rules.art.pictures else None


def _paint_whole(painter: QPainter, box: QRectF, photo: Photo | None) -> bool:
    """Nothing is cropped, since a card has words on it."""
    if not (photo and photo.is_whole):
        return False
    shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), box.width() / 15)
    ink.fill(painter, shape, _PAPER, "#80000000")
    photo.paint_within(painter, box.marginsRemoved(QMarginsF(1, 1, 1, 1) * (box.width() / 45)))
    return True


def paint_whole(painter: QPainter, box: QRectF, card: Card, rules: Rules) -> bool:
    """Draw the art set's picture of the whole card. Whether it has one."""
    return _paint_whole(painter, box, _photo_of(card, rules))


def paint_back(painter: QPainter, colour: str, rules: Rules | None = None) -> None:
    photo = from_art_set(rules, "cards", CARD_BACK) if rules else None
    if _paint_whole(painter, outline().boundingRect(), photo):
        return
    ink.fill(painter, outline(), _PAPER, "#80000000")
    ink.fill(painter, ink.rounded(5, 5, WIDTH - 10, HEIGHT - 10, 5), ink.shade(colour, -0.15))
    ink.stroke(painter, ink.rounded(10, 10, WIDTH - 20, HEIGHT - 20, 3), _BRASS, 1)
    with ink.moved(painter, QPointF(WIDTH / 2, HEIGHT / 2)):
        if photo:
            photo.paint_within(painter, QRectF(-42, -58, 84, 116))
        else:
            ink.fill(painter, hexagon(32), colour, _BRASS, 2)
            ink.fill(painter, ink.star(18), _BRASS)


def colour_of(card: Card) -> str:
    if card.deck:
        return _DECK_CARD
    if card.when or card.effect in ("strike", "ambush") or any(each.strike for each in card.do):
        return _ATTACK_CARD
    by_section = card.sections or any(each.section in PARTS for each in card.do)
    return _SECTION_CARD if by_section else _TACTIC_CARD


def paint_picture(painter: QPainter, box: QRectF, face: Face, rules: Rules) -> None:
    motif, colour = motif_of(face.card, rules), colour_of(face.card)
    if photo := _photo_of(face.card, rules):
        photo.paint_within(painter, box)
    elif motif.sections:
        _paint_sections(painter, box, face, rules, motif.looks)
    else:
        _paint_tactic(painter, box, motif, rules, colour)
    if face.card.when:
        # A card that is played out of turn.
        with ink.moved(painter, box.topLeft() + QPointF(9, 9), scale=0.55):
            ink.fill(painter, "O0 0 14", _BRASS, colour, 1.6)
            symbols.paint(painter, "lightning", _INK, _BRASS)


def _paint_frame(painter: QPainter, name: str, colour: str, *, ruled: bool) -> None:
    """The paper, and the name on a coloured band."""
    ink.fill(painter, outline(), _PAPER)
    ink.fill(painter, outline() & ink.rounded(-1, -1, WIDTH + 2, _BAND + 1, 0), colour)
    if ruled:
        ink.stroke(painter, f"M0.5 {_BAND} {WIDTH - 0.5} {_BAND}", _BRASS, 1.5, flat=True)
    ink.fill(painter, outline(), None, ink.shade(colour, -0.3), 1.2)
    words = ink.printable(name)
    size = next((n for n in (13, 12, 11, 10) if ink.text_width(words, ink.Type(n)) <= _ROOM), 9)
    lines = _cut_to(words, ink.Type(size), 2)
    _paint_lines(painter, lines, ink.Type(size), QRectF(0, 0.5, WIDTH, _BAND), _PAPER)


@lru_cache(maxsize=2048)
def _wrapped(words: str, style: ink.Type) -> tuple[str, ...]:
    layout, option = QTextLayout(words, ink.font(style)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.beginLayout()
    # Qt counts in UTF-16.
    units, lines = words.encode("utf-16-le"), []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(_ROOM + 2)
        lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le").strip())
    layout.endLayout()
    return tuple(lines)


def _cut_to(words: str, style: ink.Type, most: int) -> tuple[str, ...]:
    lines = _wrapped(words, style)
    if len(lines) <= most:
        return lines
    return (*lines[: most - 1], ink.elided(" ".join(lines[most - 1 :]), style, _ROOM + 2))


def _paint_lines(
    painter: QPainter, lines: tuple[str, ...], style: ink.Type, box: QRectF, colour: str
) -> None:
    for index, line in enumerate(lines):
        y = box.center().y() + (index - (len(lines) - 1) / 2) * style.size * _LEADING
        ink.text(painter, line, box.center().x(), y, style, colour)


def paint_face(painter: QPainter, face: Face, rules: Rules) -> None:
    if paint_whole(painter, outline().boundingRect(), face.card, rules):
        return
    _paint_frame(painter, face.card.name, colour_of(face.card), ruled=True)
    layout = layout_of(face.card, rules)
    picture = QRectF(_MARGIN, _BAND + 6, _ROOM, layout.picture)
    if layout.picture:
        paint_picture(painter, picture, face, rules)
    top = picture.bottom() + 2 if layout.picture else _BAND + 3
    _paint_lines(painter, layout.lines, layout.style, QRectF(0, top, WIDTH, HEIGHT - 7 - top), _INK)


def paint_face_up(painter: QPainter, card: FaceUp, rules: Rules | None = None) -> None:
    """A strategy card: its name, its rule, its deck, and its price on a coin."""
    if rules and rules.art.pictures:
        keys = (key for key, each in rules.strategy.items() if each.name == card.name)
        if _paint_whole(painter, outline().boundingRect(), from_art_set(rules, "cards", *keys)):
            return
    _paint_frame(painter, card.name, _TACTIC_CARD, ruled=False)
    ink.fill(painter, ink.rounded(_MARGIN - 1, _BAND + 4, 38, 17, 8.5), _BRASS, "#5e3f0c")
    ink.text(painter, f"{card.cost} CP", _MARGIN + 18, _BAND + 12.5, ink.Type(12), _INK)
    small = ink.Type(9, bold=False)
    ink.text(painter, ink.elided(card.deck, small, _ROOM - 38), WIDTH / 2 + 20, _BAND + 12.5, small, _INK)
    box = QRectF(0, _BAND + 23, WIDTH, HEIGHT - _BAND - 31)
    layout = _filling(ink.printable(card.text[:2000]), box.height(), _SIZES)
    _paint_lines(painter, layout.lines, layout.style, box, _INK)


class Layout(NamedTuple):
    lines: tuple[str, ...]
    style: ink.Type
    picture: float
    """The height that is left for the picture, or 0 if there is no room for one."""


def layout_of(card: Card, rules: Rules | None = None) -> Layout:
    """A long text takes smaller type, and then the picture's place."""
    words, free = ink.printable(describe_card(card, Context(rules or Rules()))[:2000]), HEIGHT - _BAND - 15
    for size, least in ((12, 52), (11, 34), (10, 24), (9, 22)):
        lines = _wrapped(words, style := ink.Type(size, bold=False))
        if (left := free - len(lines) * size * _LEADING) >= least:
            return Layout(lines, style, min(66, left))
    return _filling(words, free + 5, _SIZES[3:])


def _filling(words: str, height: float, sizes: tuple[int, ...]) -> Layout:
    """In the largest type that fits. Only what even the smallest cannot hold is cut short."""
    styles = [ink.Type(size, bold=False) for size in sizes]
    style = next((it for it in styles if len(_wrapped(words, it)) * it.size * _LEADING <= height), styles[-1])
    return Layout(_cut_to(words, style, int(height / (style.size * _LEADING))), style, 0)


def sections_on_screen(face: Face, rules: Rules) -> list[str | None]:
    """What is written in each section, from the left of the screen. None where it gets no orders."""
    written = [motif_of(face.card, rules).sections.get(name) for name in PARTS]
    return written[::-1] if face.seat == "top" else written


def _paint_sections(painter: QPainter, box: QRectF, face: Face, rules: Rules, looks: tuple[str, ...]) -> None:
    """The board in small, with an arrow from the player's edge in each section that gets orders."""
    third, colour = box.width() / 3, colour_of(face.card)
    ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), "#e4dcbf")
    for index, words in enumerate(sections_on_screen(face, rules)):
        left = box.x() + index * third
        if words is not None:
            ink.fill(painter, ink.rounded(left, box.y(), third, box.height(), 3), "#b3c476")
            with ink.moved(
                painter, QPointF(left + third / 2, box.center().y()), scale=min(1, box.height() / 56)
            ):
                with ink.moved(painter, turn=180 * (face.seat == "top")):
                    arrow = "M0 -24 15 -7 10.5 -7 10.5 23 0 18 -10.5 23 -10.5 -7 -15 -7Z"
                    ink.cast_shadow(painter, arrow, 1.5)
                    ink.fill(painter, arrow, colour, _PAPER, 1)
                if words or not looks:
                    ink.text(painter, words, 0, 0, ink.Type(18 if len(words) < 2 else 13), _PAPER)
                else:
                    with ink.moved(painter, scale=0.85):
                        symbols.paint(painter, looks[0], _PAPER, colour)
    for left in (box.x() + third, box.x() + 2 * third):
        ink.stroke(
            painter, f"M{left} {box.y()} {left} {box.bottom()}", "#c22f25", 1.2, dash=(4, 3), flat=True
        )
    ink.stroke(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), "#70403820", 1)


def _paint_tactic(painter: QPainter, box: QRectF, motif: Motif, rules: Rules, colour: str) -> None:
    ground = ink.mix(_PAPER, colour, 0.17)
    ink.fill(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 3), ground, "#50403820")
    looks = motif.looks or ("",) * (not motif.face)
    count = bool(motif.face) + len(looks) + bool(motif.note)
    scale = min(box.height() / 40, box.width() / count / 40, 1.35)
    spots = (box.center() + QPointF((n - (count - 1) / 2) * 38 * scale, 0) for n in range(count))
    if motif.face:
        with ink.moved(painter, next(spots), scale=scale):
            dice.paint_die(painter, dice.picture_of(rules, motif.face))
    for look in looks:
        with ink.moved(painter, next(spots), scale=scale * (1.5 if look else 1)):
            if look:
                symbols.paint(painter, look, colour, ground)
            else:
                ink.draw(painter, _PENNANT, colour, ground)
    if motif.note:
        with ink.moved(painter, next(spots), scale=scale):
            ink.fill(painter, "O0 0 13.5", colour, _BRASS, 1.4)
            ink.text(painter, motif.note, 0, 0, ink.Type(17 if len(motif.note) < 2 else 13), _PAPER)
