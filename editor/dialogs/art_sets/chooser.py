"""The list of art sets, with the scenario drawn in the one that is picked."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFile, QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidgetItem

from hexwright.editor.dialogs.art_sets.maker import make_art_set
from hexwright.editor.dialogs.art_sets.preview import MapPreview
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, list_box, ok_and_cancel, push_button, say
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.waiting import busy
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.catalog import art_sets, library
from hexwright.schema.edits.art_sets import pictures_folder
from hexwright.schema.model.art_sets import ART_SET, USUAL_ART, ArtSet

_PATH = Qt.ItemDataRole.UserRole
_MOST_TOLD = 3


class ArtSetChooser(QDialog):
    """If it is accepted, `chosen` is the set's file."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.widget)
        assert shell.document
        self.setWindowTitle("Art set")
        FileDrops(self, self._make)
        self._shell, scenario = shell, shell.document.scenario
        self.chosen: Path | None = None
        self.sets, self.preview = list_box("Art sets"), MapPreview(shell.document)
        self._about, self._faults = label(role="quiet"), label(role="warning")
        self._edit = push_button("Change Its Pictures…", lambda: self._make(start=self.chosen))
        self._remove = push_button("Remove…", self._remove_set)
        self._buttons = ok_and_cancel(self, "Use This Set")
        new = push_button("New from Pictures…", self._make, "Or drop a folder of pictures on this window.")
        side = holding(column(Grow(self.sets), new, self._edit, self._remove), width=250)
        shown = column(Grow(self.preview), self._about, self._faults)
        self.setLayout(column(Grow(row(side, Grow(shown), spacing=14)), self._buttons, margin=14, spacing=10))
        self.sets.currentItemChanged.connect(self._show)
        self.sets.itemDoubleClicked.connect(self.accept)
        self._fill(library.find(ART_SET, scenario.art or USUAL_ART, scenario.folder))
        self.resize(QSize(1020, 600).boundedTo(dialogs.room_for(self)))

    def _fill(self, picked: Path | None) -> None:
        listed = library.listings(ART_SET)
        counts = Counter(each.name for each in listed)
        names = {
            each.path.resolve(): each.name + f" ({each.id})" * (counts[each.name] > 1) for each in listed
        }
        picked = picked.resolve() if picked else next(iter(names))
        names.setdefault(picked, picked.name)
        self.sets.clear()
        for path, name in names.items():
            item = QListWidgetItem(" ".join(name.split()), self.sets)
            item.setData(_PATH, str(path))
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 12))
        self.sets.setCurrentRow(list(names).index(picked))

    def _show(self, item: QListWidgetItem | None) -> None:
        if item is None:
            return
        self.chosen = path = Path(item.data(_PATH))
        try:
            with busy():
                art, faults = (
                    art_sets.read_art_set(path),
                    [each.message for each in art_sets.problems_in_file(path)],
                )
        except FileError as error:
            self.chosen, art, faults = None, ArtSet(), [str(error)]
        self.preview.show_art(art)
        count = f"{counted(len(art.pictures), 'picture')}." if art.pictures else ""
        say(self._about, " ".join(filter(None, (art.description[:400], count, art.credit[:200]))))
        more = [f"…and {len(faults) - _MOST_TOLD} more."] * (len(faults) > _MOST_TOLD)
        say(self._faults, "\n".join(faults[:_MOST_TOLD] + more))
        self._remove.setEnabled(path.parent == library.own_folder(ART_SET).resolve())
        self._edit.setEnabled(bool(self.chosen))
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self.chosen))

    def _remove_set(self) -> None:
        item = self.sets.currentItem()
        path, text = Path(item.data(_PATH)), "It goes to the bin. Scenarios that name it get the usual art."
        if not dialogs.choose(self, f"Remove {quoted(item.text())}?", text, ["Remove"]):
            return
        if QFile(str(path)).moveToTrash():
            QFile(str(pictures_folder(path))).moveToTrash()
            self._fill(None)
        else:
            dialogs.tell(self, "It could not be moved to the bin.", f"Its file is {path}")

    def _make(self, pictures: Sequence[Path] = (), start: Path | None = None) -> None:
        if path := make_art_set(self._shell, self, start, pictures):
            self._fill(path)
