"""Messages and questions. A scenario's words may be in any of them, so all text is plain."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from hexwright.editor.widgets.basic import accepted, label, literal, ok_and_cancel, selectable
from hexwright.editor.widgets.layouts import column, scrolling
from hexwright.schema.base.problems import FileError, HexwrightError, quoted

SCENARIOS = "Scenarios (*.yaml *.yml *.m44)"
SCENARIOS_AND_PACKS = "Scenarios and packs (*.yaml *.yml *.m44 *.hexpack)"

_WIDTH = 460
_MOST_LINES = 14
_ROLE = QDialogButtonBox.ButtonRole


class Message(QDialog):
    def __init__(self, parent: QWidget, headline: str, text: str, details: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Hexwright")
        self.choice: str | None = None
        self.buttons = QDialogButtonBox()
        self.buttons.rejected.connect(self.reject)
        box = column(label(headline, "heading"), margin=18, spacing=10)
        if text:
            body = selectable(text)
            long = body.heightForWidth(_WIDTH) > _MOST_LINES * self.fontMetrics().lineSpacing()
            box.addWidget(scrolling(column(body)) if long else body)
        if details:
            shown = QPlainTextEdit(details, readOnly=True)
            shown.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            box.addWidget(shown)
            copy = self.buttons.addButton("Copy details", _ROLE.HelpRole)
            copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        box.addSpacing(4)
        box.addWidget(self.buttons)
        self.setLayout(box)
        self.setMinimumWidth(_WIDTH + 140 * bool(details))

    def offer(self, choices: Sequence[str]) -> None:
        for position, choice in enumerate(choices):
            button = self.buttons.addButton(
                literal(choice), _ROLE.ActionRole if position else _ROLE.AcceptRole
            )
            button.clicked.connect(lambda _=False, choice=choice: self._choose(choice))
            if position == 0:
                button.setDefault(True)
                button.setFocus()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _choose(self, choice: str) -> None:
        self.choice = choice
        self.accept()


def tell(parent: QWidget, headline: str, text: str = "", details: str = "") -> None:
    message = Message(parent, headline, text, details)
    message.offer(["OK"])
    accepted(message)


@contextmanager
def reporting(parent: QWidget, headline: str, kind: type[HexwrightError] = FileError) -> Iterator[None]:
    """If the block fails with an error of this kind, tell the user its cause under a headline."""
    try:
        yield
    except kind as error:
        tell(parent, headline, str(error))


def choose(
    parent: QWidget, headline: str, text: str, choices: Sequence[str], cancel: str = "Cancel"
) -> str | None:
    message = Message(parent, headline, text)
    message.buttons.addButton(cancel, _ROLE.RejectRole)
    message.offer(choices)
    accepted(message)
    return message.choice


def ask(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    dialog, field = QDialog(parent), QLineEdit(text)
    dialog.setWindowTitle(title)
    dialog.setLayout(column(label(prompt), field, ok_and_cancel(dialog), margin=18, spacing=10))
    dialog.setMinimumWidth(380)
    field.setAccessibleName(prompt)
    field.selectAll()
    return field.text() if accepted(dialog) else None


def ask_seed(parent: QWidget, title: str, prompt: str, seed: int, digits: int) -> int | None:
    typed = ask(parent, title, prompt, str(seed))
    if typed is None:
        return None
    if typed.strip().isdecimal() and len(typed.strip()) <= digits:
        return int(typed)
    tell(
        parent,
        f"{quoted(typed)} is not a seed",
        f"A seed is a whole number of up to {digits} digits, such as 1944.",
    )
    return None


def files_to_open(parent: QWidget, title: str, folder: Path, kind: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(folder), f"{kind};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return [Path(name) for name in dialog.selectedFiles()] if accepted(dialog) else []


def file_to_write(
    parent: QWidget, title: str, suggested: Path, kinds: Mapping[str, Sequence[str]]
) -> Path | None:
    """Ask where to write. `kinds` gives each kind of file its suffixes, one of which the answer will have."""
    filters = {
        f"{name} ({' '.join('*' + each for each in suffixes)})": suffixes for name, suffixes in kinds.items()
    }
    dialog = QFileDialog(parent, title, str(suggested.parent), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name][0]))
    dialog.selectFile(suggested.name)
    if not accepted(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    if any(path.suffix.lower() in suffixes for suffixes in kinds.values()):
        return path
    # The dialog took `St. Lo` to have a suffix already, and so asked about the wrong file.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    free = not path.exists() or choose(parent, f"Replace “{path.name}”?", "It already exists.", ["Replace"])
    return path if free else None


def room_for(dialog: QWidget) -> QSize:
    """The most that a dialog can take and keep its buttons on the screen. Its title bar and frame are extra."""
    return dialog.screen().availableSize() - QSize(20, 60)
