"""Players' names, rally points and objectives on the map, at a size that can be read however far it is zoomed out."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.editor.art import ink
from hexwright.editor.art.palette import livery
from hexwright.editor.canvas.view import MapView
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.rules.hosted import roster, supply
from hexwright.schema.base.hexes import Direction, Hex

_TYPE, _HIGH, _WIDEST = ink.Type(11), 15, 96
_SMALL_HEX = 18
"""Half the width of a hex, in pixels, below which its medal is hard to make out."""
_GOLD, _RALLY = "#ffd84a", "#fbf5e2"


class Tag(NamedTuple):
    at: Hex
    text: str
    colour: str
    is_up: bool = False


def landings(play: Playthrough) -> dict[int, int]:
    """By player, where each unit that came on in this turn did so."""
    found: dict[int, int] = {}
    for event in play.recent_events():
        if event.kind == "round-started":
            break
        if event.kind == "landed":
            found.setdefault(event.amount, event.to)
    return found


def tags_of(play: Playthrough) -> list[Tag]:
    """At a real table, only where a unit came on is known."""
    game, setup, up = play.game, play.setup, roster.up(play.game)
    arrived = landings(play) if roster.hosting(game).at_table else {}
    found = [Tag(game.grid.hexes[place], "Rally", _RALLY) for place in supply.rally_points(game)]
    for player in roster.seated(game):
        place = game.pieces[player.unit].hex if player.unit >= 0 else arrived.get(player.number, -1)
        if place >= 0:
            colour = livery(setup.scenario, setup.sides[player.side].id).colour
            found.append(Tag(game.grid.hexes[place], player.name, colour, player == up))
    return found


class Tags(QWidget):
    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self.tags: list[Tag] = []
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(view.viewport().geometry())
        view.viewport().installEventFilter(self)
        self.show()

    def show_tags(self, tags: list[Tag]) -> None:
        if tags != self.tags:
            self.tags = tags
            self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._view.viewport().geometry())
        return False

    def _paint_objectives(self, painter: QPainter) -> None:
        """From afar, the map's own medals are specks."""
        view = self._view
        for place in (place for medal in view.scenario.medals for place in medal.at):
            middle = QPointF(view.point_of(place))
            half = (view.point_of(place.step(Direction.E)).x() - middle.x()) / 2
            if half < _SMALL_HEX:
                with ink.moved(painter, middle + QPointF(half * 0.7, -half * 0.4)):
                    ink.fill(painter, ink.star(8), _GOLD, "#23272b", 1.2)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, placed = self._view, list[tuple[Tag, str, QRectF]]()
        with QPainter(self) as painter:
            ink.sharpen(painter)
            self._paint_objectives(painter)
            units = [QPointF(view.point_of(unit.at)) for unit in view.scenario.units]
            for tag in sorted(self.tags, key=lambda tag: tag.at):
                middle = QPointF(view.point_of(tag.at))
                half = (view.point_of(tag.at.step(Direction.E)).x() - middle.x()) / 2
                text = ink.elided(tag.text, _TYPE, _WIDEST)
                width = ink.text_width(text, _TYPE) + 10
                box = QRectF(middle.x() - width / 2, middle.y() - half - _HIGH, width, _HIGH)
                counter = QRectF(-0.7 * half, -0.7 * half, 1.4 * half, 1.4 * half)
                taken = [*map(counter.translated, units), *(other for _, _, other in placed)]
                while any(map(box.intersects, taken)):
                    box.translate(0, -3)
                placed.append((tag, text, box))
                ends = [QPointF(middle.x(), box.bottom()), middle - QPointF(0, half * 0.7)]
                ink.stroke(painter, ink.chain(ends), "#23272b", 1.2)
            # After all the lines, so that none strikes out a name in a pile.
            for tag, text, box in placed:
                shape = ink.rounded(box.x(), box.y(), box.width(), box.height(), 4)
                ink.fill(painter, shape, tag.colour, *((_GOLD, 2.2) if tag.is_up else ("#23272b", 0.8)))
                ink.text(painter, text, box.center().x(), box.center().y(), _TYPE, ink.legible_on(tag.colour))
