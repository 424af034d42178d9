"""The dialog that starts a scenario."""

from typing import get_args

from PySide6.QtWidgets import QDialog, QLabel, QWidget

from hexwright.editor.art.thumbnails import thumbnail
from hexwright.editor.widgets.basic import ok_and_cancel
from hexwright.editor.widgets.choices import PickerItem
from hexwright.editor.widgets.form import Edit, SchemaForm
from hexwright.editor.widgets.layouts import column, row
from hexwright.schema.base.data import Data
from hexwright.schema.catalog import library
from hexwright.schema.edits.starting import new_scenario, ruleset_for
from hexwright.schema.model.board import MAX_SIDE, MIN_SIDE, NAMED_SIZES, Board, Face, Size
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario

_OTHER = "other"
_SIDE = {"type": "integer", "minimum": MIN_SIDE, "maximum": MAX_SIDE}
_SIZE_TITLES = {
    name: f"{name.capitalize()} ({size.columns} × {size.rows})" for name, size in NAMED_SIZES.items()
}
_FIELDS = {
    "title": {"type": "string", "description": "You can change all of these later."},
    "size": {
        "title": "Board",
        "enum": [*NAMED_SIZES, _OTHER],
        "x-titles": {**_SIZE_TITLES, _OTHER: "Another size"},
    },
    "columns": {**_SIDE, "description": "Hexes in a long row."},
    "rows": _SIDE,
    "face": {"enum": list(get_args(Face)), "description": "The ground under the terrain."},
    "ruleset": {"type": "string", "x-refers": "ruleset", "description": "The game that it is played with."},
}
_PREVIEW = (260, 170)
_LARGEST_PREVIEW = 26


class NewDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New scenario")
        self._values: dict[str, Data] = {
            "title": "",
            "size": "standard",
            "face": "countryside",
            "ruleset": DEFAULT_RULESET,
        }
        self._values |= NAMED_SIZES["standard"]._asdict()
        rulesets = [PickerItem(listing.id, listing.name) for listing in library.listings("ruleset")]
        self._form = SchemaForm({"properties": _FIELDS, "required": list(_FIELDS)}, lambda kind: rulesets)
        self._form.setMinimumWidth(310)
        self._form.edited.connect(self._take)
        self._preview = QLabel()
        self._preview.setFixedSize(*_PREVIEW)
        self._previewed: Scenario | None = None
        body = row(column(self._form, None), self._preview, spacing=18)
        self.setLayout(column(body, ok_and_cancel(self, "Create"), margin=18, spacing=14))
        self._refresh()
        self._form.widget("title").setFocus()

    @property
    def scenario(self) -> Scenario:
        return new_scenario(self._board(MAX_SIDE), self._values["ruleset"], self._values["title"].strip())

    def _board(self, largest: int) -> Board:
        size = Size(min(self._values["columns"], largest), min(self._values["rows"], largest))
        return Board(size=size, face=self._values["face"])

    def _take(self, edit: Edit) -> None:
        before = str(self._board(MAX_SIDE).size)
        self._values[str(edit.path[0])] = edit.value
        if edit.path == ("size",) and edit.value in NAMED_SIZES:
            self._values |= NAMED_SIZES[edit.value]._asdict()
        elif edit.path[0] in Size._fields:
            name = str(self._board(MAX_SIDE).size)
            self._values["size"] = name if name in NAMED_SIZES else _OTHER
        if str((board := self._board(MAX_SIDE)).size) != before:
            ruleset = self._values["ruleset"]
            self._values["ruleset"] = ruleset_for(board, DEFAULT_RULESET if ruleset == before else ruleset)
        self._refresh()

    def _refresh(self) -> None:
        self._form.show_values([dict(self._values)], {"title": "Untitled"})
        if (shown := new_scenario(self._board(_LARGEST_PREVIEW), self._values["ruleset"])) != self._previewed:
            self._previewed = shown
            self._preview.setPixmap(thumbnail(shown, self._preview.size(), self.devicePixelRatioF()))
