"""What happens when our own code fails: the work is copied aside, and the user is told."""

import platform
import sys
import traceback
from functools import partial
from importlib.metadata import version
from types import TracebackType

from PySide6.QtCore import QTimer, qVersion

from hexwright.editor.window.main import MainWindow
from hexwright.schema.base.problems import HexwrightError


class CrashHandler:
    """A `sys.excepthook`. Qt sends it whatever escapes from a slot or an event."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._telling = False
        self._told: set[tuple[object, ...]] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, HexwrightError):
            self._tell_soon("That could not be done.", str(error))
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr:
            sys.stderr.write(details)
        safe = self._copy_work()
        # A fault in painting comes back with every frame, and must not bury the window in messages.
        place = (kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:]))
        if place in self._told or self._telling:
            self._window.status("Something went wrong again. Save your work and restart Hexwright.")
            return
        self._told.add(place)
        copied = "A recovery copy of your work has been made. " if safe else ""
        text = (
            f"{copied}Save now, and restart if anything looks wrong. The details will help to mend the fault."
        )
        system = f"Hexwright {version('hexwright')}, Python {platform.python_version()}, Qt {qVersion()}"
        self._tell_soon(
            "Something went wrong inside Hexwright.", text, f"{system}\n{platform.platform()}\n\n{details}"
        )

    def _copy_work(self) -> bool:
        safe = True
        for tab in map(self._window.tab_of, self._window.drafts):
            try:
                safe &= tab.autosave.write_now()
            except Exception:
                safe = False
        return safe

    def _tell_soon(self, *message: str) -> None:
        # Not from inside the event that failed, which may be holding a painter.
        self._telling = True
        QTimer.singleShot(0, self._window, partial(self._tell, *message))

    def _tell(self, *message: str) -> None:
        try:
            self._window.tell(*message)
        finally:
            self._telling = False
