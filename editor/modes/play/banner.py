"""A notice that floats over the top of the map: a refusal for a few seconds, or the result."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from hexwright.editor.widgets.basic import label, say
from hexwright.editor.widgets.layouts import column

_SHEET = """
Banner {{ background: #ee23272b; border: 2px solid {rim}; border-radius: 9px; }}
QLabel {{ color: #fbf5e0; background: transparent; }}
QLabel[role="title"] {{ color: {rim}; font-size: 20pt; }}
"""
_WIDEST, _PADDING = 560, 10


class Banner(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._headline, self._text = label(role="title", align="centre"), label(align="centre")
        self.setLayout(column(self._headline, self._text, margin=_PADDING, spacing=2))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        over.installEventFilter(self)
        self.hide()

    def announce(self, headline: str, text: str, rim: str = "#f2c13d") -> None:
        self._timer.stop()
        self.setStyleSheet(_SHEET.format(rim=rim))
        say(self._headline, headline)
        say(self._text, text)
        self.show()
        self.raise_()
        self._place()

    def warn(self, text: str) -> None:
        self.announce("", text, "#ff9d8f")
        self._timer.start(2500 + 40 * len(text))

    def withdraw(self) -> None:
        self._timer.stop()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        widest = max(part.fontMetrics().size(0, part.text()).width() for part in (self._headline, self._text))
        width = min(widest + 5 * _PADDING, _WIDEST, self._over.width())
        self.setGeometry((self._over.width() - width) // 2, 8, width, self.heightForWidth(width))
