"""Dialogs that change the board, each with a picture of the result and a list of what would be lost."""

from itertools import pairwise
from typing import get_args

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSlider, QSpinBox

from hexwright.editor.art import icons
from hexwright.editor.art.marks import BLUE, Mark, Tint
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.widgets.basic import label, ok_and_cancel, push_button
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits import board
from hexwright.schema.edits.board import Margins
from hexwright.schema.edits.losses import Edited
from hexwright.schema.model.board import BEACH, MAX_SIDE, NAMED_SIZES, OPEN, Face


class BoardDialog(QDialog):
    """Subclasses fill `form`, and call `update_soon` when a field changes."""

    step: str
    """The name of the edit, in the history and on the button that agrees to its losses."""

    def __init__(self, state: DesignState) -> None:
        super().__init__(state.shell.widget)
        self.scenario, self._rules = state.scenario, state.rules
        self.setWindowTitle(self.step)
        self.form = QFormLayout()
        self.preview = MapView()
        self.preview.setMinimumSize(480, 340)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._note = label(align="top")
        self._note.setFixedWidth(270)
        self._buttons = ok_and_cancel(self)
        # A big board takes a moment to rebuild, so wait for a pause in the typing.
        self._pause = QTimer(self, singleShot=True, interval=60)
        self._pause.timeout.connect(self.show_result)
        self.finished.connect(self._pause.stop)
        side = column(self.form, 8, Grow(self._note), self._buttons)
        self.setLayout(row(Grow(self.preview), 6, side, margin=11))

    def edited(self) -> Edited:
        raise NotImplementedError

    def summary(self, edited: Edited) -> str:
        return ""

    def marks(self, edited: Edited) -> list[Mark]:
        return []

    def update_soon(self) -> None:
        self._pause.start()

    def _attempt(self) -> Edited | None:
        try:
            edited = self.edited()
        except HexwrightError as error:
            self._note.setText(str(error))
            edited = None
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(edited is not None)
        return edited

    def show_result(self) -> None:
        if edited := self._attempt():
            self.preview.show_scenario(edited.scenario, self._rules)
            self.preview.set_marks("new", self.marks(edited))
            lost = ["", "This would be lost:", *(f"•  {line}" for line in edited.lost)] if edited.lost else []
            self._note.setText("\n".join([self.summary(edited), *lost]).strip())

    def accept(self) -> None:
        if self._attempt():
            super().accept()


class ResizeDialog(BoardDialog):
    step = "Resize board"

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self._sizes = QComboBox()
        self._sizes.addItem("Any size")
        for name, size in NAMED_SIZES.items():
            self._sizes.addItem(f"{name.capitalize()} ({size.columns} × {size.rows})", name)
        self._sizes.activated.connect(self._take_size)
        self.form.addRow("Size", self._sizes)
        self._edges = {}
        titles = ("Rows at the top", "Rows at the bottom", "Columns on the left", "Columns on the right")
        for edge, title in zip(Margins._fields, titles, strict=True):
            box = self._edges[edge] = QSpinBox(minimum=-MAX_SIDE, maximum=MAX_SIDE)
            box.setToolTip("How many to add. Less than 0 takes them away.")
            box.valueChanged.connect(self.update_soon)
            self.form.addRow(title, box)
        self._even = QCheckBox("Make the sections even")
        self._even.setToolTip("Otherwise the section lines stay where they are on the terrain.")
        self._even.toggled.connect(self.update_soon)
        self.form.addRow(self._even)
        self._edges["top"].setFocus()
        self._edges["top"].selectAll()

    def _margins(self) -> Margins:
        return Margins(*(box.value() for box in self._edges.values()))

    def _take_size(self) -> None:
        if size := NAMED_SIZES.get(self._sizes.currentData()):
            old = self.scenario.board
            margins = Margins(bottom=size.rows - old.rows, right=size.columns - old.columns)
            for box, value in zip(self._edges.values(), margins, strict=True):
                box.setValue(value)
            self._even.setChecked(size.columns != old.columns)

    def edited(self) -> Edited:
        return board.resize(self.scenario, self._margins(), even_sections=self._even.isChecked())

    def summary(self, edited: Edited) -> str:
        size = edited.scenario.board.size
        self._sizes.setCurrentIndex(max(0, self._sizes.findData(str(size))))
        return (
            f"The board will have {size.columns} columns and {size.rows} rows. Less than 0 takes some away."
        )

    def marks(self, edited: Edited) -> list[Mark]:
        margins, old = self._margins(), self.scenario.board
        hexes = edited.scenario.board.hexes()
        return [Tint([at for at in hexes if at.shifted(-margins.top, -2 * margins.left) not in old], BLUE)]


class FaceDialog(BoardDialog):
    step = "Change face"

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        self._faces = QComboBox()
        for face in get_args(Face):
            icon = icons.terrain_icon(state.rules, BEACH if face == "beach" else OPEN, face)
            self._faces.addItem(icon, face.capitalize(), face)
        self._faces.setCurrentIndex(self._faces.findData(self.scenario.board.face))
        self._keep = QCheckBox("Keep the shore as it is")
        self._keep.setEnabled(False)
        self._faces.currentIndexChanged.connect(self._take_face)
        self._keep.toggled.connect(self.update_soon)
        self.form.addRow("Face", self._faces)
        self.form.addRow(self._keep)

    def _take_face(self) -> None:
        self._keep.setEnabled((self.scenario.board.face == "beach") != (self._faces.currentData() == "beach"))
        self.update_soon()

    def edited(self) -> Edited:
        return board.change_face(self.scenario, self._faces.currentData(), keep_ground=self._keep.isChecked())

    def summary(self, edited: Edited) -> str:
        return "The face shows wherever no terrain is painted. A beach has ocean and sand along the bottom."


class SectionsDialog(BoardDialog):
    step = "Move section lines"

    def __init__(self, state: DesignState) -> None:
        super().__init__(state)
        lines = self.scenario.board.section_lines
        self._lines: list[QSlider] = []
        self._count = QSpinBox(minimum=2, maximum=max(9, len(lines) + 1), value=len(lines) + 1)
        self._count.valueChanged.connect(self._make_even)
        self.form.addRow("Sections", self._count)
        self.form.addRow(push_button("Make Them Even", self._make_even))
        self._show_lines(lines)

    def _show_lines(self, lines: tuple[int, ...]) -> None:
        while self._lines:
            self.form.removeRow(self._lines.pop())
        for number, line in enumerate(lines, 1):
            slider = QSlider(Qt.Orientation.Horizontal)
            slider.setPageStep(2)
            slider.setRange(0, max(self.scenario.board.last_col, line))
            slider.setValue(line)
            slider.valueChanged.connect(self.update_soon)
            self._lines.append(slider)
            self.form.insertRow(self.form.rowCount() - 1, f"Line {number}", slider)

    def _make_even(self) -> None:
        self._show_lines(self.scenario.board.even_lines(self._count.value()))
        self.update_soon()

    def edited(self) -> Edited:
        return Edited(board.move_sections(self.scenario, *(slider.value() for slider in self._lines)))

    def summary(self, edited: Edited) -> str:
        return "A hex that a line runs through is in both sections."

    def marks(self, edited: Edited) -> list[Mark]:
        new = edited.scenario.board
        bands = list(pairwise((0, *new.section_lines, new.last_col)))[1::2]
        return [
            Tint([at for at in new.hexes() if any(low <= at.col <= high for low, high in bands)], BLUE, 0.25)
        ]
