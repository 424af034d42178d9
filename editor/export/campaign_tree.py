"""A campaign's battles and links as a diagram, laid out and painted once for the screen and for paper."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from math import inf
from textwrap import shorten
from typing import NamedTuple

from frozendict import frozendict
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QTransform

from hexwright.editor.art import ink
from hexwright.editor.export.report.painting import Inks
from hexwright.engine.authoring.campaign_text import link_label
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import KeyPath
from hexwright.schema.edits.campaigns import laid_out
from hexwright.schema.model.campaigns import END, MAX_BATTLES, Campaign, Link

BOX, PICTURE = QSizeF(172, 156), QSizeF(160, 104)
PITCH = QSizeF(316, 186)
"""From one battle to the next, across and down."""
_PITCH_ON_PAPER = QSizeF(262, 272)
_LABEL_WIDTH, _ROOM, _HEAD, _SMALLEST = 104, 7, 9, 10
_TITLE, _WORDS, _NOTE = ink.Type(15), ink.Type(14, bold=False), ink.Type(13, bold=False)
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_TRANSPOSED = QTransform(0, 1, 1, 0, 0, 0)


class Arrow(NamedTuple):
    line: QPainterPath
    label: QRectF
    text: str
    side: int
    """The winner that it is for, or -1."""
    is_end: bool
    has_head: bool


class Look(NamedTuple):
    """What sets one battle or link apart."""

    note: str = ""
    colour: str = ""
    """Of its outline."""
    share: float | None = None
    """How often a link is taken, which gives its width."""


PLAIN: Mapping[KeyPath, Look] = frozendict()


def places_of(campaign: Campaign, *, downwards: bool = False) -> list[QPointF]:
    """Each battle's corner: where the designer has put it, or else where its links lead."""
    campaign = replace(campaign, battles=campaign.battles[:MAX_BATTLES])
    cells = laid_out(campaign)
    depths, places = Counter(column for column, _ in cells.values()), []
    for battle in campaign.battles:
        column, row = cells[battle.id]
        across = row - (depths[column] - 1) / 2
        if downwards:
            places.append(QPointF(across * _PITCH_ON_PAPER.width(), column * _PITCH_ON_PAPER.height()))
        elif len(battle.position) == 2:
            places.append(QPointF(*battle.position))
        else:
            places.append(QPointF(column * PITCH.width(), across * PITCH.height()))
    return places


def _words(link: Link, number: int, plan: Plan | None, context: Context | None) -> str:
    when = link_label(plan, link, context) if plan and context else link.winner
    lines = [shorten(when, 70, placeholder="…") or ("Otherwise" if number else "Any result")]
    return "\n".join(lines + ["The end"] * (link.to == END))


def _curve(points: list[tuple[QPointF, int]]) -> QPainterPath:
    """Through some points, level at each, and there heading forwards (1) or back (-1)."""
    line = QPainterPath(points[0][0])
    for (start, out), (end, in_) in pairwise(points):
        pull = abs(end.x() - start.x()) / 2 if out == in_ else 40
        line.cubicTo(start + QPointF(out * pull, 0), end - QPointF(in_ * pull, 0), end)
    return line


