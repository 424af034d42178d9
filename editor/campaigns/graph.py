"""A campaign's battles and links on the screen."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPathStroker,
    QPixmap,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from hexwright.editor.art import ink
from hexwright.editor.art.thumbnails import thumbnail
from hexwright.editor.export.campaign_tree import PICTURE, PLAIN, Look, Tree
from hexwright.editor.modes.balance.widgets import inks_of
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import KeyPath
from hexwright.schema.edits.campaigns import with_battle
from hexwright.schema.model.campaigns import END, Campaign
from hexwright.schema.model.scenario import Scenario

_MARGIN = 26
_SMALLEST_FIT, _LARGEST_FIT, _ZOOMS = 0.5, 1.25, (0.2, 2.0)
_HANDLE = 11
_SNAP = 4

_pictures: dict[int, tuple[Scenario, QPixmap]] = {}
"""By each scenario's identity, since hashing one is slow."""
_MOST_PICTURES = 120


class Graph(QGraphicsView):
    """It fits the whole campaign in, until the user zooms."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Battles and links")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.tree = Tree(Campaign(), None, None)
        self._plan: Plan | None = None
        self._fits = True
        # The maps are drawn one at a time, once the page is up.
        self._drawing = QTimer(self, singleShot=True, interval=10)
        self._drawing.timeout.connect(self._draw_next)

    def show_campaign(
        self,
        campaign: Campaign,
        plan: Plan | None,
        context: Context | None,
        looks: Mapping[KeyPath, Look] = PLAIN,
    ) -> None:
        self._plan, self.tree = plan, Tree(campaign, plan, context, looks)
        self._drawing.start()
        self._frame()

    def _frame(self) -> None:
        extent = self.tree.extent.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        self.setSceneRect(extent)
        if self._fits:
            room = self.maximumViewportSize()
            scale = min((room.width() - 4) / extent.width(), (room.height() - 4) / extent.height())
            scale = max(_SMALLEST_FIT, min(_LARGEST_FIT, scale))
            self.setTransform(QTransform.fromScale(scale, scale))
        self.viewport().update()

    def fit(self) -> None:
        self._fits = True
        self._frame()

    def zoom_by(self, factor: float) -> None:
        scale = max(_ZOOMS[0], min(_ZOOMS[1], self.transform().m11() * factor))
        self._fits = False
        self.setTransform(QTransform.fromScale(scale, scale))

    @property
    def busy(self) -> bool:
        return self._drawing.isActive()

    def stop(self) -> None:
        self._drawing.stop()

    def _draw_next(self) -> None:
        scenarios = self._plan.scenarios.values() if self._plan else ()
        if scenario := next((each for each in scenarios if id(each) not in _pictures), None):
            if len(_pictures) >= _MOST_PICTURES:
                del _pictures[next(iter(_pictures))]
            _pictures[id(scenario)] = scenario, thumbnail(scenario, PICTURE.toSize(), 2)
            self._drawing.start()
            self.viewport().update()

    def _paint_map(self, painter: QPainter, number: int, box: QRectF) -> None:
        scenario = self._plan.scenarios.get(self.tree.campaign.battles[number].id) if self._plan else None
        if known := _pictures.get(id(scenario)):
            painter.drawPixmap(box, known[1], QRectF(known[1].rect()))
        else:
            painter.fillRect(box, self.palette().window())

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().base())
        paper = self.palette().toolTipBase().color().name()
        self.tree.paint(painter, inks_of(self, colours_of(self._plan)), paper, self._paint_map)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y())
        else:
            super().wheelEvent(event)


def colours_of(plan: Plan | None) -> Scenario:
    """A scenario whose sides have the campaign's colours, in its order."""
    return next((fixture.scenario for fixture in plan.fixtures.values()), Scenario()) if plan else Scenario()


