"""Cards to cut out, of the size of playing cards: cards to play, and reference cards."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.art import cards, ink
from hexwright.editor.export.publish import cutting, usage
from hexwright.editor.export.publish.flow import joined
from hexwright.editor.export.publish.lettering import (
    Line,
    fitted,
    height_of,
    lines_of,
    paint_lines,
    rule,
    write,
)
from hexwright.editor.export.publish.pages import MM, PT, Page, Paper, outline
from hexwright.editor.export.publish.strips import Art, paint_icon
from hexwright.editor.export.publish.styles import ACCENT, CENTRE, INK, LEFT, PROSE, RIGHT, RULE, SMALL, TITLE
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.text.describe import card_text
from hexwright.engine.text.describe_rules import own_words
from hexwright.engine.text.describe_squads import describe_operation, describe_strategy
from hexwright.schema.model.board import OPEN
from hexwright.schema.model.rules import Card, Rules

SIZE = QSizeF(63 * MM, 88 * MM)
_EDGE, _PAD, _BAND, _FOOT, _PICTURE = 2.8 * MM, 3 * MM, 11 * MM, 6.5 * MM, 27 * MM
_ROOM = SIZE.height() - 2 * _EDGE - _BAND - _FOOT - 2 * _PAD
_WIDTH = SIZE.width() - 2 * _EDGE - 2 * _PAD
_POINT, _TEXT = RULE._replace(size=8.6, leading=10.8), PROSE._replace(size=10.5, leading=13.4)
_BETWEEN = 1.6 * MM
_GROUND_BREAKS = r", (?![\w-]+ [−+]\d|[\w-]+ (?:and|or) )|(?<!\d), (?=[\w-]+ [−+]\d)"
"""`infantry −1, armor −2` belongs together, and so does `forest, town or hedgerow`."""
_KINDS = {
    "units": ("Unit", "#33506e"),
    "badges": ("Badge", "#6b3f69"),
    "figures": ("Figure", "#33506e"),
    "terrain": ("Terrain", "#3f5d2c"),
    "paths": ("Terrain", "#3f5d2c"),
    "obstacles": ("Obstacle", "#6b5330"),
    "edges": ("Hex side", "#6b5330"),
}


class Face(NamedTuple):
    title: str
    words: str
    kind: str
    colour: str
    picture: Art | None = None
    note: str = ""
    """The variant that adds or changes it."""
    points: tuple[str, ...] = ()
    """The words as a list, for a reference card."""
    whole: Art | None = None
    """Draws the art set's picture of the whole card, and says whether it has one."""


def _points(words: str, table: str) -> tuple[str, ...]:
    """A rule's phrases, each for a line of its own, and then any description."""
    rule, _, description = words.partition(". ")
    breaks = _GROUND_BREAKS if table in usage.GROUND_TABLES else "; "
    is_prose = re.match(r"(If|When|See|Against|In an attack) ", rule)
    parts = filter(None, [words] if is_prose else [*re.split(breaks, rule.removesuffix(".")), description])
    return tuple(part[:1].upper() + part[1:] for part in parts)