class Tree:
    """Battles and links go by their places in the file. `plan` may be of an earlier value of the campaign."""

    def __init__(
        self,
        campaign: Campaign,
        plan: Plan | None,
        context: Context | None,
        looks: Mapping[KeyPath, Look] = PLAIN,
        *,
        downwards: bool = False,
    ) -> None:
        self.campaign, self._plan, self._context, self._looks = campaign, plan, context, looks
        places = enumerate(places_of(campaign, downwards=downwards))
        self.boxes: dict[KeyPath, QRectF] = {("battles", number): QRectF(at, BOX) for number, at in places}
        # Links are routed as if they led to the right.
        self._turn = _TRANSPOSED if downwards else QTransform()
        self._gap = _PITCH_ON_PAPER.height() - BOX.height() if downwards else PITCH.width() - BOX.width()
        self._turned = [self._turn.mapRect(box) for box in self.boxes.values()]
        self._taken, self._lanes = list(self._turned), 0
        self.arrows = dict(pair for number in range(len(self.boxes)) for pair in self._arrows_from(number))

    @property
    def extent(self) -> QRectF:
        whole = QRectF()
        for part in (
            *self.boxes.values(),
            *(it.label | it.line.boundingRect() for it in self.arrows.values()),
        ):
            whole |= part
        return whole

    def _arrows_from(self, number: int) -> Iterator[tuple[KeyPath, Arrow]]:
        campaign, source, metrics = self.campaign, self._turned[number], QFontMetricsF(ink.font(_WORDS))
        found = []
        for place, link in enumerate(campaign.battles[number].links):
            path: KeyPath = ("battles", number, "next", place)
            text = _words(link, place, self._plan, self._context)
            text = "\n".join(filter(None, (text, self._looks.get(path, Look()).note)))
            size = metrics.boundingRect(QRectF(0, 0, _LABEL_WIDTH, 0), _WRAPPED, text).adjusted(-6, -4, 6, 4)
            to = campaign.number_of(link.to)
            target = self._turned[to] if 0 <= to < len(self._turned) else None
            found.append((path, link, text, self._turn.mapRect(size), target))

        def height(target: QRectF | None) -> float:
            """Those that lead back pass underneath."""
            if target is None:
                return source.center().y() + 1
            return target.center().y() if target.left() > source.left() else inf

        found.sort(key=lambda each: height(each[4]))
        top = source.center().y() - sum(each[3].height() + _ROOM for each in found) / 2 + _ROOM / 2
        for rank, (path, link, text, label, target) in enumerate(found):
            label.moveCenter(QPointF(source.right() + self._gap / 2 - 3, top + label.height() / 2))
            while other := next((each for each in self._taken if each.intersects(label)), None):
                label.moveTop(other.bottom() + _ROOM)
            self._taken.append(label)
            top = label.bottom() + _ROOM
            spread = (rank - (len(found) - 1) / 2) * min(26, source.height() / len(found))
            start = QPointF(source.right(), source.center().y() + spread)
            line = self._turn.map(self._route(start, label, target))
            side = campaign.side_number(link.winner) if link.winner else -1
            yield (
                path,
                Arrow(line, self._turn.mapRect(label), text, min(side, 1), link.to == END, bool(target)),
            )

    def _route(self, start: QPointF, label: QRectF, target: QRectF | None) -> QPainterPath:
        level = label.center().y()
        points = [(start, 1), (QPointF(label.center().x() - min(20, label.width() / 3), level), 1)]
        if target:
            lean = max(-0.4, min(0.4, (level - target.center().y()) / target.height() / 2))
            end, out = QPointF(target.left() - 2, target.center().y() + lean * target.height()), label.right()
            between = QRectF(QPointF(out, level), end).normalized().adjusted(1, -1, -1, 1)
            in_the_way = [box for box in self._turned if box.intersects(between)]
            points.append((QPointF(label.center().x() + 20, level), 1))
            if end.x() < label.center().x():
                low = max(box.bottom() for box in (target, label, *in_the_way)) + 24
                # Each link that leads back has a lane of its own.
                low, self._lanes = low + 9 * self._lanes, self._lanes + 1
                points += [(QPointF(label.center().x(), low), -1), (QPointF(end.x() - _HEAD, low), -1)]
            elif in_the_way:
                high, low = min(b.top() for b in in_the_way) - 16, max(b.bottom() for b in in_the_way) + 16
                past = high if level - high <= low - level else low
                edges = min(b.left() for b in in_the_way), max(b.right() for b in in_the_way)
                points += [(QPointF(x, past), 1) for x in edges]
            points += [(end - QPointF(_HEAD, 0), 1), (end, 1)]
        return _curve(points)

    def title(self, number: int) -> str:
        battle, plan = self.campaign.battles[number], self._plan
        known = plan.scenarios.get(battle.id) if plan else None
        return battle.name or (known.title if known else battle.id.replace("-", " ").capitalize())

    def paint(
        self, painter: QPainter, inks: Inks, paper: str, picture: Callable[[QPainter, int, QRectF], object]
    ) -> None:
        """`picture` paints a battle's map, by its number."""
        ink.sharpen(painter)
        for path, arrow in self.arrows.items():
            look = self._looks.get(path, Look())
            colour = look.colour or (inks.of(arrow.side) if arrow.side >= 0 else inks.quiet)
            width = 2.4 if look.share is None else 1.2 + 6 * look.share
            ink.stroke(painter, arrow.line, colour, width, flat=True, dash=(3, 3) * (look.share == 0))
            if arrow.has_head:
                tip, back = arrow.line.currentPosition(), _HEAD + width
                barbs = (QPointF(2, 0), QPointF(-back, back / 2 + 1), QPointF(-back, -back / 2 - 1))
                ink.fill(painter, ink.loop([tip + self._turn.map(barb) for barb in barbs]), colour)
        for path, arrow in self.arrows.items():
            look = self._looks.get(path, Look())
            colour = look.colour or (inks.of(arrow.side) if arrow.side >= 0 else inks.quiet)
            _plate(painter, arrow.label, paper, colour, 3 if arrow.is_end or look.colour else 1.2)
            painter.setFont(ink.font(_WORDS))
            painter.setPen(QColor(inks.text))
            painter.drawText(arrow.label.adjusted(5, 0, -5, 0), _WRAPPED, arrow.text)
        for number, (path, box) in enumerate(self.boxes.items()):
            look, battle = self._looks.get(path, Look()), self.campaign.battles[number]
            _plate(painter, box, paper, look.colour or inks.line, 3 if look.colour else 1.5)
            picture(painter, number, QRectF(box.topLeft() + QPointF(6, 6), PICTURE))
            role = (
                "The first battle"
                if battle.id == self.campaign.first
                else "A last battle" * (not battle.links)
            )
            lines = (self.title(number), _TITLE, inks.text, 33), (look.note or role, _NOTE, inks.quiet, 14)
            for words, style, colour, up in lines:
                words, room = ink.printable(words), box.width() - 8
                fitting = int(style.size * room / max(room, ink.text_width(words, style)))
                style = style._replace(size=max(_SMALLEST, fitting))
                words = ink.elided(words, style, room)
                ink.text(painter, words, box.center().x(), box.bottom() - up, style, colour)


def _plate(painter: QPainter, box: QRectF, paper: str, colour: str, width: float) -> None:
    shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), 7)
    ink.flood(painter, shape, paper)
    ink.stroke(painter, shape, colour, width)
