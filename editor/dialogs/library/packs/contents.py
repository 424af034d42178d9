"""The pack builder's list of files, in order."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexwright.editor.widgets.basic import tip
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.documents import WrongKind, kind_of, read_source
from hexwright.schema.opening import open_scenario

_PATH = Qt.ItemDataRole.UserRole


def _described(path: Path) -> str:
    """Raises `FileError` if it is nothing that a pack can hold."""
    try:
        return open_scenario(path).scenario.title
    except WrongKind:
        source = read_source(path)
        if (kind := kind_of(source, path)) == "pack":
            raise
        return f"{source.data.get('name') or path.stem} ({kind.replace('-', ' ')})"


class Contents(QListWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Contents")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.model().rowsMoved.connect(self.edited)
        delete = QShortcut(QKeySequence(Qt.Key.Key_Delete), self, self.take_out)
        delete.setKeys([delete.key(), QKeySequence(Qt.Key.Key_Backspace)])
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)

    @property
    def paths(self) -> list[Path]:
        return [Path(self.item(row).data(_PATH)) for row in range(self.count())]

    def add(self, paths: Iterable[Path]) -> list[FileError]:
        """Gives what was wrong with those that were left out."""
        faults, there = [], {path.resolve() for path in self.paths}
        for path in paths:
            try:
                if path.resolve() not in there:
                    title = " ".join(_described(path).split())[:200]
                    item = QListWidgetItem(f"{title}  —  {path.name}", self)
                    item.setData(_PATH, str(path.absolute()))
                    item.setToolTip(tip(str(path)))
                    item.setSizeHint(QSize(0, self.fontMetrics().height() + 10))
                    there.add(path.resolve())
            except FileError as error:
                faults.append(error)
        self.edited.emit()
        return faults

    def take_out(self) -> None:
        for item in self.selectedItems():
            self.takeItem(self.row(item))
        self.edited.emit()

    def shift(self, by: int) -> None:
        now = self.currentRow()
        if now >= 0 and 0 <= now + by < self.count():
            self.insertItem(now + by, self.takeItem(now))
            self.clearSelection()
            self.setCurrentRow(now + by)
            self.edited.emit()
