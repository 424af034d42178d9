"""What the two import dialogs share: a welcome, work in the background, a report, and the mapping."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import (
    ignore_wheel,
    label,
    ok_and_cancel,
    push_button,
    selectable,
    set_role,
    tip,
)
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.formats.mapping import ImportMapping, mapping_for, own_copy

T = TypeVar("T")
_SIZE = QSize(1240, 780)
_FOLDER = "import-folder"


class _Closed(HexwrightError):
    """Nobody is waiting for the work any more."""


def number_box(name: str, low: float, high: float, suffix: str = "", step: float = 1) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=0, minimum=low, maximum=high, suffix=suffix, singleStep=step)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    ignore_wheel(box)
    return box


class ImportDialog(QDialog):
    reported = Signal()
    """Work has begun or ended, so `is_ready` may have changed."""

    def __init__(self, shell: Shell, title: str, folder: str = "") -> None:
        super().__init__(shell.widget)
        self.setWindowTitle(title)
        FileDrops(self, lambda paths: self.open_file(paths[0]))
        self._shell, self._folder = shell, folder
        self._pages = QStackedWidget()
        self._summary, self._notes = selectable(), label(role="quiet", align="top")
        self._progress = QProgressBar(minimum=0, maximum=0)
        self._progress.setMaximumWidth(120)
        self._progress.hide()
        self._latest: dict[str, object] = {}
        """The job of each kind whose result is still to come."""
        self._mapping: ImportMapping | None = None
        self._mapping_fault = ""
        self._is_closed = self._is_sound = self._is_wanted = False
        self.resize(_SIZE.boundedTo(shell.widget.size() - QSize(60, 60)).expandedTo(QSize(900, 560)))

    @property
    def ruleset(self) -> str:
        raise NotImplementedError

    def open_file(self, path: Path) -> None:
        raise NotImplementedError

    def use_mapping(self, mapping: ImportMapping) -> None:
        raise NotImplementedError

    def as_page(self) -> Self:
        """Make it a part of some other dialog, which has the buttons."""
        self.setWindowFlags(Qt.WindowType.Widget)
        self._buttons.hide()
        self._whole.setContentsMargins(0, 0, 0, 0)
        return self

    @property
    def is_ready(self) -> bool:
        return self._is_sound and not self.busy

    # Parts

    def welcome(self, headline: str, text: str, ways: Mapping[str, Callable[[], object]]) -> QWidget:
        buttons = [push_button(title, run) for title, run in ways.items()]
        for index, button in enumerate(buttons):
            button.setAutoDefault(True)
            button.setProperty("role", "large" if index else "primary")
        self._first_way = buttons[0]
        parts = (label(headline, "subtitle", wrap=False), label(text, wrap=False), row(*buttons, None))
        return holding(row(None, column(None, *parts, None, spacing=18), None))

    def lay_out(self, welcome: QWidget, body: QBoxLayout, action: str) -> None:
        self._pages.addWidget(welcome)
        self._pages.addWidget(holding(body))
        buttons = self._buttons = ok_and_cancel(self, action)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._ok.setEnabled(False)
        # Room for two lines of notes, so that the preview does not jump as they come and go.
        self._notes.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        foot = row(Grow(column(self._summary, self._notes, spacing=2)), self._progress, buttons, spacing=14)
        self._whole = column(Grow(self._pages), foot, margin=14, spacing=10)
        self.setLayout(self._whole)
        self._first_way.setDefault(True)
        self._first_way.setFocus()

    def begin(self) -> None:
        self._pages.setCurrentIndex(1)
        self._ok.setDefault(self.isWindow())

    def report(self, summary: str, notes: Sequence[str] = (), *, sound: bool = True) -> None:
        """Say how things stand. The dialog can be accepted only while they are `sound`."""
        if self._mapping_fault:
            summary, sound = self._mapping_fault, False
        self._summary.setText(summary)
        set_role(self._summary, "" if sound else "warning")
        self._notes.setText("  ".join(notes))
        self._notes.setToolTip(tip("\n".join(notes)))
        self._is_sound = sound
        self._ok.setEnabled(sound)
        self.reported.emit()

    def show_error(self, text: str) -> None:
        self.report(text, sound=False)

    def choose_files(self, title: str, kind: str) -> list[Path]:
        settings = self._shell.settings
        folder = Path(settings.get(_FOLDER, str(Path.home())))
        paths = dialogs.files_to_open(self, title, folder, kind)
        if paths:
            settings.set(_FOLDER, str(paths[0].parent))
        return paths

    # The mapping

    def mapping_button(self) -> QPushButton:
        hint = "Open your own copy of the file that says how tags become terrain and words become units."
        return push_button("Edit the Mapping…", self._edit_mapping, hint)

    def _edit_mapping(self) -> None:
        with dialogs.reporting(self, "The mapping could not be copied."):
            path = own_copy(self.ruleset, self._folder)
            text = "Save it and come back here to see the change. Delete it to go back to the usual mapping."
            if dialogs.choose(
                self, "Your own mapping is in this file.", f"{path}\n\n{text}", ["Open It"], "Close"
            ):
                QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    def load_mapping(self, *, if_changed: bool = False) -> None:
        was_faulty, self._mapping_fault = bool(self._mapping_fault), ""
        try:
            mapping = mapping_for(self.ruleset, self._folder)
        except FileError as error:
            self._mapping_fault = str(error)
            self.show_error(self._mapping_fault)
            return
        if was_faulty or not if_changed or mapping != self._mapping:
            self._mapping = mapping
            self.use_mapping(mapping)

    # Work

    @property
    def busy(self) -> bool:
        return bool(self._latest)

    def stop_if_closed(self) -> None:
        if self._is_closed:
            raise _Closed

    def work(
        self,
        kind: str,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[HexwrightError], object] | None = None,
        doing: str = "",
    ) -> None:
        """Run a job off the window's thread. It takes the place of any of its kind that has not begun."""

        def attempt() -> T | HexwrightError:
            try:
                self.stop_if_closed()
                return job()
            except HexwrightError as error:
                return error

        def finish(result: T | HexwrightError) -> None:
            if self._is_closed:
                return
            if self._latest.get(kind) is attempt:
                del self._latest[kind]
            if doing:
                self._progress.hide()
                self._summary.setText(before)
            if not isinstance(result, HexwrightError):
                done(result)
            elif failed:
                failed(result)
            else:
                self.show_error(str(result))
            self.reported.emit()
            if self._is_wanted:
                self.accept()

        before, self._latest[kind] = self._summary.text(), attempt
        if doing:
            self._summary.setText(doing)
            self._progress.show()
        self._shell.background.submit((self, kind), attempt, finish)
        self.reported.emit()

    def accept(self) -> None:
        """What is accepted is what was last asked for, so this waits for any running job."""
        self._is_wanted = self.busy
        if self.is_ready:
            super().accept()

    def done(self, result: int) -> None:
        self._is_closed = True
        super().done(result)

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Return in a field means "take this", not "finish".
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_return and isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox):
            return
        if self.isWindow():
            super().keyPressEvent(event)
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.load_mapping(if_changed=True)
        super().changeEvent(event)
