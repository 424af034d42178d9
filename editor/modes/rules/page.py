"""What the workbench's pages share."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette, QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QListWidget,
    QMenu,
    QSizePolicy,
    QWidget,
)

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.widgets.basic import icon_button, list_box, small_menu
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Problem

ERROR, WARNING, GOOD = "#e5483b", "#d98c0a", "#3d9a50"


class Page(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.controller = controller

    def refresh(self) -> None:
        """Bring the widgets up to date. Only the page in front is asked to."""
        raise NotImplementedError

    def reveal(self, path: KeyPath) -> None:
        """Go to something on the page, by the rest of its key path."""


def side_list(name: str, width: int, icons: int = 16) -> QListWidget:
    made = list_box(name)
    made.setObjectName(name.lower())
    made.setFixedWidth(width)
    made.setIconSize(QSize(icons, icons))
    made.setStyleSheet("QListWidget::item { padding: 3px 2px; }")
    return made


def card(*parts: QWidget) -> QFrame:
    made = QFrame()
    made.setObjectName("card")
    made.setLayout(column(*parts, margin=9, spacing=4))
    return made


class ItemCard(QFrame):
    """One of a list of forms, with a menu of more and a button that removes it."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")

    @staticmethod
    def with_buttons(
        part: QWidget, fill: Callable[[QMenu], object], remove: Callable[[], object], margin: int = 0
    ) -> QBoxLayout:
        line = row(Grow(part), margin=margin, spacing=0)
        for button in (small_menu("⋯", "More settings", fill), icon_button("close", "Remove", remove)):
            line.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
        return line


def reflowed(text: str) -> str:
    """A file's lines are broken for its own width."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))


def problem_colour(problems: list[Problem]) -> str:
    """The colour for something that has these problems, if any."""
    severities = {problem.severity for problem in problems}
    return ERROR if "error" in severities else WARNING if "warning" in severities else ""


def dot(colour: str) -> QIcon:
    """With no colour, it only keeps the room for one."""
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    if colour:
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(8, 8, 32, 32)
    return QIcon(pixmap)


class ChanceBar(QLabel):
    """A percentage, over a bar of that length."""

    def __init__(self) -> None:
        super().__init__()
        self._chance = 0.0
        self.setIndent(5)
        self.setMinimumWidth(90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_chance(self, chance: float) -> None:
        self._chance = chance
        self.setText(f"{chance:.1%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self.palette().color(QPalette.ColorRole.Link)
            colour.setAlpha(80)
            painter.fillRect(0, 3, round(self.width() * self._chance), self.height() - 6, colour)
        super().paintEvent(event)
