"""The start page: examples to open or play, a new scenario, and recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLabel, QPushButton, QWidget

from hexwright.editor.art.icons import app_icon
from hexwright.editor.commands import CommandTable
from hexwright.editor.forms.widgets import column, holding, label, literal, push_button, row, scrolling, tip
from hexwright.editor.window.files import Files
from hexwright.editor.window.thumbnails import thumbnail
from hexwright.schema import library
from hexwright.schema.opening import open_scenario
from hexwright.schema.problems import FileError

_PICTURE = QSize(282, 182)
_SIDE_WIDTH = 270
_GAP = 20
_FIRST = ("pegasus-bridge", "sword-beach")
"""The examples to start with, which must show without scrolling on a small screen."""


def _styled(button: QPushButton, role: str) -> QPushButton:
    button.setProperty("role", role)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    button.setAutoDefault(True)
    return button


class ExampleCard(QFrame):
    def __init__(self, path: Path, files: Files, *, can_play: bool) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._path, self._open = path, partial(files.open, path)
        self.picture = QLabel()
        self.picture.setFixedSize(_PICTURE)
        self._title, self._subtitle = (
            label(path.stem.replace("-", " ").title(), "subtitle"),
            label(role="quiet"),
        )
        buttons = row(_styled(push_button("Open", self._open), "large"), None, spacing=8)
        if can_play:
            buttons.insertWidget(0, _styled(push_button("Play", partial(files.play, path)), "primary"))
        words = column(self._title, self._subtitle, spacing=2)
        self.setLayout(column(self.picture, words, None, buttons, margin=12, spacing=10))
        self.setFixedWidth(_PICTURE.width() + 26)

    def fill(self) -> None:
        try:
            scenario = open_scenario(self._path).scenario
        except FileError as error:
            self._subtitle.setText(error.cause)
            return
        sides = " v ".join(side.title for side in scenario.sides[:2])
        self._title.setText(scenario.title[:80])
        self._subtitle.setText((scenario.briefing.subtitle or sides)[:160])
        self.picture.setPixmap(thumbnail(scenario, _PICTURE, self.devicePixelRatioF()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._open()


class StartPage(QWidget):
    def __init__(self, files: Files, commands: CommandTable, *, can_play: bool) -> None:
        super().__init__()
        examples_by_id = library.files_of("scenario")
        ids = sorted(examples_by_id, key=lambda id_: id_ not in _FIRST)
        self.cards = [ExampleCard(examples_by_id[id_], files, can_play=can_play) for id_ in ids]
        self._unfilled = list(self.cards)
        self._columns = 0
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        examples = column(label("Examples", "subtitle"), spacing=10)
        examples.addLayout(self._grid)
        examples.addStretch(1)
        side = holding(self._ways_in(files, commands))
        side.setFixedWidth(_SIDE_WIDTH)
        page = column(self._masthead(), row(side, examples, spacing=2 * _GAP), spacing=30)
        centred = column(None, row(None, page, None), None, margin=_GAP)
        centred.setStretch(2, 2)
        self.setLayout(column(scrolling(centred)))
        # The maps are drawn one at a time, once the page is up.
        self._timer = QTimer(self, singleShot=True, interval=15)
        self._timer.timeout.connect(self._fill_next)

    def _masthead(self) -> QBoxLayout:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(QSize(64, 64), self.devicePixelRatioF()))
        motto = label("Draw a battle, check it, and play it out.", "quiet", wrap=False)
        return row(
            logo,
            column(None, label("Hexwright", "title", wrap=False), motto, None, spacing=0),
            None,
            spacing=16,
        )

    def _ways_in(self, files: Files, commands: CommandTable) -> QBoxLayout:
        box = column(label("Start", "subtitle"), spacing=10)
        for id_, text, role in (
            ("new", "New scenario", "primary"),
            ("open", "Open a file…", "large"),
            ("import-map", "Map from real ground…", "large"),
            ("import", "Import a .m44 file…", "large"),
        ):
            box.addWidget(_styled(push_button(text, partial(commands.run, id_)), role))
        box.addWidget(label("Or drop a file anywhere on this window.", "quiet"))
        if files.recent:
            box.addSpacing(10)
            links = column(spacing=0)
            for path in files.recent[:8]:
                link = _styled(push_button("", partial(files.open, path)), "link")
                link.setText(
                    literal(
                        link.fontMetrics().elidedText(
                            path.name, Qt.TextElideMode.ElideMiddle, _SIDE_WIDTH - 12
                        )
                    )
                )
                link.setToolTip(tip(str(path)))
                links.addWidget(link)
            box.addWidget(label("Recent", "subtitle"))
            box.addLayout(links)
        box.addStretch(1)
        return box

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - _SIDE_WIDTH - 4 * _GAP
        columns = max(1, min(room // (_PICTURE.width() + 26 + _GAP), 3))
        if columns != self._columns:
            self._columns = columns
            for position, card in enumerate(self.cards):
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(position, columns))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def _fill_next(self) -> None:
        if self._unfilled:
            self._unfilled.pop(0).fill()
            self._timer.start()
