"""A close look, beside the hand: the units of one hex, or the odds of one attack."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import counters, ink
from hexwright.editor.widgets.basic import emphasised
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.questions import odds_lines
from hexwright.engine.text.describe_squads import describe_troops
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, Troops

_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_MARGIN, _MOST_OUTCOMES = 8, 5


class Spotlight(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(300)
        self.setAccessibleName("Close look")
        self._units: list[tuple[counters.Counter, str, str]] = []
        self._attack: tuple[str, Odds] | None = None

    def show_units(self, scenario: Scenario, rules: Rules, units: Sequence[tuple[Troops, str]]) -> None:
        """Each comes with its side."""
        self._attack = None
        self._units = []
        for troops, side in units:
            counter = counters.counter_of(scenario, rules, troops, side)._replace(name="")
            names = (troops.name or unit_type_of(rules, troops).name, troops.squad.division)
            self._units.append((counter, " · ".join(filter(None, names)), describe_troops(rules, troops)))
        self._changed([f"{name}: {words}" for _, name, words in self._units])

    def show_odds(self, title: str, odds: Odds) -> None:
        self._attack = title, odds
        outcomes = [f"{words}: {chance:.0%}" for words, chance in odds.outcomes]
        self._changed([title, *odds_lines(odds), *outcomes])

    def _changed(self, lines: list[str]) -> None:
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            ink.sharpen(painter)
            frame = ink.rounded(1, 2, self.width() - 2, self.height() - 5, 7)
            ink.fill(painter, frame, palette.base().color().name(), palette.mid().color().name())
            painter.setClipPath(frame)
            if self._attack:
                self._paint_odds(painter, *self._attack)
            elif self._units:
                self._paint_units(painter)
            else:
                painter.setPen(palette.placeholderText().color())
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "Point at a unit for a close look."
                )

    def _write(self, painter: QPainter, words: str, left: float, top: float, *, bold: bool = False) -> float:
        """Wrapped text. Gives the height below it."""
        painter.setFont(emphasised(self.font(), bold, 1 if bold else 0.92))
        painter.setPen(self.palette().text().color())
        box = QRectF(left, top, self.width() - left - _MARGIN, self.height())
        painter.drawText(box, _WRAPPED, words)
        return painter.boundingRect(box, _WRAPPED, words).bottom()

    def _paint_units(self, painter: QPainter) -> None:
        step = min(78.0, (self.height() - 10) / len(self._units))
        for index, (counter, name, words) in enumerate(self._units):
            top = 5 + step * index
            with ink.moved(painter, QPointF(_MARGIN + step / 2, top + step / 2 + 1), scale=step / 70):
                counters.paint(painter, counter)
            painter.save()
            painter.setClipRect(QRectF(0, top, self.width(), step if len(self._units) > 1 else self.height()))
            left = 2 * _MARGIN + step
            self._write(painter, words, left, self._write(painter, name, left, top + 1, bold=True))
            painter.restore()

    def _paint_odds(self, painter: QPainter, title: str, odds: Odds) -> None:
        top = self._write(painter, title, _MARGIN, 6, bold=True)
        for line in odds_lines(odds):
            top = self._write(painter, line, _MARGIN, top)
        likely = sorted(odds.outcomes, key=lambda outcome: -outcome[1])[:_MOST_OUTCOMES]
        shown = [outcome for outcome in odds.outcomes if outcome in likely]
        step = min(18.0, (self.height() - top - 9) / max(1, len(shown)))
        for index, (words, chance) in enumerate(shown):
            y = top + 3 + step * index
            colour = "#8a9097" if words == "no effect" else "#d9594c"
            ink.fill(painter, ink.rounded(185, y + 3, max(1, 105 * chance), step - 4, 2), colour)
            self._write(painter, words.capitalize(), _MARGIN, y)
            self._write(painter, f"{chance:.0%}" if not 0 < chance < 0.005 else "<1%", 148, y)
