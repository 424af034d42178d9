"""Making or changing an art set: pictures are dropped in, guessed at, and matched up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLineEdit, QWidget

from hexwright.editor.dialogs.art_sets.pictures import PictureList, UseFields
from hexwright.editor.dialogs.art_sets.preview import MapPreview
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, combo_box, label, ok_and_cancel, push_button
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.waiting import Waiting, WaitingDialog
from hexwright.engine.authoring.art_matching import SUFFIXES, Match, Matcher, picture_files
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import art_sets, library
from hexwright.schema.edits.art_sets import place_in_library, save_art_set
from hexwright.schema.model.art_sets import MAX_PICTURES, ArtSet

_STYLES = {"illustrated": "Illustrated", "map": "Map and NATO symbols"}
_USUAL_NAME = "My pictures"


def make_art_set(
    shell: Shell, parent: QWidget, start: Path | None = None, pictures: Sequence[Path] = ()
) -> Path | None:
    """Gives the file of the set, if it was saved."""
    dialog = ArtSetMaker(shell, parent, start)
    if pictures:
        QTimer.singleShot(0, dialog, partial(dialog.take_files, pictures))
    if not accepted(dialog):
        return None
    for document in (each for each in shell.documents if each.scenario.art):
        document.reread_rules()
    return dialog.path


class ArtSetMaker(WaitingDialog):
    def __init__(self, shell: Shell, parent: QWidget, start: Path | None) -> None:
        """A set to `start` from is changed in place if it is the designer's own, and otherwise copied."""
        super().__init__(parent)
        assert shell.document
        self._shell, scenario = shell, shell.document.scenario
        self._start = art = art_sets.read_art_set(start) if start else ArtSet()
        self.path = (
            start if start and not (library.is_bundled(start) or library.is_installed(start)) else None
        )
        self.setWindowTitle("Change an art set" if self.path else "New art set")
        FileDrops(self, self.take_files)
        self._matcher = Matcher(scenario)
        self.name = QLineEdit(art.name if self.path else "", placeholderText=_USUAL_NAME)
        self.credit = QLineEdit(art.credit, placeholderText="Shown under the map")
        self.name.setAccessibleName("Name")
        self.credit.setAccessibleName("Credit")
        self.rest = combo_box("All else is drawn", self._refresh, _STYLES)
        self.rest.setCurrentIndex(list(_STYLES).index(art.style))
        self.rest.setMinimumContentsLength(18)
        self.pictures, self.preview = PictureList(scenario, self._matcher.types), MapPreview(shell.document)
        self.fields = UseFields(scenario, self._matcher.types, self._change)
        self._count, self._buttons = label(role="quiet", wrap=False), ok_and_cancel(self, "Save")
        self._arrange()
        self.pictures.itemSelectionChanged.connect(lambda: self.fields.show_pictures(self.pictures.picked))
        self.pictures.removed.connect(self._refresh)
        for picture in art.pictures:
            path = art.path_of(picture).absolute()
            self.pictures.add(Match(path, changed(picture, file=str(path)), art_sets.fault_in(path)))
        self._refresh()
        self.resize(QSize(1240, 700).boundedTo(dialogs.room_for(self)))

    def _arrange(self) -> None:
        def named(text: str, field: QWidget) -> tuple[QWidget, Grow]:
            return label(text, wrap=False), Grow(field)

        adding = (
            push_button("Add a Folder…", self._ask_for_folder),
            push_button("Add Pictures…", self._ask_for_files),
            push_button("Remove", self.pictures.take_out, "Take the picked pictures out of the set."),
        )
        top = row(
            *named("Name", self.name),
            8,
            *named("Credit", self.credit),
            8,
            label("All else is drawn", wrap=False),
            self.rest,
        )
        left = column(Grow(self.pictures), row(*adding, None, self._count))
        right = column(self.fields, Grow(self.preview), spacing=12)
        body = holding(column(top, Grow(row(Grow(left), Grow(right), spacing=14)), spacing=10))
        self._waiting = Waiting(body, self._buttons)
        self.setLayout(column(Grow(body), row(self._waiting, Grow(self._buttons)), margin=14, spacing=10))

    @property
    def art(self) -> ArtSet:
        """As it stands, with its pictures where they now are."""
        used = tuple(each.picture for each in self.pictures.matches if each.picture.type and not each.fault)
        art = changed(self._start, style=self.rest.currentData(), pictures=used)
        return replace(art, description=art.description if self.path else "", folder="")

    def take_files(self, paths: Sequence[Path]) -> None:
        if self._waiting.isVisible():
            return
        with dialogs.reporting(self, "Those pictures cannot be added."):
            there, given = {each.path.resolve() for each in self.pictures.matches}, picture_files(paths)
            files = [each for each in given if each[0].resolve() not in there]
            if not given:
                raise FileError(paths[0], "There are no pictures in it.")
            if len(there) + len(files) > MAX_PICTURES:
                raise FileError("", f"An art set can have up to {MAX_PICTURES} pictures.")
            if not self.name.text() and paths[0].is_dir():
                self.name.setText(paths[0].resolve().name)
            with self._waiting.showing("Reading the pictures…", 2 * len(files)) as report:
                for done, match in enumerate(self._matcher.match(files, self.art.pictures, report)):
                    self.pictures.add(match)
                    report(len(files) + done)
            self._refresh()
            self.pictures.pick_first_unmatched()

    def _ask_for_folder(self) -> None:
        dialog = QFileDialog(self, "Add a folder of pictures", str(self._shell.files.folder()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        if accepted(dialog):
            self.take_files([Path(name) for name in dialog.selectedFiles()])

    def _ask_for_files(self) -> None:
        kind = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if paths := dialogs.files_to_open(self, "Add pictures", self._shell.files.folder(), kind):
            self.take_files(paths)

    def _change(self, **values: object) -> None:
        self.pictures.change_picked(**values)
        self._refresh()

    def _refresh(self) -> None:
        art, total = self.art, len(self.pictures.matches)
        self.preview.show_art(art)
        self.pictures.show_results(self.preview.rules)
        self.fields.show_pictures(self.pictures.picked)
        self._count.setText(f"{len(art.pictures)} of {counted(total, 'picture')} matched" if total else "")
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(art.pictures or self.path))

    def accept(self) -> None:
        name = " ".join(self.name.text().split()) or _USUAL_NAME
        art = changed(self.art, name=name, credit=self.credit.text().strip())
        # A picture that cannot be read just now, as on a drive that is unplugged, keeps its entry.
        unread = {each.path for each in self.pictures.matches if each.fault and self.path}
        kept = [each for each in self._start.pictures if self._start.path_of(each).absolute() in unread]
        path, is_saved = self.path or place_in_library(name), False
        with (
            dialogs.reporting(self, "The art set could not be saved."),
            self._waiting.showing("Copying the pictures…", len(art.pictures)) as report,
        ):
            save_art_set(art, path, report, kept)
            is_saved = True
        if is_saved:
            self.path = path
            super().accept()
