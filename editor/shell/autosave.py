"""Unsaved work is copied aside as it changes, and offered back after a crash.

Each copy has a lock file for as long as its editor runs, so one editor never takes another's.
"""

import contextlib
import json
import secrets
import threading
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.widgets.background import Background
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.model.campaigns import CAMPAIGN, Campaign, read_campaign
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.storage.files import read_utf8
from hexwright.schema.storage.saving import write_atomically
from hexwright.schema.storage.source import Source, parse_yaml

DELAY = 2000
"""The most milliseconds from an edit until its copy is begun."""
_MAX_BYTES = 100_000_000


def autosave_folder() -> Path:
    return library.home() / "autosave"


class Slot:
    """The file for one document's copy."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or autosave_folder() / f"{secrets.token_hex(8)}.json"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # However old, a lock holds while its process lives.
        self._lock.setStaleLockTime(0)
        self._writing = threading.Lock()
        self._latest = 0

    def claim(self) -> bool:
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def writer(self, document: AnyDraft) -> "partial[str]":
        """A job for any thread that writes the document as it is now. It gives the cause if it fails."""
        self.claim()
        self._latest += 1
        files = document.path, document.origin, document.source
        return partial(self._write, self._latest, document.kind, document.value, *files)

    def _write(
        self,
        number: int,
        kind: str,
        value: Scenario | Campaign,
        path: Path | None,
        origin: Path | None,
        source: Source | None,
    ) -> str:
        content = {
            "path": str(path or ""),
            "origin": str(origin or ""),
            "folder": value.folder,
            "source": source.text.replace("\n", source.newline) if source else "",
            kind: write_record(value),
        }
        with self._writing:
            try:
                if number == self._latest:
                    write_atomically(self.path, json.dumps(content))
            except FileError as error:
                return error.cause
        return ""

    def clear(self) -> None:
        self._latest += 1
        with self._writing, contextlib.suppress(OSError):
            self.path.unlink()
        self.release()

    def read(self) -> AnyDraft | None:
        """The work that it holds, or None if it is damaged."""
        try:
            content = json.loads(read_utf8(self.path, _MAX_BYTES))
            path, origin = (Path(content[key]) if content[key] else None for key in ("path", "origin"))
            source = parse_yaml(content["source"]) if content["source"] else None
            data, folder = content.get(CAMPAIGN) or content["scenario"], str(content["folder"])
            if not isinstance(data, dict) or (source and not isinstance(source.data, dict)):
                return None
            document = (
                CampaignDocument(read_campaign(data, folder), path, source, origin)
                if CAMPAIGN in content
                else Document(read_scenario(data, folder), path, source, origin)
            )
        except (FileError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            return None
        document.history.resetClean()
        return document


@dataclass(frozen=True)
class Orphan:
    """Work that an editor left behind. Its slot is ours until it is released."""

    document: AnyDraft
    slot: Slot
    written: datetime


def orphans() -> tuple[list[Orphan], list[Path]]:
    """The copies that no running editor owns, and where any damaged ones have been set aside."""
    found, damaged = [], []
    for path in sorted(autosave_folder().glob("*.json")):
        slot = Slot(path)
        if not slot.claim():
            continue
        with contextlib.suppress(OSError):
            if document := slot.read():
                found.append(Orphan(document, slot, datetime.fromtimestamp(path.stat().st_mtime)))
                continue
            damaged.append(path.replace(path.with_suffix(".damaged")))
        slot.release()
    return found, damaged


class Autosave(QObject):
    failed = Signal(str)

    def __init__(
        self, parent: QObject, document: AnyDraft, background: Background, slot: Slot | None
    ) -> None:
        super().__init__(parent)
        self._document, self._background, self._slot = document, background, slot or Slot()
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._write)
        document.changed.connect(self._note)
        document.status_changed.connect(self._note_status)

    def _note(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _note_status(self) -> None:
        if self._document.modified:
            self._note()
        else:
            self.discard()

    def _write(self) -> None:
        if self._document.modified:
            self._background.submit(self._slot, self._slot.writer(self._document), self._written)

    def _written(self, fault: str) -> None:
        if fault:
            self.failed.emit(f"The recovery copy of your work could not be written. {fault}")

    def write_now(self) -> bool:
        """Whether the work is now safe."""
        return not (self._document.modified and self._slot.writer(self._document)())

    def discard(self) -> None:
        self._timer.stop()
        self._slot.clear()
