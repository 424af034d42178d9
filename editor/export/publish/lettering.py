"""Text broken into lines, and painted. Text is never read as markup."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from hexwright.editor.art import ink
from hexwright.editor.export.publish.pages import PT
from hexwright.editor.export.publish.styles import HAIRLINE, LEFT, Style

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LONGEST_RUN = 4000
"""Characters laid out at once. Each line costs as much as its whole run, so a huge text is cut into several."""


Span = tuple[str, Style]


@cache
def font_of(style: Style) -> QFont:
    font = QFont(ink.font(ink.Type(round(style.size * PT), style.serif, style.bold)))
    font.setItalic(style.italic)
    if font.family().startswith("DejaVu"):
        # Linux's fallback is far wider than the fonts of other systems.
        font.setStretch(QFont.Stretch.SemiCondensed)
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking * style.size * PT)
    # A ligature is copied out of a PDF as one odd character, and is missed by a search.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def width_of(text: str, style: Style) -> float:
    return QFontMetricsF(font_of(style)).horizontalAdvance(text)


def plain(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


class Line(NamedTuple):
    layout: QTextLayout
    number: int
    style: Style

    @property
    def height(self) -> float:
        return self.style.leading * PT

    @property
    def width(self) -> float:
        return self.layout.lineAt(self.number).naturalTextWidth()

    def paint(self, painter: QPainter, x: float, top: float) -> None:
        """Capitals sit in the middle of the line's height, whatever the font."""
        line = self.layout.lineAt(self.number)
        baseline = top + self.height / 2 + 0.33 * self.style.size * PT
        painter.setPen(QColor(self.style.colour))
        line.draw(painter, QPointF(x, baseline - line.ascent()))


def _runs(spans: Sequence[Span]) -> Iterator[list[Span]]:
    run: list[Span] = []
    for text, style in spans:
        start = 0
        while len(text) - start > _LONGEST_RUN:
            limit = start + _LONGEST_RUN
            end = text.rfind(". ", start, limit) + 1 or text.rfind(" ", start, limit) + 1 or limit
            yield [*run, (text[start:end].lstrip(), style)]
            run, start = [], end
        run.append((text[start:].lstrip() if start else text, style))
    yield run


def lines_of(width: float, *spans: Span) -> list[Line]:
    """The first span's style gives the height of the lines."""
    found = []
    for run in _runs([(plain(text), style) for text, style in spans if text]):
        layout = QTextLayout("".join(text for text, _ in run), font_of(spans[0][1]))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.setFormats(list(_formats(run)))
        layout.beginLayout()
        while run and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            found.append(Line(layout, line.lineNumber(), spans[0][1]))
        layout.endLayout()
    return found


@cache
def _format_of(style: Style) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(font_of(style))
    look.setForeground(QColor(style.colour))
    return look


def _formats(run: list[Span]) -> Iterator[QTextLayout.FormatRange]:
    start = 0
    for text, style in run:
        part = QTextLayout.FormatRange()
        part.start, part.length, part.format = start, len(text.encode("utf-16-le")) // 2, _format_of(style)
        start += part.length
        yield part


def height_of(lines: Sequence[Line]) -> float:
    return sum(line.height for line in lines)


def fitted(text: str, style: Style, width: float, most_lines: int = 1, smallest: float = 0.6) -> list[Line]:
    """Text in so many lines: in smaller type if that is enough, and otherwise cut short."""
    text, scale = " ".join(text[:2000].split()), 1.0
    while len(lines := lines_of(width, (text, style.scaled(scale)))) > most_lines:
        if scale > smallest + 0.01:
            scale = max(smallest, scale - 0.08)
        else:
            last = lines[most_lines - 1].layout.lineAt(most_lines - 1)
            text = text[: max(0, min(len(text), last.textStart() + last.textLength()) - 2)].rstrip() + "…"
            if len(text) == 1:
                return lines_of(width, (text, style.scaled(scale)))
    return lines


def paint_lines(painter: QPainter, lines: Sequence[Line], box: QRectF, align: float = LEFT) -> None:
    """From the top of a box."""
    top = box.top()
    for line in lines:
        line.paint(painter, box.left() + align * (box.width() - line.width), top)
        top += line.height


def write(
    painter: QPainter, text: str, style: Style, box: QRectF, align: float = LEFT, most_lines: int = 1
) -> None:
    """A few words, halfway down a box."""
    lines = fitted(text, style, box.width(), most_lines, 0.75)
    paint_lines(painter, lines, box.translated(0, (box.height() - height_of(lines)) / 2), align)


def rule(painter: QPainter, box: QRectF, colour: str = HAIRLINE, width: float = 1.5) -> None:
    """A line from a box's first corner to its last: a box with no height or no width gives a straight one."""
    ink.stroke(painter, ink.chain([box.topLeft(), box.bottomRight()]), colour, width, flat=True)
