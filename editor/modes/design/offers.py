"""A bar over the map that offers a next step, such as a bridge, without stopping the work."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QWidget


class Offer(QFrame):
    def __init__(self, view: QWidget, text: str, action: str, accept: Callable[[], object]) -> None:
        super().__init__(view)
        self._view = view
        self.setObjectName("offer")
        self.setStyleSheet(
            "#offer { background: palette(window); border: 1px solid palette(highlight); border-radius: 6px }"
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 4, 4, 4)
        layout.addWidget(QLabel(text, textFormat=Qt.TextFormat.PlainText))
        for words, act in ((action, accept), ("No thanks", self.hide)):
            button = QPushButton(words)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, act=act: act())
            layout.addWidget(button)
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
