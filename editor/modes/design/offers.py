"""A bar over the map that offers a next step, such as a bridge, without stopping the work."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import row


class Offer(QFrame):
    def __init__(self, view: QWidget, text: str, action: str, accept: Callable[[], object]) -> None:
        super().__init__(view)
        self._view = view
        self.setObjectName("offer")
        self.setStyleSheet(
            "#offer { background: palette(window); border: 1px solid palette(highlight); border-radius: 6px }"
        )
        yes, no = push_button(action, accept, focus="none"), push_button("No thanks", self.hide, focus="none")
        self.setLayout(row(label(text, wrap=False), yes, no, margin=(10, 4, 4, 4)))
        view.installEventFilter(self)
        self._place()
        self.show()

    def dismiss(self) -> None:
        self.hide()
        self.deleteLater()

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._view.width() - self.width()) // 2, 4)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