def _set(face: Face) -> tuple[list[list[Line]], float]:
    """The text, and the height left for the picture. A long text takes smaller type, then the picture's room."""
    parts, style = face.points or (face.words,), _POINT if face.points else _TEXT
    for scale, picture in ((1, 1), (1, 0.8), (0.9, 0.7), (0.8, 0.6), (0.72, 0.4), (0.72, 0), (0.6, 0)):
        lines = [lines_of(_WIDTH, (part[:2000], style.scaled(scale))) for part in parts]
        picture = picture * (_PICTURE + _PAD) * bool(face.picture)
        if sum(height_of(part) + _BETWEEN for part in lines) <= _ROOM - picture + _BETWEEN:
            return lines, picture
    style = style.scaled(0.6)
    return [fitted(face.words, style, _WIDTH, int(_ROOM // (style.leading * PT)), 1)], 0


def _paint(face: Face, save_ink: bool, painter: QPainter, box: QRectF) -> None:
    if face.whole and face.whole(painter, box):
        return
    frame = box.adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
    band = QRectF(frame.left(), frame.top(), frame.width(), _BAND)
    if save_ink:
        rule(painter, QRectF(band.left(), band.bottom(), band.width(), 0), face.colour, 4)
    else:
        top = outline(band, 2 * MM) | outline(band.adjusted(0, _BAND / 2, 0, 0))
        ink.fill(painter, top, face.colour)
    ink.stroke(painter, outline(frame, 2 * MM), face.colour, 4)
    title = TITLE._replace(size=12.5, leading=13, colour=INK if save_ink else ink.legible_on(face.colour))
    write(painter, face.title, title, band.adjusted(2 * MM, 0, -2 * MM, 0), CENTRE, 2)
    body = QRectF(frame.left() + _PAD, band.bottom() + _PAD, _WIDTH, _ROOM)
    parts, picture = _set(face)
    if face.picture and picture:
        face.picture(painter, QRectF(body.left(), body.top(), _WIDTH, picture - _PAD))
    body.setTop(body.top() + picture)
    if not face.points:
        body.translate(0, (body.height() - height_of(parts[0])) * 0.35)
    for number, lines in enumerate(parts):
        if number:
            rule(painter, QRectF(body.left(), body.top() - _BETWEEN / 2, _WIDTH, 0), width=0.8)
        paint_lines(painter, lines, body, LEFT if face.points else CENTRE)
        body.translate(0, height_of(lines) + _BETWEEN)
    foot = QRectF(frame.left() + _PAD, frame.bottom() - _FOOT, _WIDTH, _FOOT)
    rule(painter, QRectF(foot.left(), foot.top(), _WIDTH, 0))
    split = _WIDTH * (0.5 if face.note else 1)
    write(painter, face.kind, SMALL, foot.adjusted(0, 0, split - _WIDTH, 0))
    if face.note:
        style = SMALL._replace(italic=True, colour=ACCENT)
        write(painter, face.note, style, foot.adjusted(split, 0, 0, 0), RIGHT)


def _paint_symbol(icon: QIcon, painter: QPainter, box: QRectF) -> None:
    paint_icon(
        painter, icon, QRectF(box.center().x() - box.height() / 2, box.top(), box.height(), box.height())
    )


def _paint_orders(card: Card, rules: Rules, painter: QPainter, box: QRectF) -> None:
    scale = box.width() / 104
    with ink.moved(painter, box.topLeft(), scale=scale):
        cards.paint_picture(
            painter, QRectF(0, 0, 104, box.height() / scale), cards.Face(card, "bottom"), rules
        )


def _paint_cost(cost: int, painter: QPainter, box: QRectF) -> None:
    with ink.moved(painter, box.center(), scale=box.height() / _PICTURE):
        ink.fill(painter, "O0 0 115", "#f8f1dc", "#b8923a", 8)
        write(painter, str(cost), TITLE._replace(size=32), QRectF(-100, -85, 200, 130), CENTRE)
        write(painter, "CP", RULE._replace(bold=True), QRectF(-100, 40, 200, 50), CENTRE)


def _references(subject: Subject) -> Iterator[Face]:
    for line, name, words in subject.entries(*_KINDS):
        table, key = map(str, line.path[:2])
        if line.changed_by or line.path != ("terrain", OPEN):
            picture = partial(_paint_symbol, subject.icon(table, key))
            yield Face(name, words, *_KINDS[table], picture, line.changed_by, _points(words, table))


def _played(subject: Subject) -> Iterator[Face]:
    """Each as many times as its deck has it."""
    scenario, rules = subject.scenario, subject.rules
    authors = {line.path: line.changed_by for line in subject.lines("cards", "strategy")}
    for key, card in sorted(rules.cards.items(), key=lambda each: each[1].deck):
        if ("cards", key) in authors:
            words, picture = card_text(card, subject.context), partial(_paint_orders, card, rules)
            kind = rules.name_of("decks", card.deck) or "Command card"
            face = Face(card.name, words, kind, cards.colour_of(card), picture, authors["cards", key])
            yield from [face._replace(whole=partial(cards.paint_whole, card=card, rules=rules))] * card.count
    for side in scenario.sides:
        colour = subject.colour(side.id)
        for deck in (rules.decks[name] for name in usage.decks_of(scenario, rules, side.id)):
            for key in (key for key in deck.cards if ("strategy", key) in authors):
                plan = rules.strategy[key]
                texts = describe_strategy(rules, plan, subject.context), own_words(plan, subject.context)
                words = " ".join(dict.fromkeys(texts)).strip()
                kind = f"{side.title}: {deck.name}"
                face = Face(
                    plan.name, words, kind, colour, partial(_paint_cost, plan.cost), authors["strategy", key]
                )
                yield from [face] * deck.copies
        for use in (use for use in side.hq.operations if use.card in rules.operations):
            words = describe_operation(scenario, rules, use)
            yield Face(rules.operations[use.card].name, words, f"{side.title}: operations", colour)


def card_pages(subject: Subject, paper: Paper, parts: Sequence[str], only_new: bool) -> list[Page]:
    """Both kinds share their pages, to save card."""
    faces = [*_references(subject)] if "reference" in parts else []
    faces += _played(subject) if "cards" in parts else ()
    pieces = [partial(_paint, face, subject.options.save_ink) for face in faces if face.note or not only_new]
    return cutting.pages_of(pieces, SIZE, paper, joined(subject.title, subject.secret, "Cards"))