class EditableGraph(Graph):
    """Drag a battle to move it, and its handle to link it. The arrow keys go from one part to the next."""

    picked = Signal(object)
    opened = Signal()
    moved = Signal(object, object)
    """The campaign with a battle in a new place, and a token that is the same throughout one drag."""
    linked = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.selection: KeyPath = ()
        self._held: tuple[int, QPointF, QPoint] | None = None
        """The battle that is being dragged, where it is held, and where on the screen the drag began."""
        self._linking: tuple[int, QPointF] | None = None

    def handle_of(self, number: int) -> QPointF:
        return self.tree.boxes["battles", number].topRight() + QPointF(0, 2 * _HANDLE)

    def _handle_at(self, point: QPointF) -> int | None:
        near = (n for n in range(len(self.tree.boxes)) if (self.handle_of(n) - point).manhattanLength() < 24)
        return next(near, None)

    def _part_at(self, point: QPointF) -> KeyPath:
        stroker, arrows = QPainterPathStroker(), self.tree.arrows.items()
        stroker.setWidth(14)
        found = [path for path, box in reversed(self.tree.boxes.items()) if box.contains(point)]
        found += [path for path, arrow in arrows if arrow.label.contains(point)]
        lines = (path for path, arrow in arrows if stroker.createStroke(arrow.line).contains(point))
        return found[0] if found else next(lines, ())

    def _frame(self) -> None:
        # The picture must not slide from under a drag.
        if self._held:
            self.viewport().update()
        else:
            super()._frame()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        accent, white = (
            brush.color().name() for brush in (self.palette().accent(), self.palette().highlightedText())
        )
        for number in range(len(self.tree.boxes)):
            at = self.handle_of(number)
            ink.dot(painter, at.x(), at.y(), _HANDLE, accent)
            ink.stroke(
                painter, ink.chain([at + QPointF(-2, -5), at + QPointF(3, 0), at + QPointF(-2, 5)]), white, 2
            )
        if self._linking:
            number, to = self._linking
            ink.stroke(painter, ink.chain([self.handle_of(number), to]), accent, 2.5, dash=(3, 2))
            if box := self.tree.boxes.get(self._part_at(to)):
                ink.stroke(painter, ink.rounded(box.x(), box.y(), box.width(), box.height(), 7), accent, 3)
            else:
                paper = self.palette().base().color().name()
                ink.text(painter, "The end", to.x(), to.y() - 16, ink.Type(14), accent, paper)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        screen = event.position().toPoint()
        point, is_left = self.mapToScene(screen), event.button() == Qt.MouseButton.LeftButton
        if is_left and (number := self._handle_at(point)) is not None:
            self._linking = number, point
            return
        self.picked.emit(path := self._part_at(point))
        if is_left and path in self.tree.boxes:
            self._held = int(path[1]), point - self.tree.boxes[path].topLeft(), QPoint(screen)
        elif not path:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        screen = event.position().toPoint()
        point, campaign = self.mapToScene(screen), self.tree.campaign
        if self._linking:
            self._linking = self._linking[0], point
            self.viewport().update()
        elif self._held and self._held[0] < len(campaign.battles):
            number, grip, start = self._held
            if (screen - start).manhattanLength() > _SNAP:
                at = tuple(_SNAP * round(each / _SNAP) for each in ((point - grip).x(), (point - grip).y()))
                self.moved.emit(with_battle(self.pinned(), campaign.battles[number].id, position=at), start)
        elif event.buttons():
            super().mouseMoveEvent(event)
        else:
            is_handle, shapes = self._handle_at(point) is not None, Qt.CursorShape
            over = shapes.PointingHandCursor if self._part_at(point) else shapes.OpenHandCursor
            self.viewport().setCursor(shapes.CrossCursor if is_handle else over)
            self.setToolTip("Drag to the battle that follows, or to an empty place for the end." * is_handle)

    def pinned(self) -> Campaign:
        """With every battle fixed where it now is, so that none jumps when another is moved or added."""
        campaign = self.tree.campaign
        for battle, box in zip(campaign.battles, self.tree.boxes.values(), strict=False):
            campaign = with_battle(campaign, battle.id, position=(round(box.x()), round(box.y())))
        return campaign

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        linking, self._linking, self._held = self._linking, None, None
        point, battles = self.mapToScene(event.position().toPoint()), self.tree.campaign.battles
        super().mouseReleaseEvent(event)
        if linking and linking[0] < len(battles) and self._handle_at(point) != linking[0]:
            path = self._part_at(point)
            self.linked.emit(
                battles[linking[0]].id, battles[int(path[1])].id if path in self.tree.boxes else END
            )
        self._frame()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._part_at(self.mapToScene(event.position().toPoint())) in self.tree.boxes:
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        step = {keys.Key_Right: 1, keys.Key_Down: 1, keys.Key_Left: -1, keys.Key_Up: -1}.get(
            keys(event.key())
        )
        parts = sorted([*self.tree.boxes, *self.tree.arrows])
        if step and parts:
            place = parts.index(self.selection) + step if self.selection in parts else 0
            self.picked.emit(path := parts[place % len(parts)])
            self.ensureVisible(self.tree.boxes.get(path) or self.tree.arrows[path].label)
        elif event.key() in (keys.Key_Return, keys.Key_Enter) and self.selection in self.tree.boxes:
            self.opened.emit()
        elif event.key() == keys.Key_Escape:
            self._linking = None
            self.picked.emit(())
            self.viewport().update()
        else:
            super().keyPressEvent(event)
