"""The start page: examples to open or play, a new scenario, and recent files."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLabel, QPushButton, QWidget

from hexwright.editor.art.icons import app_icon
from hexwright.editor.dialogs.library.catalogue import Catalogue, Item
from hexwright.editor.dialogs.library.pictures import PICTURE_SIZE, draw_picture, kept_picture
from hexwright.editor.shell.commands import CommandTable
from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import column, holding, row, scrolling
from hexwright.editor.window.files import Files

_SIDE_WIDTH = 270
_GAP = 20
_MOST_EXAMPLES = 6
"""Two or three full rows. The rest are in the library."""
_FIRST = (
    "pegasus-bridge",
    "normandy",
    "mill-lane",
    "aldermill-ridge",
    "villers-bocage",
    "sainte-mere-eglise-event",
)
"""The examples to start with: the simplest, a campaign, and then one of each other game, and the event."""


def _styled(button: QPushButton, role: str) -> QPushButton:
    button.setProperty("role", role)
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    button.setAutoDefault(True)
    return button


class ExampleCard(QFrame):
    def __init__(self, item: Item, files: Files, *, can_play: bool) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._item, self._open = item, partial(files.open, item.path)
        self.picture = QLabel()
        self.picture.setFixedSize(PICTURE_SIZE)
        self._title, self._subtitle = label(item.summary.title[:80], "subtitle"), label(role="quiet")
        buttons = row(_styled(push_button("Open", self._open), "large"), None, spacing=8)
        if can_play:
            buttons.insertWidget(0, _styled(push_button("Play", partial(files.play, item.path)), "primary"))
        words = column(self._title, self._subtitle, spacing=2)
        self.setLayout(column(self.picture, words, None, buttons, margin=12, spacing=10))
        self.setFixedWidth(PICTURE_SIZE.width() + 26)

    def fill(self, catalogue: Catalogue) -> None:
        item, ratio = self._item, self.devicePixelRatioF()
        if picture := kept_picture(item, ratio) or draw_picture(catalogue, item, ratio):
            self.picture.setPixmap(picture)
        self._title.setText(item.summary.title[:80])
        self._subtitle.setText((item.summary.fault or item.summary.subtitle or item.summary.sides)[:160])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._open()


class StartPage(QWidget):
    def __init__(self, files: Files, commands: CommandTable, *, can_play: bool) -> None:
        super().__init__()
        self._catalogue = Catalogue(only_bundled=True)
        items = sorted(self._catalogue.items, key=lambda item: (*_FIRST, item.id).index(item.id))
        self.cards = [ExampleCard(item, files, can_play=can_play) for item in items[:_MOST_EXAMPLES]]
        self._unfilled = list(self.cards)
        self._columns = 0
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        more = push_button(f"All {len(items)} examples, in the library…", partial(commands.run, "library"))
        heading = row(label("Examples", "subtitle", wrap=False), None, _styled(more, "link"))
        examples = column(heading, self._grid, None, spacing=10)
        side = holding(self._start_buttons(files, commands), width=_SIDE_WIDTH)
        page = column(self._header(), row(side, examples, spacing=2 * _GAP), spacing=30)
        centred = column(None, row(None, page, None), None, margin=_GAP)
        centred.setStretch(2, 2)
        self.setLayout(column(scrolling(centred)))
        # The maps are drawn one at a time, once the page is up.
        self._timer = QTimer(self, singleShot=True, interval=15)
        self._timer.timeout.connect(self._fill_next)

    def _header(self) -> QBoxLayout:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(QSize(64, 64), self.devicePixelRatioF()))
        motto = label("Draw a battle, check it, and play it out.", "quiet", wrap=False)
        words = column(None, label("Hexwright", "title", wrap=False), motto, None, spacing=0)
        return row(logo, words, None, spacing=16)

    def _start_buttons(self, files: Files, commands: CommandTable) -> QBoxLayout:
        box = column(label("Start", "subtitle"), spacing=10)
        for id_, text, role in (
            ("new", "New scenario", "primary"),
            ("campaign.new", "New campaign", "large"),
            ("open", "Open a file…", "large"),
            ("library", "Library…", "large"),
            ("play.resume", "Resume a game or event…", "large"),
            ("draft", "Draft a battle from history…", "large"),
            ("import-map", "Map from real ground…", "large"),
            ("import", "Import a .m44 file…", "large"),
        ):
            if id_ in commands:
                box.addWidget(_styled(push_button(text, partial(commands.run, id_)), role))
        box.addWidget(label("Or drop a file anywhere on this window.", "quiet"))
        lesson = push_button("New here? Make your first scenario…", partial(commands.run, "tutorial"))
        box.addWidget(_styled(lesson, "link"))
        if files.recent:
            box.addSpacing(10)
            links = column(spacing=0)
            for path in files.recent[:8]:
                name = self.fontMetrics().elidedText(
                    path.name, Qt.TextElideMode.ElideMiddle, _SIDE_WIDTH - 12
                )
                links.addWidget(
                    _styled(push_button(name, partial(files.open_all, [path]), str(path)), "link")
                )
            box.addWidget(label("Recent", "subtitle"))
            box.addLayout(links)
        box.addStretch(1)
        return box

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - _SIDE_WIDTH - 4 * _GAP
        columns = max(1, min(room // (PICTURE_SIZE.width() + 26 + _GAP), 3))
        if columns != self._columns:
            self._columns = columns
            for position, card in enumerate(self.cards):
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(position, columns))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        # Drawing a picture would stall the map that has just been opened.
        self._timer.stop()

    def _fill_next(self) -> None:
        if self._unfilled:
            self._unfilled.pop(0).fill(self._catalogue)
            self._timer.start()
        else:
            self._catalogue.save()
