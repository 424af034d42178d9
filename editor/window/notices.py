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
        self._handler = logging.StreamHandler(self)
        self._handler.terminator = ""
        logging.getLogger("hexwright").addHandler(self._handler)

    def write(self, message: str) -> None:
        self._logged.emit(message)

    def stop(self) -> None:
        logging.getLogger("hexwright").removeHandler(self._handler)
        self.blockSignals(True)
