"""The dialog that makes a pack."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexwright.editor.dialogs.library.dialog import pick_scenarios
from hexwright.editor.dialogs.library.packs import messages
from hexwright.editor.dialogs.library.packs.commands import publish
from hexwright.editor.dialogs.library.packs.contents import Contents
from hexwright.editor.dialogs.library.packs.details import DetailsForm
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, label, push_button, selectable, set_role
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.waiting import Waiting, WaitingDialog
from hexwright.engine.authoring import packing
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.model.manifest import SUFFIX, Manifest

_MADE = "packs-made"
"""The setting that holds how each earlier pack was made, the latest first."""
_MOST_REMEMBERED = 20
_ADVICE = "The rulesets and variants that the scenarios use, and a campaign's battles, are found and packed for you."


class PackBuilder(WaitingDialog):
    def __init__(self, shell: Shell, parent: QWidget, files: Sequence[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make a pack")
        FileDrops(self, self.take_files)
        self._shell, self._first_files = shell, files
        made: list[Data] = shell.settings.get(_MADE, [])
        self._made = [each for each in made if isinstance(each, dict) and isinstance(each.get("files"), list)]
        self.contents, self.form = Contents(), DetailsForm()
        self._earlier = combo_box("Start from", self._start_from)
        self._earlier.addItem("A new pack")
        self._earlier.addItems([f"The next version of {_about(each).name}" for each in self._made])
        self._report = selectable()
        self._outputs = [
            push_button("Booklet or Web Page…", self._publish, role="large"),
            push_button("Save Pack…", self._save, role="primary"),
        ]
        self._arrange()
        for part in (self.contents, self.form):
            part.edited.connect(self._show_state)
        self.take_files(files)
        self.resize(880, 570)
        self.form.setFocus()

    def _arrange(self) -> None:
        contents = self.contents
        tools = row(
            push_button(
                "Add Files…",
                self._browse,
                "Scenarios, campaigns, variants or rulesets. You can drop them here too.",
            ),
            push_button("From Library…", lambda: self.take_files(pick_scenarios(self, self._shell.widget))),
            None,
            push_button("Up", partial(contents.shift, -1)),
            push_button("Down", partial(contents.shift, 1)),
            push_button("Take Out", contents.take_out),
        )
        left = column(label("Contents, in order", "heading"), contents, tools)
        right = column(label("About the pack", "heading"), self.form)
        halves = row(Grow(left), Grow(right), spacing=20)
        top = holding(row(label("Make", wrap=False), Grow(self._earlier), spacing=10))
        body = holding(column(top, halves, spacing=14))
        top.setVisible(bool(self._made))
        report = scrolling(column(self._report, None))
        report.setFixedHeight(8 * self.fontMetrics().lineSpacing())
        buttons = holding(row(*self._outputs, push_button("Close", self.reject, role="large"), spacing=8))
        self._waiting = Waiting(body, buttons)
        self.setLayout(column(body, report, row(self._waiting, None, buttons), margin=18, spacing=12))

    def _say(self, *lines: str, is_fault: bool = False) -> None:
        self._report.setText("\n".join(lines))
        set_role(self._report, "warning" if is_fault else "")

    def _show_state(self) -> None:
        paths = self.contents.paths
        self.form.suggest_id(packing.usual_id(paths[0]) if paths else "")
        self._say(_ADVICE if paths else "Add the scenarios that you want to share, or drop their files here.")
        set_role(self._report, "quiet")
        for button in self._outputs:
            button.setEnabled(bool(paths))

    def take_files(self, paths: Sequence[Path]) -> None:
        if faults := self.contents.add(paths):
            self._say("Left out:", *map(str, faults), is_fault=True)

    def _browse(self) -> None:
        folder = self._shell.files.folder()
        self.take_files(dialogs.files_to_open(self, "Add to the pack", folder, dialogs.SCENARIOS))

    def _start_from(self, position: int) -> None:
        made = self._made[position - 1] if position else {"files": self._first_files}
        about = _about(made)
        self.form.show_manifest(changed(about, version=about.next_version) if position else about)
        self.form.tracings.setChecked(made.get("with-tracing") is True)
        self.form.history.setChecked(made.get("with-versions") is True)
        self.contents.clear()
        self.take_files([Path(str(name)) for name in made["files"] if "\0" not in str(name)])

    def _edits_are_saved(self) -> bool:
        """A pack is made from the files, so ask about those with changes that are not in them yet."""
        packed = {path.resolve() for path in self.contents.paths}
        for document in self._shell.drafts:
            if document.modified and document.path and document.path.resolve() in packed:
                headline = f"Save your changes to {quoted(document.name)}?"
                choices = ["Save", "Pack Without Them"]
                choice = dialogs.choose(self, headline, "The pack takes what is in the file.", choices)
                if choice is None or (choice == "Save" and not self._shell.files.save(document)):
                    return False
        return True

    def _build(self) -> packing.Checked | None:
        form, paths, built = self.form, self.contents.paths, None
        if not self._edits_are_saved():
            return None
        try:
            with self._waiting.showing("Checking…", len(paths)) as progress:
                tracings, history = form.tracings.isChecked(), form.history.isChecked()
                built = packing.build(
                    paths, form.about, tracings=tracings, history=history, progress=progress
                )
        except HexwrightError as error:
            self._say(str(error), is_fault=True)
        return built

    def _publish(self) -> None:
        if built := self._build():
            publish(self._shell, self, built.pack)

    def _save(self) -> None:
        if not (built := self._build()):
            return
        manifest = built.pack.manifest
        suggested = self._shell.files.folder() / f"{manifest.id}-{manifest.version}{SUFFIX}"
        if not (path := dialogs.file_to_write(self, "Save pack", suggested, {"Hexwright pack": (SUFFIX,)})):
            return
        try:
            write_output(path, built.pack.zipped(), Kind.PACK)
        except HexwrightError as error:
            self._say(str(error), is_fault=True)
            return
        self._remember(manifest)
        self.form.show_manifest(manifest)
        saved = f"Saved {path.name}, with {messages.contents(manifest)}. To install it, drop it on Hexwright."
        lists = (
            f"{heading}:\n    " + "\n    ".join(lines) for heading, lines in messages.inventory(built).items()
        )
        self._say(saved, *built.notes, *lists)

    def _remember(self, manifest: Manifest) -> None:
        made = {
            "about": write_record(changed(manifest, contents=(), plug_ins=())),
            "files": [str(path) for path in self.contents.paths],
            "with-tracing": self.form.tracings.isChecked(),
            "with-versions": self.form.history.isChecked(),
        }
        earlier: list[Data] = self._shell.settings.get(_MADE, [])
        others = [each for each in earlier if isinstance(each, dict) and _about(each).id != manifest.id]
        self._shell.settings.set(_MADE, [made, *others][:_MOST_REMEMBERED])


def _about(made: dict[str, Data]) -> Manifest:
    return read_record(Manifest, made.get("about"))
