"""The toolbar, with the switch between modes, and the status bar."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QStatusBar,
    QToolBar,
    QToolButton,
    QWidget,
)

from hexwright.editor.shell.commands import CommandTable
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.page import Page
from hexwright.editor.widgets.basic import label, push_button, tip
from hexwright.editor.widgets.layouts import holding, row
from hexwright.editor.window.tab import Tab
from hexwright.engine.text.describe import describe_hex
from hexwright.schema.base.hexes import Hex

_FILES = (None, "new", "open", "save", None)
_UNDOING = ("undo", "redo", None)
_MESSAGE_TIME = 7000


class Toolbars:
    """One row: the modes, what every mode needs, and the mode's own."""

    def __init__(self, window: QMainWindow, commands: CommandTable, modes: Sequence[Mode]) -> None:
        self._commands = commands
        self._bar = bar = QToolBar("Tools", window)
        bar.setObjectName("tools")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        window.addToolBar(bar)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._buttons: dict[Mode, QPushButton] = {}
        for mode in modes:
            hint = f"{mode.title} ({mode.key})" if mode.key else ""
            button = push_button(mode.title, partial(mode.shell.switch_mode, mode.id), hint, focus="none")
            button.setCheckable(True)
            self._buttons[mode] = button
        switch = holding(row(*self._buttons.values(), margin=2, spacing=0))
        switch.setObjectName("modes")
        self._common = self._actions([switch, *_FILES])
        self._own = {
            mode: self._actions([*(_UNDOING if mode.edits else ()), *mode.toolbar()]) for mode in modes
        }
        self._of_pages: dict[Page, list[QAction]] = {}
        self._shown: list[QAction] = []

    def _actions(self, items: Iterable[str | QWidget | None]) -> list[QAction]:
        actions = []
        for item in items:
            if isinstance(item, str):
                actions.append(self._commands.action(item))
            else:
                actions.append(self._bar.addSeparator() if item is None else self._bar.addWidget(item))
                self._bar.removeAction(actions[-1])
        return actions

    def forget(self, page: Page) -> None:
        for action in self._of_pages.pop(page, ()):
            if action.parent() is self._bar:
                action.deleteLater()

    def show_for(self, mode: Mode | None, page: Page | None) -> None:
        if page and not mode and page not in self._of_pages:
            self._of_pages[page] = self._actions(page.toolbar())
        wanted = [*self._common, *self._own[mode]] if mode else self._of_pages[page] if page else []
        if wanted != self._shown:
            kept = len(self._common) * (bool(mode) and self._shown[:1] == self._common[:1])
            for action in self._shown[kept:]:
                self._bar.removeAction(action)
            self._bar.addActions(wanted[kept:])
            self._shown = wanted
        self._bar.setVisible(bool(wanted))
        for each, button in self._buttons.items():
            button.setChecked(each is mode)


class _Line(QLabel):
    """One line of plain text, cut short to fit."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.whole = ""

    def show_text(self, text: str) -> None:
        self.whole = " ".join(text.split())
        self.setText(self.fontMetrics().elidedText(self.whole, Qt.TextElideMode.ElideRight, self.width() - 8))
        self.setToolTip(tip(self.whole) if self.text() != self.whole else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self.whole)


class _LabelHolder(QWidget):
    """Holds a label outside any layout. In one, each new text would lay out and repaint the whole bar."""

    def __init__(self, line: QLabel) -> None:
        super().__init__()
        self.setSizePolicy(line.sizePolicy())
        self._line = line
        line.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._line.resize(self.size())


class StatusBar(QStatusBar):
    """The rule of the hex under the mouse, and the zoom. A message shares the line for a while."""

    def __init__(self, commands: CommandTable) -> None:
        super().__init__(sizeGripEnabled=False)
        self._tab: Tab | None = None
        self._hovered: Hex | None = None
        self.rule, self.message, self.zoom = _Line(), _Line(), label(wrap=False, align="centre")
        self.message.setProperty("role", "heading")
        self.message.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.message.hide()
        self.zoom.setMinimumWidth(self.fontMetrics().horizontalAdvance("4000%"))
        out, in_, fit = (_small_button(commands.action(id_)) for id_ in ("zoom-out", "zoom-in", "zoom-fit"))
        self._zooming = holding(row(out, self.zoom, in_, fit, spacing=0))
        self._zooming.setContentsMargins(0, 0, 6, 0)
        self._zooming.hide()
        lines = holding(row(self.message, _LabelHolder(self.rule)))
        # However long the message, it must not widen the window.
        lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addPermanentWidget(lines, 1)
        self.addPermanentWidget(self._zooming)
        self._timer = QTimer(self, singleShot=True, interval=_MESSAGE_TIME)
        self._timer.timeout.connect(self.message.hide)

    def say(self, message: str) -> None:
        self.message.ensurePolished()
        width = self.message.fontMetrics().horizontalAdvance(message) + 20
        self.message.setFixedWidth(min(width, max(0, self.width() - 180)))
        self.message.show_text(message)
        self.message.setVisible(bool(message))
        self._timer.start()

    def follow(self, tab: Tab | None) -> None:
        if self._tab:
            self._tab.view.hovered.disconnect(self._hover)
            self._tab.view.zoom_changed.disconnect(self._show_zoom)
            self._tab.document.changed.disconnect(self._describe)
        self._tab = tab
        if tab:
            tab.view.hovered.connect(self._hover)
            tab.view.zoom_changed.connect(self._show_zoom)
            tab.document.changed.connect(self._describe)
            self._show_zoom(tab.view.zoom)
        self._zooming.setVisible(tab is not None)
        self._timer.stop()
        self.message.hide()
        self._hover(None)

    def _hover(self, place: Hex | None) -> None:
        self._hovered = place
        self._describe()

    def _describe(self) -> None:
        tab, place = self._tab, self._hovered
        self.rule.show_text(
            describe_hex(tab.view.scenario, tab.document.rules, place) if tab and place else ""
        )

    def _show_zoom(self, zoom: float) -> None:
        self.zoom.setText(f"{zoom:.0%}")


def _small_button(action: QAction) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setDefaultAction(action)
    button.setIconSize(QSize(15, 15))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
