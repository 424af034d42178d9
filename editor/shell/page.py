"""What a tab of the window holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from hexwright.editor.shell.autosave import Autosave, Slot
from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.shell.watching import FileWatch
from hexwright.editor.widgets.background import Background

CHECK_DELAY = 200
"""Milliseconds of quiet after an edit before it is checked."""


class Page(QWidget):
    manual_page: ClassVar[str] = ""
    """What F1 opens, where there is no mode to say."""

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def file(self) -> Path | None:
        """Opening this again brings the page to the front."""
        raise NotImplementedError

    @property
    def opened(self) -> AnyDraft | None:
        """What it has opened in another tab, such as a campaign's battle."""
        return None

    @property
    def busy(self) -> bool:
        return False

    def toolbar(self) -> Iterable[str | QWidget | None]:
        """As a mode's, for a page that has none. It is asked for once."""
        return ()

    def may_close(self) -> bool:
        """It asks if it must. The window asks about a draft."""
        return True

    def dispose(self) -> None:
        """It is being closed, and its work has been saved or given up."""


class DraftPage(Page):
    """A file that is being edited, with its live checks, its autosave and its file watcher."""

    def __init__(self, draft: AnyDraft, background: Background, slot: Slot | None) -> None:
        """`slot` is the autosave that it was recovered from."""
        super().__init__()
        self.draft, self._background = draft, background
        self.watch = FileWatch(draft)
        self.autosave = Autosave(self, draft, background, slot)
        self._closed = False
        self._source = draft.source
        self._timer = QTimer(self, singleShot=True, interval=CHECK_DELAY)
        self._timer.timeout.connect(self._check)
        draft.changed.connect(self._timer.start)
        draft.status_changed.connect(self._note_source)
        self._timer.start()

    @property
    def name(self) -> str:
        return self.draft.name + " •" * self.draft.modified

    @property
    def file(self) -> Path | None:
        return self.draft.path or self.draft.origin

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def _note_source(self) -> None:
        if self.draft.source is not self._source:
            self._source = self.draft.source
            self._timer.start()

    def _check(self) -> None:
        """Have the draft's problems found in the background."""
        raise NotImplementedError

    def dispose(self) -> None:
        self._closed = True
        self.draft.history.clear()
        self._timer.stop()
        self.watch.stop()
        self.autosave.discard()
