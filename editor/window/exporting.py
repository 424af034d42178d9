"""The File menu's export commands, which run while the designer works on.

A big map takes seconds, much of them in single calls to Qt, which a thread could neither share out nor cancel.
So another process writes the file. It also finishes if the editor is closed meanwhile.
"""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from hexwright.editor.export import formats, process
from hexwright.editor.export.formats.base import Exporter, ExportOptions
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.draft import same_file
from hexwright.editor.shell.layers import hidden_layers
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.layouts import row
from hexwright.engine.analysis.worker import spawning
from hexwright.schema.base.problems import HexwrightError, quoted

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow

_POLL_INTERVAL = 50
"""Milliseconds."""


def export_commands(window: "MainWindow") -> Iterator[Command]:
    for kind in formats.EXPORTERS:
        if kind.title:
            run = partial(_export, window, kind)
            yield Command(
                f"export-{kind.id}", kind.title, run, "File", 10, kind.shortcut, kind.icon, kind.hint
            )


def running_exports(window: QWidget) -> list["Export"]:
    return [export for export in window.findChildren(Export) if not export.isHidden()]


def _export(window: "MainWindow", kind: type[Exporter], width: int | None = None) -> None:
    finish_typing()
    assert window.tab
    document, view = window.tab.document, window.tab.view
    # A format that follows the layers on show also follows the position, which in Play is the game's.
    scenario = view.scenario if "hidden" in kind.takes else document.scenario
    exporter = kind(scenario, ExportOptions(width=width, hidden=hidden_layers(view)))
    suffix = next(iter(kind.suffixes))
    if not _accepts_losses(window, exporter, suffix):
        return
    suggested = window.files.suggestion(document, suffix)
    filters = {name: (each,) for each, name in kind.suffixes.items()}
    if not (path := dialogs.file_to_write(window, kind.title.rstrip("…"), suggested, filters)):
        return
    # An earlier export must not land on top of this one.
    for earlier in running_exports(window):
        if same_file(path, earlier.path):
            earlier.cancel()
    try:
        export = Export(window, exporter, path)
    except OSError as error:
        _tell_failure(window, path, f"The export could not be started: {error.strerror}.")
        return
    window.statusBar().insertPermanentWidget(1, export)
    export.show()


def _accepts_losses(shell: Shell, exporter: Exporter, suffix: str) -> bool:
    try:
        lost = [f"•  {line}" for line in exporter.losses()]
    except HexwrightError as error:
        shell.tell("This scenario cannot be exported.", str(error))
        return False
    text = "\n".join([f"Your scenario stays as it is. The {suffix} file will not have:", "", *lost])
    return not lost or shell.confirm(
        f"A {suffix} file cannot hold all of this scenario.", text, "Export Anyway"
    )


def _tell_failure(shell: Shell, path: Path, cause: str) -> None:
    shell.tell(f"{quoted(path.name)} could not be saved.", f"{cause}\n\n{path}")


class Export(QWidget):
    """Shows in the status bar for as long as it takes. Raises `OSError` if it cannot be started."""

    def __init__(self, shell: Shell, exporter: Exporter, path: Path) -> None:
        super().__init__()
        self._shell, self.path = shell, path
        self._report = process.Report(False, "The export stopped before the end, perhaps for lack of memory.")
        # Through a pipe, a big scenario would keep the window waiting until the process had loaded.
        with NamedTemporaryFile(prefix="hexwright-export-", delete=False) as job:
            pickle.dump((exporter, path), job)
        self._job = Path(job.name)
        with spawning() as context:
            self._pipe, theirs = context.Pipe(duplex=False)
            with theirs:
                self._process = context.Process(target=process.export, args=(self._job, theirs))
                self._process.start()
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedSize(70, 10)
        cancel = push_button("Cancel", self.cancel, "Stop exporting", role="link", focus="none")
        self.setLayout(row(label("Exporting…", wrap=False), bar, cancel))
        self._timer = QTimer(self, singleShot=True, interval=_POLL_INTERVAL)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        self._process.kill()
        self._end()
        # It may have finished first.
        if not self._report.is_written:
            self._shell.status(f"{self.path.name} was not exported.")

    def _poll(self) -> None:
        self._listen()
        if self._process.is_alive():
            self._timer.start()
            return
        self._end()
        if not self._report.is_written:
            _tell_failure(self._shell, self.path, self._report.text)

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            if wait([self._pipe], 0):
                self._report = self._pipe.recv()

    def _end(self) -> None:
        self._timer.stop()
        self.hide()
        self.deleteLater()
        self._process.join()
        self._listen()
        self._pipe.close()
        self._job.unlink(missing_ok=True)
        if self._report.is_written:
            self._shell.status(f"Exported {self.path.name}. {self._report.text}".strip())
