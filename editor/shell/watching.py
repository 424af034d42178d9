"""Noticing when another program changes an open file, or one that it names."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer
from PySide6.QtWidgets import QWidget

from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.widgets.basic import discard, label, push_button
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.files import read_text
from hexwright.schema.storage.saving import Stamp, stamp_of


def text_on_disk(path: Path) -> str | None:
    """A file's text as a `Source` would hold it. It is empty if it cannot be read, and None if it is gone."""
    try:
        return read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    except FileError:
        return "" if os.path.lexists(path) else None


def changed_outside(document: AnyDraft) -> bool:
    """Whether saving would overwrite something that the document has not taken in."""
    if not (document.path and document.source):
        return False
    return text_on_disk(document.path) not in (None, document.source.text)


class FileWatch(QWidget):
    """A banner over the work, hidden while the file is as we left it. It never interrupts the work."""

    def __init__(self, document: AnyDraft) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._document = document
        self._seen: object = None
        self._line: QWidget | None = None
        self._box = column(margin=8)
        self.setLayout(self._box)
        self.hide()
        # Other editors write in several steps; wait for the last.
        self._timer = QTimer(self, singleShot=True, interval=250)
        self._timer.timeout.connect(self.look)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._file_changed)
        self._watcher.directoryChanged.connect(self._file_changed)
        document.status_changed.connect(self._file_changed)
        document.changed.connect(self._edited)
        self._references = document.references
        self._stamps = self._stamps_now()
        self._watch()

    def _edited(self) -> None:
        # The edit may have named another file.
        if self._references is not self._document.references:
            self._references = self._document.references
            self._file_changed()

    def _stamps_now(self) -> dict[Path, Stamp | None]:
        return {path: stamp_of(path) for path in self._document.files_used() if path}

    def _follow_files(self) -> None:
        seen, self._stamps = self._stamps, self._stamps_now()
        rewritten = any(seen.get(path, stamp) != stamp for path, stamp in self._stamps.items())
        self._document.follow_files(rewritten=rewritten)

    def _file_changed(self) -> None:
        self._timer.start()

    def _watch(self) -> None:
        # A file that is saved by replacing it drops out of the watch, but its folder notices.
        files = filter(None, (self._document.path, *self._stamps))
        wanted = {str(each) for path in files for each in (path, path.parent) if os.path.exists(each)}  # noqa: PTH110
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for name in watched - wanted:
            self._watcher.removePath(name)
        for name in wanted - watched:
            self._watcher.addPath(name)

    def stop(self) -> None:
        self._watcher.blockSignals(True)
        self._timer.stop()

    def look(self) -> None:
        self._follow_files()
        self._watch()
        path, source = self._document.path, self._document.source
        if not (path and source):
            return
        text = text_on_disk(path)
        if self._seen == (seen := (path, text, source.text)):
            return
        self._seen = seen
        if text == source.text:
            self.hide()
        elif text is None:
            self._document.history.resetClean()
            self._offer(
                f"“{path.name}” has been moved or deleted. Save to write it again.", {"OK": self.hide}
            )
        else:
            self._try(path, reload=False)

    def _try(self, path: Path, *, reload: bool) -> None:
        try:
            opened = self._document.read(path)
        except FileError as error:
            self._document.history.resetClean()
            where = f"Line {error.line}: " if error.line else ""
            text = f"“{path.name}” was changed by another program, and cannot be read. {where}{error.cause}"
            self._offer(f"{text} What you see here is untouched.", {"OK": self.hide})
            return
        if reload:
            self._document.reload(*opened)
            self.hide()
        else:
            undo = " If you reload it, Undo brings your own changes back." if self._document.modified else ""
            answers = {"Reload": lambda: self._try(path, reload=True), "Keep mine": self._keep}
            self._offer(f"“{path.name}” was changed by another program.{undo}", answers)

    def _keep(self) -> None:
        self._document.history.resetClean()
        self.hide()

    def _offer(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        if self._line:
            discard(self._line)
        buttons = [push_button(name, run, focus="tab") for name, run in answers.items()]
        self._line = holding(row(Grow(label(text)), *buttons))
        self._box.addWidget(self._line)
        self.show()
