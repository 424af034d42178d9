"""The drawing primitives that all the art uses. Colours are names, `#rrggbb` or `#aarrggbb`."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QPagedPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextLayout,
)

from hexwright.editor.art.geometry import polar

Shape: TypeAlias = QPainterPath | QPolygonF | str
"""A string is read by `path`."""
Drawing: TypeAlias = tuple[str, ...]
"""A one-colour picture. Each part is filled, or with `2.5:` before it, stroked so wide. `-` cuts it out."""

BLACK, WHITE, SHADOW = "#000000", "#ffffff", "#40101808"

_ORIGIN = QPointF()


def sharpen(painter: QPainter) -> None:
    hint = QPainter.RenderHint
    painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)


def is_on_paper(painter: QPainter) -> bool:
    """Whether it paints pages: a PDF's or a printer's."""
    return isinstance(painter.device(), QPagedPaintDevice)


def printed(painter: QPainter, length: float) -> float:
    """A length's millimetres on paper, where detail too fine to print only swells the file. On a screen, infinite."""
    device = painter.device()
    if not isinstance(device, QPagedPaintDevice):
        return math.inf
    return length * math.sqrt(abs(painter.transform().determinant())) * 25.4 / device.logicalDpiX()


@lru_cache(maxsize=2048)
def mix(colour: str, other: str, amount: float) -> str:
    one, two = QColor(colour), QColor(other)
    parts = ((one.red(), two.red()), (one.green(), two.green()), (one.blue(), two.blue()))
    return "#" + "".join(f"{round(a + (b - a) * amount):02x}" for a, b in parts)


@lru_cache(maxsize=2048)
def shade(colour: str, amount: float) -> str:
    """Towards warm light if `amount` is positive, or cool shadow if it is negative."""
    return mix(colour, "#fffbe6" if amount > 0 else "#10161c", round(abs(amount), 2))


@lru_cache(maxsize=1024)
def faint(colour: str, opacity: float) -> str:
    result = QColor(colour)
    result.setAlphaF(max(0.0, min(opacity, 1.0)))
    return result.name(QColor.NameFormat.HexArgb)


def brightness(colour: str) -> float:
    """From 0 for black to 255 for white."""
    parts = QColor(colour)
    return 0.299 * parts.red() + 0.587 * parts.green() + 0.114 * parts.blue()


def is_light(colour: str) -> bool:
    return brightness(colour) > 140


def legible_on(colour: str) -> str:
    return "#171d24" if is_light(colour) else "#fbf5e0"


@lru_cache(maxsize=1024)
def path(commands: str) -> QPainterPath:
    """SVG's absolute M, L, Q, C and Z, with `O x y r` for a circle, `E x y rx ry` and `R x y w h r`."""
    result = QPainterPath()
    for command, rest in re.findall(r"([A-Z])([^A-Z]*)", commands):
        n = [float(word) for word in rest.split()]
        if command == "M":
            result.moveTo(n[0], n[1])
        if command in "ML":
            for index in range(2 * (command == "M"), len(n), 2):
                result.lineTo(n[index], n[index + 1])
        elif command == "Q":
            result.quadTo(n[0], n[1], n[2], n[3])
        elif command == "C":
            result.cubicTo(n[0], n[1], n[2], n[3], n[4], n[5])
        elif command in "OE":
            result.addEllipse(QPointF(n[0], n[1]), n[2], n[-1])
        elif command == "R":
            result.addRoundedRect(QRectF(n[0], n[1], n[2], n[3]), n[4], n[4])
        else:
            result.closeSubpath()
    return result


def chain(points: Iterable[QPointF]) -> QPainterPath:
    result = QPainterPath()
    result.addPolygon(QPolygonF(list(points)))
    return result


def loop(points: QPolygonF | Sequence[QPointF]) -> QPainterPath:
    result = QPainterPath()
    result.addPolygon(QPolygonF(points))
    result.closeSubpath()
    return result


def rounded(x: float, y: float, width: float, height: float, radius: float = 0) -> QPainterPath:
    result = QPainterPath()
    result.addRoundedRect(QRectF(x, y, width, height), radius, radius)
    return result


def oval(at: QPointF, across: float, down: float | None = None) -> QPainterPath:
    result = QPainterPath()
    result.addEllipse(at, across, down or across)
    return result


def star(radius: float, inner: float = 0.42, points: int = 5) -> QPainterPath:
    step = 180 / points
    return loop([polar(90 + step * i, radius * (inner if i % 2 else 1)) for i in range(2 * points)])


def _as_path(shape: Shape) -> QPainterPath:
    return path(shape) if isinstance(shape, str) else loop(shape) if isinstance(shape, QPolygonF) else shape


@lru_cache(maxsize=4096)
def _brush(colour: str) -> QBrush:
    return QBrush(QColor(colour))


@lru_cache(maxsize=4096)
def _pen(colour: str, width: float, flat: bool = False, dash: tuple[float, ...] = ()) -> QPen:
    cap = Qt.PenCapStyle.FlatCap if flat else Qt.PenCapStyle.RoundCap
    # Round joins cost the most, and on a fine line nobody can see them.
    join = Qt.PenJoinStyle.RoundJoin if width > 1.3 else Qt.PenJoinStyle.BevelJoin
    pen = QPen(_brush(colour), width, Qt.PenStyle.SolidLine, cap, join)
    if dash:
        pen.setDashPattern([part / width for part in dash])
    return pen


