"""Asking before a pack is installed or removed."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QListWidget, QWidget

from hexwright.editor.dialogs.library.packs import messages
from hexwright.editor.dialogs.library.packs.commands import publish
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, label, ok_and_cancel
from hexwright.editor.widgets.layouts import column, row, scrolling
from hexwright.editor.widgets.waiting import Waiting, WaitingDialog, busy
from hexwright.engine.authoring import packing
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.base.records import changed
from hexwright.schema.packs import installed
from hexwright.schema.packs.archive import Pack, read_pack
from hexwright.schema.packs.installed import Installed
from hexwright.schema.packs.opening import unpacked

_MOST_ROWS = 8


class InstallDialog(WaitingDialog):
    """Raises `FileError` if the pack's scenarios cannot be read."""

    def __init__(self, shell: Shell, parent: QWidget, pack: Pack, path: Path) -> None:
        with unpacked(pack, path) as opened:
            titles = [" ".join(scenario.title.split())[:200] for scenario in opened.scenarios]
        super().__init__(parent)
        self.setWindowTitle("Install a pack")
        self._pack, self._path = pack, path
        self.installed_as = ""
        manifest, (earlier, objection) = pack.manifest, installed.plan_for(pack)
        self._on_clash: installed.OnClash = "keep-both" if objection else "refuse"
        words = column(
            label(manifest.title, "subtitle"), label(messages.credit(manifest)[:400], "quiet"), spacing=2
        )
        box = column(words, margin=18, spacing=12)
        if description := manifest.description.strip():
            is_long = len(description) > 500 or description.count("\n") > _MOST_ROWS
            box.addWidget(scrolling(column(label(description))) if is_long else label(description))
        box.addWidget(label(f"It holds {messages.contents(manifest)}."))
        if titles:
            box.addWidget(_listing(titles))
        if earlier and not objection:
            edits = " The files that you have edited are kept." * bool(earlier.edited())
            box.addWidget(label(f"It takes the place of {earlier.manifest.name}.{edits}"))
        if objection:
            box.addWidget(label(objection, "warning"))
            box.addWidget(
                label("You can have both in the library, or replace that one, which sets it aside.")
            )
        for warning in packing.lacking(manifest)[:3]:
            box.addWidget(label(warning, "warning"))
        is_later = earlier and not objection and manifest.numbers > earlier.manifest.numbers
        verb = "Keep Both" if objection else "Upgrade" if is_later else "Replace" if earlier else "Install"
        buttons = ok_and_cancel(self, verb)
        if objection:
            replace = buttons.addButton("Replace", QDialogButtonBox.ButtonRole.ActionRole)
            replace.clicked.connect(lambda: self._install("replace"))
        if titles:
            booklet = buttons.addButton("Booklet or Web Page…", QDialogButtonBox.ButtonRole.ResetRole)
            booklet.clicked.connect(lambda: publish(shell, self, pack))
        self._waiting = Waiting(buttons)
        box.addLayout(row(self._waiting))
        box.addWidget(buttons)
        self.setLayout(box)
        self.setMinimumWidth(500)

    def accept(self) -> None:
        self._install(self._on_clash)

    def _install(self, on_clash: installed.OnClash) -> None:
        done = None
        try:
            with self._waiting.showing("Checking…", len(self._pack.manifest.files("scenario"))) as progress:
                done = installed.put_in(packing.check(self._pack, self._path, progress).pack, on_clash)
        except HexwrightError as error:
            _refuse(self, self._path, error)
            self.reject()
        if done:
            self.installed_as = done.pack.manifest.id
            if done.kept:
                dialogs.tell(self, "Installed, and your edits are kept.", "\n\n".join(messages.kept(done)))
            if done.set_aside and on_clash == "replace":
                dialogs.tell(self, "The other pack is set aside.", f"It is in {done.set_aside}")
            super().accept()


def _listing(titles: list[str]) -> QListWidget:
    listing = QListWidget()
    listing.setAccessibleName("Scenarios")
    listing.setSelectionMode(QListWidget.SelectionMode.NoSelection)
    listing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    listing.addItems(titles)
    listing.setFixedHeight(listing.sizeHintForRow(0) * min(len(titles), _MOST_ROWS) + 6)
    return listing


def _refuse(parent: QWidget, path: Path, error: HexwrightError) -> None:
    cause = error.cause if isinstance(error, FileError) else str(error).removeprefix(f"{path}: ")
    dialogs.tell(parent, f"{quoted(path.name)} cannot be installed.", f"{cause}\n\nNothing has been changed.")


def offer_install(shell: Shell, parent: QWidget, path: Path) -> str:
    """Gives the pack's id if it is installed afterwards."""
    try:
        with busy():
            pack = read_pack(path)
            earlier = installed.plan_for(pack).earlier
            if (
                earlier
                and changed(earlier.manifest, id=earlier.packed_id) == pack.manifest
                and all((earlier.folder / name).exists() for name in pack.files)
            ):
                return earlier.manifest.id
            dialog = InstallDialog(shell, parent, pack, path)
    except HexwrightError as error:
        _refuse(parent, path, error)
        return ""
    return dialog.installed_as if accepted(dialog) else ""


def offer_removal(shell: Shell, parent: QWidget, pack: Installed) -> bool:
    """Whether it was removed."""
    manifest = pack.manifest
    in_use = [each for each in shell.documents if Path(each.scenario.folder).is_relative_to(pack.folder)]
    text = "Its scenarios and rules leave the library. Scenarios that you saved as your own are not touched."
    text += " You have edited its files, so they are set aside and not deleted." * bool(pack.edited())
    text += " Those of its scenarios that are open will be closed." * bool(in_use)
    text = f"{text}\n\n{messages.needed_by(pack.dependants())}".strip()
    if not dialogs.choose(parent, f"Remove {quoted(manifest.name)}?", text, ["Remove"]):
        return False
    # Saving one takes the pack's files with it, so that must come first.
    if not all(map(shell.files.may_close, in_use)):
        return False
    with dialogs.reporting(parent, "The pack could not be removed.", HexwrightError):
        kept = installed.remove(pack)
        for document in in_use:
            shell.remove(document)
        if kept:
            dialogs.tell(parent, "Your edits are kept.", messages.removed(manifest, kept))
        return True
    return False
