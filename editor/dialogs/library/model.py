"""The scenarios that the library shows, as a model. What is not known yet is filled in a little at a time."""

import time
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap

from hexwright.editor.dialogs.library.catalogue import Catalogue, Item, plain
from hexwright.editor.dialogs.library.pictures import draw_picture, kept_picture
from hexwright.editor.widgets.basic import tip

K = TypeVar("K")
V = TypeVar("V")
Index = QModelIndex | QPersistentModelIndex

_SLICE = 0.03
"""Seconds of reading before the event loop runs again."""
_MOST_PICTURES = 80
"""In memory, and waiting to be drawn. It is more than can be seen at once."""
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Filter:
    collection: str = ""
    search: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    """Fields of a summary, each with the value that it must have."""
    by_title: bool = False
    campaigns: bool = True

    def set_filter(self, items: list[Item]) -> list[Item]:
        words = plain(self.search).split()
        found = [
            item
            for item in items
            if self.collection in ("", item.collection) and item.matches(words)
            if self.campaigns or item.kind == "scenario"
            if all(getattr(item.summary, field) == value for field, value in self.facts)
        ]
        if self.by_title:
            found.sort(key=lambda item: plain(item.summary.title))
        elif words:
            found.sort(key=lambda item: not all(word in plain(item.summary.title) for word in words))
        return found


def _put_last(pictures: dict[K, V], key: K, value: V) -> None:
    pictures[key] = value
    if len(pictures) > _MOST_PICTURES:
        del pictures[next(iter(pictures))]


class ScenarioModel(QAbstractListModel):
    details_loaded = Signal()
    """More is known of the scenarios."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.catalogue, self.wanted = Catalogue(), Filter()
        self.shown: list[Item] = []
        self._unread: list[Item] = []
        self._wanted: dict[Item, float] = {}
        self._held: dict[tuple[Item, float], QPixmap] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)
        self._list_items()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def reload(self) -> None:
        self.catalogue.look()
        self._list_items()

    def _list_items(self) -> None:
        self._unread = [item for item in reversed(self.catalogue.items) if not item.is_read]
        self._wanted.clear()
        self.set_filter(self.wanted)
        self._timer.start()

    def set_filter(self, wanted: Filter) -> None:
        self.wanted = wanted
        if (shown := wanted.set_filter(self.catalogue.items)) != self.shown:
            self.beginResetModel()
            self.shown = shown
            self.endResetModel()

    def stop(self) -> None:
        self._timer.stop()
        self.catalogue.save()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.shown[index.row()].summary.title
        if role == Qt.ItemDataRole.ToolTipRole:
            summary = self.shown[index.row()].summary
            return tip("\n".join(filter(None, (summary.title, summary.subtitle, summary.fault))))
        return None

    def picture(self, item: Item, ratio: float) -> QPixmap | None:
        """An item's picture. If it has yet to be drawn, that is done soon."""
        if item.summary.fault:
            return None
        if picture := self._held.pop((item, ratio), None) or kept_picture(item, ratio):
            _put_last(self._held, (item, ratio), picture)
        else:
            _put_last(self._wanted, item, ratio)
            self._timer.start()
        return picture

    def _work(self) -> None:
        done = set()
        if self._wanted:
            done.add(item := next(iter(self._wanted)))
            ratio = self._wanted.pop(item)
            if picture := draw_picture(self.catalogue, item, ratio):
                _put_last(self._held, (item, ratio), picture)
        deadline = time.monotonic() + _SLICE
        while self._unread and time.monotonic() < deadline:
            if not (item := self._unread.pop()).is_read:
                self.catalogue.read(item)
                done.add(item)
        self.set_filter(self.wanted)
        for index in (self.index(row) for row, item in enumerate(self.shown) if item in done):
            self.dataChanged.emit(index, index)
        self.details_loaded.emit()
        if self._wanted or self._unread:
            self._timer.start()
        else:
            self.catalogue.save()
