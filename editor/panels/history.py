"""The undo history: click a step to go back or forward to it."""

from PySide6.QtWidgets import QFrame, QLayout, QUndoView

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import column


class History(Panel):
    id = "history"
    title = "History"
    area = "bottom"

    def build(self) -> QLayout:
        self._list = QUndoView()
        self._list.setAccessibleName("Undo history")
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setMinimumHeight(24)
        self._list.setUniformItemSizes(True)
        self._list.setEmptyLabel("As it was opened")
        self._list.setCleanIcon(tool_icon("save"))
        return column(self._list)

    def refresh(self) -> None:
        if self._list.stack() is not self.document.history:
            self._list.setStack(self.document.history)
        self._list.scrollTo(self._list.currentIndex())
