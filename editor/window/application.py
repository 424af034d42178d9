"""Starts Qt for the window, before the rest of the editor is imported."""

import builtins
import os
import sys
from collections.abc import Callable

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication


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
        QApplication(["hexwright"])
        qInstallMessageHandler(earlier)
