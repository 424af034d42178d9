"""What the library says of the scenario that is selected, and of the pack that is on show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QPushButton, QWidget

from hexwright.editor.dialogs.library.catalogue import Item
from hexwright.editor.dialogs.library.packs import messages
from hexwright.editor.dialogs.library.pictures import PICTURE_SIZE
from hexwright.editor.widgets.basic import label, push_button, say, selectable, tip
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.engine.authoring.packing import lacking
from hexwright.engine.base.words import counted
from hexwright.schema.packs.installed import Installed

_FACTS = ("Sides", "Date", "Rules", "Variants", "Board", "By", "From")
_LONGEST_BLURB = 260


class Details(QWidget):
    def __init__(self, *buttons: QPushButton, unlist: QPushButton) -> None:
        super().__init__()
        self.picture = QLabel()
        self.picture.setFixedSize(PICTURE_SIZE)
        self._title, self._subtitle = label(role="subtitle"), label(role="quiet")
        self._fault, self._background = label(role="warning"), selectable()
        self._facts, self._form = {name: label() for name in _FACTS}, QFormLayout()
        self._form.setVerticalSpacing(3)
        self._form.setHorizontalSpacing(12)
        for name, value in self._facts.items():
            self._form.addRow(label(name, "quiet", wrap=False), value)
        titles = column(self._title, self._subtitle, spacing=2)
        words = (titles, self._fault, self._form, self._background)
        page = scrolling(column(self.picture, *words, unlist, None, spacing=10))
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(page, row(*buttons, spacing=8), spacing=10))
        self.setFixedWidth(PICTURE_SIZE.width() + 14)

    def show_item(self, item: Item | None, picture: QPixmap | None, origin: str) -> None:
        self.picture.setPixmap(picture or QPixmap())
        self.picture.setVisible(bool(item and not item.summary.fault))
        values = [""] * len(_FACTS)
        if it := item.summary if item else None:
            board = ", ".join(filter(None, (it.board, it.face.lower())))
            values = [it.sides, it.date, it.ruleset, it.variants, board, it.author, origin]
        for shown, value in zip(self._facts.values(), values, strict=True):
            shown.setText(value)
            self._form.setRowVisible(shown, bool(value))
        self._facts["From"].setToolTip(tip(f"{item.path}\nIn commands: {item.id}" if item else ""))
        texts = (it.title, it.subtitle, it.fault, it.background) if it else ("",) * 4
        for shown, text in zip(
            (self._title, self._subtitle, self._fault, self._background), texts, strict=True
        ):
            say(shown, text)


class PackHeading(QFrame):
    def __init__(self, publish: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        self._pack: Installed | None = None
        self._title, self._credit, self._blurb = label(role="subtitle"), label(role="quiet"), label()
        self._warning = label(role="warning")
        self._publish = push_button("Booklet or Web Page…", publish)
        buttons = column(row(self._publish, push_button("Remove Pack…", remove)), None)
        top = row(Grow(column(self._title, self._credit, spacing=2)), buttons, spacing=12)
        self.setLayout(column(top, self._blurb, self._warning))
        self.hide()

    def show_pack(self, pack: Installed | None) -> None:
        self.setVisible(pack is not None)
        if pack and pack is not self._pack:
            manifest, edited = pack.manifest, len(pack.edited())
            blurb = " ".join(manifest.description.split())
            edits = f" · {counted(edited, 'file')} edited by you" * bool(edited and not pack.damage)
            self._title.setText(manifest.title)
            self._credit.setText(messages.credit(manifest)[:_LONGEST_BLURB] + edits)
            say(self._blurb, blurb[:_LONGEST_BLURB] + "…" * (len(blurb) > _LONGEST_BLURB))
            self._blurb.setToolTip(tip(manifest.description[:3000]))
            say(self._warning, pack.damage or "\n".join(lacking(manifest)[:3]))
            self._publish.setEnabled(bool(manifest.files("scenario") or manifest.files("campaign")))
        self._pack = pack
