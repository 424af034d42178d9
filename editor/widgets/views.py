"""Bringing a list or a text up to date without losing the user's place in it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
)


def rows_of(view: QListWidget, count: int) -> list[QListWidgetItem]:
    """So many items to fill in. Those that it has are used again, and so stay selected."""
    while view.count() > count:
        view.takeItem(count)
    return [view.item(row) or QListWidgetItem(view) for row in range(count)]


@contextmanager
def keeping_place(view: QAbstractScrollArea) -> Iterator[None]:
    """Refill a view in here. It stays scrolled as it was, with the same groups open or its cursor in place."""
    scrolled = [(bar, bar.value()) for bar in (view.verticalScrollBar(), view.horizontalScrollBar())]
    opened = {item.text(0) for item in _groups(view) if item.isExpanded()}
    position = view.textCursor().position() if isinstance(view, QPlainTextEdit) else 0
    yield
    for item in _groups(view):
        if item.text(0) in opened:
            item.setExpanded(True)
    if isinstance(view, QAbstractItemView):
        view.doItemsLayout()
    elif isinstance(view, QPlainTextEdit):
        cursor = view.textCursor()
        cursor.setPosition(min(position, view.document().characterCount() - 1))
        view.setTextCursor(cursor)
    for bar, value in scrolled:
        bar.setValue(value)


def _groups(view: QAbstractScrollArea) -> Iterator[QTreeWidgetItem]:
    if isinstance(view, QTreeWidget):
        yield from filter(None, map(view.topLevelItem, range(view.topLevelItemCount())))