def fill(
    painter: QPainter, shape: Shape, colour: str | None, outline: str | None = None, width: float = 1
) -> None:
    if colour is not None:
        painter.fillPath(_as_path(shape), _brush(colour))
    if outline is not None:
        painter.strokePath(_as_path(shape), _pen(outline, width))


def flood(painter: QPainter, shape: Shape, colour: str) -> None:
    """Fill a shape and slightly beyond it, so that no seam shows against the next."""
    fill(painter, shape, colour, colour, 0)


def stroke(
    painter: QPainter,
    shape: Shape,
    colour: str,
    width: float,
    *,
    dash: tuple[float, ...] = (),
    flat: bool = False,
) -> None:
    painter.strokePath(_as_path(shape), _pen(colour, width, flat, dash))


def dot(painter: QPainter, x: float, y: float, radius: float, colour: str) -> None:
    """A disc drawn as one point of a round pen, which takes a fraction of a circle's room in a PDF."""
    painter.setPen(_pen(colour, round(2 * radius, 1)))
    painter.drawPoint(QPointF(x, y))


def cast_shadow(painter: QPainter, shape: Shape, drop: float = 2.5, colour: str = SHADOW) -> None:
    fill(painter, _as_path(shape).translated(drop * 0.7, drop), colour)


def draw(painter: QPainter, drawing: Drawing, colour: str, behind: str) -> None:
    for part in drawing:
        paint = behind if part.startswith("-") else colour
        width, _, commands = part.removeprefix("-").rpartition(":")
        if width:
            stroke(painter, commands, paint, float(width))
        else:
            fill(painter, commands, paint)


@contextmanager
def moved(painter: QPainter, to: QPointF = _ORIGIN, turn: float = 0, scale: float = 1) -> Iterator[None]:
    """Draw about another origin, turned anticlockwise by some degrees and scaled."""
    painter.save()
    painter.translate(to)
    painter.rotate(-turn)
    painter.scale(scale, scale)
    try:
        yield
    finally:
        painter.restore()


class Type(NamedTuple):
    size: int
    serif: bool = False
    bold: bool = True
    upright: bool = False
    """Serif type is italic, unless this is set."""


@cache
def font(style: Type) -> QFont:
    result = QFont()
    if style.serif:
        result.setFamilies(["Georgia", "Palatino Linotype", "Palatino", "P052", "DejaVu Serif"])
        result.setStyleHint(QFont.StyleHint.Serif)
    else:
        result.setFamilies(["Segoe UI", "Helvetica Neue", "Liberation Sans", "Nimbus Sans", "DejaVu Sans"])
        result.setStyleHint(QFont.StyleHint.SansSerif)
    # An SVG names one family, so it should be the one that the text was measured in.
    result.setFamilies([QFontInfo(result).family()])
    result.setPixelSize(style.size)
    result.setBold(style.bold)
    result.setItalic(style.serif and not style.upright)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


@cache
def metrics(style: Type) -> QFontMetricsF:
    return QFontMetricsF(font(style))


def suited(words: str, style: Type) -> Type:
    """The nearest style that has all the letters. Many scripts are in no italic font, and some in no bold one."""
    return style if words.isascii() else _suited(words, style)


@lru_cache(maxsize=4096)
def _suited(words: str, style: Type) -> Type:
    def lacking(each: Type) -> int:
        layout = QTextLayout(words, font(each))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return sum(run.glyphIndexes().count(0) for run in layout.glyphRuns())

    upright = style._replace(upright=True)
    return min(style, upright, upright._replace(bold=False), key=lacking) if lacking(style) else style


def text_width(words: str, style: Type) -> float:
    return metrics(suited(words, style)).horizontalAdvance(words)


def printable(words: str) -> str:
    """One line, without the characters that XML forbids."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", words).split())


def elided(words: str, style: Type, width: float) -> str:
    """One printable line, cut short if it is wider than `width`."""
    words = printable(words[:300])
    return metrics(suited(words, style)).elidedText(words, Qt.TextElideMode.ElideRight, width)


def text(
    painter: QPainter, words: str, x: float, y: float, style: Type, colour: str, halo: str | None = None
) -> None:
    """One line, centred on a point."""
    style = suited(words, style)
    start = QPointF(x - text_width(words, style) / 2, y + metrics(style).capHeight() / 2)
    painter.setFont(font(style))
    if halo is not None and is_on_paper(painter):
        # Copies would each be found by a search, and be selected.
        outline = QPainterPath()
        outline.addText(start, font(style), words)
        stroke(painter, outline, halo, style.size / 4)
    elif halo is not None:
        # Copies, not an outline: the halo of an SVG then fits whichever font its reader has.
        painter.setPen(QColor(halo))
        for angle in range(0, 360, 30):
            painter.drawText(start + polar(angle, style.size / 8), words)
    painter.setPen(QColor(colour))
    painter.drawText(start, words)
