"""Finding a command by typing, and the list of shortcuts."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexwright.editor.shell.commands import MENUS, Command, CommandTable
from hexwright.editor.widgets.basic import emphasised, label
from hexwright.editor.widgets.layouts import column

_MOUSE = {
    "Paint, place or select": "Left button",
    "Erase, or open a menu": "Right button",
    "Pick what is on a hex": "Alt and left button",
    "Zoom at the pointer": "Wheel, or pinch",
    "Pan": "Middle button, Space and drag, or two fingers",
}
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def matches(table: CommandTable, query: str) -> list[Command]:
    """The commands that have every word: those that can run first, and then by how well the title fits."""
    words, phrase = query.casefold().split(), " ".join(query.casefold().split())

    def rank(command: Command) -> tuple[bool, ...]:
        title = command.title.casefold().rstrip("…")
        in_title = all(word in title for word in words)
        return (not table.can_run(command.id), title != phrase, not title.startswith(phrase), not in_title)

    def text(command: Command) -> str:
        return f"{command.title} {command.menu} {command.hint} {command.keys_text}".casefold()

    return sorted((command for command in table if all(word in text(command) for word in words)), key=rank)


def _tree(columns: int) -> QTreeWidget:
    tree = QTreeWidget(columnCount=columns)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.setStyleSheet("QTreeView::item { padding: 3px 4px; }")
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return tree


class CommandSearch(QDialog):
    def __init__(self, parent: QWidget, table: CommandTable) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find a command")
        self._table = table
        self._found: list[Command] = []
        self._query, self._list, self._hint = QLineEdit(), _tree(3), label(role="quiet")
        self._query.setPlaceholderText("Type what you want to do")
        self._query.textChanged.connect(self._search)
        self._query.returnPressed.connect(self._take)
        self._query.installEventFilter(self)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.itemClicked.connect(self._take)
        self._list.currentItemChanged.connect(self._show_hint)
        self._hint.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.setLayout(column(self._query, self._list, self._hint, margin=12, spacing=8))
        self.resize(600, 440)
        self._search("")

    @property
    def command(self) -> Command | None:
        position = self._list.currentIndex().row()
        return self._found[position] if 0 <= position < len(self._found) else None

    def _search(self, query: str) -> None:
        self._list.clear()
        self._found = matches(self._table, query)
        for command in self._found:
            item = QTreeWidgetItem(
                self._list, [command.title, command.menu.replace("/", " > "), command.keys_text]
            )
            item.setForeground(1, self.palette().brush(QPalette.ColorRole.PlaceholderText))
            item.setDisabled(not self._table.can_run(command.id))
        if self._found and self._table.can_run(self._found[0].id):
            self._list.setCurrentIndex(self._list.model().index(0, 0))
        self._show_hint()

    def _show_hint(self) -> None:
        self._hint.setText(self.command.hint if self.command else "No command that can be used now matches.")

    def _take(self) -> None:
        if self.command:
            self.accept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            return QCoreApplication.sendEvent(self._list, event)
        return False


class ShortcutList(QDialog):
    def __init__(self, parent: QWidget, table: CommandTable) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        groups = {"On the map": list(_MOUSE.items()), **{menu: [] for menu in MENUS}}
        for command in sorted(table, key=lambda command: command.section):
            if command.keys:
                keys = "  or  ".join(
                    each.toString(QKeySequence.SequenceFormat.NativeText) for each in command.keys
                )
                groups[command.menu.partition("/")[0] or "On the map"].append(
                    (command.title.rstrip("…"), keys)
                )
        tree = _tree(2)
        tree.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        for name, rows in groups.items():
            if rows:
                heading = QTreeWidgetItem(tree, [name])
                heading.setFont(0, emphasised(heading.font(0)))
                for each in rows:
                    QTreeWidgetItem(heading, list(each))
        tree.expandAll()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(tree, buttons, margin=12, spacing=10))
        self.resize(560, 620)
