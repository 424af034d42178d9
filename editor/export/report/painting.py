"""Drawing plots with a `QPainter`, which may be a widget's or an SVG's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.palette import livery
from hexwright.editor.export.report.plots import KEY, Columns, Curves, Plot, Ranges, Trend
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.stats import percent
from hexwright.schema.model.scenario import Scenario

_TITLE, _SMALL, _FIGURE = ink.Type(13), ink.Type(11, bold=False), ink.Type(12)
_HEAD, _FOOT, _AXIS = 42, 18, 32
_SPARE_COLOURS = ("#3f7a3a", "#d08a3c")
RANGE_HEIGHT = 40
"""What a row of a `Ranges` plot needs."""


class Inks(NamedTuple):
    text: str
    quiet: str
    line: str
    sides: tuple[str, str]

    def of(self, side: int) -> str:
        return self.sides[side] if side >= 0 else ink.mix(self.quiet, self.line, 0.5)


def inks_for(scenario: Scenario, text: str, quiet: str, line: str) -> Inks:
    """Each side's own colour, lightened or darkened to show on the page and to differ from the other's."""
    colours = [QColor(livery(scenario, side.id).colour) for side in scenario.sides[:2]]
    if len(colours) < 2 or colours[0] == colours[1]:
        colours = [QColor(each) for each in _SPARE_COLOURS]
    shades = (0.52, 0.76) if ink.is_light(text) else (0.3, 0.62)
    order = shades if colours[0].lightnessF() <= colours[1].lightnessF() else shades[::-1]
    first, second = (
        QColor.fromHslF(max(0, colour.hslHueF()), min(0.55, colour.hslSaturationF()), shade).name()
        for colour, shade in zip(colours, order, strict=True)
    )
    return Inks(text, quiet, line, (first, second))


def height_of(plot: Ranges) -> int:
    return _HEAD + _FOOT + RANGE_HEIGHT * max(1, len(plot.rows))


def paint_plot(painter: QPainter, plot: Plot, area: QRectF, inks: Inks) -> None:
    ink.sharpen(painter)
    _write(painter, plot.title, area.left(), area.top() + 8, _TITLE, inks.text, area.width())
    _write(painter, plot.note, area.left(), area.top() + 25, _SMALL, inks.quiet, area.width())
    body = area.adjusted(0, _HEAD, -6, -_FOOT)
    if isinstance(plot, Ranges):
        _ranges(painter, plot, body, inks)
    elif isinstance(plot, Trend):
        _trend(painter, plot, body.adjusted(_AXIS + 4, 0, 0, 0), inks)
    elif isinstance(plot, Columns):
        _columns(painter, plot, body.adjusted(_AXIS, 0, 0, 0), inks)
    else:
        _curves(painter, plot, body.adjusted(_AXIS - 10, 0, 0, 0), inks)


def paint_key(painter: QPainter, names: Sequence[str], area: QRectF, inks: Inks) -> None:
    ink.sharpen(painter)
    x, y = area.left(), area.center().y()
    for side, name in enumerate(names):
        name = ink.elided(name, _SMALL, area.width() / 5)
        painter.fillRect(QRectF(x, y - 4.5, 9, 9), QColor(inks.of(side)))
        _write(painter, name, x + 13, y, _SMALL, inks.text, area.width())
        x += ink.text_width(name, _SMALL) + 27
    _write(painter, KEY, x, y, _SMALL, inks.quiet, area.right() - x)


def paint_wins(painter: QPainter, score: Score, area: QRectF, inks: Inks) -> None:
    """One bar, shared between the sides. A whisker shows how far the split could be out, a notch the middle."""
    ink.sharpen(painter)
    bar, left = area.adjusted(0, area.height() / 6, 0, -area.height() / 6), area.left()
    if not score.finished:
        painter.fillRect(bar, QColor(inks.line))
        return
    for side, count in ((0, score.wins[0]), (-1, score.draws), (1, score.wins[1])):
        width = bar.width() * count / score.finished
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()), QColor(inks.of(side)))
        left += width
    low, high = (bar.left() + bar.width() * share for share in score.share(0)[1:])
    for colour, width in ((ink.BLACK, 3.2), (ink.WHITE, 1.6)):
        _whisker(painter, low, high, bar.center().y(), bar.height() / 5, colour, width)
    for y, way in ((area.top(), 1), (area.bottom(), -1)):
        x, size = area.center().x(), area.height() / 5
        notch = ink.loop([QPointF(x - size, y), QPointF(x + size, y), QPointF(x, y + way * size)])
        ink.fill(painter, notch, inks.text)


def _write(
    painter: QPainter, words: str, x: float, y: float, style: ink.Type, colour: str, room: float = 0
) -> None:
    """From `x` on, within `room`. With no room given, it ends at `x`."""
    words = ink.elided(words, style, room) if room else words
    half = ink.text_width(words, style) / 2
    ink.text(painter, words, x + half if room else x - half, y, style, colour)


def _rule(
    painter: QPainter, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1
) -> None:
    ink.stroke(painter, ink.chain([QPointF(x1, y1), QPointF(x2, y2)]), colour, width, flat=True)


def _whisker(
    painter: QPainter, low: float, high: float, y: float, cap: float, colour: str, width: float
) -> None:
    _rule(painter, low, y, high, y, colour, width)
    for x in (low, high):
        _rule(painter, x, y - cap, x, y + cap, colour, width)


def _step(most: float, count: float) -> int:
    """The least of 1, 2, 5, 10 and so on that reaches `most` within `count` steps."""
    rough = max(1, most / max(1, count))
    power = 10 ** math.floor(math.log10(rough))
    return int(next(power * each for each in (1, 2, 5, 10) if power * each >= rough))


def _grid(painter: QPainter, area: QRectF, low: float, high: float, unit: str, inks: Inks) -> tuple[int, int]:
    """Lines across at round values. Gives the lowest and the highest."""
    step = _step(high - low, max(2, area.height() / 24))
    bottom, top = step * math.floor(low / step), step * max(1, math.ceil(high / step))
    for value in range(bottom, top + 1, step):
        y = round(area.bottom() - area.height() * (value - bottom) / (top - bottom)) + 0.5
        _rule(painter, area.left(), y, area.right(), y, inks.line)
        _write(painter, f"{value}{unit}", area.left() - 4, y, _SMALL, inks.quiet)
    return bottom, top


def _columns(painter: QPainter, plot: Columns, area: QRectF, inks: Inks) -> None:
    stacks = list(zip(*(series.values for series in plot.series), strict=True))
    _, top = _grid(painter, area, 0, 100 * max(map(sum, stacks)), "%", inks)
    pitch = area.width() / len(stacks)
    every = math.ceil((max(ink.text_width(label, _SMALL) for label in plot.labels) + 7) / pitch)
    anchor = plot.labels.index("0") if "0" in plot.labels else 0
    for number, stack in enumerate(stacks):
        x, y, width = area.left() + pitch * (number + 0.5), area.bottom(), min(0.84 * pitch, 36)
        for series, share in zip(plot.series, stack, strict=True):
            if height := area.height() * 100 * share / top:
                y -= height
                painter.fillRect(QRectF(x - width / 2, y, width, height), QColor(inks.of(series.side)))
        if (number - anchor) % every == 0:
            ink.text(painter, plot.labels[number], x, area.bottom() + 11, _SMALL, inks.quiet)


def _curves(painter: QPainter, plot: Curves, area: QRectF, inks: Inks) -> None:
    values = [value for series in plot.series for value in (*series.values, series.goal or 0)]
    bottom, top = _grid(painter, area, min(values), max(values), "", inks)
    last = max(1, len(plot.series[0].values) - 1)

    def point(turn: float, value: float) -> QPointF:
        return QPointF(
            area.left() + area.width() * turn / last,
            area.bottom() - area.height() * (value - bottom) / (top - bottom),
        )

    for turn in range(0, last + 1, _step(last, area.width() / 30)):
        ink.text(painter, str(turn), point(turn, 0).x(), area.bottom() + 11, _SMALL, inks.quiet)
    for series in plot.series:
        colour = inks.of(series.side)
        if series.goal:
            # The second side's dashes fall between the first's, so equal targets both show.
            start = point(0, series.goal) + QPointF(5 * series.side, 0)
            ink.stroke(
                painter, ink.chain([start, point(last, series.goal)]), colour, 1.6, flat=True, dash=(5, 5)
            )
        ink.stroke(painter, ink.chain(point(*each) for each in enumerate(series.values)), colour, 2.4)


def _trend(painter: QPainter, plot: Trend, area: QRectF, inks: Inks) -> None:
    def y_of(share: float) -> float:
        return area.bottom() - area.height() * share

    low, high = map(y_of, plot.band)
    painter.fillRect(QRectF(area.left(), high, area.width(), low - high), QColor(inks.line))
    _grid(painter, area, 0, 100, "%", inks)
    pitch, colour, line = area.width() / len(plot.points), inks.of(0), []
    every = math.ceil((max(ink.text_width(str(value), _SMALL) for value, _ in plot.points) + 7) / pitch)
    for number, (value, rate) in enumerate(plot.points):
        x = area.left() + pitch * (number + 0.5)
        if number % every == 0:
            ink.text(painter, str(value), x, area.bottom() + 11, _SMALL, inks.quiet)
        if rate:
            line.append(QPointF(x, y_of(rate.value)))
            _rule(painter, x, y_of(rate.low), x, y_of(rate.high), colour, 1.6)
            ink.fill(painter, ink.oval(line[-1], 3.4), colour)
            if value == plot.now:
                ink.stroke(painter, ink.oval(line[-1], 7), inks.text, 1.4)
    if line:
        ink.stroke(painter, ink.chain(line), colour, 2)


def _ranges(painter: QPainter, plot: Ranges, area: QRectF, inks: Inks) -> None:
    if not plot.rows:
        return
    track = area.adjusted(8, 0, -8, 0)

    def x_of(share: float) -> float:
        return track.left() + track.width() * share

    pitch = area.height() / len(plot.rows)
    for share in (0, 0.5, 1) if track.width() < 220 else (0, 0.25, 0.5, 0.75, 1):
        ink.text(painter, f"{share:.0%}", x_of(share), area.bottom() + 11, _SMALL, inks.quiet)
    for number, (label, estimate) in enumerate(plot.rows):
        y, colour = area.top() + pitch * (number + 0.5) + 9, inks.of(plot.side)
        low, high = map(x_of, plot.band)
        painter.fillRect(QRectF(low, y - 7, high - low, 14), QColor(inks.line))
        _rule(painter, track.left(), y, track.right(), y, inks.line, 2)
        _whisker(painter, x_of(estimate.low), x_of(estimate.high), y, 5, colour, 2)
        ink.fill(painter, ink.oval(QPointF(x_of(estimate.value), y), 3.6), colour)
        _write(painter, percent(estimate.value), area.right(), y - 17, _FIGURE, inks.text)
        _write(painter, label, area.left(), y - 17, ink.Type(12, bold=False), inks.text, area.width() - 60)
