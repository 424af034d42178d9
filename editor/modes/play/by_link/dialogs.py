"""The dialogs of play by link: opening a turn, sending one, and writing to the designer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from hexwright.editor.widgets.basic import combo_box, label, ok_and_cancel, push_button
from hexwright.editor.widgets.dialogs import choose, files_to_open, reporting
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.play import kept_games
from hexwright.engine.play.by_link import STANDING_ORDERS, TURN_SUFFIX, LinkGame
from hexwright.engine.play.codes import MARK, MAX_CODE_LETTERS

_WIDTH = 480


class OpenDialog(QDialog):
    def __init__(self, parent: QWidget, folder: Path, own_link: str) -> None:
        """A link that has been copied is pasted already, unless it is the player's own."""
        super().__init__(parent)
        self.setWindowTitle("Open a Turn")
        self.setMinimumWidth(_WIDTH)
        self._folder, self._kept = folder, kept_games.listed()
        self._file: Path | None = None
        self.link = QPlainTextEdit(tabChangesFocus=True, placeholderText="The whole message will do.")
        self.link.setAccessibleName("Link")
        self.link.setFixedHeight(76)
        self.games = QListWidget()
        self.games.setAccessibleName("Your games")
        self.games.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.games.addItems(list(self._kept.values()))
        self.games.setMaximumHeight(130)
        buttons = ok_and_cancel(self, "Open")
        self._open = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._remove = push_button("Remove…", self._remove_game, "Take the selected game off this computer.")
        self._remove.setHidden(not self._kept)
        box = column(label("Paste your opponent's link", "heading"), self.link, margin=18, spacing=8)
        if self._kept:
            box.addWidget(label("Or go on with one of your games", "heading"))
            box.addWidget(self.games, 1)
        box.addLayout(row(push_button("Open a file…", self._browse), self._remove, Grow(buttons)))
        self.setLayout(box)
        copied = QGuiApplication.clipboard().text()
        if MARK in copied and copied != own_link and len(copied) <= MAX_CODE_LETTERS:
            self.link.setPlainText(copied)
        self.link.selectAll()
        self.link.textChanged.connect(self.games.clearSelection)
        for signal in (self.link.textChanged, self.games.itemSelectionChanged):
            signal.connect(self._follow)
        self.games.itemDoubleClicked.connect(self.accept)
        self._follow()

    @property
    def turn(self) -> str | Path:
        picked = [list(self._kept)[index.row()] for index in self.games.selectedIndexes()]
        return self._file or next(iter(picked), self.link.toPlainText().strip())

    def _follow(self) -> None:
        self._open.setEnabled(bool(self.turn))
        self._remove.setEnabled(bool(self.games.selectedIndexes()))

    def _remove_game(self) -> None:
        number = self.games.selectedIndexes()[0].row()
        path, line = list(self._kept.items())[number]
        text = f"{line}. Your opponent's last link brings it back, as it was when they sent it."
        if choose(self, "Remove this game?", text, ["Remove"]):
            with reporting(self, "The game was not removed"):
                kept_games.remove(path)
                self.games.takeItem(number)
                self.games.clearSelection()
                del self._kept[path]

    def _browse(self) -> None:
        if paths := files_to_open(self, "Open a Turn", self._folder, f"Turns (*{TURN_SUFFIX} *.txt)"):
            self._file = paths[0]
            self.accept()


class SendDialog(QDialog):
    """Nothing is sent until `copy` or `save` is called. `save` says whether it went ahead."""

    def __init__(
        self, parent: QWidget, link: LinkGame, copy: Callable[[], object], save: Callable[[], bool]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Send Your Turn")
        self.setMinimumWidth(_WIDTH)

        def order() -> None:
            link.orders[link.side] = self.orders.currentData()

        def copy_and_close() -> None:
            copy()
            self.accept()

        self.orders = combo_box("Standing orders", order, STANDING_ORDERS)
        self.orders.setCurrentIndex(self.orders.findData(link.orders[link.side]))
        first = push_button("Copy the link", copy_and_close, focus="tab")
        first.setDefault(True)
        second = push_button("Save as a file…", lambda: self.accept() if save() else None, focus="tab")
        how = "Send it by mail or chat. Your opponent opens it in the scenario's page, or in Hexwright."
        box = column(label(how), margin=18, spacing=8)
        if not link.history.game.outcome():
            box.addWidget(label("If you have a choice to make during their turn", "heading"))
            box.addWidget(self.orders)
            box.addWidget(label("Once it is copied or saved, your turn cannot be taken back.", "quiet"))
        box.addSpacing(4)
        box.addLayout(row(first, second, None, push_button("Cancel", self.reject, focus="tab")))
        self.setLayout(box)
        first.setFocus()


class ResultDialog(QDialog):
    """It stays open, with what was typed, until `save` says that it has gone ahead."""

    def __init__(self, parent: QWidget, save: Callable[[str, str], bool]) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Result, for the Designer")
        self.setMinimumWidth(_WIDTH)
        self._save = save
        self.player, self.comments = QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        self.comments.setPlaceholderText("Was it fair? Was it fun? Was any rule unclear?")
        self.comments.setFixedHeight(110)
        form = QFormLayout()
        form.addRow("Your name", self.player)
        form.addRow("Comments", self.comments)
        about = label("Save a small file with the whole game and your comments, and send it to the designer.")
        self.setLayout(column(about, form, ok_and_cancel(self, "Save…"), margin=18, spacing=10))

    def accept(self) -> None:
        if self._save(self.player.text(), self.comments.toPlainText()):
            super().accept()
