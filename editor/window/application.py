"""Starts Qt for the window, before the rest of the editor is imported."""

import builtins
import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """macOS names the files to open in events, where other systems start the program with them."""

    files_given = Signal(list)

    def __init__(self) -> None:
        # macOS sends the command line's words as files too, and Qt drops those that it has been shown.
        super().__init__(["hexwright", *sys.orig_argv[1:] * (sys.platform == "darwin")])
        self._given: list[Path] = []
        self._pause = QTimer(self, singleShot=True, interval=100)
        self._pause.timeout.connect(self._hand_over)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._given.append(Path(event.file()))
            self._pause.start()
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        # A dialog may be about the tab that is in front.
        if self.activeModalWidget():
            self._pause.start()
        else:
            given, self._given = self._given, []
            self.files_given.emit(given)


def start_application(advice: Callable[[], str]) -> None:
    """If no display answers, print the advice and exit, where Qt would abort."""

    def on_message(kind: QtMsgType, _context: object, _message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(advice(), file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, and no exception can pass through it.
            os._exit(1)

    # PySide's import hook reads each module's source for its `__feature__` switches, which we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    if QApplication.instance() is None:
        earlier = qInstallMessageHandler(on_message)
        Application()
        qInstallMessageHandler(earlier)
