"""The undo history: click a step to go back or forward to it."""

from PySide6.QtWidgets import QFrame, QLayout, QUndoView

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.layouts import column


class History(Panel):
    id = "history"
    title = "History"
    area = "bottom"

    def build(self) -> QLayout:
        self._list = QUndoView(emptyLabel="As it was opened", cleanIcon=tool_icon("save"))
        self._list.setAccessibleName("Undo history")
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setMinimumHeight(24)
        self._list.setUniformItemSizes(True)
        return column(self._list)

    def refresh(self) -> None:
        if self._list.stack() is not self.document.history:
            self._list.setStack(self.document.history)
        self._list.scrollTo(self._list.currentIndex())
