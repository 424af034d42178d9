"""Starts the editor, and lists its modes, panels and dialogs in the order in which the window shows them."""

import gc
import signal
import sys
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from hexwright.editor.art.icons import app_icon
from hexwright.editor.campaigns.commands import campaign_commands
from hexwright.editor.dialogs.art_sets.commands import art_set_commands
from hexwright.editor.dialogs.importing.commands import import_commands
from hexwright.editor.dialogs.library.packs.commands import pack_commands
from hexwright.editor.dialogs.manual import manual_commands
from hexwright.editor.dialogs.printing.commands import publishing_commands
from hexwright.editor.modes.balance.mode import BalanceMode
from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.modes.play.mode import PlayMode
from hexwright.editor.modes.rules.mode import RulesMode
from hexwright.editor.panels.briefing import BriefingPanel
from hexwright.editor.panels.forces import Forces
from hexwright.editor.panels.history import History
from hexwright.editor.panels.inspector import Inspector
from hexwright.editor.panels.layers import Layers
from hexwright.editor.panels.problems import Problems
from hexwright.editor.panels.reinforcements import Reinforcements
from hexwright.editor.window.application import Application
from hexwright.editor.window.crash_handler import CrashHandler
from hexwright.editor.window.handlers import guard_handlers
from hexwright.editor.window.main import MainWindow

MODES = (DesignMode, RulesMode, PlayMode, BalanceMode)
"""A scenario opens in the first."""
PANELS = (Inspector, Forces, Reinforcements, BriefingPanel, Problems, History, Layers)
DIALOGS = (
    pack_commands,
    import_commands,
    publishing_commands,
    art_set_commands,
    campaign_commands,
    manual_commands,
)

_SWITCH_INTERVAL = 0.0005
"""Seconds that a background check may keep the window's thread waiting, each time that it needs Python."""


def launch(files: list[str]) -> MainWindow:
    """Put the window up. It opens the files once the event loop runs."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Hexwright")
    QApplication.setDesktopFileName("hexwright")
    QApplication.setWindowIcon(app_icon())
    sys.setswitchinterval(_SWITCH_INTERVAL)
    guard_handlers()
    window = MainWindow(MODES, PANELS, DIALOGS)
    sys.excepthook = CrashHandler(window)
    # What is loaded by now is never freed, so garbage collections need not search it.
    gc.freeze()
    window.show()
    QTimer.singleShot(0, window, partial(window.start, files))
    if isinstance(app, Application):
        app.files_given.connect(window.files.open_all)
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
