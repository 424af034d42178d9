"""How the Reinforcements panel draws its groups, their chances, and their arrows on the map."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hexwright.editor.art import captions, counters, geometry
from hexwright.editor.art.icons import side_colour
from hexwright.editor.art.marks import GOLD, WHITE, Arrow, Chip, Mark, Outline
from hexwright.editor.art.sprites import Box
from hexwright.editor.widgets.basic import emphasised
from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.model.scenario import Group, Scenario

CARD_HEIGHT = 58
_ICON = 28
_MOST_ARROWS = 3
_CLEARANCE = 22
_COUNTER = Box(-counters.FOOT, -counters.FOOT, counters.FOOT, counters.FOOT)
_NAMED_FOR_ARRIVAL = re.compile(r"(.+): (deployment|(paradrop on |roll \d+\+ from )?turn \d+)")
"""As the groups of an imported order of battle are."""
Index = QModelIndex | QPersistentModelIndex


def _deploying(scenario: Scenario) -> list[Group]:
    return [group for group in scenario.reinforcements if group.arrives == "deploy"]


def when(group: Group, scenario: Scenario) -> str:
    """When it comes, in a word or two."""
    order = _deploying(scenario)
    if len(order) > 1 and group in order:
        return f"deploys {order.index(group) + 1} of {len(order)}"
    return {
        "turn": f"turn {group.turn}",
        "roll": f"on a {group.needs}+",
        "paradrop": f"drop, turn {group.turn}",
        "zone-taken": "zone taken",
        "deploy": "deploys",
        "called": "when called",
    }[group.arrives] + " or later" * bool(group.condition and group.arrives in ("turn", "paradrop"))


def caption(group: Group, scenario: Scenario) -> str:
    """Its name on the map, and when it comes unless the name says so."""
    comes, named = when(group, scenario), _NAMED_FOR_ARRIVAL.fullmatch(group.title)
    title = named[1] if named else group.title
    title = title if len(title) <= 18 else title[:17] + "…"
    if named:
        return f"{title}: {comes}"
    return title if title.lower().endswith(comes) else f"{title} · {comes}"


@dataclass(frozen=True)
class Card:
    title: str
    when: str
    colour: QColor
    icons: Sequence[QIcon]
    units: int


class CardDelegate(QStyledItemDelegate):
    """Draws the `Card` that an item holds."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, CARD_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card: Card = index.data(Qt.ItemDataRole.UserRole)
        palette, box = option.palette, option.rect.adjusted(1, 1, -1, -3)
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(palette.base())
        painter.setPen(palette.color(QPalette.ColorRole.Highlight if chosen else QPalette.ColorRole.Mid))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        if chosen:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        painter.fillRect(QRect(box.left() + 6, box.top() + 7, 3, box.height() - 14), card.colour)
        line = QRect(box.left() + 15, box.top() + 4, box.width() - 23, 18)
        painter.setPen(palette.color(QPalette.ColorRole.PlaceholderText))
        painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, card.when)
        shown = card.icons[: max(1, line.width() // _ICON - 1)]
        for position, icon in enumerate(shown):
            icon.paint(painter, QRect(line.left() + position * _ICON, line.bottom() + 2, _ICON, _ICON))
        rest = f" +{card.units - len(shown)}" if card.units > len(shown) else "" if shown else "No units yet"
        room = QRect(line.left() + len(shown) * _ICON, line.bottom() + 2, line.width(), _ICON)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, rest)
        line.setRight(line.right() - option.fontMetrics.horizontalAdvance(card.when) - 8)
        painter.setFont(emphasised(option.font))
        painter.setPen(palette.color(QPalette.ColorRole.Text))
        title = painter.fontMetrics().elidedText(card.title, Qt.TextElideMode.ElideRight, line.width())
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()


def percent(chance: float) -> str:
    """Never 100% for what can still fail."""
    return f"{min(round(chance * 100), 100 if chance == 1 else 99)}%"


class ChanceBars(QWidget):
    """The chance of having arrived, turn by turn."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(76)
        self.chances: dict[int, float] = {}

    def show_chances(self, chances: dict[int, float]) -> None:
        self.chances = chances
        self.setAccessibleName(", ".join(f"turn {turn}: {percent(c)}" for turn, c in chances.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, line, centred = self.width() / max(1, len(self.chances)), 16, Qt.AlignmentFlag.AlignCenter
        floor, palette = self.height() - line, self.palette()
        with QPainter(self) as painter:
            painter.setFont(emphasised(painter.font(), bold=False, scale=0.9))
            for position, (turn, chance) in enumerate(self.chances.items()):
                left, height = position * width, max(1, chance * (floor - line))
                painter.fillRect(QRectF(left + 4, floor - height, width - 8, height), palette.highlight())
                painter.setPen(palette.color(QPalette.ColorRole.WindowText))
                painter.drawText(QRectF(left, floor - height - line, width, line), centred, percent(chance))
                painter.setPen(palette.color(QPalette.ColorRole.PlaceholderText))
                painter.drawText(QRectF(left, floor, width, line), centred, str(turn))


def entry_hexes(scenario: Scenario, group: Group) -> list[Hex]:
    """Where a group comes on: its zone, or else its side's edge. A drop with no zone can be anywhere."""
    zone, side, board = scenario.zone(group.zone), scenario.side(group.side), scenario.board
    hexes: Sequence[Hex] = zone.hexes if zone else ()
    if side and not group.zone and group.arrives != "paradrop":
        hexes = board.row_hexes(0 if side.seat == "top" else board.rows - 1)
    return sorted(place for place in hexes if scenario.on_map(place))


def entry_marks(scenario: Scenario, picked: int | None) -> Iterator[Mark]:
    """Each group's name beside its entry hexes, with arrows that show it marching on, or where it is put down."""
    names = _place_names(scenario) if scenario.reinforcements else []
    deploying = _deploying(scenario)
    for position, group in enumerate(scenario.reinforcements):
        hexes = entry_hexes(scenario, group)
        chosen = position == picked
        # Deployment zones have their names, and many more would hide the map.
        if not hexes or (not chosen and group.zone and len(deploying) > 2 and group in deploying):
            continue
        middle = sum(map(geometry.centre, hexes), QPointF()) / len(hexes)
        hexes.sort(key=lambda place: geometry.length(geometry.centre(place) - middle))
        words = caption(group, scenario)
        box = captions.tag(words, WHITE, 0, style=captions.CHIP).box
        source = _free_hex_near(scenario, hexes, box, names)
        names.append(box.about(geometry.centre(source)))
        if chosen:
            yield Outline(tuple(hexes), GOLD)
        yield Chip(source, words, side_colour(scenario, group.side).darker(190).name(), "centre")
        start = geometry.centre(source)
        if source in hexes:
            continue
        # An arrow along the name's own row would strike it through.
        ends = (geometry.centre(place) for place in hexes if place.row != source.row)
        nearest = sorted(ends, key=lambda end: geometry.length(end - start))
        for end in nearest[: _MOST_ARROWS if chosen else 1]:
            # Clear of the name at one end, and of any unit at the other.
            clear = (end - start) * (_CLEARANCE / geometry.length(end - start))
            tail, head = start + clear, end - clear
            # Pointing at the board's edge, it would read as a withdrawal.
            if group.arrives not in ("deploy", "paradrop"):
                tail, head = head, tail
            yield Arrow(tail, head, GOLD if chosen else WHITE)


def _place_names(scenario: Scenario) -> list[QRectF]:
    """Where the map's own names are written."""
    pieces = {unit.at for unit in scenario.units} | {obstacle.at for obstacle in scenario.obstacles}
    feet = dict.fromkeys(pieces, counters.FOOT)
    return [
        captions.place_name(label.text, feet.get(label.at)).box.about(geometry.centre(label.at))
        for label in scenario.labels
    ]


def _free_hex_near(scenario: Scenario, hexes: list[Hex], box: Box, names: list[QRectF]) -> Hex:
    """A hex for a group's name, which fills a `box`: just outside its entry hexes, clear of units and names."""
    inside, first = set(hexes), hexes[0]
    last = scenario.board.last_col
    covers = {place: box.about(geometry.centre(place)) for place in disc(first, 3) if place in scenario.board}
    is_near = reduce(QRectF.united, covers.values()).intersects
    names = list(filter(is_near, names))
    units = [_COUNTER.about(geometry.centre(unit.at)) for unit in scenario.units if unit.at in covers]
    ends = [geometry.centre(place) for place in covers if place in inside]

    def placement_cost(place: Hex) -> tuple[int, ...]:
        start = geometry.centre(place)
        end = min(ends, key=lambda end: geometry.length(end - start))
        arrow = QRectF(start, (start + end * 2) / 3).normalized().adjusted(-1, -1, 1, 1)
        return (
            sum(map(covers[place].intersects, names)),
            place not in inside and end.y() == start.y(),
            sum(map(covers[place].intersects, units)),
            any(map(arrow.intersects, names + units)),
            place in inside,
            not 2 <= place.col <= last - 2,
            (2, 1, 3, 0).index(place.distance(first)),
            abs(place.col - first.col),
        )

    return min(covers, key=placement_cost)
