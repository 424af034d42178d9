"""What is wrong with the scenario, as of the last check."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, SignalInstance
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLayout,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.art.marks import Flag, Mark
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document, Selection
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import label, literal, tip
from hexwright.editor.widgets.layouts import column
from hexwright.editor.widgets.views import keeping_place
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import Problem, Severity
from hexwright.schema.edits.entries import TABLES
from hexwright.schema.edits.keyed import apply_fix
from hexwright.schema.edits.versions import RULE_FIELDS

_ORDER: dict[Severity, int] = {"error": 0, "warning": 1, "note": 2}
_MEANING = {"error": "Error: it stops play.", "warning": "Warning: odd, but playable.", "note": "Note."}
_COLOURS = {"error": "#e5483b", "warning": "#d98c0a", "note": "#3b8fe8"}
_PANEL_FOR = {"reinforcements": "reinforcements", "text": "briefing", "about": "briefing"}
MESSAGE, HEX, LINE, FIX = range(4)
Index = QModelIndex | QPersistentModelIndex


def _icon(severity: Severity) -> QIcon:
    pixmap = tool_icon(severity).pixmap(QSize(64, 64), 1.0)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), _COLOURS[severity])
    return QIcon(pixmap)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.problems: list[Problem] = []
        self._icons = {severity: _icon(severity) for severity in _ORDER}

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.problems)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return FIX + 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        problem = self.problems[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return (
                " ".join(problem.message.split()),
                problem.hex.label if problem.hex and min(problem.hex) >= 0 else "",
                f"line {problem.line}" if problem.line else "",
                problem.fix.label if problem.fix else "",
            )[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{problem.message}\n{_MEANING[problem.severity]}")
        if role == Qt.ItemDataRole.DecorationRole and index.column() == MESSAGE:
            return self._icons[problem.severity]
        return None


class _FixButton(QStyledItemDelegate):
    """Painted, since a broken file can have thousands of problems."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel)
        self._panel = panel

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics = self._panel.fontMetrics()
        return QSize(
            min(metrics.horizontalAdvance(index.data()) + 26, 280) * bool(index.data()), metrics.height() + 10
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        style, rect = self._panel.style(), option.rect
        style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget)
        if index.data():
            button = QStyleOptionButton()
            button.rect, button.palette = rect.adjusted(2, 1, -2, -1), option.palette
            button.text = literal(
                option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, rect.width() - 12)
            )
            button.state = QStyle.StateFlag.State_Enabled | QStyle.StateFlag.State_Raised
            style.drawControl(QStyle.ControlElement.CE_PushButton, button, painter)


class ProblemList(QTreeView):
    """Errors come first. A click goes to a problem, or on its button applies its fix."""

    def __init__(self, go_to: Callable[[Problem], object], fix: Callable[[Problem], object]) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.rows, self._go_to, self._fix = _Model(self), go_to, fix
        self.setAccessibleName("Problems")
        self.setModel(self.rows)
        self.setItemDelegateForColumn(FIX, _FixButton(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        # The map must not jump when the first problem appears.
        self.setMinimumHeight(24)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setResizeContentsPrecision(30)
        self.header().setSectionResizeMode(MESSAGE, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._clicked)
        self.activated.connect(lambda index: go_to(self.rows.problems[index.row()]))

    def _clicked(self, index: QModelIndex) -> None:
        problem = self.rows.problems[index.row()]
        (self._fix if index.column() == FIX and problem.fix else self._go_to)(problem)

    def show_problems(self, problems: Iterable[Problem]) -> bool:
        """Whether they differ from those on show."""
        ordered = sorted(problems, key=lambda problem: _ORDER[problem.severity])
        if differ := ordered != self.rows.problems:
            with keeping_place(self):
                self.rows.beginResetModel()
                self.rows.problems = ordered
                self.rows.endResetModel()
                for each in (HEX, LINE, FIX):
                    self.resizeColumnToContents(each)
        return differ


class Problems(Panel):
    id = "problems"
    title = "Problems"
    area = "bottom"
    _current: Problem | None = None

    @property
    def problems(self) -> list[Problem]:
        return sorted(self.document.problems, key=lambda problem: _ORDER[problem.severity])

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        return (document.problems_changed,)

    def build(self) -> QLayout:
        self._list = ProblemList(self.go_to, self.fix)
        self._none = label(role="quiet", align="centre")
        return column(self._list, self._none)

    def follow(self) -> None:
        count = len(self.document.problems)
        self.setWindowTitle(f"{self.title} ({count:,})" if count else self.title)

    def marks(self) -> Iterable[Mark]:
        worst: dict[Hex, Severity] = {}
        for problem in self.problems:
            if problem.hex and problem.hex in self.scenario.board:
                worst.setdefault(problem.hex, problem.severity)
        return [Flag(place, severity) for place, severity in worst.items()]

    def refresh(self) -> None:
        problems = self.problems
        if self._list.show_problems(problems):
            with keeping_place(self._list):
                self._pick_current()
        self._list.setVisible(bool(problems))
        self._none.setVisible(not problems)
        self._none.setText(
            "No problems. It is ready to play." if self.document.problems_are_current else "Checking…"
        )

    def _pick_current(self) -> None:
        """An edit above it in the file changes a problem's line, and it is still the same one."""
        for row, problem in enumerate(self._list.rows.problems):
            if self._current and replace(problem, line=self._current.line) == self._current:
                self._current = problem
                self._list.setCurrentIndex(self._list.rows.index(row, MESSAGE))
                return

    def commands(self) -> Iterable[Command]:
        run, has_any = self._next, lambda: bool(self.document.problems)
        yield Command("next-problem", "Go to the Next Problem", run, "Rules", 90, "F8", enabled=has_any)
        hint = "Apply the remedy that is offered for the problem that you went to."
        fix, can_fix = lambda: self.fix(self._current) if self._current else None, self._can_fix
        yield Command("fix-problem", "Fix This Problem", fix, "Rules", 90, "Ctrl+.", "", hint, can_fix)

    def _can_fix(self) -> bool:
        return bool(self._current and self._current.fix and self._current in self.document.problems)

    def _next(self) -> None:
        problems = self.problems
        position = problems.index(self._current) + 1 if self._current in problems else 0
        self.go_to(problems[position % len(problems)])

    def go_to(self, problem: Problem) -> None:
        self._current = problem
        field, position = (*problem.path, None, None)[:2]
        picked = field in (*TABLES, "reinforcements") and self.document.problems_are_current
        entry = (str(field), position) if picked and isinstance(position, int) else None
        self.document.select(Selection(frozenset([problem.hex] if problem.hex else []), entry))
        if self.document.selection.hexes and problem.hex and (view := self.shell.view):
            view.centre_on_hex(problem.hex)
        if field in RULE_FIELDS and "mode-rules" in self.shell.commands and self.shell.switch_mode("rules"):
            self.document.sought.emit(problem.path)
        else:
            self.shell.show_dock(_PANEL_FOR.get(str(field), "inspector"))
        self.shell.status(problem.message)
        self.catch_up()
        if self.layout():
            self._pick_current()
        self.shell.commands.refresh()

    def fix(self, problem: Problem) -> None:
        # A fix names its entry by position, which an edit since the check may have changed.
        if not self.document.problems_are_current:
            self.shell.status("The scenario is being checked again. Try in a moment.")
        elif problem.fix:
            selection = Selection(self.document.selection.hexes)
            self.document.edit(
                f"Fix: {problem.fix.label}", apply_fix(self.scenario, problem.fix), selection=selection
            )
