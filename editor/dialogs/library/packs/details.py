"""The pack builder's form: what a pack says of itself, and what else goes into it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from hexwright.editor.widgets.basic import combo_box, tip
from hexwright.engine.authoring.packing import FIRST_VERSION
from hexwright.schema.model.manifest import LONGEST_ID, LONGEST_TITLE, Manifest

_LICENCES = ("", "CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC0 1.0", "All rights reserved")
_THEIRS = "Left empty, the scenarios' own"


class DetailsForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._title = QLineEdit(placeholderText="Left empty, the first scenario's", maxLength=LONGEST_TITLE)
        self._version = QLineEdit(placeholderText=FIRST_VERSION)
        self._authors = QLineEdit(placeholderText=_THEIRS)
        self._licence = QLineEdit(placeholderText=_THEIRS)
        self._id = QLineEdit(maxLength=LONGEST_ID)
        self._description = QPlainTextEdit(tabChangesFocus=True)
        self._description.setMinimumHeight(60)
        self._loaded = Manifest()
        self.tracings = QCheckBox("Include the pictures that maps were traced from")
        self.history = QCheckBox("Include earlier versions and playtests, with players' names")
        licences = combo_box()
        licences.addItems(_LICENCES)
        licences.setLineEdit(self._licence)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for name, field, hint in (
            ("Title", self._title, ""),
            ("Authors", self._authors, "With commas between them."),
            ("Licence", licences, "What others may do with it. Choose one, or type your own."),
            (
                "Description",
                self._description,
                "It introduces the pack in the library, a booklet and a web page.",
            ),
            ("Version", self._version, "Raise it each time that you share the pack again."),
            ("Short name", self._id, "What it is installed as. Keep it the same for an upgrade."),
        ):
            field.setAccessibleName(name)
            field.setToolTip(tip(hint))
            form.addRow(name, field)
        self.tracings.setToolTip(
            tip("For a fellow designer: players do not need them. Camera data is removed.")
        )
        for switch in (self.tracings, self.history):
            switch.toggled.connect(self.edited)
            form.addRow(switch)
        for line in (self._title, self._version, self._authors, self._licence, self._id):
            line.textChanged.connect(self.edited)
        self._description.textChanged.connect(self.edited)
        self.setFocusProxy(self._title)

    def suggest_id(self, pack_id: str) -> None:
        self._id.setPlaceholderText(pack_id)

    @property
    def about(self) -> Manifest:
        typed = self._authors.text()
        # A name may have a comma of its own.
        authors = (
            self._loaded.authors if typed == ", ".join(self._loaded.authors) else tuple(typed.split(","))
        )
        return Manifest(
            id="-".join(self._id.text().split()),
            version=self._version.text(),
            title=self._title.text(),
            authors=authors,
            licence=self._licence.text(),
            description=self._description.toPlainText(),
        )

    def show_manifest(self, about: Manifest) -> None:
        self._loaded = about
        self._title.setText(about.title)
        self._version.setText(about.version)
        self._authors.setText(", ".join(about.authors))
        self._licence.setText(about.licence)
        self._id.setText(about.id)
        self._description.setPlainText(about.description)
