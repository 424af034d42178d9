"""New, open, save and close, with every question that keeps work from being lost."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QMenu

from hexwright.editor.shell.autosave import orphans
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.draft import AnyDraft, same_file
from hexwright.editor.shell.page import DraftPage, Page
from hexwright.editor.shell.watching import changed_outside
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, literal
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.window.new_scenario import NewDialog
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.campaign_files import is_campaign, open_campaign
from hexwright.schema.catalog import library
from hexwright.schema.catalog.outputs import back_up
from hexwright.schema.formats.m44.editions import is_outdated
from hexwright.schema.model.campaigns import CAMPAIGN
from hexwright.schema.opening import locate, open_scenario
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.locks import locked

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow

_MOST_RECENT = 10
_M44 = "Memoir '44 scenarios (*.m44)"


def _reason(error: FileError) -> str:
    return f"{f'Line {error.line}: ' if error.line else ''}{error.cause}\n\n{error.file}"


class Files:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._settings = window, window.settings

    # Recent files

    @property
    def recent(self) -> list[Path]:
        names: list[object] = self._settings.get("recent", [])
        return [Path(name) for name in names[:_MOST_RECENT] if isinstance(name, str) and "\0" not in name]

    def remember(self, path: Path, *, keep: bool = True) -> None:
        others = [each for each in self.recent if each != path]
        self._settings.set("recent", [str(each) for each in [path] * keep + others][:_MOST_RECENT])

    def list_recent_in(self, file_menu: QMenu) -> None:
        menu = QMenu("Open Recent", file_menu)
        file_menu.insertMenu(self._window.commands.action("import"), menu)

        def fill() -> None:
            menu.clear()
            for path in self.recent:
                menu.addAction(literal(f"{path.name}  —  {path.parent}"), partial(self.open_all, [path]))
            menu.addSeparator()
            menu.addAction("Clear the List", lambda: self._settings.set("recent", [])).setEnabled(
                bool(self.recent)
            )

        menu.aboutToShow.connect(fill)

    def folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        own = self._window.draft and self._window.draft.path
        folders = (*(path.parent for path in (own, *self.recent) if path), Path(documents))
        return next(filter(os.path.isdir, folders), Path.home())

    # Opening

    def new(self) -> None:
        dialog = NewDialog(self._window)
        if accepted(dialog):
            self._window.add(Document(dialog.scenario))

    def browse(self, *, m44: bool = False) -> None:
        title, kind = (
            ("Import a .m44 file", _M44)
            if m44
            else ("Open a scenario or campaign", dialogs.SCENARIOS_AND_PACKS)
        )
        self.open_all(dialogs.files_to_open(self._window, title, self.folder(), kind))

    def open_all(self, names: Sequence[str | Path]) -> None:
        for name in names:
            if not any(command.opens and command.opens(Path(name)) for command in self._window.commands):
                self.open(name)

    def open(self, name: str | Path) -> bool:
        """Open a file, or a bundled scenario or campaign by name. One that is open already comes to the front."""
        window = self._window
        try:
            campaign = open_campaign(name) if is_campaign(name) else None
            path = (campaign.path if campaign else locate(name)).absolute()
            if page := next((page for page in window.open_pages if same_file(path, page.file)), None):
                window.show_page(page)
                return True
            document = CampaignDocument.of(campaign) if campaign else Document.of(open_scenario(path))
        except FileError as error:
            if Path(name) in self.recent and not os.path.exists(name):  # noqa: PTH110
                self.remember(Path(name), keep=False)
            window.tell(f"{quoted(Path(name).name)} could not be opened.", _reason(error))
            return False
        is_bundled, is_installed = library.is_bundled(path), library.is_installed(path)
        if not (is_bundled or is_installed):
            self.remember(path)
        window.add(document)
        if not document.path:
            origin = "An example" if is_bundled else "From a pack" if is_installed else "Imported"
            window.status(f"{origin}. Saving makes a new file of your own.")
        if document.source is None:
            window.commands.run("import-report")
        elif isinstance(document, Document) and is_outdated(document.scenario):
            window.status(
                "An earlier Hexwright imported this. File ▸ Import Report offers it the fuller rules."
            )
        return True

    def play(self, name: str | Path) -> None:
        if self.open(name):
            if self._window.draft and self._window.draft.kind == CAMPAIGN:
                self._window.commands.run("campaign.play")
            else:
                self._window.switch_mode("play")

    def recover(self) -> None:
        """Offer back the work of editors that did not close properly."""
        window = self._window
        found, damaged = orphans()
        if found:
            lines = [f"•  {each.document.name}, as it was at {each.written:%H:%M on %d %B}" for each in found]
            text = "\n".join(["Hexwright did not close properly. It kept:", "", *lines])
            choice = dialogs.choose(
                window, "Recover your unsaved work?", text, ["Recover", "Discard"], "Later"
            )
            for each in found:
                if choice == "Recover":
                    window.add(each.document, each.slot).watch.look()
                else:
                    (each.slot.clear if choice else each.slot.release)()
        if damaged:
            window.status(f"A recovery copy was damaged, and has been set aside as {damaged[0]}")

    # Saving

    def save(self, document: AnyDraft) -> bool:
        finish_typing()
        path = document.path
        if not path:
            return self.save_as(document)
        if changed_outside(document):
            text = "If you save over it, the other version is kept beside it as a backup."
            choice = self._window.choose(
                f"{quoted(path.name)} was changed by another program.", text, ["Save Anyway", "Save As…"]
            )
            if choice != "Save Anyway":
                return choice is not None and self.save_as(document)
        return self._write(document, path)

    def save_as(self, document: AnyDraft) -> bool:
        finish_typing()
        suggested = document.path or self.suggestion(document, ".yaml")
        path = dialogs.file_to_write(
            self._window, "Save as", suggested, {f"Hexwright {document.kind}": YAML_SUFFIXES}
        )
        if path and any(
            same_file(path, other.path) for other in self._window.drafts if other is not document
        ):
            self._window.tell(
                f"{quoted(path.name)} is open in another tab.", "Close it first, or choose another name."
            )
            return False
        return path is not None and self._write(document, path)

    def suggestion(self, document: AnyDraft, suffix: str) -> Path:
        if document.path:
            return document.path.with_suffix(suffix)
        return self.folder() / (file_stem(document.value.title) + suffix)

    def _write(self, document: AnyDraft, path: Path) -> bool:
        window = self._window
        try:
            with locked(path):
                is_own = same_file(path, document.path)
                theirs = back_up(path, read_bytes(path)) if is_own and changed_outside(document) else None
                backup = document.save(path)
        except FileError as error:
            window.tab_of(document).autosave.write_now()
            text = f"{_reason(error)}\n\nYour work is still open, and any earlier file is as it was."
            return window.confirm(
                f"{quoted(path.name)} could not be saved.", text, "Save As…"
            ) and self.save_as(document)
        self.remember(path.absolute())
        theirs = theirs if is_own else backup
        window.status(f"Saved {path.name}." + (f" The other version is in {theirs.name}." if theirs else ""))
        if is_own and backup:
            text = f"The file as it was is beside it as {quoted(backup.name)}."
            window.tell(
                "Saved, but some of the file's comments, or its old encoding, could not be kept.", text
            )
        return True

    # Closing

    def may_close(self, document: AnyDraft) -> bool:
        """Whether a document's work is saved or given up. It asks if it must."""
        finish_typing()
        if not document.modified:
            return True
        self._window.pages.setCurrentWidget(self._window.tab_of(document))
        headline = f"Save your changes to {quoted(document.name)}?"
        choice = self._window.choose(headline, "They will be lost if you do not.", ["Save", "Don't Save"])
        return self.save(document) if choice == "Save" else choice is not None

    def may_close_page(self, page: Page) -> bool:
        return self.may_close(page.draft) if isinstance(page, DraftPage) else page.may_close()

    def close_page(self, page: Page) -> None:
        if self.may_close_page(page):
            self._window.pages.remove(page)
