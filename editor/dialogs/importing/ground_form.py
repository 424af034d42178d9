"""The choices beside the preview of real ground."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QSpinBox, QWidget

from hexwright.editor.dialogs.importing.dialog import number_box
from hexwright.editor.dialogs.importing.ground_shares import ShareSliders
from hexwright.editor.widgets.basic import check_box, combo_box, discard, ignore_wheel, label, literal, tip
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.schema.catalog import library
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.drafting import MapRequest
from hexwright.schema.formats.mapping import Rule
from hexwright.schema.model.board import MAX_SIDE, MIN_SIDE, NAMED_SIZES, Size
from hexwright.schema.model.underlays import MAX_HEX_SIZE, MIN_HEX_SIZE


class GroundForm(QWidget):
    chosen = Signal(str, object)
    """What the user has changed, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.centre = QLineEdit(placeholderText="50.015, 11.52")
        self.centre.setToolTip(tip("The latitude and longitude of the middle hex."))
        self.centre.editingFinished.connect(partial(self._take_text, "centre", self.centre))
        self.places = combo_box(chosen=lambda: self.chosen.emit("place", self.places.currentData()))
        self.places.setPlaceholderText("Choose a place…")
        self.hex_size = number_box("Hex size", MIN_HEX_SIZE, MAX_HEX_SIZE, " m", 10)
        self.hex_size.setToolTip(tip("From the centre of one hex to the centre of the next."))
        self.hex_size.valueChanged.connect(partial(self.chosen.emit, "hex_size"))
        self.turn = number_box("Turn", -180, 180, "°", 5)
        self.turn.setWrapping(True)
        self.turn.setToolTip(tip("The compass bearing that the top edge faces. At 0, north is up."))
        self.turn.valueChanged.connect(partial(self.chosen.emit, "turn"))
        self.board = combo_box(chosen=lambda at: self.chosen.emit("size", list(NAMED_SIZES.values())[at]))
        self.board.setPlaceholderText("Other")
        self.board.addItems([name.capitalize() for name in NAMED_SIZES])
        self.sides = [QSpinBox(minimum=MIN_SIDE, maximum=MAX_SIDE) for _ in Size._fields]
        for name, box in zip(Size._fields, self.sides, strict=True):
            box.setAccessibleName(name.capitalize())
            box.setKeyboardTracking(False)
            ignore_wheel(box)
            box.valueChanged.connect(
                lambda: self.chosen.emit("size", Size(*(it.value() for it in self.sides)))
            )
        rulesets = {listing.id: listing.name for listing in library.listings("ruleset")}
        self.ruleset = combo_box(
            "", lambda: self.chosen.emit("ruleset", self.ruleset.currentData()), rulesets
        )
        self.modern = check_box(
            "Motorways and other modern features", lambda on: self.chosen.emit("modern", on)
        )
        self.year = QLineEdit(placeholderText="Today")
        self.year.setToolTip(
            tip("Leaves out what the data dates later, and shrinks towns to their old cores.")
        )
        self.year.editingFinished.connect(partial(self._take_text, "year", self.year))
        self.shares = ShareSliders()
        self.shares.slid.connect(lambda kind, share: self.chosen.emit("share", {kind: share}))
        self.shares.reset.connect(lambda: self.chosen.emit("shares", {}))
        self.hills = column(spacing=4)
        """For the dialog's own controls of elevation."""
        self._switches: dict[Rule, QCheckBox] = {}
        self._switch_grid = QGridLayout()
        self._switch_grid.setSpacing(2)
        self._lay_out()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 6)
        form.addRow("Rules", self.ruleset)
        size = row(Grow(self.board), self.sides[0], label("×", wrap=False), self.sides[1], spacing=4)
        form.addRow("Board", size)
        form.addRow("Go to", self.places)
        form.addRow("Centre", self.centre)
        form.addRow("Hex size", row(Grow(self.hex_size), label("Turned", wrap=False), Grow(self.turn)))
        form.addRow("Year", self.year)
        heading = label("Take from the data", "heading")
        self.setLayout(
            column(form, self.shares, self.hills, 8, heading, self._switch_grid, self.modern, spacing=4)
        )

    def _take_text(self, what: str, box: QLineEdit) -> None:
        if box.isModified():
            box.setModified(False)
            self.chosen.emit(what, box.text())

    def offer_places(self, places: Mapping[str, LatLon]) -> None:
        self.places.clear()
        for name in sorted(places, key=str.casefold):
            self.places.addItem(name, str(places[name]))
        self.places.setCurrentIndex(-1)
        self.places.setEnabled(bool(places))

    def show_request(self, request: MapRequest, *, placed: bool) -> None:
        site, size = request.site, request.board.size
        if not self.year.isModified():
            self.year.setText(
                "" if request.year is None else f"{abs(request.year)}{' BC' * (request.year < 0)}"
            )
        if placed:
            self.centre.setText(str(LatLon(site.latitude, site.longitude)).replace(",", ", "))
        boxes: list[Any] = [self.hex_size, self.turn, *self.sides]
        for box, value in zip(boxes, (site.hex_size, site.turn, *size), strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
        self.board.setCurrentIndex(self.board.findText(str(size).capitalize()))
        self.ruleset.setCurrentIndex(self.ruleset.findData(request.ruleset))
        self.modern.setChecked(request.keeps_modern)
        if list(request.mapping.rules) != list(self._switches):
            self._offer_switches(list(request.mapping.rules))
        for rule, switch in self._switches.items():
            switch.setChecked(request.uses(rule))

    def _offer_switches(self, rules: list[Rule]) -> None:
        for switch in self._switches.values():
            self._switch_grid.removeWidget(switch)
            discard(switch)
        self._switches = {rule: QCheckBox(literal(rule.title[:24])) for rule in rules}
        height = -(-len(rules) // 2)
        for index, (rule, switch) in enumerate(self._switches.items()):
            switch.setToolTip(tip("\n".join(map(str, rule.tags))))
            switch.clicked.connect(lambda on, name=rule.id: self.chosen.emit("switch", (name, on)))
            self._switch_grid.addWidget(switch, index % height, index // height)
