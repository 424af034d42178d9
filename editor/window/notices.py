"""What the lower layers have to tell the designer, such as that they made a backup."""

import logging

from PySide6.QtCore import QObject, Qt, Signal


class Notices(QObject):
    told = Signal(str)
    _logged = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Queued, because it may come from another thread, and should follow what the command itself says.
        self._logged.connect(self.told, Qt.ConnectionType.QueuedConnection)
        self._handler = _Handler(self)
        logging.getLogger("hexwright").addHandler(self._handler)

    def stop(self) -> None:
        logging.getLogger("hexwright").removeHandler(self._handler)


class _Handler(logging.Handler):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices

    def emit(self, record: logging.LogRecord) -> None:
        self._notices._logged.emit(record.getMessage())
