"""A slider for the share of each kind of terrain."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from hexwright.editor.widgets.basic import ignore_wheel, label, push_button, set_role, tip
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.schema.formats.geo.drafting import Draft

_SLIDERS = {
    "open": ("Open", 100, "69 to 87%"),
    "wood": ("Woods", 70, "5 to 21%"),
    "town": ("Towns", 40, "up to 9%"),
    "hill": ("Hills", 60, "up to 15%"),
}
"""Each one's title, its end, and what most published scenarios have."""


class ShareSliders(QWidget):
    slid = Signal(str, float)
    reset = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sliders = {kind: QSlider(Qt.Orientation.Horizontal) for kind in _SLIDERS}
        self._figures = {kind: label(wrap=False, align="right") for kind in _SLIDERS}
        self._reset = push_button(
            "Automatic", self.reset.emit, "Let the ground and published scenarios decide."
        )
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnMinimumWidth(2, self.fontMetrics().horizontalAdvance("100% "))
        for index, (kind, (title, end, usual)) in enumerate(_SLIDERS.items()):
            slider = self.sliders[kind]
            slider.setRange(0, end)
            slider.setPageStep(5)
            slider.setAccessibleName(title)
            slider.setToolTip(tip(f"Its share of the land. Most published scenarios have {usual}."))
            ignore_wheel(slider)
            slider.valueChanged.connect(partial(self._slide, kind))
            for place, part in enumerate((label(title, wrap=False), slider, self._figures[kind])):
                grid.addWidget(part, index, place)
        self.setLayout(
            column(row(Grow(label("Shares of the land", "heading")), self._reset), grid, spacing=2)
        )

    def _slide(self, kind: str, percent: int) -> None:
        self.slid.emit(kind, percent / 100)

    def show_draft(self, draft: Draft, wanted: Mapping[str, float]) -> None:
        """A slider stays where it was put. The figure beside it is what the map has."""
        self._reset.setEnabled(bool(wanted))
        for kind, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(100 * wanted.get(kind, draft.shares[kind])))
            slider.setEnabled(bool(draft.most[kind]))
            self._figures[kind].setText(f"{draft.shares[kind]:.0%}" if draft.most[kind] else "none")
            set_role(self._figures[kind], "" if kind in wanted else "quiet")
