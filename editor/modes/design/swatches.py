"""The palette's buttons, in sections that fold. They are updated in place, so the palette never jumps."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from hexwright.editor.modes.design.catalogue import Category, key_for
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.widgets.basic import discard, emphasised, literal
from hexwright.editor.widgets.layouts import column, row
from hexwright.engine.base.words import sentence

CELL = 38
_ICON, _NAMED_ICON, _NAMED_HEIGHT, _NAMED_WIDTH = 34, 26, 30, 200
STYLE = """
QToolButton { border: 2px solid transparent; border-radius: 6px; padding: 0; background: transparent; }
QToolButton:hover, QToolButton:focus { border-color: palette(mid); }
QToolButton:checked { border-color: palette(highlight); background: palette(base); }
QToolButton[side="true"] { border-width: 1px; border-radius: 4px; padding: 0 2px; }
QToolButton[heading="true"] { border: none; }
"""


class Swatch(QToolButton):
    item: Item

    def __init__(self, section: "Section", parent: QWidget) -> None:
        super().__init__(parent)
        self._section = section
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: section.picked.emit(self.item))

    def show_item(self, item: Item, state: DesignState, *, named: bool) -> None:
        self.item = item
        name, key = item.name(state), key_for(state, item)
        key = f" &nbsp;{key}" if key else ""
        self.setAccessibleName(name)
        self.setToolTip(f"<b>{escape(name)}</b>{key}<br>{escape(sentence(item.rule(state)))}")
        self.setIcon(item.icon(state))
        self.setIconSize(QSize(1, 1) * (_NAMED_ICON if named else _ICON))
        self.setText(literal(name) * named)
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if named else style.ToolButtonIconOnly)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._section.hovered.emit(self.item)
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._section.hovered.emit(None)
        super().leaveEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._section.menu_asked.emit(self.item, event.globalPos())


class _Rows(QWidget):
    """Swatches in as many rows as its width needs."""

    def __init__(self) -> None:
        super().__init__()
        self.swatches: list[Swatch] = []
        self.named = False

    def arrange(self) -> None:
        across = max(1, self.width() // (_NAMED_WIDTH if self.named else CELL))
        width, height = (self.width() // across, _NAMED_HEIGHT) if self.named else (CELL, CELL)
        for index, swatch in enumerate(self.swatches):
            swatch.setGeometry(index % across * width, index // across * height, width, height)
        self.setFixedHeight(-(-len(self.swatches) // across) * height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


class Section(QWidget):
    picked = Signal(object)
    hovered = Signal(object)
    menu_asked = Signal(object, QPoint)
    side_chosen = Signal(str)
    fold_asked = Signal()

    def __init__(self, state: DesignState) -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self._heading = QToolButton()
        self._heading.setProperty("heading", True)
        self._heading.setFont(emphasised(self.font(), True, 0.92))
        self._heading.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._heading.setToolTip("Click to fold or unfold.")
        self._heading.setFixedHeight(self._heading.fontMetrics().height() + 2)
        self._heading.setMinimumWidth(1)
        self._heading.clicked.connect(self.fold_asked)
        self._sides = QButtonGroup(self)
        self._sides.buttonClicked.connect(lambda button: self.side_chosen.emit(button.property("id")))
        self._top, self._rows = row(self._heading, None, spacing=0), _Rows()
        self.setLayout(column(self._top, self._rows, spacing=0))

    @property
    def swatches(self) -> Sequence[Swatch]:
        return self._rows.swatches

    def show_category(self, category: Category, *, folded: bool, named: bool) -> None:
        state, scenario = self._state, self._state.scenario
        count = f" ({len(category.items)})" * folded
        self._heading.setText(f"{'▸' if folded else '▾'} {literal(category.title)}{count}")
        self._heading.setAccessibleName(category.title)
        self._show_sides(category.title, category.sided and not folded)
        self._rows.setVisible(not folded)
        looks = [(side.id, side.title, side.colour, side.country, side.seat) for side in scenario.sides]
        wanted = (category.items, state.rules, looks, scenario.board.face, named)
        if folded or wanted == self._shown:
            return
        self._shown, self._rows.named, swatches = wanted, named, self._rows.swatches
        while len(swatches) > len(category.items):
            discard(swatches.pop())
        swatches += [Swatch(self, self._rows) for _ in category.items[len(swatches) :]]
        for swatch, item in zip(swatches, category.items, strict=True):
            swatch.show_item(item, state, named=named)
            swatch.show()
        self._rows.arrange()

    def _show_sides(self, title: str, is_sided: bool) -> None:
        sides = (
            {side.id: side.title for side in self._state.scenario.sides} | {"": "Both"} if is_sided else {}
        )
        for spare in self._sides.buttons()[len(sides) :]:
            self._sides.removeButton(spare)
            discard(spare)
        while len(self._sides.buttons()) < len(sides):
            made = QToolButton()
            made.setCheckable(True)
            made.setFont(emphasised(self.font(), False, 0.92))
            made.setProperty("side", True)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._sides.addButton(made)
            self._top.addWidget(made)
        for button, (side, name) in zip(self._sides.buttons(), sides.items(), strict=True):
            button.setProperty("id", side)
            button.setChecked(side == self._state.side)
            button.setText(literal(button.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 56)))
            button.setToolTip(f"<p>{title} for {escape(name if side else 'both sides')} (X)</p>")
