"""Starting the editor."""

import gc
import signal
import sys
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from hexwright.editor.art.icons import app_icon
from hexwright.editor.window.crash_handler import CrashHandler
from hexwright.editor.window.handlers import guard_handlers
from hexwright.editor.window.main import MainWindow

_THREAD_TURN = 0.0005
"""Seconds that a background check may keep the window's thread waiting, each time that it needs Python."""


def launch(files: list[str]) -> MainWindow:
    """Put the window up. It opens the files once the event loop runs."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Hexwright")
    QApplication.setDesktopFileName("hexwright")
    QApplication.setWindowIcon(app_icon())
    sys.setswitchinterval(_THREAD_TURN)
    guard_handlers()
    window = MainWindow()
    sys.excepthook = CrashHandler(window)
    # All that is loaded by now stays for good, and collections are short without it.
    gc.freeze()
    window.show()
    QTimer.singleShot(0, window, partial(window.start, files))
    return window


def run(files: list[str]) -> int:
    """Run the editor on some files, or on its start page, until it is closed."""
    window = launch(files)
    # Python's own handler cannot run while Qt waits. Unsaved work is offered back at the next start.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = QApplication.exec()
    sys.excepthook = sys.__excepthook__
    window.background.close()
    return status
